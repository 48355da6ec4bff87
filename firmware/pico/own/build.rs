//! Copies the source of the game that `DOT64_GAME` names, so that `main.rs` can include it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rerun-if-env-changed=DOT64_GAME");
    let copy = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("game");
    fs::remove_dir_all(&copy).ok();
    let main = match env::var_os("DOT64_GAME").map(PathBuf::from) {
        Some(game) => {
            copy_files(&game, &copy)?;
            game.join("src/main.rs")
        }
        None => "../../../sim/examples/catch.rs".into(),
    };
    println!("cargo::rerun-if-changed={}", main.parent().unwrap_or(&main).display());
    // `include!` does not accept inner attributes or inner doc comments. They are replaced by empty
    // lines, so that errors keep their line numbers.
    let text = fs::read_to_string(main)?;
    let is_of_crate =
        |line: &str| line.starts_with("//!") || line.starts_with("#![") && line.ends_with(']');
    let lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .map(|line| if is_of_crate(line) { "" } else { line });
    fs::create_dir_all(copy.join("src"))?;
    fs::write(copy.join("src/main.rs"), lines.collect::<Vec<_>>().join("\n"))
}

/// Copies everything except `target` and hidden files, since the source may include any other file.
fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        if name == "target" || name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if path.is_dir() {
            copy_files(&path, &to.join(name))?;
        } else if path.is_file() {
            println!("cargo::rerun-if-changed={}", path.display());
            fs::copy(path, to.join(name))?;
        }
    }
    Ok(())
}
