//! Lists the keyboards, pads and sticks. It reads sysfs, which needs no permission, so it can tell
//! a device that the user may not open from no device at all.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use dot64_games::platform::printable;
use evdev::{AbsoluteAxisCode, KeyCode, LedCode};

const STICK_NAME: &str = "Raspberry Pi Sense HAT Joystick";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeviceKind {
    Keyboard,
    Pad,
    /// The stick of a Sense HAT.
    Stick,
}

#[derive(Clone, Debug)]
pub(crate) struct DeviceEntry {
    pub(crate) kind: DeviceKind,
    pub(crate) path: PathBuf,
    name: String,
    /// The name of the kernel's driver, or an empty string.
    pub(super) driver: String,
}

impl DeviceEntry {
    /// The advice for a device that the user may not open.
    pub(crate) const FIX: &str = "run `sudo usermod -aG input $USER`, then log in again";
}

impl fmt::Display for DeviceEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            DeviceKind::Keyboard => "keyboard",
            DeviceKind::Pad => "pad",
            DeviceKind::Stick => "stick",
        };
        write!(f, "{kind} \"{}\"", self.name)
    }
}

/// Lists the keyboards, pads and sticks of the system under `root`, in the order of their device
/// numbers.
pub(crate) fn list_devices(root: &Path) -> Vec<DeviceEntry> {
    let entries = fs::read_dir(root.join("sys/class/input")).into_iter().flatten().flatten();
    let describe = |entry: fs::DirEntry| {
        let number: u32 = entry.file_name().to_str()?.strip_prefix("event")?.parse().ok()?;
        let device = entry.path().join("device");
        let read = |file| Some(String::from_utf8_lossy(&fs::read(device.join(file)).ok()?).into());
        let [keys, axes, leds] = ["capabilities/key", "capabilities/abs", "capabilities/led"]
            .map(|file| read(file).unwrap_or(String::new()));
        let name = printable(read("name")?.trim());
        let kind = if name == STICK_NAME { DeviceKind::Stick } else { kind(&keys, &axes, &leds)? };
        let driver = fs::read_link(device.join("device/driver")).unwrap_or_default();
        let driver = driver.file_name().unwrap_or_default().to_string_lossy().into();
        let path = root.join("dev/input").join(entry.file_name());
        Some((number, DeviceEntry { kind, path, name, driver }))
    };
    let mut found: Vec<_> = entries.filter_map(describe).collect();
    found.sort_by_key(|&(number, _)| number);
    found.into_iter().map(|(_, entry)| entry).collect()
}

fn kind(keys: &str, axes: &str, leds: &str) -> Option<DeviceKind> {
    let has = |key: KeyCode| has_bit(keys, key.0);
    // A power button or a television's remote control has keys too, but not these two.
    let types = has(KeyCode::KEY_SPACE) || has(KeyCode::KEY_KPENTER);
    let plays = has(KeyCode::BTN_SOUTH) || has(KeyCode::BTN_TRIGGER);
    // Some Bluetooth pads claim a whole keyboard, and some keyboards a pad's buttons.
    let is_shaped_like_a_pad =
        has_bit(axes, AbsoluteAxisCode::ABS_X.0) && !has_bit(leds, LedCode::LED_CAPSL.0);
    if plays && (!types || is_shaped_like_a_pad) {
        Some(DeviceKind::Pad)
    } else {
        types.then_some(DeviceKind::Keyboard)
    }
}

/// Tests a bit of a sysfs bitmap, which is machine words in hexadecimal, the highest first.
fn has_bit(bits: &str, code: u16) -> bool {
    let (word, bit) = (u32::from(code) / usize::BITS, u32::from(code) % usize::BITS);
    let word = bits.split_whitespace().nth_back(word as usize);
    word.and_then(|word| usize::from_str_radix(word, 16).ok()).is_some_and(|w| w >> bit & 1 == 1)
}
