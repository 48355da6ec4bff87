//! Writes a board file. Every key is written, even at its default, so that the file's owner sees
//! what can be changed.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Formatter};

use super::VERSION;
use crate::{
    ActiveLevel, Board, ChipLayout, Joystick, MICROSECOND, PanelDriver, Platform, Tiling, Wiring,
};

impl Board {
    /// The text that [`Board::parse_for`] reads back as the same board.
    pub fn to_text(&self, platform: Platform) -> String {
        fmt::from_fn(|f| self.write(f, platform)).to_string()
    }

    fn write(&self, f: &mut Formatter<'_>, platform: Platform) -> fmt::Result {
        writeln!(f, "version = {VERSION}\n\n[panel]")?;
        write_driver(f, &self.driver, &self.tiling, platform)?;
        let orientation = self.tiling.orientation;
        writeln!(f, "mirror = {}", orientation.mirror)?;
        writeln!(f, "rotate = {}", orientation.rotate.degrees())?;
        writeln!(f, "transpose = {}", orientation.transpose)?;
        if let Some(stick) = &self.joystick {
            write_joystick(f, stick, platform)?;
        }
        if !self.buttons.is_empty() {
            writeln!(f, "\n[buttons]")?;
        }
        for (button, pin) in &self.buttons {
            writeln!(f, "{} = {pin}", button.name())?;
        }
        self.piezo.map_or(Ok(()), |pin| writeln!(f, "\n[piezo]\npin = {pin}"))
    }
}

fn write_driver(
    f: &mut Formatter<'_>,
    driver: &PanelDriver,
    tiling: &Tiling,
    platform: Platform,
) -> fmt::Result {
    match driver {
        PanelDriver::Gpio(wiring) => write_wiring(f, wiring, platform),
        PanelDriver::Max7219 { chip_select, layout } => {
            writeln!(f, "driver = \"max7219\"\nchip_select = {chip_select}")?;
            write_layout(f, layout)?;
            if *tiling == tiling.orientation.into() { Ok(()) } else { write_chain(f, tiling) }
        }
        PanelDriver::Ht16k33 { address, layout } => {
            writeln!(f, "driver = \"ht16k33\"\naddress = {address:#x}")?;
            write_layout(f, layout)
        }
        PanelDriver::Ws2812(options) => {
            let block = tiling.block_size();
            writeln!(f, "driver = \"ws2812\"")?;
            write_chain(f, tiling)?;
            writeln!(f, "block_width = {}\nblock_height = {}", block.width(), block.height())?;
            writeln!(f, "led_order = \"{}\"", tiling.led_order.name())?;
            writeln!(f, "colour_order = \"{}\"", options.colour_order.name())?;
            writeln!(f, "max_milliamps = {}", options.max_milliamps)
        }
        PanelDriver::SenseHat => writeln!(f, "driver = \"sense-hat\""),
    }
}

fn write_chain(f: &mut Formatter<'_>, tiling: &Tiling) -> fmt::Result {
    let size = tiling.wired_size();
    writeln!(f, "width = {}\nheight = {}", size.width(), size.height())?;
    writeln!(f, "first_block = \"{}\"", tiling.first_block.name())?;
    writeln!(f, "block_order = \"{}\"", tiling.block_order.name())?;
    let degrees: Vec<_> = tiling.block_rotations().iter().map(|turn| turn.degrees()).collect();
    if degrees.iter().all(|&turn| turn == degrees[0]) {
        writeln!(f, "block_rotate = {}", degrees[0])
    } else {
        writeln!(f, "block_rotate = {degrees:?}")
    }
}

fn write_wiring(f: &mut Formatter<'_>, wiring: &Wiring, platform: Platform) -> fmt::Result {
    let name = |active| if active == ActiveLevel::High { "high" } else { "low" };
    writeln!(f, "driver = \"gpio\"")?;
    write_layout(f, &ChipLayout { rows: wiring.rows, columns: wiring.columns })?;
    writeln!(f, "rows_active = \"{}\"", name(wiring.rows_active))?;
    writeln!(f, "columns_active = \"{}\"", name(wiring.columns_active))?;
    writeln!(f, "row_trim = {:?}\ncolumn_trim = {:?}", wiring.row_trim, wiring.column_trim)?;
    let blanking = format_args!("blanking_us = {}", wiring.blanking / MICROSECOND);
    match platform {
        Platform::Pi => {
            writeln!(f, "refresh = {}\n{blanking}\nspread = {}", wiring.refresh, wiring.spread)
        }
        Platform::Pico => writeln!(f, "{blanking}"),
    }
}

fn write_layout(f: &mut Formatter<'_>, layout: &ChipLayout) -> fmt::Result {
    writeln!(f, "rows = {:?}\ncolumns = {:?}", layout.rows, layout.columns)
}

fn write_joystick(f: &mut Formatter<'_>, stick: &Joystick, platform: Platform) -> fmt::Result {
    writeln!(f, "\n[joystick]")?;
    if platform == Platform::Pi {
        writeln!(f, "chip_select = {}", stick.chip_select)?;
    }
    writeln!(f, "x_channel = {}\ny_channel = {}", stick.x_channel, stick.y_channel)?;
    writeln!(f, "invert_x = {}\ninvert_y = {}", stick.invert_x, stick.invert_y)?;
    writeln!(f, "dead_zone = {:?}", stick.dead_zone)
}
