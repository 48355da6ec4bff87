//! A file decides how much memory its world takes, so there is a limit, and an allocation may fail.

use alloc::vec::Vec;

use super::agents::Flags;
use super::field::Spreader;
use super::fixed::Fixed;
use super::program::{Program, StateId};

pub(super) const MEGABYTE: u64 = 1 << 20;
/// The most memory for one world. Two must fit in 256 MB, since both exist for a moment when an
/// edited file is reloaded.
pub(super) const MAX_BYTES: u64 = 96 * MEGABYTE;

#[derive(Debug)]
pub(super) struct OutOfMemory;

pub(super) fn bytes_needed(program: &Program) -> u64 {
    // A cell's state is stored three times: the current one, the one on show, and the one about to
    // be shown.
    let (states, turn) = (3 * size_of::<StateId>(), size_of::<u32>());
    let numbers = (program.slots() + program.fields) * size_of::<Fixed>();
    let cell = size_of::<Flags>() + states + turn + Spreader::BYTES_PER_CELL + numbers;
    program.size.area() as u64 * cell as u64
}

/// Like `vec!`, but it returns an error instead of aborting on a machine that has too little
/// memory.
pub(super) fn filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).map_err(|_| OutOfMemory)?;
    items.resize(length, value);
    Ok(items)
}
