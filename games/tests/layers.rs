//! Each folder of `src` may import only from the folders before it.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 5] = ["render", "engine", "sketch", "builtin", "console"];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Every Rust file below `folder` that is not a test.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths
        .filter(|path| !path.with_extension("").to_string_lossy().ends_with("tests"))
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}

/// The text without its comment lines and its top-level test items.
fn without_tests(text: &str) -> String {
    let mut is_in_test = false;
    let mut is_code = |line: &&str| {
        let is_skipped = is_in_test || matches!(*line, "#[cfg(test)]" | "#[test]");
        let ends_item = !line.starts_with(' ') && line.ends_with([';', '}']);
        is_in_test = is_skipped && !ends_item;
        !is_skipped && !line.trim_start().starts_with("//")
    };
    text.lines().filter(&mut is_code).collect::<Vec<_>>().join("\n")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The index of the layer that holds a name at the crate's root. `lib` is the text of `lib.rs`.
fn layer_of(name: &str, lib: &str) -> Option<usize> {
    let index = |folder: &str| LAYERS.iter().position(|&layer| layer == folder);
    match name {
        // This module is for other crates, and it re-exports from every layer.
        "platform" => Some(LAYERS.len()),
        "prelude" => index("sketch"),
        _ => index(name).or_else(|| {
            let mut exports = lib.split("pub use ").skip(1).filter_map(|it| it.split(';').next());
            words(exports.find(|export| words(export).any(|word| word == name))?).find_map(index)
        }),
    }
}

/// The names that the file at `path` (relative to `src`) takes from a later layer.
fn wrong_imports(path: &Path, text: &str, lib: &str) -> Vec<String> {
    let own = LAYERS.iter().position(|layer| path.starts_with(layer));
    let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
    let code = without_tests(text).replace(&"super::".repeat(depth), "crate::");
    let names = code.split("crate::").skip(1).flat_map(|rest| {
        let group = rest.strip_prefix('{').and_then(|group| group.split(';').next());
        group.unwrap_or(words(rest).next().unwrap_or("")).split(',')
    });
    let names = names.filter_map(|import| words(import).next());
    names.filter(|name| layer_of(name, lib) > own).map(String::from).collect()
}

#[test]
fn no_folder_imports_from_a_later_one() {
    let (src, mut faults) = (source_folder(), Vec::new());
    let lib = fs::read_to_string(src.join("lib.rs")).unwrap();
    for layer in LAYERS {
        let files = sources(&src.join(layer));
        assert!(!files.is_empty(), "src/{layer} has no sources");
        for file in files {
            let path = file.strip_prefix(&src).unwrap();
            let names = wrong_imports(path, &fs::read_to_string(&file).unwrap(), &lib);
            faults.extend(names.iter().map(|name| format!("{} uses {name}", path.display())));
        }
    }
    assert!(faults.is_empty(), "the order of the folders is {LAYERS:?}, but {faults:#?}");
}

#[test]
fn every_way_to_write_a_wrong_import_is_found() {
    let lib = "pub use render::canvas::Canvas;\npub use sketch::{Pad, Play};";
    let found = |text| wrong_imports(Path::new("engine/camera/mod.rs"), text, lib);
    for (text, name) in [
        ("use crate::builtin::kit::Grid;", "builtin"),
        ("fn f() {\n    crate::console::start();\n}", "console"),
        ("use super::super::sketch::Pad;", "sketch"),
        ("use crate::{\n    Canvas, Play,\n};", "Play"),
        ("use crate::platform::Run;", "platform"),
        ("#[cfg(test)]\nmod tests;\nuse crate::prelude::*;", "prelude"),
    ] {
        assert_eq!(found(text), [name]);
    }
    for allowed in [
        "use crate::render::Icon;\nuse super::Game;",
        "/// See [`crate::Play`].",
        "#[cfg(test)]\nmod tests {\n    use super::*;\n    use crate::builtin::CATALOGUE;\n}",
    ] {
        assert_eq!(found(allowed), [""; 0]);
    }
}
