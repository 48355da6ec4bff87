//! Finds the files that a class has handed in. Any of them may be a robot, whatever its name.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use dot64_host::Failure;

use crate::batch::output::warn;

/// The search gives up after this many files, since it may have been pointed at a whole disk.
const MAX_SEARCHED: usize = 50_000;

pub(super) enum Candidate {
    BuiltIn(String),
    File {
        path: PathBuf,
        /// False for a file that was found in a folder and is not named like a robot, such as a
        /// letter to the teacher.
        is_meant_as_robot: bool,
    },
}

impl Candidate {
    pub(super) fn path(&self) -> Option<&PathBuf> {
        match self {
            Self::BuiltIn(_) => None,
            Self::File { path, .. } => Some(path),
        }
    }
}

#[derive(Default)]
struct FolderSearch {
    found: Vec<Candidate>,
    /// The paths visited so far. They keep a file from being entered twice, and end a loop of
    /// symbolic links.
    seen: HashSet<PathBuf>,
    searched: usize,
}

/// Finds the possible robots in `paths`. A path that does not exist may name one of the `built_in`
/// robots. The `ignored` files, such as the terrain, are skipped without a warning.
pub(super) fn search<'a>(
    paths: &[PathBuf],
    ignored: impl Iterator<Item = &'a Path>,
    built_in: &[String],
) -> Result<Vec<Candidate>, Failure> {
    let mut search = FolderSearch::default();
    search.seen.extend(ignored.filter_map(|path| path.canonicalize().ok()));
    for path in paths {
        match fs::metadata(path) {
            Ok(kind) if kind.is_dir() => search.folder(path, 0)?,
            // The shell expands `class/*` to backups as well as to robots.
            Ok(_) if is_leftover(path) => {
                warn(format_args!("{}: left out, as a hidden file or a backup", path.display()));
            }
            Ok(_) => search.file(path, true),
            Err(error) => {
                let name =
                    built_in.iter().find(|&name| path.as_os_str().eq_ignore_ascii_case(name));
                let name = name.ok_or_else(|| {
                    Failure::Input(format!(
                        "cannot read {}: {error}. A PATH is a folder, a robot's file, or one of {}",
                        path.display(),
                        built_in.join(", ")
                    ))
                })?;
                if search.seen.insert(name.into()) {
                    search.found.push(Candidate::BuiltIn(name.clone()));
                }
            }
        }
    }
    Ok(search.found)
}

impl FolderSearch {
    fn is_new(&mut self, path: &Path) -> bool {
        self.seen.insert(path.canonicalize().unwrap_or_else(|_| path.into()))
    }

    fn file(&mut self, path: &Path, is_meant_as_robot: bool) {
        if self.is_new(path) {
            self.found.push(Candidate::File { path: path.into(), is_meant_as_robot });
        }
    }

    fn folder(&mut self, folder: &Path, depth: usize) -> Result<(), Failure> {
        if !self.is_new(folder) {
            return Ok(());
        }
        let paths = contents(folder).unwrap_or_else(|error| {
            warn(format_args!("cannot read {}: {error}", folder.display()));
            Vec::new()
        });
        self.searched += paths.len();
        if self.searched > MAX_SEARCHED {
            return Err(Failure::Input(format!(
                "the folders hold more than {MAX_SEARCHED} files; name the one with the robots"
            )));
        }
        for path in paths.iter().filter(|path| !is_leftover(path)) {
            if path.is_dir() {
                self.folder(path, depth + 1)?;
            } else {
                self.file(path, is_robot(path) && path.is_file());
            }
        }
        let mut found = self.found.iter().filter_map(Candidate::path);
        if depth <= 1 && !found.any(|path| path.starts_with(folder)) {
            warn(format_args!("{}: no .rbt file in this folder", folder.display()));
        }
        Ok(())
    }
}

/// Lists a folder, sorted so that the order is the same on every machine.
fn contents(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.take(MAX_SEARCHED + 1).map(|item| Ok(item?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Whether a file is named like a robot. Notepad adds `.txt` to the name that the user types.
fn is_robot(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    name.ends_with(".rbt") || name.ends_with(".rbt.txt")
}

/// Whether this is a hidden file or a backup, as left by an editor, a file manager, an archiver or
/// version control.
fn is_leftover(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&name.as_str())
        || name.starts_with('#') && name.ends_with('#')
        || ["~", ".bak", ".old", ".orig", ".swp", ".save"].iter().any(|end| name.ends_with(end))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
