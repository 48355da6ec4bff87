//! Turns the board file that `DOT64_BOARD` names into Rust, since the chip cannot run a TOML parser.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use dot64_boards::{BoardFile, Driver, Leds, Orientation, Size, Tiling, Wiring};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rerun-if-env-changed=DOT64_BOARD");
    println!("cargo::rustc-link-search={}", out.display());
    if env::var("CARGO_CFG_TARGET_OS")? == "none" {
        println!("cargo::rustc-link-arg=-Tlink.x");
    }
    fs::copy("memory.x", out.join("memory.x"))?;

    let text = match env::var("DOT64_BOARD") {
        Ok(path) => {
            println!("cargo::rerun-if-changed={path}");
            fs::read_to_string(path)?
        }
        Err(_) => BoardFile::FOR_PICO[0].1.into(),
    };
    Ok(fs::write(out.join("board.rs"), board(&BoardFile::parse_for_pico(&text)?)?)?)
}

/// An expression for the `Board` of `src/chip/board.rs`.
fn board(file: &BoardFile) -> Result<String, &'static str> {
    let leds = match &file.leds {
        Leds::OneColour(Driver::Gpio(pins)) => format!("Leds::Matrix({})", wiring(pins)),
        Leds::OneColour(Driver::Max7219 { layout, .. }) => format!("Leds::Max7219({layout:?})"),
        Leds::Ws2812(options) => format!(
            "Leds::Ws2812 {{ colour_order: ColourOrder::{:?}, max_milliamps: {} }}",
            options.colour_order, options.max_milliamps
        ),
        _ => return Err("a Pico does not drive this panel"),
    };
    let buttons = file.buttons.iter().map(|(button, pin)| format!("(Button::{button:?}, {pin}),"));
    Ok(format!(
        "Board {{ leds: {leds}, tiling: {}, joystick: {:?}, buttons: &[{}], piezo: {:?} }}",
        tiling(&file.tiling),
        file.joystick,
        buttons.collect::<String>(),
        file.piezo
    ))
}

fn wiring(it: &Wiring) -> String {
    let Wiring { rows, columns, rows_active, columns_active, row_trim, column_trim, .. } = it;
    format!(
        "Wiring {{ rows_active: Active::{rows_active:?}, columns_active: Active::{columns_active:?}, \
         row_trim: {row_trim:?}, column_trim: {column_trim:?}, blanking: {}, \
         ..Wiring::new({rows:?}, {columns:?}) }}",
        it.blanking
    )
}

fn tiling(it: &Tiling) -> String {
    let Tiling { orientation, first_block, block_order, led_order, .. } = it;
    let Orientation { mirror, rotate, transpose } = orientation;
    let size = |size: Size| format!("Size::new({}, {})?", size.width(), size.height());
    let turns = it.block_rotations().iter().map(|turn| format!("Rotation::{turn:?},"));
    format!(
        "{{ let mut it = Tiling::new({}, {})?; \
         it.orientation = \
             Orientation {{ mirror: {mirror}, rotate: Rotation::{rotate:?}, transpose: {transpose} }}; \
         it.first_block = Corner::{first_block:?}; \
         it.block_order = Order::{block_order:?}; \
         it.led_order = Order::{led_order:?}; \
         it.block_rotations_mut().copy_from_slice(&[{}]); \
         it }}",
        size(it.wired_size()),
        size(it.block_size()),
        turns.collect::<String>()
    )
}
