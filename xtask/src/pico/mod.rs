//! Builds dot64, or a user's game, into a UF2 file for a Raspberry Pi Pico.

mod board;
mod uf2;

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};
use xshell::{Shell, cmd};

use crate::toolchain::provide_target;
use crate::{BadInput, Result, checkout, game_folder_argument};

const TARGET: &str = "thumbv6m-none-eabi";

pub(crate) fn command() -> Command {
    let board = Arg::new("board").long("board").value_name("NAME|FILE").default_value("pico");
    Command::new("build-pico")
        .about("Builds target/pico/dot64.uf2, which you drag onto a Raspberry Pi Pico")
        .override_usage(
            "firmware/pico/build [--board NAME|FILE] [FOLDER]\n       \
             cargo build-pico [--board NAME|FILE] [FOLDER]",
        )
        .arg(board.value_parser(value_parser!(PathBuf)).help("How the Pico is wired"))
        .arg(game_folder_argument("src/main.rs"))
}

pub(crate) fn run(sh: &Shell, arguments: &ArgMatches) -> Result {
    let board = arguments.get_one::<PathBuf>("board").expect("it has a default");
    let board = board::text(board).map_err(BadInput)?;
    let game = arguments.get_one::<PathBuf>("FOLDER");

    // Every game shares the checkout's target folder, so the firmware is compiled only once.
    let target_folder = checkout().join("target").join("pico");
    let board_file = target_folder.join("board.toml");
    // Rewriting an unchanged file would make cargo compile the firmware again.
    if !sh.read_file(&board_file).is_ok_and(|old| old == board) {
        sh.write_file(&board_file, board)?;
    }

    provide_target(sh, TARGET)?;
    let (package, program, advice) = match game {
        Some(_) => ("dot64-pico-own", "own", ". docs/pico.md says what a game may use on a Pico"),
        None => ("dot64-pico", "dot64", ""),
    };
    sh.change_dir(checkout().join("firmware").join("pico"));
    cmd!(sh, "cargo build --release --target {TARGET} --target-dir {target_folder}")
        .args(["--package", package, "--bin", program])
        .env("DOT64_BOARD", board_file)
        .envs(game.map(|folder| ("DOT64_GAME", folder)))
        .quiet()
        .run()
        .map_err(|_| format!("the build failed; see above{advice}"))?;

    let elf = sh.read_binary_file(target_folder.join(TARGET).join("release").join(program))?;
    let folder = game.map_or(checkout(), PathBuf::as_path);
    let path = folder.join("target").join("pico").join("dot64.uf2");
    sh.write_file(&path, uf2::from_elf(&elf)?)?;
    println!("Hold BOOTSEL, plug the Pico in, and drag {} onto it.", path.display());
    Ok(())
}
