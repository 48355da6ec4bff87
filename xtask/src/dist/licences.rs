//! Gathers the licences of dot64 and of the libraries that its programs contain.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use xshell::{Shell, cmd};

use super::product::Product;
use crate::{Result, checkout};

const HEADING: &str = "\
These libraries are in the programs for at least one system. Their source is on crates.io.
The programs also contain Rust's standard library (MIT or Apache-2.0), and those for a Pi contain
musl (MIT). The texts of the libraries' licences follow the list.
";

pub(super) fn write(sh: &Shell, product: &Product, folder: &Path) -> Result {
    for name in ["LICENSE-MIT", "LICENSE-APACHE"] {
        sh.copy_file(checkout().join(name), folder)?;
    }
    let mut libraries = libraries_of(sh, product.folder(), &product.program)?;
    libraries.extend(libraries_of(sh, &checkout().join("firmware/pico"), "dot64-pico-own")?);

    let (mut notices, mut texts) =
        (format!("{HEADING}\n"), BTreeMap::<String, BTreeSet<&str>>::new());
    for (library, (licence, source)) in &libraries {
        notices += &format!("{library}: {licence}\n");
        for path in licence_files(source) {
            let text = String::from_utf8_lossy(&fs::read(path)?).trim().replace("\r\n", "\n");
            texts.entry(text).or_default().insert(library);
        }
    }
    for (text, users) in texts {
        notices += &format!("\n{:=<80}\n{}\n\n{text}\n", "", Vec::from_iter(users).join(", "));
    }
    Ok(sh.write_file(folder.join("THIRD-PARTY-LICENSES.txt"), notices)?)
}

/// The licence and the folder of each published library that a crate is linked with, by its name
/// and version.
fn libraries_of(
    sh: &Shell,
    folder: &Path,
    name: &str,
) -> Result<BTreeMap<String, (String, PathBuf)>> {
    let _in_folder = sh.push_dir(folder);
    let tree = cmd!(
        sh,
        "cargo tree --package {name} --target all --edges normal,no-proc-macro --prefix none"
    );
    let tree = tree.read()?;
    let metadata: Value = cmd!(sh, "cargo metadata --format-version 1").read()?.parse()?;
    let library = |package: &Value| {
        let library = format!("{} v{}", package["name"].as_str()?, package["version"].as_str()?);
        // A crate from a path or from git has its source after its version.
        tree.lines().find(|line| line.trim_end_matches(" (*)") == library)?;
        let licence = package["license"].as_str().unwrap_or("see its text").into();
        Some((library, (licence, Path::new(package["manifest_path"].as_str()?).parent()?.into())))
    };
    Ok(metadata["packages"].as_array().into_iter().flatten().filter_map(library).collect())
}

/// Also looks in the crate's own folders, where a typeface has its licence.
fn licence_files(source: &Path) -> Vec<PathBuf> {
    let entries =
        |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let is_licence = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
        let starts = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE"];
        path.is_file() && starts.iter().any(|start| name.starts_with(start))
    };
    entries(source).flat_map(|path| entries(&path).chain([path])).filter(is_licence).collect()
}
