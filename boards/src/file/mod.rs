//! Reads and writes board files.
//!
//! A wrong pin can destroy a Pi, so the whole file is checked before a [`Board`] exists that could
//! be driven. Anything that is not understood is refused, with its line.

mod board_file;
mod pico;
mod pins;
mod section;
#[cfg(test)]
mod tests;
mod tidy;
mod tiling;
mod write;

use alloc::{format, string::String, vec::Vec};
use core::{fmt, ops::RangeInclusive};

use toml::de::DeTable;

pub use self::board_file::{BoardFile, Leds};
use self::pins::{Bus, Host, UsedPins};
use self::section::{Section, Value};
use self::tiling::{BLOCK_KEYS, Blocks, CHAIN_KEYS, ORIENTATION_KEYS, tiling};
use crate::{
    Active, Button, ColourOrder, Driver, Joystick, Layout, MICROSECOND, Nanos, RefreshRate, SIDE,
    Size, Wiring, Ws2812Options,
};

/// The size of the largest board file that is read.
pub const MAX_FILE_BYTES: usize = 64 * 1024;

const VERSION: i64 = 1;
const LINE_KEYS: &[&str] = &["rows", "columns"];
const GPIO_KEYS: &[&str] = &[
    "rows_active",
    "columns_active",
    "row_trim",
    "column_trim",
    "refresh",
    "blanking_us",
    "spread",
];
const JOYSTICK_KEYS: &[&str] =
    &["chip_select", "x_channel", "y_channel", "invert_x", "invert_y", "dead_zone"];
const LEVELS: &[(&str, Active)] = &[("high", Active::High), ("low", Active::Low)];
const CHIP_SELECTS: RangeInclusive<u8> = 0..=1;
const PWM_PINS: [u8; 4] = [12, 13, 18, 19];
/// The highest current cap, which is more than the largest panel draws in white.
const MAX_MILLIAMPS: u32 = 65_000;
const ONE_OF_EIGHT: RangeInclusive<u8> = 0..=7;
const ASCENDING: [u8; SIDE] = [0, 1, 2, 3, 4, 5, 6, 7];
const DESCENDING: [u8; SIDE] = [7, 6, 5, 4, 3, 2, 1, 0];

/// The reason why a board file was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// The cause and what is allowed. It holds no control codes.
    pub message: String,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl core::error::Error for FileError {}

type Result<T> = core::result::Result<T, FileError>;

/// Reads and checks a file. `finish` may still refuse it, at a line of its `[panel]`.
fn read<T>(
    text: &str,
    host: Host,
    finish: impl FnOnce(BoardFile, &Section) -> Result<T>,
) -> Result<T> {
    if text.chars().count() > MAX_FILE_BYTES {
        let message = format!("a board file holds at most {MAX_FILE_BYTES} bytes");
        return Err(FileError { line: 1, message });
    }
    let text = tidy::tidy(text);
    let table = DeTable::parse(&text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        section::error_at(&text, offset, &format!("not valid TOML: {}", error.message()))
    })?;
    let file = Section::root(&text, table.get_ref());
    check_version(&file)?;
    file.allow(&["version", "panel", "joystick", "buttons", "piezo"])?;

    let mut used = UsedPins::new(host);
    let panel = file.require("panel", "[panel]")?.section()?;
    let kind = panel.read("driver", |value| value.named(Kind::ALL, Kind::name))?;
    let kind = kind.unwrap_or(Kind::Gpio);
    panel.allow(&kind.keys())?;
    let tiling =
        tiling(&panel, if kind == Kind::Ws2812 { Blocks::Strip } else { Blocks::Matrices })?;
    if host == Host::Pico {
        pico::check(&file, &panel, kind, tiling.size())?;
    }
    let leds = match kind {
        Kind::Gpio => Leds::OneColour(gpio(&panel, &mut used)?),
        Kind::Max7219 => Leds::OneColour(max7219(&panel, &mut used)?),
        Kind::Ht16k33 => Leds::OneColour(ht16k33(&panel, &mut used)?),
        Kind::Ws2812 => ws2812(&panel, tiling.size(), &mut used)?,
        Kind::SenseHat => sense_hat(&mut used),
    };
    let joystick = file.read("joystick", |value| joystick(&value.section()?, &mut used))?;
    let buttons = file.read("buttons", |value| buttons(&value.section()?, &mut used))?;
    let piezo = file.read("piezo", |value| piezo(&value.section()?, &mut used))?;
    used.check_buses()?;
    // Older files may have this key. It is checked and then ignored, since every module is steady.
    panel.flag("steady")?;
    let buttons = buttons.unwrap_or_default();
    finish(BoardFile { leds, tiling, joystick, buttons, piezo }, &panel)
}

/// The version is checked first, because a newer file may have keys that are unknown here.
fn check_version(file: &Section) -> Result<()> {
    let version = file.require("version", "version = 1")?;
    match version.integer() {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(version.error(&format!(
            "this is a version {newer} board file, and this dot64 reads version {VERSION}: update dot64"
        ))),
        _ => Err(version.expected("1")),
    }
}

/// The values that the key `driver` can have.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Gpio,
    Max7219,
    Ht16k33,
    Ws2812,
    SenseHat,
}

impl Kind {
    const ALL: [Self; 5] = [Self::Gpio, Self::Max7219, Self::Ht16k33, Self::Ws2812, Self::SenseHat];

    fn name(self) -> &'static str {
        ["gpio", "max7219", "ht16k33", "ws2812", "sense-hat"][self as usize]
    }

    fn keys(self) -> Vec<&'static str> {
        let own: &[&[&str]] = match self {
            Self::Gpio => &[LINE_KEYS, GPIO_KEYS],
            Self::Max7219 => &[LINE_KEYS, &["chip_select", "steady"], CHAIN_KEYS],
            Self::Ht16k33 => &[LINE_KEYS, &["address", "steady"]],
            Self::Ws2812 => &[&["colour_order", "max_milliamps"], CHAIN_KEYS, BLOCK_KEYS],
            Self::SenseHat => &[],
        };
        [&["driver"], own.concat().as_slice(), ORIENTATION_KEYS].concat()
    }
}

fn gpio<'a>(panel: &Section<'a>, used: &mut UsedPins<'a>) -> Result<Driver> {
    let mut pins = |key| {
        let list = panel.require(key, &format!("{key} = [eight pin numbers]"))?;
        list.eight(|pin| used.pin(pin))
    };
    let usual = Wiring::new(pins("rows")?, pins("columns")?);
    let level = |value: Value| value.keyword(LEVELS);
    let trims = |value: Value| value.eight(|trim| trim.decimal(0.1..=1.0));
    let refresh = |value: Value| value.whole(RefreshRate::RANGE).map(RefreshRate);
    let blanking = |value: Value| Ok(value.whole::<Nanos>(1..=30)? * MICROSECOND);
    Ok(Driver::Gpio(Wiring {
        rows_active: panel.read("rows_active", level)?.unwrap_or(usual.rows_active),
        columns_active: panel.read("columns_active", level)?.unwrap_or(usual.columns_active),
        row_trim: panel.read("row_trim", trims)?.unwrap_or(usual.row_trim),
        column_trim: panel.read("column_trim", trims)?.unwrap_or(usual.column_trim),
        refresh: panel.read("refresh", refresh)?.unwrap_or(usual.refresh),
        blanking: panel.read("blanking_us", blanking)?.unwrap_or(usual.blanking),
        spread: panel.read("spread", |value| value.whole(1..=3))?.unwrap_or(usual.spread),
        ..usual
    }))
}

fn max7219<'a>(panel: &Section<'a>, used: &mut UsedPins<'a>) -> Result<Driver> {
    let chip_select = chip_select(panel, used, "the MAX7219")?;
    Ok(Driver::Max7219 { chip_select, layout: layout(panel, DESCENDING)? })
}

fn ht16k33<'a>(panel: &Section<'a>, used: &mut UsedPins<'a>) -> Result<Driver> {
    const ADDRESSES: RangeInclusive<u8> = 0x70..=0x77;
    used.bus(Bus::I2c, "the HT16K33");
    let address = panel.read("address", |value| {
        value.whole(ADDRESSES).map_err(|_| value.expected("from 0x70 to 0x77"))
    })?;
    let address = address.unwrap_or(*ADDRESSES.start());
    Ok(Driver::Ht16k33 { address, layout: layout(panel, ASCENDING)? })
}

fn ws2812(panel: &Section, size: Size, used: &mut UsedPins) -> Result<Leds> {
    used.bus(Bus::WholeSpi, "the WS2812 panel");
    let cap = |value: Value| {
        let least = Ws2812Options::least_milliamps(size);
        value.whole(least..=MAX_MILLIAMPS).map_err(|_| {
            let (leds, idle) = (size.leds(), Ws2812Options::idle_milliamps(size));
            value.expected(&format!(
                "a whole number from {least} to {MAX_MILLIAMPS}: {leds} LEDs draw {idle} mA even when dark"
            ))
        })
    };
    let order = |value: Value| value.named(ColourOrder::ALL, ColourOrder::name);
    let usual = Ws2812Options::new(size);
    Ok(Leds::Ws2812(Ws2812Options {
        colour_order: panel.read("colour_order", order)?.unwrap_or(usual.colour_order),
        max_milliamps: panel.read("max_milliamps", cap)?.unwrap_or(usual.max_milliamps),
    }))
}

fn sense_hat(used: &mut UsedPins) -> Leds {
    for bus in [Bus::I2c, Bus::SenseHat] {
        used.bus(bus, "the Sense HAT");
    }
    Leds::SenseHat
}

fn chip_select(section: &Section, used: &mut UsedPins, chip: &'static str) -> Result<u8> {
    if let Some(other) = used.owner(Bus::WholeSpi) {
        let message = format!(
            "{chip} cannot share SPI with {other}, which has no chip select: use [buttons] instead"
        );
        return Err(section.error_near("chip_select", &message));
    }
    let select = section.read("chip_select", |value| value.whole(CHIP_SELECTS))?.unwrap_or(0);
    if let Some(other) = used.bus(Bus::Spi(select), chip) {
        let message =
            format!("{other} already has chip_select {select}: give {chip} the other one");
        return Err(section.error_near("chip_select", &message));
    }
    Ok(select)
}

fn layout(panel: &Section, usual_columns: [u8; SIDE]) -> Result<Layout> {
    let order = |value: Value| {
        let order = value.eight(|place| place.whole(ONE_OF_EIGHT))?;
        let complete = ASCENDING.iter().all(|place| order.contains(place));
        if complete { Ok(order) } else { Err(value.expected("a list of 0 to 7, once each")) }
    };
    Ok(Layout {
        rows: panel.read("rows", order)?.unwrap_or(ASCENDING),
        columns: panel.read("columns", order)?.unwrap_or(usual_columns),
    })
}

fn joystick(section: &Section, used: &mut UsedPins) -> Result<Joystick> {
    section.allow(JOYSTICK_KEYS)?;
    let usual = Joystick::default();
    let is_pico = used.host == Host::Pico;
    let channel = |value: Value| value.whole(if is_pico { pico::CHANNELS } else { ONE_OF_EIGHT });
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

fn buttons<'a>(section: &Section<'a>, used: &mut UsedPins<'a>) -> Result<Vec<(Button, u8)>> {
    section.allow(&Button::ALL.map(Button::name))?;
    let wired =
        Button::ALL.into_iter().filter_map(|button| Some((button, section.get(button.name())?)));
    wired.map(|(button, pin)| Ok((button, used.pin(pin)?))).collect()
}

fn piezo<'a>(section: &Section<'a>, used: &mut UsedPins<'a>) -> Result<u8> {
    section.allow(&["pin"])?;
    let pin = section.require("pin", "pin = 12")?;
    if used.host == Host::Pi && !PWM_PINS.iter().any(|&pwm| pin.integer() == Some(pwm.into())) {
        return Err(pin.expected("a pin with hardware PWM: GPIO 12, 13, 18 or 19"));
    }
    used.pin(pin)
}
