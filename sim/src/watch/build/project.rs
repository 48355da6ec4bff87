//! Works out how Cargo built the running program, so that it can be built again in the same way.
//!
//! `cargo run` does not pass its own options on. It does name the package in the environment, and
//! the program's path shows the rest: `TARGET_DIR/[TRIPLE/]PROFILE/[examples/]NAME`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use dot64_host::Failure;

pub(crate) struct Project {
    cargo: PathBuf,
    arguments: Vec<OsString>,
    /// The folder of the package's `Cargo.toml`.
    package: PathBuf,
    target_folder: PathBuf,
    /// Where each build puts the program.
    pub(crate) executable: PathBuf,
}

impl Project {
    pub(crate) fn of_this_program(features: &[String]) -> Result<Self, Failure> {
        let found = || {
            let (cargo, package) = (env::var_os("CARGO")?, env::var_os("CARGO_MANIFEST_DIR")?);
            let executable = env::current_exe().ok()?;
            let project = Self::new(cargo.into(), package.into(), executable, features)?;
            project.dependency_file().is_file().then_some(project)
        };
        found().ok_or_else(|| {
            Failure::Input(
                "watch rebuilds this program, so Cargo must start it.\n\
                 In the folder of your game, run: cargo run -- watch"
                    .into(),
            )
        })
    }

    fn new(
        cargo: PathBuf,
        package: PathBuf,
        executable: PathBuf,
        features: &[String],
    ) -> Option<Self> {
        let folder = executable.parent()?;
        let is_example = folder.ends_with("examples");
        let profile_folder = if is_example { folder.parent()? } else { folder };
        let triple = env!("DOT64_TARGET");
        let above = profile_folder.parent()?;
        let has_triple = above.ends_with(triple);
        let target_folder = if has_triple { above.parent()? } else { above };

        let is_dot64 = package == Path::new(env!("CARGO_MANIFEST_DIR"));
        let profile = match profile_folder.file_name()?.to_str()? {
            // Two profiles share this folder. In dot64's checkout, only `test` has assertions.
            "debug" if is_dot64 && cfg!(debug_assertions) => "test",
            "debug" => "dev",
            other => other,
        };
        let mut arguments = Vec::new();
        let mut add = |option: &str, value: OsString| arguments.extend([option.into(), value]);
        add(if is_example { "--example" } else { "--bin" }, executable.file_stem()?.into());
        add("--profile", profile.into());
        add("--target-dir", target_folder.into());
        if has_triple {
            add("--target", triple.into());
        }
        // At the top of dot64's checkout, Cargo unites the features of all the workspace's crates.
        // Naming one package would change them, and so compile the libraries a second time.
        if !(is_dot64 && env::current_dir().ok().as_deref() == package.parent()) {
            add("--manifest-path", package.join("Cargo.toml").into());
        }
        features.iter().for_each(|feature| add("--features", feature.into()));
        Some(Self { cargo, arguments, package, target_folder: target_folder.into(), executable })
    }

    pub(super) fn build_command(&self) -> Command {
        let mut command = Command::new(&self.cargo);
        command.arg("build").args(&self.arguments);
        // `cargo run` set these variables. Some libraries are compiled again whenever one changes.
        for (name, _) in env::vars_os() {
            let prefixes = ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"];
            if prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                command.env_remove(name);
            }
        }
        command
    }

    /// The file in which Cargo lists the sources of the last good build.
    fn dependency_file(&self) -> PathBuf {
        self.executable.with_extension("d")
    }

    /// Returns every file that the last good build read, and the manifests in the folders above
    /// them. Libraries from a registry or from git are left out, as are generated files.
    pub(crate) fn sources(&self) -> Vec<PathBuf> {
        let mut sources =
            dependencies(&fs::read_to_string(self.dependency_file()).unwrap_or_default());
        sources.retain(|path| !path.starts_with(&self.target_folder));
        let folders = sources.iter().flat_map(|path| path.ancestors().skip(1));
        let folders: BTreeSet<_> = folders.chain([&*self.package]).collect();
        let manifests = folders.into_iter().map(|folder| folder.join("Cargo.toml"));
        let manifests: Vec<_> = manifests.filter(|path| path.is_file()).collect();
        sources.extend(manifests);
        sources
    }

    /// Returns further files in which the user may mend a build that failed with this output. A
    /// failed build lists no sources, so a new module would otherwise go unwatched.
    pub(crate) fn possible_sources(&self, output: &str) -> Vec<PathBuf> {
        let mut found = Vec::new();
        for manifest in self.sources().into_iter().filter(|path| path.ends_with("Cargo.toml")) {
            for folder in ["src", "examples"] {
                find_rust_files(&manifest.with_file_name(folder), &mut found);
            }
        }
        // The compiler's paths start from the top of the workspace.
        for top in self.package.ancestors().filter(|folder| folder.join("Cargo.toml").is_file()) {
            found.extend(super::errors::paths(output).map(|path| top.join(path)));
        }
        found.retain(|path| !path.starts_with(&self.target_folder) && !path.is_dir());
        found
    }
}

/// Reads a rule of a makefile, `TARGET: FILE FILE`, in which a space inside a path has a backslash
/// before it.
fn dependencies(rule: &str) -> Vec<PathBuf> {
    let rule = rule.lines().next().unwrap_or_default().replace("\\ ", "\0");
    rule.split(' ').skip(1).map(|path| path.replace('\0', " ").into()).collect()
}

fn find_rust_files(folder: &Path, found: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            find_rust_files(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project(package: &Path, executable: impl Into<PathBuf>) -> Project {
        Project::new("cargo".into(), package.into(), executable.into(), &[]).unwrap()
    }

    #[test]
    #[cfg(unix)]
    fn the_path_of_the_program_gives_the_options_of_its_build() {
        let triple = env!("DOT64_TARGET");
        for (executable, options) in [
            ("/g/target/debug/my-game", "--bin my-game --profile dev --target-dir /g/target"),
            ("/t/release/examples/two", "--example two --profile release --target-dir /t"),
            (
                &format!("/t/{triple}/quick/my-game"),
                &format!("--bin my-game --profile quick --target-dir /t --target {triple}"),
            ),
        ] {
            let arguments = project(Path::new("/g"), executable).arguments.join(" ".as_ref());
            assert_eq!(arguments, *format!("{options} --manifest-path /g/Cargo.toml"));
        }
    }

    #[test]
    fn paths_keep_their_spaces_and_backslashes() {
        let rule =
            r"C:\My\ games\a.exe: C:\My\ games\src\main.rs C:\levels.txt".to_owned() + "\r\n";
        let expected = [r"C:\My games\src\main.rs", r"C:\levels.txt"].map(PathBuf::from);
        assert_eq!(dependencies(&rule), expected);
        assert!(dependencies("").is_empty());
    }

    #[test]
    fn a_failed_build_adds_new_modules_and_missing_files_but_nothing_generated() {
        let folder = tempfile::tempdir().unwrap();
        let at = |path: &str| folder.path().join(path);
        let listed = ["target/debug/game:", "src/main.rs", "target/debug/build/out/table.rs"];
        let rule = listed.map(|path| at(path).display().to_string().replace(' ', "\\ ")).join(" ");
        for file in ["Cargo.toml", "src/enemy/mod.rs", "src/.main.rs.swp", "target/debug/game.d"] {
            fs::create_dir_all(at(file).parent().unwrap()).unwrap();
            fs::write(at(file), &rule).unwrap();
        }
        let project = project(folder.path(), at("target/debug/game"));
        assert_eq!(project.sources(), ["src/main.rs", "Cargo.toml"].map(at));
        let output = "error: couldn't read `src/../my levels.txt`: No such file or directory";
        assert_eq!(
            project.possible_sources(output),
            ["src/enemy/mod.rs", "src/../my levels.txt"].map(at)
        );
    }
}
