//! An overview for a world with two kinds of agent. Each LED shows the kind that is concentrated in
//! its block of cells.
//!
//! The camera's own overview averages the light, so it cannot tell a few bright agents from many
//! dim ones.

use dot64_core::Pos;

use super::{AgentGrid, AgentKind};
use crate::render::area::Area;
use crate::render::light::Light;

/// The largest world that gets this overview, since all its cells are read at every tick. In a
/// larger world, the blocks hardly differ anyway.
const MAX_CELLS: usize = 128 * 128;

/// One LED of the overview. `counts` and `lights` have an item for each kind. It returns `None`
/// outside the area, and for a world that is too large.
pub(super) fn overview_light(
    agent_grid: &AgentGrid,
    counts: [usize; 2],
    lights: [Light; 2],
    area: Area,
    led: Pos,
) -> Option<Light> {
    let (size, led) = (agent_grid.size(), area.within(led)?);
    if size.area() > MAX_CELLS {
        return None;
    }
    let span = |at: usize, length: usize, leds: usize| {
        let start = at * length / leds;
        start..((at + 1) * length / leds).max(start + 1)
    };
    let (rows, cols) =
        (span(led.row, size.rows, area.size.rows), span(led.col, size.cols, area.size.cols));
    let (cells, mut here) = (rows.len() * cols.len(), [0; 2]);
    let block = rows.flat_map(|row| cols.clone().map(move |col| Pos::new(row, col)));
    block.filter_map(|at| agent_grid.get(at.into())).for_each(|kind| here[kind as usize] += 1);

    // This is a kind's density in the block, as a percentage of its density in the whole world.
    let percent = |kind: usize| 100 * here[kind] * size.area() / (cells * counts[kind].max(1));
    let kinds = AgentKind::BOTH.into_iter().map(|kind| kind as usize);
    let gathered = kinds.filter(|&kind| percent(kind) >= 130 || 2 * here[kind] > cells);
    Some(gathered.max_by_key(|&kind| percent(kind)).map_or(Light::OFF, |kind| lights[kind]))
}
