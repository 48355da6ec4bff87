//! The main checks of `dot64 doctor`: pins, buses, the state folder, priority and controls.

use std::path::Path;

use dot64_boards::{Board, PanelDriver, Wiring};
use dot64_host::pads::linux::{DeviceEntry, DeviceKind, list_devices};
use nix::unistd::AccessFlags;

use super::finding::Finding::{self, Fault, Fine, Note};
use super::machine::{DEVICE_TREE, Machine, READ_WRITE};
use super::{parts, pins, power};
use crate::hardware::PinAccess;
use crate::input::XkbLayout;

/// The command that lets the group gpio ask for real-time priority. It does not write to
/// `dot64.conf`, because that file belongs to the package.
const GRANT_REAL_TIME: &str =
    "echo '@gpio - rtprio 49' | sudo tee -a /etc/security/limits.d/gpio.conf";

impl Machine<'_> {
    pub(super) fn examine(&self, board: &Board, state: Option<&Path>) -> Vec<Finding> {
        let mut findings = Vec::from_iter((!board.pins().is_empty()).then(|| self.gpio()));
        findings.extend(self.ports(board));
        findings.extend(parts::examine(self, board));
        findings.extend(state.and_then(|folder| self.state(folder)));
        findings.push(self.real_time(board));
        findings.extend(spread(board));
        findings.extend(pins::conflicts(self, board));
        findings.extend(power::heat(self));
        findings.extend(self.controls(board));
        findings
    }

    fn gpio(&self) -> Finding {
        match &self.pin_access {
            Ok(PinAccess::Registers) => Fine("the pins may be used".into()),
            Ok(PinAccess::Device(path)) => Note(format!(
                "the pins are driven through {}, which is slower than their registers, as {}",
                path.display(),
                self.why_no_registers()
            )),
            Err(error) => Fault(error.to_string()),
        }
    }

    fn why_no_registers(&self) -> String {
        let chips = self.read(Path::new(DEVICE_TREE).join("compatible"));
        let is_pi_5 = chips.is_some_and(|chips| chips.contains("brcm,bcm2712"));
        let registers = if is_pi_5 { "dev/gpiomem0" } else { "dev/gpiomem" };
        let obstacle = |device| match self.root.join(device) {
            file if !file.exists() => Some(format!("this kernel has no /{device}")),
            file if !(self.may)(&file, READ_WRITE) => Some(format!("you may not open /{device}")),
            _ => None,
        };
        let obstacle = ["dev/gpiochip0", registers].into_iter().find_map(obstacle);
        obstacle.unwrap_or_else(|| "those cannot be opened on this kernel".into())
    }

    fn ports(&self, board: &Board) -> Vec<Finding> {
        let mut ports = Vec::new();
        let spi = |chip_select| (format!("/dev/spidev0.{chip_select}"), "spi");
        match board.driver {
            PanelDriver::Max7219 { chip_select, .. } => ports.push(spi(chip_select)),
            PanelDriver::Ht16k33 { .. } => ports.push(("/dev/i2c-1".into(), "i2c")),
            PanelDriver::Ws2812(_) => ports.push(spi(0)),
            PanelDriver::Gpio(_) | PanelDriver::SenseHat => {}
        }
        ports.extend(board.joystick.map(|stick| spi(stick.chip_select)));
        ports.into_iter().map(|(path, group)| self.port(path, group)).collect()
    }

    /// Checks the state folder. One that does not exist is no fault, since it is created when
    /// needed.
    fn state(&self, folder: &Path) -> Option<Finding> {
        let shown = folder.display();
        folder.exists().then(|| {
            if (self.may)(folder, READ_WRITE) {
                Fine(format!("records and settings are kept in {shown}"))
            } else {
                Fault(format!(
                    "records cannot be saved in {shown}; join the folder's group (the package's is \
                     gpio: `sudo usermod -aG gpio $USER`), or use --state DIR"
                ))
            }
        })
    }

    fn real_time(&self, board: &Board) -> Finding {
        let is_scanned = matches!(board.driver, PanelDriver::Gpio(_));
        match (self.has_real_time, is_scanned) {
            (true, _) => Fine("real-time priority is allowed".into()),
            (false, true) if self.grants_real_time() => {
                Note("real-time priority begins at your next login, for the group gpio".into())
            }
            (false, true) => Fault(format!(
                "no real-time priority, so the matrix may flicker when the Pi is busy; run \
                 `{GRANT_REAL_TIME}`, then log in again"
            )),
            (false, false) => Fine("no real-time priority, and this panel needs none".into()),
        }
    }

    /// Whether a file of limits grants real-time priority. Limits are read at login, so a new one
    /// is in its file before it takes effect.
    fn grants_real_time(&self) -> bool {
        let grants = |line: &str| {
            let words: Vec<_> = line.split_whitespace().collect();
            matches!(words[..], ["@gpio", "-", "rtprio", limit, ..] if limit != "0")
        };
        let files = self.list("etc/security/limits.d").chain(["etc/security/limits.conf".into()]);
        files
            .filter(|file| file.extension().is_some_and(|ending| ending == "conf"))
            .filter_map(|file| self.read(file))
            .any(|text| text.lines().any(grants))
    }

    fn controls(&self, board: &Board) -> Vec<Finding> {
        let device = |entry: DeviceEntry| {
            if (self.may)(&entry.path, AccessFlags::R_OK) {
                Fine(entry.to_string())
            } else {
                Fault(format!("no permission to read {entry}; {}", DeviceEntry::FIX))
            }
        };
        let devices = list_devices(self.root);
        let has_keyboard = devices.iter().any(|device| device.kind == DeviceKind::Keyboard);
        let mut findings: Vec<_> = devices.into_iter().map(device).collect();
        if has_keyboard {
            findings
                .push(Fine(format!("keys are read as {}", XkbLayout::of_system(self.root).name)));
        } else if findings.is_empty() && board.joystick.is_none() && board.buttons.is_empty() {
            findings.push(Note("no keyboard and no pad: plug one in, or play over SSH".into()));
        }
        findings
    }
}

/// Warns of a `spread` above 1, which an older `dot64 wire` wrote without being asked.
fn spread(board: &Board) -> Option<Finding> {
    let PanelDriver::Gpio(Wiring { spread: spread @ 2.., .. }) = board.driver else {
        return None;
    };
    Some(Note(format!(
        "dim LEDs may flicker, until you take `spread = {spread}` out of the board file"
    )))
}
