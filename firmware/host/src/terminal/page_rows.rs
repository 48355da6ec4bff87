//! Lays out a [`Page`] in rows of fixed-width characters.

use std::ops::Range;

use dot64_games::platform::palette::theme;
use dot64_games::platform::{Cell, Page, PageLine};
use embedded_graphics::pixelcolor::Rgb888;

use super::text::{end, fit, start, width as columns};

/// The columns before each line, where the selected line has its mark.
const MARGIN: usize = 2;
/// A piece is two columns wide, and is followed by a space.
const PIECE_COLS: usize = 3;
const TABLE_COLS: usize = 20;
const GAUGE_COLS: usize = 6;
/// In a column narrower than this, a gauge is half as long.
const NARROW_COLS: usize = 36;
/// What the game has printed gets this many rows even on a full page, with the blank row above it.
const MIN_PRINTED_ROWS: usize = 4;

/// One row of the column.
#[derive(Clone, Debug, Default)]
pub(super) struct TextRow {
    /// The text fills the column, with spaces where the pieces and the gauge go.
    pub(super) text: String,
    pub(super) role: RowRole,
    /// The pieces to draw, each at its [`piece_column`].
    pub(super) pieces: Vec<Cell>,
    /// The columns of a bar, and how full it is from 0 to 1.
    pub(super) gauge: Option<(Range<usize>, f32)>,
    /// The choice that a click on this row picks.
    pub(super) choice: Option<usize>,
}

/// What a [`TextRow`] shows, which decides its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum RowRole {
    Title,
    /// A notice.
    Warning,
    /// The current choice, or the side to move.
    Selected,
    /// A line that the game has printed.
    Printed,
    #[default]
    Plain,
}

impl RowRole {
    pub(super) fn colour(self) -> Rgb888 {
        match self {
            Self::Title | Self::Selected => theme::ACCENT,
            Self::Warning => theme::WARNING,
            Self::Printed => theme::MUTED,
            Self::Plain => theme::TEXT,
        }
    }
}

/// The first of the two columns of a row's piece.
pub(super) fn piece_column(index: usize) -> usize {
    MARGIN + PIECE_COLS * index
}

/// Lays out the title, the lines, the notices and then what the game has printed, in at most `rows`
/// rows. `cols` gives each row's width, and no row may be narrower than the first. Lines that do not
/// fit are left out, but never the selected choice.
pub(super) fn lay_out(
    page: &Page,
    printed: &[String],
    rows: usize,
    cols: impl Fn(usize) -> usize,
) -> Vec<TextRow> {
    const HEADING_ROWS: usize = 2;
    let plain = |text, role| TextRow { text, role, ..TextRow::default() };
    let notices = page
        .notices
        .iter()
        .flat_map(|notice| [String::new()].into_iter().chain(wrap(notice, cols(0))));
    let notices: Vec<_> =
        notices.map(|text| plain(text, RowRole::Warning)).take(rows / 2).collect();

    let mut body = Vec::new();
    for line in &page.lines {
        body.extend(rows_of(line, cols(HEADING_ROWS + body.len())));
    }
    let room = rows.saturating_sub(HEADING_ROWS + notices.len());
    let spare = room.saturating_sub(body.len()).max(MIN_PRINTED_ROWS.min(room / 2));
    let printed = printed_rows(printed, spare, cols(0));
    let room = room - printed.len();
    let selected =
        body.iter().position(|row| row.role == RowRole::Selected && row.choice.is_some());
    body.drain(..selected.map_or(0, |selected| (selected + 1).saturating_sub(room)));
    body.truncate(room);

    let heading = [plain(page.title.clone(), RowRole::Title), plain(String::new(), RowRole::Plain)];
    let all = heading.into_iter().chain(body).chain(notices).chain(printed).take(rows);
    all.enumerate()
        .map(|(index, row)| TextRow { text: fit(&row.text, cols(index)), ..row })
        .collect()
}

/// Lays out a blank row and the end of the printed lines, in at most `rows` rows.
fn printed_rows(lines: &[String], rows: usize, cols: usize) -> Vec<TextRow> {
    let mut texts: Vec<_> =
        lines.iter().flat_map(|line| wrap(line, cols.saturating_sub(MARGIN))).collect();
    texts.drain(..texts.len().saturating_sub(rows.saturating_sub(1)));
    let row = |text| TextRow { text, role: RowRole::Printed, ..TextRow::default() };
    let blank = (!texts.is_empty()).then(TextRow::default);
    blank.into_iter().chain(texts.iter().map(|text| row(format!("│ {text}")))).collect()
}

fn rows_of(line: &PageLine, cols: usize) -> Vec<TextRow> {
    let role = if line.selected { RowRole::Selected } else { RowRole::Plain };
    let row = |text: String| TextRow { text, role, choice: line.choice, ..TextRow::default() };

    // Pieces that do not fit beside the text have rows of their own above it.
    let per_row = (cols.saturating_sub(MARGIN - 1) / PIECE_COLS).max(1);
    let (above, beside) =
        line.pieces.split_at(if line.pieces.len() > 2 { line.pieces.len() } else { 0 });
    let mut rows: Vec<_> = above
        .chunks(per_row)
        .map(|pieces| TextRow { pieces: pieces.into(), ..row(String::new()) })
        .collect();
    if !rows.is_empty() && line.text.is_empty() && line.value.is_empty() {
        return rows;
    }

    if let Some(rank) = line.rank {
        let mark = if line.selected { ">" } else { "" };
        let start = format!("{mark:MARGIN$}{rank}  {}", line.text);
        // Keep the scores near their names on a wide page.
        let gap =
            cols.min(TABLE_COLS).saturating_sub(columns(&start) + columns(&line.value)).max(1);
        return vec![row(format!("{start}{:gap$}{}", "", line.value))];
    }

    let indent = piece_column(beside.len());
    let room = cols.saturating_sub(indent);
    // Keep the end of a long value, because that is where the user is typing.
    let value = end(&line.value, room.saturating_sub(columns(&line.text) + 1).max(room / 2));
    let gauge_cols = if cols < NARROW_COLS { GAUGE_COLS / 2 } else { GAUGE_COLS };
    let gauge_cols = if line.gauge.is_some() { gauge_cols + 1 } else { 0 };
    let value_cols = if value.is_empty() {
        0
    } else {
        columns(value).max(if line.gauge.is_some() { 4 } else { 0 }) + 1
    };
    let width = room.saturating_sub(value_cols + gauge_cols);
    // A gauge's text changes all the time, and wrapping it would make the lines below jump.
    let mut texts = if line.gauge.is_some() {
        vec![shorten(&line.text, width)]
    } else {
        wrap(&line.text, width)
    }
    .into_iter();

    let (mark, text) = (if line.selected { ">" } else { "" }, texts.next().unwrap_or_default());
    let (text, gap) = (fit(&text, width), value_cols + gauge_cols - columns(value));
    let gauge = line
        .gauge
        .map(|share| (indent + width + 1..indent + width + gauge_cols, share.clamp(0.0, 1.0)));
    rows.push(TextRow {
        pieces: beside.into(),
        gauge,
        ..row(format!("{mark:indent$}{text}{:gap$}{value}", ""))
    });
    rows.extend(texts.map(|text| row(format!("{:indent$}{text}", ""))));
    rows
}

/// A key's name or its meaning, placed among the key hints.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeyWord<'a> {
    pub(super) row: usize,
    pub(super) col: usize,
    pub(super) text: &'a str,
    pub(super) colour: Rgb888,
}

/// Places keys and their meanings in rows of `cols` characters, keeping each pair on one row.
pub(super) fn flow_keys<'a>(keys: &'a [(String, &'a str)], cols: usize) -> Vec<KeyWord<'a>> {
    let mut words = Vec::new();
    let (mut row, mut col) = (0, 0);
    for (key, meaning) in keys {
        let (key_cols, meaning_cols) = (columns(key) + 1, columns(meaning));
        if col > 0 && col + key_cols + meaning_cols > cols {
            (row, col) = (row + 1, 0);
        }
        words.push(KeyWord { row, col, text: key, colour: theme::ACCENT });
        words.push(KeyWord { row, col: col + key_cols, text: meaning, colour: theme::MUTED });
        col += key_cols + meaning_cols + 2;
    }
    words
}

fn wrap(text: &str, cols: usize) -> Vec<String> {
    textwrap::wrap(text, cols.max(1)).into_iter().map(String::from).collect()
}

/// Fits a text into `cols` columns, first by collapsing runs of spaces and then by cutting its end.
fn shorten(text: &str, cols: usize) -> String {
    let fits = |text: &str| columns(text) <= cols;
    let close = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match (fits(text), fits(&close)) {
        (true, _) => text.into(),
        (_, true) => close,
        _ => fit(&format!("{}…", start(&close, cols.saturating_sub(1))), cols),
    }
}

#[cfg(test)]
mod tests {
    use dot64_games::platform::{Button, Config, Console, Input};

    use super::*;

    fn texts(console: &Console, rows: usize, cols: usize) -> Vec<String> {
        lay_out(&console.page(), &[], rows, |_| cols).into_iter().map(|row| row.text).collect()
    }

    #[test]
    fn values_stand_at_the_right_and_prose_wraps() {
        let mut console = Console::new(Config::built_in(1));
        console.handle(Input::Press(Button::B));
        assert_eq!(
            texts(&console, 12, 20),
            [
                "Snake settings      ",
                "                    ",
                "> Edges         wrap",
                "  Length           3",
                "  Speed            5",
                "  Player      Person",
                "  Height           8",
                "  Width            8",
                "  Reset             ",
                "                    ",
                "  Whether the edges ",
                "  lead to the other ",
            ]
        );
    }

    #[test]
    fn the_end_of_what_was_printed_shows_even_under_a_full_page() {
        let page = Console::new(Config::built_in(1)).page();
        let printed = ["first", "second", "x is 3 and y is 4"].map(String::from);
        let rows = lay_out(&page, &printed, 10, |_| 12);
        let texts: Vec<_> = rows.iter().map(|row| row.text.trim_end()).collect();
        assert_eq!(texts[2], "> Snake");
        assert_eq!(texts[6..], ["", "│ second", "│ x is 3 and", "│ y is 4"]);
    }

    #[test]
    fn a_short_column_keeps_the_selection_and_the_notices() {
        let mut console = Console::new(Config::built_in(1));
        console.handle(Input::Press(Button::Up));
        console.warn("Disk full");
        assert_eq!(
            texts(&console, 6, 10),
            ["dot64     ", "          ", "  Cycles  ", "> Console ", "          ", "Disk full "]
        );
    }
}
