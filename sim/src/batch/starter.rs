//! `new`: creates a crate for a user's game from the example `catch` and the files in
//! `sim/starter/`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use dot64_games::platform::Catalogue;
use dot64_host::Failure;
use serde_json::json;

use crate::batch::output::print;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to make. Its name becomes the game's
    folder: PathBuf,

    /// Take dot64 from this git repository, in place of the source that this program was built from
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

pub(crate) fn run(Args { folder, git }: &Args) -> Result<(), Failure> {
    let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.clone());
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    Catalogue::empty().check_name(&name)?;
    if is_taken_by_cargo(&name) {
        return Err(Failure::Input(format!("Cargo would not take '{name}' for a program's name")));
    }
    let path = folder.display();
    if fs::read_dir(folder).map_or(folder.exists(), |mut files| files.next().is_some()) {
        return Err(Failure::Input(format!("{path} is there already; name a new or empty folder")));
    }
    write(folder, &name, &source(git.as_deref())?)
        .map_err(|error| Failure::System(format!("cannot write in {path}: {error}")))?;
    print(format!(
        "Your game is {}. In {path}, `cargo run` plays it.\n\
         `cargo run -- watch` also rebuilds it on each save, and returns to the same moment.",
        folder.join("src/main.rs").display()
    ))
    .map(drop)
}

/// Whether the name clashes with a folder in `target/`, or with a crate that the game depends on.
fn is_taken_by_cargo(name: &str) -> bool {
    ["build", "deps", "examples", "incremental", "dot64"].contains(&name)
        || name.starts_with("dot64-")
}

/// Returns the part of the manifest that tells Cargo where to find dot64. The path or URL is quoted
/// as a JSON string, which is also a valid TOML string.
fn source(git: Option<&str>) -> Result<String, Failure> {
    let built_from = env!("CARGO_MANIFEST_DIR");
    match git {
        Some(url) => Ok(format!("git = {}", json!(url))),
        None if Path::new(built_from).join("Cargo.toml").is_file() => {
            Ok(format!("path = {}", json!(built_from)))
        }
        None => Err(Failure::Input("dot64's source is not on this machine; give --git URL".into())),
    }
}

fn write(folder: &Path, name: &str, source: &str) -> io::Result<()> {
    let named = |text: &str| text.replace("\"catch\"", &format!("\"{name}\""));
    let main = named(include_str!("../../examples/catch.rs")) + "\n#[cfg(test)]\nmod tests;\n";
    let files = [
        (
            "Cargo.toml",
            &*named(include_str!("../../starter/manifest.toml")).replace("SOURCE", source),
        ),
        (".cargo/config.toml", include_str!("../../starter/config.toml")),
        (".gitignore", "/target\n"),
        ("src/main.rs", &main),
        ("src/tests.rs", include_str!("../../starter/tests.rs")),
    ];
    for (path, text) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    Ok(())
}
