//! Reads board files, which hold `#` comments and one or more blocks of 11 rows of 11 letters.

use alloc::vec::Vec;

use dot64_core::{Error, Pos};

use super::tiling::{BOARD, CENTRE, TOPOLOGY, ZONE_CELLS, ZoneTiling};
use super::zone::Zone;
use crate::builtin::kit::grid::{Grid, GroupFinder};
use crate::engine::settings::source::Source;

pub(super) const MAX_BOARDS: usize = 100;
/// These characters are ignored, so that a board may be spaced out or saved from a spreadsheet.
const SEPARATORS: [char; 4] = [' ', ',', ';', '"'];

/// A line's number and text.
type NumberedLine<'a> = (usize, &'a str);

/// Reads the boards of a file. A file with no board is an error.
pub(super) fn read(source: Source<'_>) -> Result<Vec<ZoneTiling>, Error> {
    let lines = source.lines(Some('#'));
    let rows: Vec<_> = lines.filter(|(_, text)| letters(text).next().is_some()).collect();
    if rows.is_empty() {
        return Err(source.error_at_end("no board; a board is 11 rows of 11 letters"));
    }
    if let Some(&(line, _)) = rows.get(MAX_BOARDS * BOARD.rows) {
        return Err(source.error(line, format_args!("a file holds at most {MAX_BOARDS} boards")));
    }
    rows.chunks(BOARD.rows).map(|block| board(source, block)).collect()
}

/// Counts the lines that look like a row of a board, which helps to guess which game a file is for.
/// Unlike those of a sentence, a row's letters are either all joined or all separated.
pub(super) fn typical_lines(source: Source<'_>) -> usize {
    let is_row = |line: &str| {
        let words = line.split(SEPARATORS).filter(|word| !word.is_empty()).count();
        letters(line).all(|c| c.is_ascii_alphabetic())
            && letters(line).count().abs_diff(BOARD.cols) <= 1
            && (words == 1 || words == letters(line).count())
    };
    source.lines(Some('#')).filter(|(_, line)| is_row(line)).count()
}

fn letters(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|c| !SEPARATORS.contains(c))
}

fn board(source: Source<'_>, rows: &[NumberedLine<'_>]) -> Result<ZoneTiling, Error> {
    let mut cells = Grid::new(BOARD, None);
    for (row, &(line, text)) in rows.iter().enumerate() {
        let is_known = |c: &char| matches!(c.to_ascii_uppercase(), 'A'..='X' | 'Z');
        if let Some(stray) = letters(text).find(|c| !is_known(c)) {
            let why = format_args!("'{stray}' is not a zone; zones are A to X, and the centre Z");
            return Err(source.error(line, why));
        }
        let count = letters(text).count();
        if count != BOARD.cols {
            return Err(source.error(line, format_args!("a row has 11 letters, not {count}")));
        }
        for (col, letter) in letters(text).enumerate() {
            cells[Pos::new(row, col)] = Zone::named(letter.to_ascii_uppercase());
        }
    }
    if let (count @ ..11, Some(&(first, _)), Some(&(last, _))) =
        (rows.len(), rows.first(), rows.last())
    {
        let why = format_args!("a board has 11 rows; the one from line {first} has {count}");
        return Err(source.error(last, why));
    }
    let tiling = ZoneTiling(cells);
    check_zones(source, rows, &tiling).map(|()| tiling)
}

fn check_zones(
    source: Source<'_>,
    rows: &[NumberedLine<'_>],
    tiling: &ZoneTiling,
) -> Result<(), Error> {
    let line_of = |at: Pos| rows[at.row].0;
    if let Some((at, _)) = tiling.0.iter().find(|&(at, zone)| zone.is_none() != (at == CENTRE)) {
        let why = "Z is the sixth letter of the sixth row, and stands nowhere else";
        return Err(source.error(line_of(at), why));
    }
    // The zones fill the board exactly, so if one is too small then another is too large. The error
    // points to the large zone's least connected cell, which is the likely typing mistake.
    let mut groups = GroupFinder::new(TOPOLOGY);
    let count = |zone| tiling.cells(Some(zone)).count();
    let short = Zone::all().find(|&zone| count(zone) < ZONE_CELLS);
    for zone in Zone::all().filter(|&zone| short.is_none() || count(zone) > ZONE_CELLS) {
        let pieces = tiling.cells(Some(zone)).map(|at| (tiling.joined(at, &mut groups), at));
        let ((joined, at), letter) = (pieces.min().unwrap_or_default(), zone.letter());
        if let Some(short) = short {
            let (many, other, few) = (count(zone), short.letter(), count(short));
            let why = format_args!(
                "every zone has 5 cells, but {letter} has {many} and {other} has {few}"
            );
            return Err(source.error(line_of(at), why));
        }
        if joined < ZONE_CELLS {
            let why =
                format_args!("zone {letter} is in pieces; its cells must join by their sides");
            return Err(source.error(line_of(at), why));
        }
    }
    Ok(())
}
