//! Lists the keyboards, pads and sticks. It reads sysfs, which needs no permission, so it can tell
//! a device that the user may not open from no device at all.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use dot64_games::platform::printable;
use evdev::{AbsoluteAxisCode, KeyCode, LedCode};

const STICK_NAME: &str = "Raspberry Pi Sense HAT Joystick";

/// What a device is to the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceKind {
    /// A keyboard or a number pad.
    Keyboard,
    /// A game pad or a joystick.
    Pad,
    /// The stick of a Sense HAT.
    Stick,
}

/// A device that is plugged in, and need not be open.
#[derive(Clone, Debug)]
pub struct DeviceEntry {
    /// What it is.
    pub kind: DeviceKind,
    /// Its file in `/dev/input`.
    pub path: PathBuf,
    name: String,
    /// The name of the kernel's driver, or an empty string.
    pub(super) driver: String,
}

impl DeviceEntry {
    /// The advice for a device that the user may not open.
    pub const FIX: &str = "run `sudo usermod -aG input $USER`, then log in again";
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
pub fn list_devices(root: &Path) -> Vec<DeviceEntry> {
    let entries = fs::read_dir(root.join("sys/class/input")).into_iter().flatten().flatten();
    let mut numbers: Vec<_> = entries.filter_map(|entry| device_number(&entry)).collect();
    numbers.sort_unstable();
    numbers.into_iter().filter_map(|number| describe(root, number)).collect()
}

/// Returns the number in a name such as `event3`.
pub(super) fn device_number(entry: &fs::DirEntry) -> Option<u32> {
    entry.file_name().to_str()?.strip_prefix("event")?.parse().ok()
}

/// Returns `None` for a device that the console has no use for, such as a mouse.
pub(super) fn describe(root: &Path, number: u32) -> Option<DeviceEntry> {
    let device = root.join(format!("sys/class/input/event{number}/device"));
    let read = |file| Some(String::from_utf8_lossy(&fs::read(device.join(file)).ok()?).into());
    let [keys, axes, leds] = ["capabilities/key", "capabilities/abs", "capabilities/led"]
        .map(|file| read(file).unwrap_or(String::new()));
    let name = printable(read("name")?.trim());
    let kind = if name == STICK_NAME { DeviceKind::Stick } else { kind(&keys, &axes, &leds)? };
    let driver = fs::read_link(device.join("device/driver")).unwrap_or_default();
    let driver = driver.file_name().unwrap_or_default().to_string_lossy().into();
    Some(DeviceEntry { kind, path: root.join(format!("dev/input/event{number}")), name, driver })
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
