//! `firmware/pico/build`: builds dot64, or the game in a folder, into a file for a Pico.

mod board;
mod uf2;

use std::convert::Infallible;
use std::error::Error;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use pico_args::Arguments;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "thumbv6m-none-eabi";
const USAGE: &str = "\
Builds dot64 into target/pico/dot64.uf2, to be dragged onto a Raspberry Pi Pico.

Usage: firmware/pico/build [--board NAME|FILE] [FOLDER]
or, on Windows: cargo build-pico [--board NAME|FILE] [FOLDER]

--board says how it is wired; the default is `pico`, the bare matrix.
With the FOLDER of a game of your own, it builds that game's file, in that folder.";

struct Job {
    board: String,
    game: Option<PathBuf>,
}

fn main() -> ExitCode {
    let mut arguments = Arguments::from_env();
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let (status, error) = match Job::read(arguments).map(|job| job.build()) {
        Ok(Ok(path)) => {
            println!("Hold BOOTSEL, plug the Pico in, and drag {} onto it.", path.display());
            return ExitCode::SUCCESS;
        }
        Ok(Err(error)) => (1, error),
        Err(error) => (2, error),
    };
    eprintln!("cannot build for the Pico: {error}");
    ExitCode::from(status)
}

impl Job {
    fn read(mut arguments: Arguments) -> Result<Self> {
        let board: Option<PathBuf> = arguments.opt_value_from_str("--board")?;
        let as_path = |text: &OsStr| Ok::<_, Infallible>(PathBuf::from(text));
        let game = arguments.opt_free_from_os_str(as_path)?;
        let is_game = |folder: &PathBuf| folder.join("src/main.rs").is_file();
        if !arguments.finish().is_empty() || !game.iter().all(is_game) {
            return Err(format!("FOLDER must be one folder with a src/main.rs.\n\n{USAGE}").into());
        }
        let game = game.map(std::path::absolute).transpose()?;
        Ok(Self { board: board::text(board.as_deref())?, game })
    }

    fn build(&self) -> Result<PathBuf> {
        let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
        let (workspace, checkout) =
            folders.nth(1).zip(folders.nth(1)).ok_or("the tool has moved")?;
        let target = checkout.join("target").join("pico");
        // Cargo goes by a file's time, so one that has not changed is not written.
        let board = target.join("board.toml");
        if fs::read_to_string(&board).ok().as_ref() != Some(&self.board) {
            write(&board, self.board.as_bytes())?;
        }

        // If rustup is not there or cannot do it, cargo says what is missing.
        if env::var_os("CARGO_UNSTABLE_BUILD_STD").is_none() {
            Command::new("rustup").args(["target", "add", TARGET]).output().ok();
        }
        let (package, program) = match self.game {
            Some(_) => ("dot64-pico-own", "own"),
            None => ("dot64-pico", "dot64"),
        };
        let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args([
                "build",
                "--release",
                "--target",
                TARGET,
                "--package",
                package,
                "--bin",
                program,
            ])
            .arg("--target-dir")
            .arg(&target)
            .env("DOT64_BOARD", board)
            .envs(self.game.iter().map(|folder| ("DOT64_GAME", folder)))
            .current_dir(workspace)
            .status()?;
        if !status.success() {
            let hint =
                self.game.as_ref().map_or("", |_| ". docs/pico.md says what a game may use there");
            return Err(format!("cargo failed; see above{hint}").into());
        }

        let elf = fs::read(target.join(TARGET).join("release").join(program))?;
        let folder = self.game.as_deref().unwrap_or(checkout);
        let path = folder.join("target").join("pico").join("dot64.uf2");
        write(&path, &uf2::from_elf(&elf)?)?;
        Ok(path)
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and(fs::write(path, bytes));
    Ok(written.map_err(|error| format!("{}: {error}", path.display()))?)
}
