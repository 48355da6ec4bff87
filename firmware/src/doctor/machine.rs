//! The Pi as the checks see it. Every file is read under `root`, so tests can simulate any Pi.

use std::fs;
use std::path::{Path, PathBuf};

use nix::unistd::AccessFlags;

use super::finding::Finding::{self, Fault, Fine};
use crate::hardware::{HardwareError, PinAccess};

pub(super) const DEVICE_TREE: &str = "sys/firmware/devicetree/base";
pub(super) const READ_WRITE: AccessFlags = AccessFlags::R_OK.union(AccessFlags::W_OK);

pub(super) struct Machine<'a> {
    pub(super) root: &'a Path,
    /// Tells whether this user may access a file in the given way.
    pub(super) may: fn(&Path, AccessFlags) -> bool,
    pub(super) has_real_time: bool,
    /// The result of opening the pins as the console does.
    pub(super) pin_access: Result<PinAccess, HardwareError>,
}

impl Machine<'_> {
    pub(super) fn read(&self, path: impl AsRef<Path>) -> Option<String> {
        fs::read_to_string(self.root.join(path)).ok().map(|text| text.trim().into())
    }

    pub(super) fn list(&self, folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten().map(|file| file.path())
    }

    /// Checks that a device exists and may be used. `group` is the one that normally owns it.
    pub(super) fn port(&self, path: String, group: &'static str) -> Finding {
        let file = self.root.join(path.trim_start_matches('/'));
        match (file.exists(), group) {
            (true, _) if (self.may)(&file, READ_WRITE) => Fine(format!("{path} may be used")),
            (true, _) => Fault(HardwareError::Denied { path, group }.to_string()),
            (false, "video") => Fault(HardwareError::NoSenseHat.to_string()),
            (false, bus) => Fault(HardwareError::BusDisabled { path, bus }.to_string()),
        }
    }
}
