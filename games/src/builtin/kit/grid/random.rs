//! Random choices that use exactly one random number, so that seeded games stay the same.

use dot64_core::{Pos, Size};
use rand::{Rng, RngExt};

/// One of `items`, each as likely as any other.
pub(crate) fn choose<T>(
    mut items: impl Iterator<Item = T> + Clone,
    rng: &mut impl Rng,
) -> Option<T> {
    match items.clone().count() {
        0 => None,
        count => items.nth(rng.random_range(0..count)),
    }
}

/// One of the cells that match, each as likely as any other.
pub(crate) fn choose_cell(
    size: Size,
    rng: &mut impl Rng,
    matches: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    choose(size.positions().filter(|&at| matches(at)), rng)
}
