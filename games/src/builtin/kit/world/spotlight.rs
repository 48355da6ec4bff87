//! Lets the player light one kind of agent alone, or both together.

use super::map::map;
use super::{Habitat, Kind};
use crate::engine::Reply;
use crate::engine::page::PageLine;
use crate::render::cell::Cell;
use crate::render::light::Light;
use crate::render::look::Look;
use crate::render::text::caption;
use crate::render::view::View;
use dot64_core::Pos;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spotlight(Option<Kind>);

impl Spotlight {
    /// Moves on from both kinds to the first, then the second, then both again. The reply names the
    /// new choice.
    pub(crate) fn turn(&mut self, names: [&str; 2]) -> Reply {
        self.0 = match self.0 {
            None => Some(Kind::First),
            Some(Kind::First) => Some(Kind::Second),
            Some(Kind::Second) => None,
        };
        Reply::Say(caption(self.0.map_or("Both", |kind| names[kind as usize])))
    }

    /// Whether one kind is lit alone.
    pub(crate) fn is_on(self) -> bool {
        self.0.is_some()
    }

    /// The cell of an agent. The list has the cells of the two kinds for when both are lit.
    pub(crate) fn ink(self, kind: Kind, inks: &[Cell; 2]) -> Cell {
        let ink = inks[kind as usize];
        self.0.map_or(ink, |lit| ink.with_look(if lit == kind { Look::FULL } else { Look::OFF }))
    }

    /// One LED of the overview while both kinds are lit. With one kind lit it returns `None`, since
    /// the camera's own overview then shows that kind's density.
    pub(crate) fn overview(
        self,
        habitat: &Habitat,
        counts: [usize; 2],
        inks: &[Cell; 2],
        view: View,
        led: Pos,
    ) -> Option<Light> {
        let is_wanted = view.is_overview && self.0.is_none();
        is_wanted.then(|| map(habitat, counts, inks.map(Cell::light), view.board, led))?
    }

    /// A line for each kind, with its piece and its number.
    pub(crate) fn legend(
        names: [&str; 2],
        inks: [Cell; 2],
        counts: [usize; 2],
    ) -> impl Iterator<Item = PageLine> {
        (0..2).map(move |kind| {
            PageLine::new(names[kind]).with_pieces([inks[kind]]).with_value(counts[kind])
        })
    }
}
