//! A file chooses how much memory its world takes, so that is reckoned before any is asked for.

use alloc::vec::Vec;

use super::agents::Flags;
use super::field::Spreader;
use super::fixed::Fixed;
use super::program::{Program, StateId};

pub(super) const MEGABYTE: u64 = 1 << 20;
/// Two worlds fit in 256 MB, as they must while a saved file replaces the one being played.
pub(super) const MAX_BYTES: u64 = 96 * MEGABYTE;

#[derive(Debug)]
pub(super) struct OutOfMemory;

pub(super) fn bytes_needed(program: &Program) -> u64 {
    // A cell's state is kept as it is, as it is shown, and as it is about to be shown.
    let (states, turn) = (3 * size_of::<StateId>(), size_of::<u32>());
    let numbers = (program.slots() + program.fields) * size_of::<Fixed>();
    let cell = size_of::<Flags>() + states + turn + Spreader::BYTES_PER_CELL + numbers;
    program.size.area() as u64 * cell as u64
}

/// Like `vec!`, but a machine that has less than the limit gives an error rather than aborts.
pub(super) fn filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).map_err(|_| OutOfMemory)?;
    items.resize(length, value);
    Ok(items)
}
