//! Moving from zone to zone with four directions.
//!
//! A direction leads to the nearest zone in its quarter of the plane. The quarters do not overlap,
//! since each owns only one of its two diagonals; so heading for any zone always comes closer to
//! it, and none is ever out of reach.

use super::zone::{ZONES, Zone};
use dot64_core::{Dir, Pos};

/// The next of `zones` that way. Where its quarter is empty, anything that lies ahead will do.
pub(super) fn next(
    places: &[Pos; ZONES],
    from: Zone,
    dir: Dir,
    zones: impl Iterator<Item = Zone>,
) -> Option<Zone> {
    let from = places[from.index()];
    let rank = |zone: Zone| {
        let to = places[zone.index()];
        let (down, right) = (to.row as i8 - from.row as i8, to.col as i8 - from.col as i8);
        let ahead = down * dir.down + right * dir.right;
        let aside = down * dir.right - right * dir.down;
        let is_in_quarter = -ahead < aside && aside <= ahead;
        let distance = (ahead + aside.abs(), ahead.max(aside.abs()));
        (ahead > 0).then_some(((!is_in_quarter, distance), zone))
    };
    zones.filter_map(rank).min_by_key(|&(rank, _)| rank).map(|(_, zone)| zone)
}
