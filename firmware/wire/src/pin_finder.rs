//! Finds which pin lights which line of a bare matrix, in nine questions.
//!
//! The first row pin is tried with the first column pin, the second with the second, and so on, so
//! each answer places two wires. One more pair tells whether the row pins run across or down. Only
//! a pair that stays dark needs further questions, to tell a dead wire from a dead LED.

use std::array;

use dot64_boards::{Platform, Wiring};
use dot64_core::SIDE;

use super::question::{AttemptError, Dialog, Observation, PinPair, ask_where};

/// A pin that stays dark with this many working partners has a dead wire.
const PARTNERS_TRIED: usize = 2;

/// For each line of LEDs, from the top left, the index of its pin in the confirmed list.
pub(super) struct PinMap {
    pub(super) rows: [usize; SIDE],
    pub(super) columns: [usize; SIDE],
    /// Whether the row pins light what the builder sees as columns.
    pub(super) transposed: bool,
}

impl PinMap {
    pub(super) fn pair_at(&self, y: usize, x: usize) -> PinPair {
        let (row, column) = if self.transposed { (x, y) } else { (y, x) };
        PinPair { row: self.rows[row], column: self.columns[column] }
    }
}

/// Where an LED was seen, as a row and a column.
type Place = [usize; 2];

pub(super) fn find_pins(dialog: &mut impl Dialog, wiring: &Wiring) -> Result<PinMap, AttemptError> {
    let platform = dialog.platform();
    let mut finder = PinFinder { dialog, wiring };
    let mut diagonal = [None; SIDE];
    for (pin, place) in diagonal.iter_mut().enumerate() {
        *place = finder.find([PinPair { row: pin, column: pin }])?;
    }
    let working: Vec<_> = (0..SIDE).filter(|&pin| diagonal[pin].is_some()).collect();
    let Some(&first) = working.first() else {
        return Err(AttemptError::Fault(format!("Most wires are dead. {MIXED_GROUPS}")));
    };

    let (mut rows, mut columns) = (diagonal, diagonal);
    for pin in (0..SIDE).filter(|pin| !working.contains(pin)) {
        let partners = || working.iter().copied().take(PARTNERS_TRIED);
        rows[pin] = finder.find(partners().map(|column| PinPair { row: pin, column }))?;
        columns[pin] = finder.find(partners().map(|row| PinPair { row, column: pin }))?;
    }
    let (rows, columns) = all_alive(platform, wiring, rows, columns)?;

    let other_columns = (0..SIDE).filter(|&column| column != first);
    let along_first = finder.find(other_columns.map(|column| PinPair { row: first, column }))?;
    let transposed = match along_first.map(|[y, x]| (y == rows[first][0], x == rows[first][1])) {
        Some((true, false)) => false,
        Some((false, true)) => true,
        _ => {
            return Err(AttemptError::Fault(
                "That should have been in line with the first LED: one was miscounted.".into(),
            ));
        }
    };
    Ok(PinMap {
        rows: order(platform, rows.map(|place| place[usize::from(transposed)]), wiring.rows)?,
        columns: order(
            platform,
            columns.map(|place| place[usize::from(!transposed)]),
            wiring.columns,
        )?,
        transposed,
    })
}

struct PinFinder<'a, W> {
    dialog: &'a mut W,
    wiring: &'a Wiring,
}

impl<W: Dialog> PinFinder<'_, W> {
    /// Tries the pairs in turn, and returns the place of the first LED that lights.
    fn find(
        &mut self,
        pairs: impl IntoIterator<Item = PinPair>,
    ) -> Result<Option<Place>, AttemptError> {
        for pair in pairs {
            match ask_where(self.dialog, pair.picture())? {
                Observation::At(place) => return Ok(Some(place)),
                Observation::Dark => {}
                Observation::Several => {
                    let (row, column) =
                        (self.wiring.rows[pair.row], self.wiring.columns[pair.column]);
                    return Err(AttemptError::Fault(format!(
                        "The wire of {} or of {} touches another, or a transistor is always on.",
                        name(self.dialog.platform(), row),
                        name(self.dialog.platform(), column)
                    )));
                }
            }
        }
        Ok(None)
    }
}

const MIXED_GROUPS: &str =
    "Check too that no row leg of the matrix has changed places with a column leg.";

fn all_alive(
    platform: Platform,
    wiring: &Wiring,
    rows: [Option<Place>; SIDE],
    columns: [Option<Place>; SIDE],
) -> Result<([Place; SIDE], [Place; SIDE]), AttemptError> {
    let mut faults = Vec::new();
    for (pins, places, part) in [
        (wiring.rows, rows, "its 330 ohm resistor"),
        (wiring.columns, columns, "its base resistor, its transistor's three leads"),
    ] {
        for (pin, _) in pins.into_iter().zip(places).filter(|(_, place)| place.is_none()) {
            faults.push(format!(
                "{} is a dead wire: check {part} and its leg of the matrix.",
                name(platform, pin)
            ));
        }
    }
    if rows.contains(&None) && columns.contains(&None) {
        faults.push(MIXED_GROUPS.into());
    }
    let placed = |places: [Option<Place>; SIDE]| places.map(Option::unwrap_or_default);
    if faults.is_empty() {
        Ok((placed(rows), placed(columns)))
    } else {
        Err(AttemptError::Fault(faults.join("\n")))
    }
}

/// Inverts the mapping: given the line that each pin lights, it returns the pin that lights each
/// line.
fn order(
    platform: Platform,
    lines: [usize; SIDE],
    pins: [u8; SIDE],
) -> Result<[usize; SIDE], AttemptError> {
    let mut order: [usize; SIDE] = array::from_fn(|place| place);
    order.sort_by_key(|&place| lines[place]);
    match order.windows(2).find(|both| lines[both[0]] == lines[both[1]]) {
        None => Ok(order),
        Some(both) => Err(AttemptError::Fault(format!(
            "{} and {} seem to light the same line: an LED was miscounted, or both go to one leg.",
            name(platform, pins[both[0]]),
            name(platform, pins[both[1]])
        ))),
    }
}

fn name(platform: Platform, pin: u8) -> String {
    format!("GPIO {pin} (header pin {})", platform.header_pin(pin).unwrap_or_default())
}
