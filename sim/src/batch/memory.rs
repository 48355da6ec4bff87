//! Estimates how many runs fit in memory at once, so that a batch of huge boards uses fewer threads
//! instead of running out of memory.

use std::fs;
use std::hint::black_box;

const MEGABYTE: usize = 1 << 20;
/// No game needs more memory than this for a cell, or more than [`MAX_BYTES`] in all.
const BYTES_PER_CELL: usize = 1024;
const MAX_BYTES: usize = 112 * MEGABYTE;
/// The address space that a thread reserves for its stack and its heap arena, used or not.
const THREAD_BYTES: usize = 72 * MEGABYTE;
/// The files that hold a Linux container's memory limit. A trial allocation does not reveal that
/// limit.
const CONTAINER_LIMITS: [&str; 2] =
    ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];

/// Returns how many games of this many cells can be played at once, from 1 to `wanted`.
pub(super) fn runs_at_once(wanted: usize, cells: usize) -> usize {
    let bytes = cells.saturating_mul(BYTES_PER_CELL).min(MAX_BYTES);
    let limit = |path| fs::read_to_string(path).ok()?.trim().parse::<usize>().ok();
    let container = CONTAINER_LIMITS.into_iter().find_map(limit).unwrap_or(usize::MAX);
    let fits = |&runs: &usize| {
        runs.saturating_mul(bytes) <= container
            && can_reserve(runs.saturating_mul(bytes + THREAD_BYTES))
    };
    (2..=wanted).rev().find(fits).unwrap_or(1)
}

/// Whether this much memory can be allocated. It is never touched, so the test is cheap.
fn can_reserve(bytes: usize) -> bool {
    let mut room = Vec::<u8>::new();
    let is_granted = room.try_reserve_exact(bytes).is_ok();
    black_box(room);
    is_granted
}
