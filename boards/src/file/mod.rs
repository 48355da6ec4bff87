//! Reads and writes board files.
//!
//! A wrong pin can destroy a Pi, so the whole file is checked before a [`Board`] exists that could
//! be driven. Anything that is not understood is refused, with its line.

mod built_in;
mod driver;
#[cfg(feature = "std")]
mod load;
mod pico;
mod pins;
mod section;
#[cfg(test)]
mod tests;
mod tidy;
mod tiling;
mod write;

use alloc::format;
use alloc::vec::Vec;

use dot64_core::Button;
use toml::de::DeTable;

use self::driver::{DriverName, ONE_OF_EIGHT, chip_select};
use self::pins::{Bus, UsedPins};
pub use self::section::FileError;
use self::section::{FileSection, KeyValue, Result};
use self::tiling::tiling;
use crate::{Board, Joystick, Platform};

/// The size of the largest board file that is read.
pub const MAX_FILE_BYTES: usize = 64 * 1024;

const VERSION: i64 = 1;
const JOYSTICK_KEYS: &[&str] =
    &["chip_select", "x_channel", "y_channel", "invert_x", "invert_y", "dead_zone"];
const PWM_PINS: [u8; 4] = [12, 13, 18, 19];

impl Board {
    /// Reads and checks the text of a Pi's board file, whose lines end in `\n` or `\r\n`.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_for(Platform::Pi, text)
    }

    /// Reads and checks the text of a board file for any platform.
    pub fn parse_for(platform: Platform, text: &str) -> Result<Self> {
        read(platform, text)
    }

    /// The Pi's built-in board with this name, in small letters or capitals.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::parse(Platform::Pi.built_in_text(name)?).ok()
    }
}

fn read(platform: Platform, text: &str) -> Result<Board> {
    if text.chars().count() > MAX_FILE_BYTES {
        let message = format!("a board file holds at most {MAX_FILE_BYTES} bytes");
        return Err(FileError { line: 1, message });
    }
    let text = tidy::tidy(text);
    let table = DeTable::parse(&text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        section::error_at(&text, offset, &format!("not valid TOML: {}", error.message()))
    })?;
    let file = FileSection::root(&text, table.get_ref());
    check_version(&file)?;
    file.allow(&["version", "panel", "joystick", "buttons", "piezo"])?;

    let mut used = UsedPins::new(platform);
    let panel = file.require("panel", "[panel]")?.section()?;
    let name = panel.read("driver", |value| value.named(DriverName::ALL, DriverName::name))?;
    let name = name.unwrap_or(DriverName::Gpio);
    panel.allow(&name.keys())?;
    let tiling = tiling(&panel, name.default_blocks())?;
    if platform == Platform::Pico {
        pico::check(&file, &panel, name, tiling.size())?;
    }
    let driver = name.read_settings(&panel, tiling.size(), &mut used)?;
    let joystick = file.read("joystick", |value| joystick(&value.section()?, &mut used))?;
    let buttons = file.read("buttons", |value| buttons(&value.section()?, &mut used))?;
    let piezo = file.read("piezo", |value| piezo(&value.section()?, &mut used))?;
    used.check_buses()?;
    // Older files may have this key. It is checked and then ignored, since every module is steady.
    panel.flag("steady")?;
    let buttons = buttons.unwrap_or_default();
    Ok(Board { driver, tiling, joystick, buttons, piezo })
}

/// The version is checked first, because a newer file may have keys that are unknown here.
fn check_version(file: &FileSection) -> Result<()> {
    let version = file.require("version", "version = 1")?;
    match version.integer() {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(version.error(&format!(
            "this is a version {newer} board file, and this dot64 reads version {VERSION}: update dot64"
        ))),
        _ => Err(version.expected("1")),
    }
}

fn joystick(section: &FileSection, used: &mut UsedPins) -> Result<Joystick> {
    section.allow(JOYSTICK_KEYS)?;
    let usual = Joystick::default();
    let is_pico = used.platform == Platform::Pico;
    let channel =
        |value: KeyValue| value.whole(if is_pico { pico::CHANNELS } else { ONE_OF_EIGHT });
    let dead_zone = section.read("dead_zone", |value| value.decimal(0.1..=0.9))?;
    let stick = Joystick {
        chip_select: if is_pico { 0 } else { chip_select(section, used, "the joystick")? },
        x_channel: section.read("x_channel", channel)?.unwrap_or(usual.x_channel),
        y_channel: section.read("y_channel", channel)?.unwrap_or(usual.y_channel),
        invert_x: section.flag("invert_x")?,
        invert_y: section.flag("invert_y")?,
        dead_zone: dead_zone.unwrap_or(usual.dead_zone),
    };
    if stick.x_channel == stick.y_channel {
        let message = format!("x_channel and y_channel are both {}", stick.x_channel);
        return Err(section.error_near("y_channel", &message));
    }
    for channel in [stick.x_channel, stick.y_channel].into_iter().filter(|_| is_pico) {
        used.bus(Bus::Analog(channel), "the joystick");
    }
    Ok(stick)
}

fn buttons<'a>(section: &FileSection<'a>, used: &mut UsedPins<'a>) -> Result<Vec<(Button, u8)>> {
    // Undo has no push button, since it is in the pause list.
    let allowed = Button::ALL.into_iter().filter(|&button| button != Button::Undo);
    section.allow(&allowed.clone().map(Button::name).collect::<Vec<_>>())?;
    let wired = allowed.filter_map(|button| Some((button, section.get(button.name())?)));
    wired.map(|(button, pin)| Ok((button, used.pin(pin)?))).collect()
}

fn piezo<'a>(section: &FileSection<'a>, used: &mut UsedPins<'a>) -> Result<u8> {
    section.allow(&["pin"])?;
    let pin = section.require("pin", "pin = 12")?;
    if used.platform == Platform::Pi
        && !PWM_PINS.iter().any(|&pwm| pin.integer() == Some(pwm.into()))
    {
        return Err(pin.expected("a pin with hardware PWM: GPIO 12, 13, 18 or 19"));
    }
    used.pin(pin)
}
