//! Reaches the header's pins through Linux's GPIO character device, on kernels where rppal cannot
//! reach the registers. This works with any device number, but each change of a pin costs a system
//! call.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use embedded_hal::digital::{self, ErrorType, InputPin, OutputPin, PinState};
use gpiocdev::line::{Bias, Value};
use gpiocdev::request::Builder;
use gpiocdev::{Chip, Request};

use super::HardwareError;

/// The kernel's labels for the header's GPIO controller on a Pi 1 to 3, a Pi 4 and a Pi 5. On each
/// of them, a line's offset is its BCM number.
const HEADER_LABELS: [&str; 3] = ["pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1"];
/// The name under which `gpioinfo` lists the pins in use.
const CONSUMER: &str = "dot64";
const GROUP_MAY_READ: u32 = 0o040;

/// The controller of the header's pins.
pub(super) struct GpioChip(Chip);

impl GpioChip {
    /// Finds the controller by its label.
    pub(super) fn find() -> Result<Self, HardwareError> {
        let mut first_failure = None;
        for path in gpiocdev::chip::chips().unwrap_or_default() {
            match Chip::from_path(&path).and_then(|chip| Ok((chip.info()?.label, chip))) {
                Ok((label, chip)) if HEADER_LABELS.contains(&&*label) => return Ok(Self(chip)),
                Ok(_) => {}
                // This chip might be the header's, so keep its error in case no other chip is.
                Err(cause) => _ = first_failure.get_or_insert_with(|| open_error(&path, &cause)),
            }
        }
        Err(first_failure.unwrap_or(HardwareError::NoGpioChip))
    }

    pub(super) fn path(&self) -> PathBuf {
        self.0.path().into()
    }

    /// Opens an output that starts at the level `idle`. Some kernels turn a line back into an input
    /// when its process ends, so the pin also gets a pull towards that level, which lasts.
    pub(super) fn output(&self, pin: u8, idle: PinState) -> Result<GpioLine, HardwareError> {
        let (value, pull) = match idle {
            PinState::Low => (Value::Inactive, Bias::PullDown),
            PinState::High => (Value::Active, Bias::PullUp),
        };
        self.request(pin, self.line(pin).as_output(value).with_bias(pull))
    }

    pub(super) fn pulled_up_input(&self, pin: u8) -> Result<GpioLine, HardwareError> {
        self.request(pin, self.line(pin).as_input().with_bias(Bias::PullUp))
    }

    fn line(&self, pin: u8) -> Builder {
        let mut builder = Request::builder();
        builder.on_chip(self.0.path()).with_consumer(CONSUMER).with_line(pin.into());
        builder
    }

    /// Requests a line. Unlike the registers, the device refuses a pin that a driver or another
    /// program is using.
    fn request(&self, pin: u8, builder: &mut Builder) -> Result<GpioLine, HardwareError> {
        builder.request().map(GpioLine).map_err(|cause| match self.0.line_info(pin.into()) {
            Ok(info) if info.used => HardwareError::PinInUse { pin, user: info.consumer },
            _ => {
                HardwareError::Other(format!("GPIO {pin} of {}: {cause}", self.0.path().display()))
            }
        })
    }
}

fn open_error(path: &Path, cause: &gpiocdev::Error) -> HardwareError {
    let is_denied = matches!(cause, gpiocdev::Error::Os(errno)
        if io::Error::from_raw_os_error(errno.0).kind() == io::ErrorKind::PermissionDenied);
    let is_for_a_group =
        fs::metadata(path).is_ok_and(|file| file.permissions().mode() & GROUP_MAY_READ != 0);
    let path = path.display().to_string();
    match (is_denied, is_for_a_group) {
        (true, true) => HardwareError::Denied { path, group: "gpio" },
        (true, false) => HardwareError::GpioForRootOnly { path },
        (false, _) => HardwareError::Other(format!("{path}: {cause}")),
    }
}

/// One pin, which belongs to this process until it is dropped.
#[derive(Debug)]
pub(super) struct GpioLine(Request);

#[derive(Debug)]
pub(super) struct LineError(gpiocdev::Error);

impl fmt::Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl digital::Error for LineError {
    fn kind(&self) -> digital::ErrorKind {
        digital::ErrorKind::Other
    }
}

impl ErrorType for GpioLine {
    type Error = LineError;
}

impl OutputPin for GpioLine {
    fn set_low(&mut self) -> Result<(), LineError> {
        self.0.set_lone_value(Value::Inactive).map_err(LineError)
    }

    fn set_high(&mut self) -> Result<(), LineError> {
        self.0.set_lone_value(Value::Active).map_err(LineError)
    }
}

impl InputPin for GpioLine {
    fn is_high(&mut self) -> Result<bool, LineError> {
        self.0.lone_value().map(|value| value == Value::Active).map_err(LineError)
    }

    fn is_low(&mut self) -> Result<bool, LineError> {
        self.is_high().map(|is_high| !is_high)
    }
}
