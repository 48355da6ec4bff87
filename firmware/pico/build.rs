//! Sets up the linker, and encodes the board file that `DOT64_BOARD` names for the firmware, since
//! the chip cannot run a TOML parser.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use dot64_boards::{Board, Platform};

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
        Err(_) => Platform::Pico.default_board().1.into(),
    };
    let board = Board::parse_for(Platform::Pico, &text)?;
    Ok(fs::write(out.join("board.bin"), board.to_bytes())?)
}
