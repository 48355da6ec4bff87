//! Reads the keys of `[panel]` that depend on its `driver`.

use alloc::format;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use dot64_core::{PanelSpec, SIDE};

use super::pins::{Bus, UsedPins};
use super::section::{FileSection, KeyValue, Result};
use super::tiling::{BLOCK_KEYS, CHAIN_KEYS, DefaultBlocks, ORIENTATION_KEYS};
use crate::{
    ActiveLevel, ChipLayout, ColourOrder, MICROSECOND, Nanos, PanelDriver, RefreshRate, Wiring,
    Ws2812Options,
};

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
const ACTIVE_LEVELS: &[(&str, ActiveLevel)] =
    &[("high", ActiveLevel::High), ("low", ActiveLevel::Low)];
const CHIP_SELECTS: RangeInclusive<u8> = 0..=1;
/// The highest current cap, which is more than the largest panel draws in white.
const MAX_MILLIAMPS: u32 = 65_000;
pub(super) const ONE_OF_EIGHT: RangeInclusive<u8> = 0..=7;
const ASCENDING: [u8; SIDE] = [0, 1, 2, 3, 4, 5, 6, 7];
const DESCENDING: [u8; SIDE] = [7, 6, 5, 4, 3, 2, 1, 0];

/// The values that the key `driver` can have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DriverName {
    Gpio,
    Max7219,
    Ht16k33,
    Ws2812,
    SenseHat,
}

impl DriverName {
    pub(super) const ALL: [Self; 5] =
        [Self::Gpio, Self::Max7219, Self::Ht16k33, Self::Ws2812, Self::SenseHat];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gpio => "gpio",
            Self::Max7219 => "max7219",
            Self::Ht16k33 => "ht16k33",
            Self::Ws2812 => "ws2812",
            Self::SenseHat => "sense-hat",
        }
    }

    /// The keys that `[panel]` may have with this driver.
    pub(super) fn keys(self) -> Vec<&'static str> {
        let own: &[&[&str]] = match self {
            Self::Gpio => &[LINE_KEYS, GPIO_KEYS],
            Self::Max7219 => &[LINE_KEYS, &["chip_select", "steady"], CHAIN_KEYS],
            Self::Ht16k33 => &[LINE_KEYS, &["address", "steady"]],
            Self::Ws2812 => &[&["colour_order", "max_milliamps"], CHAIN_KEYS, BLOCK_KEYS],
            Self::SenseHat => &[],
        };
        [&["driver"], own.concat().as_slice(), ORIENTATION_KEYS].concat()
    }

    pub(super) fn default_blocks(self) -> DefaultBlocks {
        if self == Self::Ws2812 { DefaultBlocks::Strip } else { DefaultBlocks::Matrices }
    }

    /// Reads this driver's own keys, and reserves the pins and buses that it needs.
    pub(super) fn read_settings<'a>(
        self,
        panel: &FileSection<'a>,
        size: PanelSpec,
        used: &mut UsedPins<'a>,
    ) -> Result<PanelDriver> {
        match self {
            Self::Gpio => gpio(panel, used),
            Self::Max7219 => max7219(panel, used),
            Self::Ht16k33 => ht16k33(panel, used),
            Self::Ws2812 => ws2812(panel, size, used),
            Self::SenseHat => Ok(sense_hat(used)),
        }
    }
}

fn gpio<'a>(panel: &FileSection<'a>, used: &mut UsedPins<'a>) -> Result<PanelDriver> {
    let mut pins = |key| {
        let list = panel.require(key, &format!("{key} = [eight pin numbers]"))?;
        list.eight(|pin| used.pin(pin))
    };
    let usual = Wiring::new(pins("rows")?, pins("columns")?);
    let level = |value: KeyValue| value.keyword(ACTIVE_LEVELS);
    let trims = |value: KeyValue| value.eight(|trim| trim.decimal(0.1..=1.0));
    let refresh = |value: KeyValue| value.whole(RefreshRate::RANGE).map(RefreshRate);
    let blanking = |value: KeyValue| Ok(value.whole::<Nanos>(1..=30)? * MICROSECOND);
    Ok(PanelDriver::Gpio(Wiring {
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

fn max7219<'a>(panel: &FileSection<'a>, used: &mut UsedPins<'a>) -> Result<PanelDriver> {
    let chip_select = chip_select(panel, used, "the MAX7219")?;
    Ok(PanelDriver::Max7219 { chip_select, layout: layout(panel, DESCENDING)? })
}

fn ht16k33<'a>(panel: &FileSection<'a>, used: &mut UsedPins<'a>) -> Result<PanelDriver> {
    const ADDRESSES: RangeInclusive<u8> = 0x70..=0x77;
    used.bus(Bus::I2c, "the HT16K33");
    let address = panel.read("address", |value| {
        value.whole(ADDRESSES).map_err(|_| value.expected("from 0x70 to 0x77"))
    })?;
    let address = address.unwrap_or(*ADDRESSES.start());
    Ok(PanelDriver::Ht16k33 { address, layout: layout(panel, ASCENDING)? })
}

fn ws2812(panel: &FileSection, size: PanelSpec, used: &mut UsedPins) -> Result<PanelDriver> {
    used.bus(Bus::WholeSpi, "the WS2812 panel");
    let cap = |value: KeyValue| {
        let min = Ws2812Options::min_milliamps(size);
        value.whole(min..=MAX_MILLIAMPS).map_err(|_| {
            let (leds, idle) = (size.led_count(), Ws2812Options::idle_milliamps(size));
            value.expected(&format!(
                "a whole number from {min} to {MAX_MILLIAMPS}: {leds} LEDs draw {idle} mA even when dark"
            ))
        })
    };
    let order = |value: KeyValue| value.named(ColourOrder::ALL, ColourOrder::name);
    let usual = Ws2812Options::new(size);
    Ok(PanelDriver::Ws2812(Ws2812Options {
        colour_order: panel.read("colour_order", order)?.unwrap_or(usual.colour_order),
        max_milliamps: panel.read("max_milliamps", cap)?.unwrap_or(usual.max_milliamps),
    }))
}

fn sense_hat(used: &mut UsedPins) -> PanelDriver {
    for bus in [Bus::I2c, Bus::SenseHat] {
        used.bus(bus, "the Sense HAT");
    }
    PanelDriver::SenseHat
}

/// Reads `chip_select`, and reserves SPI0 with that chip select for `chip`.
pub(super) fn chip_select(
    section: &FileSection,
    used: &mut UsedPins,
    chip: &'static str,
) -> Result<u8> {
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

fn layout(panel: &FileSection, usual_columns: [u8; SIDE]) -> Result<ChipLayout> {
    let order = |value: KeyValue| {
        let order = value.eight(|place| place.whole(ONE_OF_EIGHT))?;
        let complete = ASCENDING.iter().all(|place| order.contains(place));
        if complete { Ok(order) } else { Err(value.expected("a list of 0 to 7, once each")) }
    };
    Ok(ChipLayout {
        rows: panel.read("rows", order)?.unwrap_or(ASCENDING),
        columns: panel.read("columns", order)?.unwrap_or(usual_columns),
    })
}
