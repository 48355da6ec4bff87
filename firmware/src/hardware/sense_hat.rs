//! Finds a Sense HAT. The number of its framebuffer depends on whether a screen is plugged in, so
//! the framebuffer is found by its name.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use dot64_boards::{Orientation, Panel, SenseHat};

use super::HardwareError;

const FRAMEBUFFER_NAME: &str = "RPi-Sense FB";
/// The product name that the firmware has read from an add-on board's EEPROM.
const PRODUCT: &str = "sys/firmware/devicetree/base/hat/product";

/// Whether the system under `root` has a Sense HAT, even if its driver has not loaded yet.
pub(crate) fn is_fitted(root: &Path) -> bool {
    fs::read(root.join(PRODUCT)).is_ok_and(|product| product.starts_with(b"Sense HAT"))
        || framebuffer(root).is_ok()
}

/// Finds the HAT's framebuffer device, such as `/dev/fb1`.
pub(crate) fn framebuffer(root: &Path) -> Result<PathBuf, HardwareError> {
    let is_ours = |entry: &fs::DirEntry| {
        fs::read_to_string(entry.path().join("name"))
            .is_ok_and(|name| name.trim() == FRAMEBUFFER_NAME)
    };
    let entries = fs::read_dir(root.join("sys/class/graphics")).into_iter().flatten();
    let ours = entries.flatten().find(is_ours).ok_or(HardwareError::NoSenseHat)?;
    Ok(Path::new("/dev").join(ours.file_name()))
}

pub(super) fn open(
    orientation: Orientation,
) -> Result<impl Panel<Error = io::Error>, HardwareError> {
    let device = framebuffer(Path::new("/"))?;
    let file = OpenOptions::new().write(true).open(&device).map_err(|error| {
        let path = device.display().to_string();
        match error.kind() {
            ErrorKind::PermissionDenied => HardwareError::Denied { path, group: "video" },
            _ => HardwareError::Other(format!("{path}: {error}")),
        }
    })?;
    Ok(SenseHat::new(move |pixels: &[u8; _]| file.write_all_at(pixels, 0), orientation))
}
