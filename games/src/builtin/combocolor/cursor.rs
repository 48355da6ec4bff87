//! Moves the cursor from zone to zone with the four direction buttons.
//!
//! A direction leads to the nearest zone in its quadrant, which lies between two diagonals. Each
//! quadrant includes only one of its diagonals, so they do not overlap. Heading for a zone
//! therefore always gets closer to it, and every zone can be reached.

use dot64_core::{Dir, Pos};

use super::zone::{ZONES, Zone};

/// Returns the next of `zones` in the direction `dir`. If that quadrant is empty, it returns the
/// nearest zone that lies ahead at all.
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
        let is_in_quadrant = -ahead < aside && aside <= ahead;
        let distance = (ahead + aside.abs(), ahead.max(aside.abs()));
        (ahead > 0).then_some(((!is_in_quadrant, distance), zone))
    };
    zones.filter_map(rank).min_by_key(|&(rank, _)| rank).map(|(_, zone)| zone)
}
