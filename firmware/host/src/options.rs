//! The parts of the command line that `dot64` and `dot64-sim` have in common.

use std::path::{Path, PathBuf};

use clap::Args;
use dot64_core::text::decode;
use dot64_games::platform::{Error, MAX_FILE_BYTES, Script, Settings};

use crate::failure::Failure;
use crate::files::{level_text, read_limited};

/// The largest file that `--keys` reads. It holds the longest recording.
const MAX_SCRIPT_BYTES: usize = 8 << 20;

/// How to set up one game.
#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
pub struct GameOptions {
    /// Seed of the random draws: the same seed and keys give the same game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Change a setting of the game (repeatable); `dot64-sim list` shows them
    #[arg(long, value_name = "NAME=VALUE", requires = "game")]
    pub set: Vec<String>,

    /// Play this level, board, map, world, terrain or robot (repeatable)
    #[arg(long, value_name = "PATH", requires = "game")]
    pub file: Vec<PathBuf>,
}

impl GameOptions {
    /// Loads the files before applying `--set`, so that a setting can name a level in one of them.
    ///
    /// # Errors
    /// If a file or a setting is refused.
    pub fn apply(&self, settings: &mut Settings) -> Result<(), Failure> {
        let read = |path: &PathBuf| match read_limited(path, MAX_FILE_BYTES) {
            Ok(bytes) => {
                let name = path.display().to_string();
                let text = level_text(&name, &bytes)?;
                Ok((name, text))
            }
            Err(error) => Err(Failure::Input(format!("cannot read {}: {error}", path.display()))),
        };
        settings.load(&self.file.iter().map(read).collect::<Result<Vec<_>, _>>()?)?;
        for change in &self.set {
            let (name, value) = change
                .split_once('=')
                .ok_or_else(|| Failure::Input(format!("--set takes NAME=VALUE, not '{change}'")))?;
            settings.set(name, value).map_err(|error| match Path::new(value).is_file() {
                true => Failure::Input(format!("{error}; give a file with --file")),
                false => error.into(),
            })?;
        }
        Ok(())
    }
}

/// Reads the value of `--keys`: a script, or `@` and the path of a file that holds one.
///
/// # Errors
/// If the file cannot be read, or the script has a mistake.
pub fn read_script(value: &str) -> Result<Script, String> {
    let Some(path) = value.strip_prefix('@') else {
        return value.parse().map_err(|error: Error| error.to_string());
    };
    let bytes = read_limited(Path::new(path), MAX_SCRIPT_BYTES)
        .map_err(|error| format!("cannot read {path}: {error}"))?;
    if bytes.len() > MAX_SCRIPT_BYTES {
        return Err(format!(
            "{path}: too large; the limit for scripts is {MAX_SCRIPT_BYTES} bytes"
        ));
    }
    Script::from_file(path, &decode(&bytes)).map_err(|error| error.to_string())
}

/// How to start the console.
#[derive(Args, Clone, Debug, Default)]
pub struct PlayOptions {
    /// Go straight into this game, in place of the menu
    pub game: Option<String>,

    /// The options for that game.
    #[command(flatten)]
    pub setup: GameOptions,

    /// Play this script at once, then hand over to the keyboard; @FILE reads it from a file
    #[arg(long, value_name = "SCRIPT", requires = "game", allow_hyphen_values = true)]
    #[arg(value_parser = read_script)]
    pub keys: Option<Script>,

    /// The folder of records, settings and your own levels
    #[arg(long, value_name = "DIR")]
    pub state: Option<PathBuf>,
}

impl PlayOptions {
    /// Refuses a game or a seed before a subcommand, which would silently ignore them.
    ///
    /// # Errors
    /// If either was given.
    pub fn refuse_before_command(&self) -> Result<(), Failure> {
        if self.game.is_some() || self.setup.seed.is_some() {
            return Err(Failure::Input(
                "a game or --seed cannot come before a command; see --help".into(),
            ));
        }
        Ok(())
    }
}
