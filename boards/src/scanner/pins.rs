//! Sets a matrix's sixteen pins to lit or dark, so that the scanner need not know their polarity.

use dot64_core::SIDE;
use embedded_hal::digital::OutputPin;

use crate::{ActiveLevel, Wiring};

pub(super) struct MatrixPins<P> {
    rows: [P; SIDE],
    columns: [P; SIDE],
    rows_active: ActiveLevel,
    columns_active: ActiveLevel,
    lit_rows: [bool; SIDE],
}

impl<P: OutputPin> MatrixPins<P> {
    pub(super) fn new(rows: [P; SIDE], columns: [P; SIDE], wiring: &Wiring) -> Self {
        let Wiring { rows_active, columns_active, .. } = *wiring;
        Self { rows, columns, rows_active, columns_active, lit_rows: [false; SIDE] }
    }

    pub(super) fn set_rows(&mut self, rows: [bool; SIDE], lit: bool) -> Result<(), P::Error> {
        (0..SIDE).filter(|&row| rows[row]).try_for_each(|row| self.set_row(row, lit))
    }

    /// Makes a row lit or dark. The pin is written only if that changes it.
    pub(super) fn set_row(&mut self, row: usize, lit: bool) -> Result<(), P::Error> {
        if self.lit_rows[row] != lit {
            self.rows[row].set_state(self.rows_active.pin_state(lit))?;
            self.lit_rows[row] = lit;
        }
        Ok(())
    }

    pub(super) fn set_column(&mut self, column: usize, lit: bool) -> Result<(), P::Error> {
        self.columns[column].set_state(self.columns_active.pin_state(lit))
    }

    /// Makes every pin inactive, columns first. If a pin fails, the others are still written.
    pub(super) fn release(&mut self) -> Result<(), P::Error> {
        self.lit_rows = [false; SIDE];
        let groups = [(&mut self.columns, self.columns_active), (&mut self.rows, self.rows_active)];
        let mut outcome = Ok(());
        for (pins, active) in groups {
            for pin in pins {
                outcome = outcome.and(pin.set_state(active.pin_state(false)));
            }
        }
        outcome
    }
}
