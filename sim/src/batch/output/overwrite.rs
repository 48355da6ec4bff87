//! Keeps an output from overwriting an input, another output, or a file of another type.

use std::path::{self, Path, PathBuf};

use dot64_host::{Failure, read_limited};
use same_file::Handle;

use super::target::{Target, identity};

/// A kind of file that the simulator writes.
#[derive(Clone, Copy)]
pub(crate) struct FileKind {
    extension: &'static str,
    /// A file that starts with one of these is of this type, whatever its name.
    starts: &'static [&'static [u8]],
}

impl FileKind {
    /// Any text could pass for CSV, so only the headings that `run` and `league` write identify it.
    pub(crate) const CSV: Self = Self { extension: "csv", starts: &[b"seed,step", b"rank,name,"] };
    pub(crate) const SVG: Self = Self { extension: "svg", starts: &[b"<svg"] };
    pub(crate) const GIF: Self = Self { extension: "gif", starts: &[b"GIF8"] };
    pub(crate) const PNG: Self = Self { extension: "png", starts: &[b"\x89PNG"] };

    /// Whether a file of this type can be written at `path` without destroying one of another type.
    fn may_replace(self, path: &Path) -> bool {
        let is_alike =
            |head: Vec<u8>| head.is_empty() || self.starts.iter().any(|it| head.starts_with(it));
        // Writing follows a symbolic link, so it is the name of the link's target that counts.
        let has_extension =
            resolved(path).extension().is_some_and(|it| it.eq_ignore_ascii_case(self.extension));
        !path.is_file() || has_extension || read_limited(path, 16).is_ok_and(is_alike)
    }
}

/// The files that a command reads. They are kept as paths and opened one at a time, because a class
/// can hand in more robots than a process may have files open.
pub(crate) struct Inputs {
    paths: Vec<PathBuf>,
    stdin: Option<Handle>,
}

impl Inputs {
    pub(crate) fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), stdin: None }
    }

    /// Adds standard input, which the shell may have redirected from a file with `<`.
    pub(crate) fn add_stdin(&mut self) {
        self.stdin = Handle::stdin().ok();
    }

    /// Whether standard input was added and is a regular file. Unlike a pipe, a file is sure to
    /// end.
    pub(crate) fn is_stdin_a_file(&self) -> bool {
        self.stdin.as_ref().is_some_and(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()))
    }

    fn contains(&self, file: &Handle) -> bool {
        let mut named = self.paths.iter().filter_map(|path| identity(path));
        self.stdin.as_ref() == Some(file) || named.any(|input| input == *file)
    }

    /// Returns an error if one of the outputs would destroy something. Call it before any work.
    pub(crate) fn check<'a>(
        &self,
        outputs: impl IntoIterator<Item = (&'a Target, FileKind)>,
    ) -> Result<(), Failure> {
        let mut taken = Vec::new();
        for (target, kind) in outputs {
            let place = target.path().map(resolved);
            match target.path() {
                None if taken.contains(&place) => {
                    let why = "only one of the outputs can be standard output; name a file for -";
                    return Err(Failure::Input(why.into()));
                }
                None => {}
                Some(path) => self.check_file(path, kind, taken.contains(&place))?,
            }
            taken.push(place);
        }
        Ok(())
    }

    fn check_file(&self, path: &Path, kind: FileKind, is_taken: bool) -> Result<(), Failure> {
        let (extension, name) = (kind.extension, kind.extension.to_uppercase());
        let why = if is_taken {
            "is named twice".into()
        } else if identity(path).is_some_and(|file| self.contains(&file)) {
            "is an input".into()
        } else if !kind.may_replace(path) {
            format!("is no {name} file")
        } else {
            return Ok(());
        };
        Err(Failure::Input(format!(
            "{} {why}, and would be overwritten; give the {name} a name of its own, such as out.{extension}",
            path.display()
        )))
    }
}

/// Returns the canonical path of a file, which need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let whole = path::absolute(path).unwrap_or_else(|_| path.into());
    let in_real_folder = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
    whole.canonicalize().ok().or_else(in_real_folder).unwrap_or(whole)
}
