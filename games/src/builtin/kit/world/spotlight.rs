//! Lets the player light one kind of agent alone, or both together.

use dot64_core::Pos;

use super::overview::overview_light;
use super::{AgentGrid, AgentKind};
use crate::engine::Reply;
use crate::engine::page::PageLine;
use crate::render::cell::Cell;
use crate::render::light::Light;
use crate::render::look::Look;
use crate::render::text::caption;
use crate::render::view::View;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spotlight(Option<AgentKind>);

impl Spotlight {
    /// Moves on from both kinds to the first, then the second, then both again. The reply names the
    /// new choice.
    pub(crate) fn turn(&mut self, names: [&str; 2]) -> Reply {
        self.0 = match self.0 {
            None => Some(AgentKind::First),
            Some(AgentKind::First) => Some(AgentKind::Second),
            Some(AgentKind::Second) => None,
        };
        Reply::Say(caption(self.0.map_or("Both", |kind| names[kind as usize])))
    }

    /// Whether one kind is lit alone.
    pub(crate) fn is_on(self) -> bool {
        self.0.is_some()
    }

    /// The cell of an agent. The list has the cells of the two kinds for when both are lit.
    pub(crate) fn cell(self, kind: AgentKind, cells: &[Cell; 2]) -> Cell {
        let cell = cells[kind as usize];
        self.0.map_or(cell, |lit| cell.with_look(if lit == kind { Look::FULL } else { Look::OFF }))
    }

    /// One LED of the overview while both kinds are lit. With one kind lit it returns `None`, since
    /// the camera's own overview then shows that kind's density.
    pub(crate) fn overview(
        self,
        agent_grid: &AgentGrid,
        counts: [usize; 2],
        cells: &[Cell; 2],
        view: View,
        led: Pos,
    ) -> Option<Light> {
        let is_wanted = view.is_overview && self.0.is_none();
        is_wanted
            .then(|| overview_light(agent_grid, counts, cells.map(Cell::light), view.board, led))?
    }

    /// A line for each kind, with its piece and its number.
    pub(crate) fn legend(
        names: [&str; 2],
        cells: [Cell; 2],
        counts: [usize; 2],
    ) -> impl Iterator<Item = PageLine> {
        (0..2).map(move |kind| {
            PageLine::new(names[kind]).with_pieces([cells[kind]]).with_value(counts[kind])
        })
    }
}
