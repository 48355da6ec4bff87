//! The main checks of `dot64 doctor`. They read only a [`Machine`] and the files under its root, so
//! tests can simulate any Pi.

use std::fs;
use std::path::{Path, PathBuf};

use dot64_boards::{BoardFile, Driver, Leds, Wiring};
use nix::unistd::AccessFlags;

use super::Finding::{self, Fault, Fine, Note};
use super::{USE, parts, pins, power};
use crate::hardware::{Error, PinAccess};
use crate::input::{Kind, Layout, Listing, survey};

/// The command that lets the group gpio ask for real-time priority. It does not write to
/// `dot64.conf`, because that file belongs to the package.
const GRANT_REAL_TIME: &str =
    "echo '@gpio - rtprio 49' | sudo tee -a /etc/security/limits.d/gpio.conf";

pub(super) struct Machine<'a> {
    pub(super) root: &'a Path,
    /// Tells whether this user may access a file in the given way.
    pub(super) may: fn(&Path, AccessFlags) -> bool,
    pub(super) has_real_time: bool,
    /// The result of opening the pins as the console does.
    pub(super) pin_access: Result<PinAccess, Error>,
}

impl Machine<'_> {
    pub(super) fn examine(&self, board: &BoardFile, state: Option<&Path>) -> Vec<Finding> {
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
        let chips = self.read(Path::new(pins::DEVICE_TREE).join("compatible"));
        let is_pi_5 = chips.is_some_and(|chips| chips.contains("brcm,bcm2712"));
        let registers = if is_pi_5 { "dev/gpiomem0" } else { "dev/gpiomem" };
        let obstacle = |device| match self.root.join(device) {
            file if !file.exists() => Some(format!("this kernel has no /{device}")),
            file if !(self.may)(&file, USE) => Some(format!("you may not open /{device}")),
            _ => None,
        };
        let obstacle = ["dev/gpiochip0", registers].into_iter().find_map(obstacle);
        obstacle.unwrap_or_else(|| "those cannot be opened on this kernel".into())
    }

    fn ports(&self, board: &BoardFile) -> Vec<Finding> {
        let mut ports = Vec::new();
        let spi = |chip_select| (format!("/dev/spidev0.{chip_select}"), "spi");
        match board.leds {
            Leds::OneColour(Driver::Max7219 { chip_select, .. }) => ports.push(spi(chip_select)),
            Leds::OneColour(Driver::Ht16k33 { .. }) => ports.push(("/dev/i2c-1".into(), "i2c")),
            Leds::Ws2812(_) => ports.push(spi(0)),
            _ => {}
        }
        ports.extend(board.joystick.map(|stick| spi(stick.chip_select)));
        ports.into_iter().map(|(path, group)| self.port(path, group)).collect()
    }

    pub(super) fn port(&self, path: String, group: &'static str) -> Finding {
        let file = self.root.join(path.trim_start_matches('/'));
        match (file.exists(), group) {
            (true, _) if (self.may)(&file, USE) => Fine(format!("{path} may be used")),
            (true, _) => Fault(Error::Denied { path, group }.to_string()),
            (false, "video") => Fault(Error::NoSenseHat.to_string()),
            (false, bus) => Fault(Error::BusDisabled { path, bus }.to_string()),
        }
    }

    /// Checks the state folder. One that does not exist is no fault, since it is created when
    /// needed.
    fn state(&self, folder: &Path) -> Option<Finding> {
        let shown = folder.display();
        folder.exists().then(|| {
            if (self.may)(folder, USE) {
                Fine(format!("records and settings are kept in {shown}"))
            } else {
                Fault(format!(
                    "records cannot be saved in {shown}; join the folder's group (the package's is \
                     gpio: `sudo usermod -aG gpio $USER`), or use --state DIR"
                ))
            }
        })
    }

    fn real_time(&self, board: &BoardFile) -> Finding {
        let is_scanned = matches!(board.leds, Leds::OneColour(Driver::Gpio(_)));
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
            matches!(words[..], ["@gpio", "-", "rtprio", most, ..] if most != "0")
        };
        let files = self.list("etc/security/limits.d").chain(["etc/security/limits.conf".into()]);
        files
            .filter(|file| file.extension().is_some_and(|ending| ending == "conf"))
            .filter_map(|file| self.read(file))
            .any(|text| text.lines().any(grants))
    }

    pub(super) fn read(&self, path: impl AsRef<Path>) -> Option<String> {
        fs::read_to_string(self.root.join(path)).ok().map(|text| text.trim().into())
    }

    pub(super) fn list(&self, folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten().map(|file| file.path())
    }

    fn controls(&self, board: &BoardFile) -> Vec<Finding> {
        let device = |listing: Listing| {
            if (self.may)(&listing.path, AccessFlags::R_OK) {
                Fine(listing.to_string())
            } else {
                Fault(format!("no permission to read {listing}; {}", Listing::FIX))
            }
        };
        let devices = survey(self.root);
        let has_keyboard = devices.iter().any(|device| device.kind == Kind::Keyboard);
        let mut findings: Vec<_> = devices.into_iter().map(device).collect();
        if has_keyboard {
            findings.push(Fine(format!("keys are read as {}", Layout::of_system(self.root).name)));
        } else if findings.is_empty() && board.joystick.is_none() && board.buttons.is_empty() {
            findings.push(Note("no keyboard and no pad: plug one in, or play over SSH".into()));
        }
        findings
    }
}

/// Warns of a `spread` above 1, which an older `dot64 wire` wrote without being asked.
fn spread(board: &BoardFile) -> Option<Finding> {
    let Leds::OneColour(Driver::Gpio(Wiring { spread: spread @ 2.., .. })) = board.leds else {
        return None;
    };
    Some(Note(format!(
        "dim LEDs may flicker, until you take `spread = {spread}` out of the board file"
    )))
}
