//! Where results go: standard output, and the files that the user names.

mod overwrite;
mod target;

pub(crate) use dot64_host::{print, warn};
pub(crate) use overwrite::{FileKind, Inputs};
pub(crate) use target::{LARGE_MEGABYTES, OutputWriter, Target};
