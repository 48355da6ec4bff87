//! Builds dot64 for the web, the Pico and the Pi.
//!
//! The scripts and the cargo aliases that the manual shows each run one of these commands.
//! `cargo xtask --help` lists them all.

#[cfg(feature = "dist")]
mod dist;
mod package;
#[cfg(feature = "pico")]
mod pico;
mod toolchain;
#[cfg(feature = "web")]
mod web;

use std::error::Error;
use std::fmt;
use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use xshell::Shell;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The user gave a bad argument or a bad file. This ends with status 2, and other errors with 1.
#[derive(Debug)]
struct BadInput(String);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for BadInput {}

fn main() -> ExitCode {
    let matches = Command::new("cargo xtask")
        .bin_name("cargo xtask")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            dot64_deploy::command("dot64"),
            #[cfg(feature = "dist")]
            dist::command(),
            package::command(),
            #[cfg(feature = "pico")]
            pico::command(),
            #[cfg(feature = "web")]
            web::command(),
            toolchain::command(),
        ])
        .get_matches();
    let (name, arguments) = matches.subcommand().expect("clap requires a subcommand");
    run(name, arguments).unwrap_or_else(|error| {
        eprintln!("{name}: {error}");
        ExitCode::from(if error.is::<BadInput>() { 2 } else { 1 })
    })
}

fn run(name: &str, arguments: &ArgMatches) -> Result<ExitCode> {
    let sh = Shell::new()?;
    match name {
        "run-pi" => return Ok(dot64_deploy::run("dot64", arguments)?),
        "with-target" => return toolchain::run(&sh, arguments),
        #[cfg(feature = "dist")]
        "dist" => dist::run(&sh, arguments)?,
        "package" => package::run(&sh, arguments)?,
        #[cfg(feature = "pico")]
        "build-pico" => pico::run(&sh, arguments)?,
        #[cfg(feature = "web")]
        "build-web" => web::run(&sh, arguments)?,
        _ => unreachable!("clap accepts only the subcommands above"),
    }
    Ok(ExitCode::SUCCESS)
}

/// The top folder of dot64's source.
fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder in the checkout")
}

/// The optional FOLDER argument, which names a user's game. It must contain the file `marker`.
#[cfg(any(feature = "pico", feature = "web"))]
fn game_folder_argument(marker: &'static str) -> clap::Arg {
    use clap::builder::{PathBufValueParser, TypedValueParser};

    let check = move |folder: std::path::PathBuf| match std::path::absolute(folder) {
        Ok(folder) if folder.join(marker).is_file() => Ok(folder),
        _ => Err(format!("it must be a game's folder, which contains {marker}")),
    };
    clap::Arg::new("FOLDER")
        .value_parser(PathBufValueParser::new().try_map(check))
        .help("Build your own game in this folder, and write the result below its target/")
}
