//! Where a panel's LEDs are in its picture.

use std::ops::Range;

use dot64_games::{Canvas, PanelSpec};

/// The distance in pixels from one LED to the next. The panel has a margin of half that distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spacing(usize);

/// A rectangle of pixels in a panel's picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub cols: Range<usize>,
    pub rows: Range<usize>,
}

impl Spacing {
    pub const fn new(pixels: usize) -> Self {
        Self(pixels)
    }

    /// Returns the widest spacing at which the picture fits in this size. It is at least one pixel.
    pub fn within(panel: PanelSpec, width: usize, height: usize) -> Self {
        Self((width / (panel.width() + 1)).min(height / (panel.height() + 1)).max(1))
    }

    pub fn pixels(self) -> usize {
        self.0
    }

    pub fn whole(self, panel: PanelSpec) -> Region {
        Region { cols: 0..(panel.width() + 1) * self.0, rows: 0..(panel.height() + 1) * self.0 }
    }

    /// Returns the square that an LED's glow reaches, which ends at the centres of its neighbours.
    pub(super) fn reach(self, panel: PanelSpec, led: usize) -> Region {
        let span = |at: usize| at * self.0..(at + 2) * self.0;
        Region { cols: span(led % panel.width()), rows: span(led / panel.width()) }
    }

    /// Returns the reach of each LED that differs between two canvases of the same panel.
    pub fn changes(self, this: &Canvas, that: &Canvas) -> impl Iterator<Item = Region> {
        let pairs = this.pixels().iter().zip(that.pixels()).enumerate();
        let changed = pairs.filter(|(_, (this, that))| this != that);
        changed.map(move |(led, _)| self.reach(this.panel(), led))
    }

    /// Returns the region outside which two canvases of the same panel look the same.
    pub fn difference(self, this: &Canvas, that: &Canvas) -> Region {
        self.changes(this, that).reduce(Region::union).unwrap_or_default()
    }
}

impl Region {
    pub fn is_empty(&self) -> bool {
        self.cols.is_empty() || self.rows.is_empty()
    }

    pub(super) fn intersection(&self, other: &Self) -> Self {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Self { cols: both(&self.cols, &other.cols), rows: both(&self.rows, &other.rows) }
    }

    fn union(self, other: Self) -> Self {
        let either = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { cols: either(self.cols, other.cols), rows: either(self.rows, other.rows) }
    }
}
