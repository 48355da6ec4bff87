//! A part of a panel.

use dot64_core::{Pos, Size};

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

    /// Its first `rows`, and the rest.
    pub(crate) fn split_rows(self, rows: usize) -> (Self, Self) {
        let rest = Size::new(self.size.rows - rows, self.size.cols);
        (
            Self { size: Size::new(rows, self.size.cols), ..self },
            Self { origin: self.on_panel(Pos::new(rows, 0)), size: rest },
        )
    }

    /// Its first `cols`, and the rest.
    pub(crate) fn split_cols(self, cols: usize) -> (Self, Self) {
        let rest = Size::new(self.size.rows, self.size.cols - cols);
        (
            Self { size: Size::new(self.size.rows, cols), ..self },
            Self { origin: self.on_panel(Pos::new(0, cols)), size: rest },
        )
    }

    /// The part in its middle that has this size, or as much of it as fits.
    pub(crate) fn centred(self, size: Size) -> Self {
        let size = Size::new(size.rows.min(self.size.rows), size.cols.min(self.size.cols));
        let margin = Pos::new((self.size.rows - size.rows) / 2, (self.size.cols - size.cols) / 2);
        Self { origin: self.on_panel(margin), size }
    }

    /// Where an LED that is counted from this area's corner is on the panel.
    pub(crate) fn on_panel(self, at: Pos) -> Pos {
        Pos::new(self.origin.row + at.row, self.origin.col + at.col)
    }

    /// The same the other way, unless the LED is outside.
    pub(crate) fn within(self, led: Pos) -> Option<Pos> {
        let (row, col) =
            (led.row.checked_sub(self.origin.row)?, led.col.checked_sub(self.origin.col)?);
        Some(Pos::new(row, col)).filter(|&at| self.size.contains(at))
    }

    pub(crate) fn leds(self) -> impl Iterator<Item = Pos> {
        self.size.positions().map(move |at| self.on_panel(at))
    }

    /// The dot that an LED shows of a picture that is centred here, as large as fits.
    pub(crate) fn dot_of(self, picture: Size, led: Pos) -> Option<Pos> {
        let scale = picture.times_in(self.size).max(1);
        let at = self.centred(picture.scaled(scale)).within(led)?;
        Some(Pos::new(at.row / scale, at.col / scale))
    }
}
