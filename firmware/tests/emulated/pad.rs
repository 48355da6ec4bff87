//! Simulates game pads in the guest. QEMU has none, but the kernel's uhid creates one from what is
//! written to it, and handles it with the same HID driver as a pad on USB.

use dot64_games::Button;

use crate::guest::Guest;

const UHID_CREATE2: u32 = 11;
const UHID_INPUT2: u32 = 12;
const NAME_FIELDS: usize = 128 + 64 + 64;
const BUS_USB: u8 = 3;

/// The descriptor declares sixteen buttons, and then X and Y from -127 to 127.
const REPORT_DESCRIPTOR: &[u8] = b"\x05\x01\x09\x05\xa1\x01\
    \x05\x09\x19\x01\x29\x10\x15\x00\x25\x01\x75\x01\x95\x10\x81\x02\
    \x05\x01\x09\x30\x09\x31\x15\x81\x25\x7f\x75\x08\x95\x02\x81\x02\xc0";

/// A pad exists while this file descriptor of the guest's shell is open.
pub(crate) struct UhidPad(u8);

impl UhidPad {
    pub(crate) fn plug(pi: &mut Guest, descriptor: u8) -> Self {
        let mut create = [&UHID_CREATE2.to_le_bytes()[..], b"Test pad"].concat();
        create.resize(4 + NAME_FIELDS, 0);
        create.extend([REPORT_DESCRIPTOR.len() as u8, 0, BUS_USB, 0]);
        // Vendor, product, version and country.
        create.extend([0; 16].iter().chain(REPORT_DESCRIPTOR));
        pi.run(&format!("exec {descriptor}<>/dev/uhid"));
        let pad = Self(descriptor);
        pad.write(pi, &[create]);
        pad
    }

    pub(crate) fn tap(&self, pi: &mut Guest, button: Button) {
        let down = match button {
            Button::A => [1, 0, 0, 0],
            // The tenth button.
            Button::Pause => [0, 0b10, 0, 0],
            Button::Left => [0, 0, (-127_i8).cast_unsigned(), 0],
            Button::Right => [0, 0, 127, 0],
            other => panic!("the test pad has no {other:?}"),
        };
        let input = |report: [u8; 4]| [&UHID_INPUT2.to_le_bytes()[..], &[4, 0], &report].concat();
        self.write(pi, &[down, [0; 4]].map(input));
    }

    pub(crate) fn unplug(self, pi: &mut Guest) {
        pi.run(&format!("exec {}>&-", self.0));
    }

    /// Writes each of these messages, which have equal lengths, with a write of its own.
    fn write(&self, pi: &mut Guest, messages: &[Vec<u8>]) {
        let octal: String = messages.concat().iter().map(|byte| format!("\\{byte:o}")).collect();
        let (size, descriptor) = (messages[0].len(), self.0);
        pi.run(&format!("printf '{octal}' >/tmp/uhid; dd if=/tmp/uhid bs={size} >&{descriptor}"));
    }
}
