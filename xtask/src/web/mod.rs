//! Builds dot64, or a user's game, into one web page that needs no other file.

mod bundle;
mod function_order;
mod page;
mod reference;
mod wasm;

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command};
use xshell::Shell;

use crate::{Result, checkout, game_folder_argument};

pub(crate) fn command() -> Command {
    Command::new("build-web")
        .about("Builds target/web/index.html, which works from disk or from any static host")
        .override_usage("sim/web/build [FOLDER]\n       cargo build-web [FOLDER]")
        .arg(game_folder_argument("Cargo.toml"))
}

pub(crate) fn run(sh: &Shell, arguments: &ArgMatches) -> Result {
    let path = build(sh, arguments.get_one::<PathBuf>("FOLDER").map(PathBuf::as_path))?;
    println!("The page is {} ({} KB).", path.display(), path.metadata()?.len().div_ceil(1000));
    Ok(())
}

/// Writes the page into Cargo's target folder, and returns its path.
pub(crate) fn build(sh: &Shell, game: Option<&Path>) -> Result<PathBuf> {
    sh.change_dir(game.unwrap_or(&checkout().join("sim")));
    let module = wasm::build(sh)?;
    let html = page::assemble(sh, &module)?;
    let path = module.target_folder.join("web").join("index.html");
    sh.write_file(&path, &html)?;
    // `tsc` checks the page's scripts against these declarations.
    sh.write_file(module.target_folder.join("wasm").join("bindings.d.ts"), &module.types)?;
    Ok(path)
}
