//! Rectangular parts of a panel.

use dot64_core::{PanelSpec, Pos, SIDE, Size};

/// A rectangle of LEDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) origin: Pos,
    pub(crate) size: Size,
}

impl Area {
    pub(crate) const fn whole(size: Size) -> Self {
        Self { origin: Pos::new(0, 0), size }
    }

    /// Splits the area into its first `rows` and the rest.
    pub(crate) fn split_rows(self, rows: usize) -> (Self, Self) {
        let rest = Size::new(self.size.rows - rows, self.size.cols);
        (
            Self { size: Size::new(rows, self.size.cols), ..self },
            Self { origin: self.on_panel(Pos::new(rows, 0)), size: rest },
        )
    }

    /// Splits the area into its first `cols` and the rest.
    pub(crate) fn split_cols(self, cols: usize) -> (Self, Self) {
        let rest = Size::new(self.size.rows, self.size.cols - cols);
        (
            Self { size: Size::new(self.size.rows, cols), ..self },
            Self { origin: self.on_panel(Pos::new(0, cols)), size: rest },
        )
    }

    /// The part in the middle of the area that has this size, cut down if it does not fit.
    pub(crate) fn centred(self, size: Size) -> Self {
        let size = Size::new(size.rows.min(self.size.rows), size.cols.min(self.size.cols));
        let margin = Pos::new((self.size.rows - size.rows) / 2, (self.size.cols - size.cols) / 2);
        Self { origin: self.on_panel(margin), size }
    }

    /// Converts a position within this area to a position on the panel.
    pub(crate) fn on_panel(self, at: Pos) -> Pos {
        Pos::new(self.origin.row + at.row, self.origin.col + at.col)
    }

    /// Converts a position on the panel to a position within this area, or `None` if it is outside.
    pub(crate) fn within(self, led: Pos) -> Option<Pos> {
        let (row, col) =
            (led.row.checked_sub(self.origin.row)?, led.col.checked_sub(self.origin.col)?);
        Some(Pos::new(row, col)).filter(|&at| self.size.contains(at))
    }

    pub(crate) fn leds(self) -> impl Iterator<Item = Pos> {
        self.size.positions().map(move |at| self.on_panel(at))
    }

    /// Which dot of a picture an LED shows, if the picture is centred in this area and as large as
    /// fits.
    pub(crate) fn dot_of(self, picture: Size, led: Pos) -> Option<Pos> {
        let scale = picture.times_in(self.size).max(1);
        let at = self.centred(picture.scaled(scale)).within(led)?;
        Some(Pos::new(at.row / scale, at.col / scale))
    }
}

/// The size that a board may fill in a game with a score. A wide panel keeps its right side for the
/// score, and a tall one its top.
pub(crate) fn playing_area(panel: PanelSpec) -> Size {
    let Size { rows, cols } = panel.size();
    if cols >= 2 * rows {
        Size::new(rows, cols - (cols / 2).min(2 * SIDE))
    } else {
        Size::new(if rows > 2 * SIDE { rows - SIDE } else { rows }, cols)
    }
}
