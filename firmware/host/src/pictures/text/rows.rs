//! Reads plain rows of hex digits, of `rrggbb` words, or of symbols such as `#` and `.`.

use std::mem::take;

use dot64_core::text::quoted;
use dot64_core::{MAX_LEVEL, MAX_SIDE, PanelSpec, SIDE};
use embedded_graphics::pixelcolor::Rgb888;

use super::digits::{colour, levels};
use crate::pictures::diagnostic::{Diagnostic, FORMATS, SHAPE};
use crate::pictures::picture::{SourcePicture, grey};

/// The shortest side of a picture in symbols or bits. One in hex digits or colours must have the
/// sides of a panel.
const MIN_SIDE: usize = 3;

/// What a 1 means in a picture that has no digits but 0 and 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ones {
    /// It is level 1, as in a command-line argument.
    Faint,
    /// It is full brightness, as in a file.
    On,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowSyntax {
    Digits,
    Colours,
    Signs,
}

struct PictureRow {
    kind: RowSyntax,
    pixels: Vec<Rgb888>,
    line: usize,
    /// Whether the row follows a blank line or a comment, or starts a line that holds a whole
    /// picture.
    follows_gap: bool,
}

pub(super) fn read(text: &str, ones: Ones) -> Result<Vec<SourcePicture>, Diagnostic> {
    let (mut pictures, mut rows, mut size, mut is_gap) = (Vec::new(), Vec::new(), None, false);
    for (line, text) in (1..).zip(text.lines()) {
        let mut text = without_comment(text).trim();
        if let Some((named, rest)) = leading_size(text) {
            pictures.extend(group(take(&mut rows), size.replace(named), ones)?);
            text = rest;
        }
        let before = rows.len();
        for part in text.split('/') {
            let found = rows_in(part, size).map_err(|word| {
                let advice = if rows.is_empty() && !is_nearly_row(word) { FORMATS } else { SHAPE };
                Diagnostic::at(
                    line,
                    format!("{} is not a row of a picture; {advice}", quoted(word)),
                )
            })?;
            let row = |(kind, pixels)| PictureRow { kind, pixels, line, follows_gap: false };
            rows.extend(found.into_iter().map(row));
        }
        let added = rows.len() - before;
        if let Some(first) = rows.get_mut(before) {
            first.follows_gap = is_gap || added >= MIN_SIDE;
        }
        is_gap = added == 0;
    }
    pictures.extend(group(rows, size, ones)?);
    if pictures.is_empty() {
        return Err(Diagnostic::new(format!("there is no picture; {SHAPE}")));
    }
    Ok(pictures)
}

/// Removes a comment from a line. `#` is also a lit LED and `//` also separates rows, so each
/// starts a comment only if other words follow.
pub(super) fn without_comment(line: &str) -> &str {
    let is_comment = |rest: &str| {
        let separates = |c: char| c == '/' || c.is_whitespace();
        let word = rest.trim_start_matches('#').split(separates).find(|word| !word.is_empty());
        let is_prose = word.is_some_and(|word| {
            signs(word).is_none() && !(word.len() == SIDE && levels(word).is_some())
        });
        is_prose && (rest.starts_with("//") || rest.trim_start_matches('#').starts_with(' '))
    };
    let is_word_start = |&at: &usize| at == 0 || line[..at].ends_with(' ');
    let marks = line.match_indices(['#', '/']).map(|(at, _)| at).filter(is_word_start);
    // The limit keeps a very long line from taking quadratic time.
    marks.take(2 * MAX_SIDE).find(|&at| is_comment(&line[at..])).map_or(line, |at| &line[..at])
}

/// Splits off a leading size such as `16x16`.
fn leading_size(text: &str) -> Option<(PanelSpec, &str)> {
    let (word, rest) = text.split_once([' ', '/']).unwrap_or((text, ""));
    Some((word.parse().ok()?, rest))
}

fn is_nearly_row(word: &str) -> bool {
    2 * word.chars().filter(|&c| c.is_ascii_digit() || sign(c).is_some()).count() >= word.len()
}

/// Parses each word as a row, or all words as one row if each is a single LED. The error is the
/// word that is neither.
fn rows_in(text: &str, size: Option<PanelSpec>) -> Result<Vec<(RowSyntax, Vec<Rgb888>)>, &str> {
    // A comma between digits is a separator, as a spreadsheet writes it. Among symbols it is a
    // faint LED.
    let has_digits = text.contains(|c: char| c.is_ascii_hexdigit());
    let separates = |c: char| c.is_whitespace() || c == ';' || c == ',' && has_digits;
    let words: Vec<_> = text.split(separates).filter(|word| !word.is_empty()).collect();
    let row = |word: &str| match levels(word) {
        Some(levels) => Some((RowSyntax::Digits, levels.map(grey).collect::<Vec<_>>())),
        None => Some((RowSyntax::Signs, signs(word)?)),
    };
    let leds = if words.len() < 2 {
        None
    } else if words.iter().all(|word| word.chars().count() == 1) {
        row(&words.concat())
    } else {
        words
            .iter()
            .map(|word| colour(word))
            .collect::<Option<_>>()
            .map(|row| (RowSyntax::Colours, row))
    };
    if let Some((kind, leds)) = leds {
        let unsized_width = if leds.len() == SIDE * SIDE { SIDE } else { leds.len() };
        let width = size.map_or(unsized_width, PanelSpec::width);
        return Ok(leds.chunks(width).map(|row| (kind, row.to_vec())).collect());
    }
    let rows: Option<_> = words.iter().map(|word| row(word)).collect();
    let is_bad = |word: &&str| row(word).is_none();
    rows.ok_or_else(|| words.into_iter().find(is_bad).unwrap_or(text))
}

fn signs(word: &str) -> Option<Vec<Rgb888>> {
    word.chars().map(|c| sign(c).map(grey)).collect()
}

/// Returns the level for one of the console's five symbols, or for another that people commonly
/// draw with.
fn sign(c: char) -> Option<u8> {
    match c {
        '.' | '_' | '·' | '□' | '░' => Some(0),
        ',' => Some(2),
        '-' => Some(6),
        '+' => Some(10),
        '#' | 'X' | 'x' | '*' | '@' | '■' | '█' => Some(MAX_LEVEL),
        _ => None,
    }
}

/// Divides rows into pictures: by the size that was named, else at gaps, or in groups of eight if
/// they are eight wide.
fn group(
    mut rows: Vec<PictureRow>,
    size: Option<PanelSpec>,
    ones: Ones,
) -> Result<Vec<SourcePicture>, Diagnostic> {
    let Some(first) = rows.first() else { return Ok(Vec::new()) };
    let (kind, width) = (first.kind, size.map_or_else(|| usual_width(&rows), PanelSpec::width));
    let is_bit = |pixel: &Rgb888| [grey(0), grey(1)].contains(pixel);
    let are_bits = ones == Ones::On
        && rows.iter().all(|row| row.kind == RowSyntax::Digits && row.pixels.iter().all(is_bit));
    if are_bits {
        let lit = rows.iter_mut().flat_map(|row| &mut row.pixels).filter(|led| **led == grey(1));
        lit.for_each(|led| *led = grey(MAX_LEVEL));
    }
    let is_free = are_bits || kind == RowSyntax::Signs;
    let is_side = |side: usize| {
        (MIN_SIDE..=MAX_SIDE).contains(&side) && (is_free || side.is_multiple_of(SIDE))
    };
    let advice = match (is_free, kind) {
        (true, _) => "a picture has 3 to 64 equally long rows of 3 to 64 LEDs, and . or 0 is dark",
        (_, RowSyntax::Colours) => "a picture in colour is 8 rows of 8 words such as ff8000",
        _ => SHAPE,
    };
    let refuse =
        |row: &PictureRow, why: String| Err(Diagnostic::at(row.line, format!("{why}; {advice}")));
    for (number, row) in (1..).zip(&rows) {
        if row.pixels.len() != width || !is_side(width) {
            return refuse(row, format!("row {number} is {} long", row.pixels.len()));
        } else if row.kind != kind {
            return refuse(row, format!("row {number} is not written as the first is"));
        }
    }

    let blocks = || rows.chunk_by(|_, next| !next.follows_gap);
    // Gaps around fewer rows than this are only spacing, and do not separate pictures.
    let fewest = if width == SIDE { SIDE / 2 + 1 } else { MIN_SIDE };
    let are_apart = size.is_none() && blocks().all(|block| block.len() >= fewest);
    let mut pictures = Vec::new();
    for block in if are_apart { blocks().collect() } else { vec![&rows[..]] } {
        let in_eights = width == SIDE && block.len().is_multiple_of(SIDE);
        let height = size.map_or(if in_eights { SIDE } else { block.len() }, PanelSpec::height);
        if !is_side(height) || !block.len().is_multiple_of(height) {
            let plural = if block.len() == 1 { "" } else { "s" };
            return refuse(&block[block.len() - 1], format!("found {} row{plural}", block.len()));
        }
        pictures.extend(block.chunks(height).map(|rows| {
            let pixels = rows.iter().flat_map(|row| row.pixels.iter().copied()).collect();
            SourcePicture {
                has_colour: kind == RowSyntax::Colours,
                ..SourcePicture::in_colour(width, pixels)
            }
        }));
    }
    Ok(pictures)
}

/// Returns the median width, so that the error names the odd row even when it comes first.
fn usual_width(rows: &[PictureRow]) -> usize {
    let mut widths: Vec<_> = rows.iter().map(|row| row.pixels.len()).collect();
    *widths.select_nth_unstable(rows.len() / 2).1
}
