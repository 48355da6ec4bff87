//! Random choices that draw a single random number each, so that seeded games stay the same.

use dot64_core::{Pos, Size};
use rand::{Rng, RngExt};

/// Chooses one of `items` uniformly. Returns `None` if there are none.
pub(crate) fn choose<T>(
    mut items: impl Iterator<Item = T> + Clone,
    rng: &mut impl Rng,
) -> Option<T> {
    match items.clone().count() {
        0 => None,
        count => items.nth(rng.random_range(0..count)),
    }
}

/// Chooses uniformly among the cells for which `matches` is true.
pub(crate) fn choose_cell(
    size: Size,
    rng: &mut impl Rng,
    matches: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    choose(size.positions().filter(|&at| matches(at)), rng)
}
