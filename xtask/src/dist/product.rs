//! What is being built: dot64 itself, or a user's game.

use std::path::{Path, PathBuf};

use serde_json::Value;
use xshell::{Shell, cmd};

use crate::{BadInput, Result, checkout};

pub(super) struct Product {
    /// The folder of a user's game.
    pub(super) game: Option<PathBuf>,
    /// The crate whose program runs on a PC, and has the same name.
    pub(super) program: String,
    pub(super) version: String,
    /// Cargo's target folder for that crate.
    pub(super) target_folder: PathBuf,
}

impl Product {
    pub(super) fn find(sh: &Shell, game: Option<PathBuf>) -> Result<Self> {
        let folder = game.clone().unwrap_or_else(|| checkout().join("sim"));
        let _in_folder = sh.push_dir(&folder);
        let unreadable = || {
            BadInput(format!(
                "{} is not a crate with one program of its own name",
                folder.display()
            ))
        };
        let metadata = cmd!(sh, "cargo metadata --format-version 1 --no-deps").read();
        let metadata: Value = metadata.map_err(|_| unreadable())?.parse()?;
        let manifest = folder.join("Cargo.toml").canonicalize()?;
        let read = || {
            let package = metadata["packages"].as_array()?.iter().find(|package| {
                let path = package["manifest_path"].as_str().map(Path::new);
                path.and_then(|path| path.canonicalize().ok()).is_some_and(|path| path == manifest)
            })?;
            let mut targets = package["targets"].as_array()?.iter();
            targets.find(|it| it["kind"][0] == "bin" && it["name"] == package["name"])?;
            Some(Self {
                game,
                program: package["name"].as_str()?.into(),
                version: package["version"].as_str()?.into(),
                target_folder: metadata["target_directory"].as_str()?.into(),
            })
        };
        Ok(read().ok_or_else(unreadable)?)
    }

    /// The folder in which Cargo is run, and below which the files are written.
    pub(super) fn folder(&self) -> &Path {
        self.game.as_deref().unwrap_or(checkout())
    }

    /// The name of the program on a Pi, with which the Pico's files begin too.
    pub(super) fn name(&self) -> &str {
        if self.game.is_some() { &self.program } else { "dot64" }
    }

    /// The name of the first game in the program's menu.
    pub(super) fn first_game(&self, sh: &Shell) -> Result<String> {
        let list =
            cmd!(sh, "cargo run --quiet --bin").arg(&self.program).args(["--", "list", "--json"]);
        let list = list.read().ok().and_then(|text| text.parse::<Value>().ok()).unwrap_or_default();
        let name = list[0]["name"].as_str();
        Ok(name.ok_or("the program lists no game, and a package needs an `App` with one")?.into())
    }
}
