//! Turns the lines of a map file into rows of cells.
//!
//! Spaces are cells, but editors add and remove them invisibly. On a torus, one extra row or column
//! would open a corridor around the whole maze. So only visible characters set the width: trailing
//! spaces never add to it, and a line of spaces is a row only if it spans that width.
//!
//! Tabs at the start of every row are indentation. If tabs separate all the symbols, the map was
//! copied from a spreadsheet. Any other tab counts as one cell.

use alloc::string::String;
use alloc::vec::Vec;

use crate::engine::settings::source::Source;

/// Returns each row with its line number, and without trailing spaces.
pub(super) fn rows(source: Source<'_>) -> Vec<(usize, String)> {
    let is_drawn = |line: &str| !line.trim().is_empty();
    let drawn = source.raw_lines().filter(|(_, line)| is_drawn(line));
    let tabs_before = |line: &str| line.len() - line.trim_start_matches('\t').len();
    let margin = drawn.clone().map(|(_, line)| tabs_before(line)).min().unwrap_or(0);
    let is_one_symbol = |field: &str| field.trim().chars().count() <= 1;
    let is_sheet = drawn.clone().all(|(_, line)| line.split('\t').all(is_one_symbol))
        && drawn.clone().any(|(_, line)| line.trim().contains('\t'));

    let cells = |line: &str| -> String {
        let line = &line[tabs_before(line).min(margin)..];
        let symbol = |field: &str| field.trim().chars().next().unwrap_or(' ');
        if is_sheet && !line.is_empty() {
            line.split('\t').map(symbol).collect()
        } else {
            line.into()
        }
    };
    let width = drawn.clone().map(|(_, line)| cells(line).trim_end().chars().count()).max();
    let [first, last] =
        [drawn.clone().next(), drawn.last()].map(|row| row.map(|(number, _)| number));
    // Empty rows above and below a spreadsheet's map are not part of it.
    let is_inside = |number| !is_sheet || (first..=last).contains(&Some(number));
    let spans = |row: &str| width.is_some_and(|width| row.len() >= width);
    (source.raw_lines().map(|(number, line)| (number, cells(line))))
        .filter(|(number, row)| is_drawn(row) || spans(row) && is_inside(*number))
        .map(|(number, row)| (number, row.trim_end().into()))
        .collect()
}
