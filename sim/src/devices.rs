//! Chooses which of the computer's devices the simulator uses, beside its window or terminal.

use std::env;

use dot64_host::{Failure, FrontEnd};

use crate::pads::GamePads;
use crate::sound::Speaker;

/// The environment variable that lists the devices. Tests set it, so that they neither sound on the
/// developer's speakers nor read their pads.
const VARIABLE: &str = "DOT64_DEVICES";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Devices {
    has_sound: bool,
    has_pads: bool,
}

impl Devices {
    pub(crate) fn from_environment() -> Result<Self, Failure> {
        let list = env::var_os(VARIABLE).unwrap_or_default();
        Self::choose(&list.to_string_lossy(), env::var_os("SSH_CONNECTION").is_some())
    }

    /// Over SSH the user is at another computer, so by default the devices of this one are left
    /// alone.
    fn choose(list: &str, is_remote: bool) -> Result<Self, Failure> {
        if list.trim().is_empty() {
            return Ok(Self { has_sound: !is_remote, has_pads: !is_remote });
        }
        let mut devices = Self::default();
        for word in list.split([',', ' ']) {
            match word.to_ascii_lowercase().as_str() {
                "sound" => devices.has_sound = true,
                "pads" => devices.has_pads = true,
                "none" | "" => {}
                _ => {
                    return Err(Failure::Input(format!(
                        "{VARIABLE} has {word:?}, but it must be none, sound, pads or sound,pads"
                    )));
                }
            }
        }
        Ok(devices)
    }

    /// Returns the front ends at once. Their threads look for the devices, and finding none is no
    /// error.
    pub(crate) fn open(self) -> Vec<Box<dyn FrontEnd>> {
        let mut front_ends: Vec<Box<dyn FrontEnd>> = Vec::new();
        if self.has_sound {
            front_ends.push(Box::new(Speaker::open()));
        }
        if self.has_pads {
            front_ends.push(Box::new(GamePads::watch()));
        }
        front_ends
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_decides_and_without_one_only_a_local_user_gets_devices() {
        for (list, is_remote, has_sound, has_pads) in [
            ("", false, true, true),
            ("", true, false, false),
            ("none", false, false, false),
            ("sound", false, true, false),
            ("Pads, sound", true, true, true),
        ] {
            assert_eq!(Devices::choose(list, is_remote), Ok(Devices { has_sound, has_pads }));
        }
        let refusal = Devices::choose("sound,off", false);
        assert!(matches!(refusal, Err(Failure::Input(why)) if why.contains("\"off\"")));
    }
}
