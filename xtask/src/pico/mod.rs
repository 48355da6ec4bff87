//! Builds dot64, or a user's game, into a UF2 file for a Raspberry Pi Pico.

mod uf2;

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};
use dot64_boards::{Board, Platform};
use xshell::{Shell, cmd};

pub(crate) use self::uf2::Firmware;
use crate::toolchain::provide_target;
use crate::{BadInput, Result, checkout, game_folder_argument};

const TARGET: &str = "thumbv6m-none-eabi";
/// The name for a file without a board. It drives the board that the Pico has stored, or no pin.
pub(crate) const NO_BOARD: &str = "none";

pub(crate) fn command() -> Command {
    let board = Arg::new("board").long("board").value_name("NAME|FILE").default_value("pico");
    let help = "How the Pico is wired, or none to keep the board that it has stored";
    Command::new("build-pico")
        .about("Builds target/pico/dot64.uf2, which you drag onto a Raspberry Pi Pico")
        .override_usage(
            "firmware/pico/build [--board NAME|FILE] [FOLDER]\n       \
             cargo build-pico [--board NAME|FILE] [FOLDER]",
        )
        .arg(board.value_parser(value_parser!(PathBuf)).help(help))
        .arg(game_folder_argument("src/main.rs"))
}

pub(crate) fn run(sh: &Shell, arguments: &ArgMatches) -> Result {
    // The board is checked first, so that a mistake is reported before anything is compiled.
    let board = load_board(arguments.get_one::<PathBuf>("board").expect("it has a default"))?;
    let game = arguments.get_one::<PathBuf>("FOLDER").map(PathBuf::as_path);
    let firmware = compile(sh, game)?;
    let path = game.unwrap_or(checkout()).join("target").join("pico").join("dot64.uf2");
    sh.write_file(&path, firmware.stamped(board.as_ref()))?;
    println!("Hold BOOTSEL, plug the Pico in, and drag {} onto it.", path.display());
    Ok(())
}

pub(crate) fn load_board(name: &Path) -> Result<Option<Board>> {
    if name.as_os_str().eq_ignore_ascii_case(NO_BOARD) {
        return Ok(None);
    }
    Ok(Some(Board::load(Platform::Pico, name).map_err(BadInput)?))
}

/// Compiles the firmware, which is the same for every board.
pub(crate) fn compile(sh: &Shell, game: Option<&Path>) -> Result<Firmware> {
    // Every game shares the checkout's target folder, so the libraries are compiled only once.
    let target_folder = checkout().join("target").join("pico");
    provide_target(sh, TARGET)?;
    let (package, program, advice) = match game {
        Some(_) => ("dot64-pico-own", "own", ". docs/pico.md says what a game may use on a Pico"),
        None => ("dot64-pico", "dot64", ""),
    };
    sh.change_dir(checkout().join("firmware").join("pico"));
    cmd!(sh, "cargo build --release --target {TARGET} --target-dir {target_folder}")
        .args(["--package", package, "--bin", program])
        .envs(game.map(|folder| ("DOT64_GAME", folder)))
        .quiet()
        .run()
        .map_err(|_| format!("the build failed; see above{advice}"))?;
    Firmware::from_elf(
        &sh.read_binary_file(target_folder.join(TARGET).join("release").join(program))?,
    )
}
