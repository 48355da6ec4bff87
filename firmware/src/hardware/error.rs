//! What can go wrong with the hardware. Each message says how to fix it, since its reader is
//! sitting at a breadboard.

use std::fmt;

/// Why the hardware could not be opened.
#[derive(Debug)]
pub(crate) enum HardwareError {
    /// The board's name or file is wrong. The text names the path and the line.
    Board(String),
    NotAPi,
    /// Only members of `group` may open `path`.
    Denied {
        path: String,
        group: &'static str,
    },
    /// No group may open `path`, a GPIO controller, so joining one would not help.
    GpioForRootOnly {
        path: String,
    },
    NoGpioChip,
    /// A driver or another program has this pin. `user` is its name, if it gave one.
    PinInUse {
        pin: u8,
        user: String,
    },
    /// The device `path` does not exist, because its `bus` (`spi` or `i2c`) is not enabled.
    BusDisabled {
        path: String,
        bus: &'static str,
    },
    NoSenseHat,
    /// The kernel has no PWM channel for this pin.
    NoPwm {
        pin: u8,
    },
    /// A picture takes this many bytes in one SPI transfer, and the kernel allows fewer.
    SmallSpiBuffer {
        needed: usize,
    },
    Other(String),
}

impl HardwareError {
    /// Whether the user's input is at fault (exit status 2) rather than the machine (status 1).
    pub(crate) fn is_bad_input(&self) -> bool {
        matches!(self, Self::Board(_))
    }
}

impl fmt::Display for HardwareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(text) | Self::Other(text) => f.write_str(text),
            Self::NotAPi => f.write_str(
                "this is not a Raspberry Pi, so there is no matrix to drive; to play here, run dot64-sim",
            ),
            Self::Denied { path, group } => write!(
                f,
                "no permission to open {path}; run `sudo usermod -aG {group} $USER`, then log in again"
            ),
            Self::GpioForRootOnly { path } => write!(
                f,
                "only root may open {path}; put `SUBSYSTEM==\"gpio\", GROUP=\"gpio\", MODE=\"0660\"` \
                 in /etc/udev/rules.d/99-gpio.rules, run `sudo groupadd -f gpio` and \
                 `sudo usermod -aG gpio $USER`, then reboot"
            ),
            Self::NoGpioChip => f.write_str(
                "no /dev/gpiochip device has the header's pins; use Raspberry Pi's own kernel, or \
                 in a container pass those devices in",
            ),
            Self::PinInUse { pin, user } => write!(
                f,
                "GPIO {pin} is in use by {}; stop that program or turn that interface off, or move \
                 the wire and change the board file",
                if user.is_empty() { "a kernel driver" } else { user }
            ),
            Self::BusDisabled { path, bus } => write!(
                f,
                "{path} does not exist; turn the bus on with `sudo raspi-config nonint do_{bus} 0`, then reboot"
            ),
            Self::NoSenseHat => f.write_str(
                "there is no Sense HAT display; press the HAT firmly onto the pins with the Pi off, \
                 or add `dtoverlay=rpi-sense` to /boot/firmware/config.txt and reboot",
            ),
            Self::NoPwm { pin } => write!(
                f,
                "GPIO {pin} has no PWM; add `{}` to /boot/firmware/config.txt, then reboot",
                pwm_overlay(*pin)
            ),
            Self::SmallSpiBuffer { needed } => write!(
                f,
                "a picture takes {needed} bytes, more than the kernel's SPI buffer holds; add \
                 `spidev.bufsiz={}` to the line in /boot/firmware/cmdline.txt, then reboot",
                needed.next_power_of_two()
            ),
        }
    }
}

impl std::error::Error for HardwareError {}

/// The line of `config.txt` that gives a pin to the PWM hardware.
pub(crate) fn pwm_overlay(pin: u8) -> String {
    let function = if matches!(pin, 12 | 13) { 4 } else { 2 };
    format!("dtoverlay=pwm,pin={pin},func={function}")
}

/// A change in the state of hardware that is in use. Each change is reported once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// A part has failed. It is retried until it works.
    Began {
        part: &'static str,
        cause: String,
    },
    Ended {
        part: &'static str,
    },
    /// Scanning took this share of the only core, so dim LEDs now pulse less often.
    Slowed {
        cpu_percent: i64,
        pulse_hz: u16,
    },
    /// The piezo's PWM channel is not available yet.
    Silent {
        cause: String,
    },
    /// The scan thread panicked. The matrix is dark and stays so.
    Stopped,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Began { part, cause } => {
                write!(f, "the {part} is not working: {cause}; check its wires and its power")
            }
            Self::Ended { part } => write!(f, "the {part} works again"),
            Self::Slowed { cpu_percent, pulse_hz } => write!(
                f,
                "dim LEDs slowed to {pulse_hz} Hz, as scanning took {cpu_percent}% of the only core; \
                 `spread = 3` in the board file starts that way"
            ),
            Self::Silent { cause } => write!(f, "no sound, as {cause}"),
            Self::Stopped => f.write_str("the scan thread stopped, and the matrix is dark"),
        }
    }
}

/// Follows the outcome of every attempt to use a part, and reports only when it fails or recovers.
pub(super) struct FaultTracker {
    part: &'static str,
    failing: bool,
    /// The successes still needed before the part counts as recovered. Requiring several keeps a
    /// loose wire from flooding the log.
    successes_left: u32,
    needed: u32,
}

impl FaultTracker {
    /// A failing `part` will count as recovered after `needed` successes in a row.
    pub(super) fn new(part: &'static str, needed: u32) -> Self {
        Self { part, failing: false, successes_left: 0, needed }
    }

    pub(super) fn record<T>(&mut self, outcome: &Result<T, impl fmt::Display>) -> Option<Fault> {
        let part = self.part;
        self.successes_left =
            if outcome.is_ok() { self.successes_left.saturating_sub(1) } else { self.needed };
        if std::mem::replace(&mut self.failing, self.successes_left > 0) == self.failing {
            return None;
        }
        Some(match outcome {
            Ok(_) => Fault::Ended { part },
            Err(cause) => Fault::Began { part, cause: cause.to_string() },
        })
    }
}
