//! From the lines of a map file to rows of cells.
//!
//! Spaces are cells, yet editors add and drop them unseen, and on a torus one more row or column
//! opens a corridor around the whole maze. So the width is set by what can be seen: trailing spaces
//! never add to it, and a line of spaces is a row only if it spans that width.
//!
//! Tabs that begin every row are a margin. A map whose symbols are all set apart by tabs was copied
//! from a spreadsheet. Any other tab stays, as one cell.

use alloc::string::String;
use alloc::vec::Vec;

use crate::engine::settings::source::Source;

/// Each with its line number, and without trailing spaces.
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
    // Empty rows around a spreadsheet's map are a margin too.
    let is_inside = |number| !is_sheet || (first..=last).contains(&Some(number));
    let spans = |row: &str| width.is_some_and(|width| row.len() >= width);
    (source.raw_lines().map(|(number, line)| (number, cells(line))))
        .filter(|(number, row)| is_drawn(row) || spans(row) && is_inside(*number))
        .map(|(number, row)| (number, row.trim_end().into()))
        .collect()
}
