//! Drives a channel of the Pi's PWM hardware through sysfs. Once set, it runs without the
//! processor.

use std::fs::{self, OpenOptions};
use std::io::{self, Cursor, ErrorKind, Write};
use std::path::{Path, PathBuf};

use dot64_boards::{Nanos, SECOND};

use super::HardwareError;

/// The PWM devices that reach the header: the end of each one's name, and the pins of each of its
/// channels. They are found by name because a Pi 5 has a second device, for its fan, and the
/// numbers of the two differ between kernels.
const DEVICES: [(&str, &[&[u8]]); 2] =
    [("20c000.pwm", &[&[12, 18], &[13, 19]]), ("98000.pwm", &[&[12], &[13], &[18], &[19]])];

#[derive(Clone)]
pub(crate) struct Pwm {
    /// Writing the channel's number to this file makes the kernel create its other files.
    pub(crate) export: PathBuf,
    channel: usize,
    period: PathBuf,
    duty_cycle: PathBuf,
    enable: PathBuf,
}

impl Pwm {
    /// Finds the channel of a pin, on the system under `root`.
    pub(crate) fn find(root: &Path, pin: u8) -> Result<Self, HardwareError> {
        let of_chip = |chip: PathBuf| {
            let device = chip.join("device").read_link().ok()?;
            let (_, channels) =
                DEVICES.iter().find(|(name, _)| device.to_string_lossy().ends_with(name))?;
            let channel = channels.iter().position(|pins| pins.contains(&pin))?;
            let [period, duty_cycle, enable] = ["period", "duty_cycle", "enable"]
                .map(|file| chip.join(format!("pwm{channel}/{file}")));
            Some(Self { export: chip.join("export"), channel, period, duty_cycle, enable })
        };
        let chips = fs::read_dir(root.join("sys/class/pwm")).into_iter().flatten().flatten();
        chips.map(|chip| chip.path()).find_map(of_chip).ok_or(HardwareError::NoPwm { pin })
    }

    /// Exports the channel, and checks that its files can be written. They belong to root until
    /// udev has handled them, so this may fail for a moment.
    pub(super) fn claim(&self) -> Result<(), HardwareError> {
        if !self.enable.exists() {
            write(&self.export, self.channel as i64).map_err(|why| error(&self.export, &why))?;
        }
        for file in [&self.period, &self.duty_cycle, &self.enable] {
            OpenOptions::new().write(true).open(file).map_err(|why| error(file, &why))?;
        }
        Ok(())
    }

    /// Starts a square wave, or changes its pitch.
    pub(super) fn sound(&self, hertz: u16) -> io::Result<()> {
        let period = SECOND / Nanos::from(hertz.max(1));
        // The kernel refuses a period shorter than the pulse, so clear the pulse first. That fails
        // only if no period has been set yet.
        let _ = write(&self.duty_cycle, 0);
        write(&self.period, period)?;
        write(&self.duty_cycle, period / 2)?;
        write(&self.enable, 1)
    }

    pub(super) fn silence(&self) -> io::Result<()> {
        match write(&self.enable, 0) {
            // The channel was never exported or never given a period, so it is already silent.
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidInput) => {
                Ok(())
            }
            outcome => outcome,
        }
    }
}

/// Writes a number with a single system call, as sysfs requires.
fn write(file: &Path, number: i64) -> io::Result<()> {
    let mut text = Cursor::new([0; 20]);
    write!(text, "{number}")?;
    let text = &text.get_ref()[..text.position() as usize];
    OpenOptions::new().write(true).truncate(true).open(file)?.write_all(text)
}

fn error(file: &Path, cause: &io::Error) -> HardwareError {
    let path = file.display().to_string();
    match cause.kind() {
        ErrorKind::PermissionDenied => HardwareError::Denied { path, group: "gpio" },
        _ => HardwareError::Other(format!("{path}: {cause}")),
    }
}
