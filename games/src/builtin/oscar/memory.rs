//! A file decides how much memory its world takes, so there is a limit, and an allocation may fail.

use alloc::vec::Vec;

pub(super) const MEGABYTE: u64 = 1 << 20;
/// The most memory for one world. Two must fit in 256 MB, since both exist for a moment when an
/// edited file is reloaded.
pub(super) const MAX_BYTES: u64 = 96 * MEGABYTE;

#[derive(Debug)]
pub(super) struct OutOfMemory;

/// Like `vec!`, but it returns an error instead of aborting on a machine that has too little
/// memory.
pub(super) fn filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).map_err(|_| OutOfMemory)?;
    items.resize(length, value);
    Ok(items)
}
