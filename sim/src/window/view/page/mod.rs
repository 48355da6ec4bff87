//! Draws the page of scores, choices, text and notices, in the largest font that holds it.

mod format;
mod grid;
mod row;

use dot64_games::platform::{Page, PageLine};
use format::{MIN_FONT_SIZE, PageFormat};
use row::PageRow;

use crate::graphics::colours;
use crate::graphics::context::DrawContext;
use crate::graphics::drawing::{Align, Layer};
use crate::graphics::font::Font;
use crate::graphics::rect::Rect;

/// The formats to try, from the largest to the smallest. Each is a multiple of the usual font size,
/// and says whether numbers get large tiles.
const FORMATS: [(f32, bool); 11] = [
    (1.9, true),
    (1.5, true),
    (1.25, true),
    (1.1, true),
    (1.0, true),
    (0.85, true),
    (1.0, false),
    (0.9, false),
    (0.8, false),
    (0.72, false),
    (0.64, false),
];
/// The index of the largest format for the text below a grid.
const CAPTION: usize = 6;
/// A font scale above this is used only if the page is wide enough for it.
const LARGE: f32 = 1.25;
const LINES_ACROSS_FOR_LARGE: f32 = 12.0;

#[derive(Default)]
pub(super) struct PageView {
    /// The title, number of lines and area for which `format` was chosen. While they stay the same,
    /// the font only ever gets smaller, so that it does not jump about as the text changes.
    fitted_to: (String, usize, Rect),
    format: usize,
}

impl PageView {
    pub(super) fn draw(&mut self, context: &mut DrawContext, page: &Page, area: Rect) -> Layer {
        let (mut layer, mut room) = context.card(area);
        draw_notices(context, &mut layer, &page.notices, &mut room);
        let fitted_to = (page.title.clone(), page.lines.len(), room);
        if self.fitted_to != fitted_to {
            let suits = |&(scale, _): &(f32, bool)| {
                scale <= LARGE || context.units(scale * LINES_ACROSS_FOR_LARGE) <= room.width
            };
            *self = Self { fitted_to, format: FORMATS.iter().position(suits).unwrap_or(0) };
        }
        let mut lines = &page.lines[..];
        if let Some(rest) = grid::draw(context, &mut layer, lines, &mut room) {
            lines = rest;
            self.format = CAPTION;
        }
        let is_blank = |line: &PageLine| *line == PageLine::default();
        let start = lines.iter().position(|line| !is_blank(line)).unwrap_or(lines.len());
        if !room.is_empty() {
            let (format, columns) = self.fit(context, &lines[start..], room);
            draw_columns(context, &mut layer, columns, room, format);
        }
        layer
    }

    /// Finds the largest format in which the lines fit, and divides them into columns. If even the
    /// smallest is too large, lines are left out, but never the selected choice.
    fn fit<'a>(
        &mut self,
        context: &DrawContext,
        lines: &'a [PageLine],
        room: Rect,
    ) -> (PageFormat, Vec<Vec<PageRow<'a>>>) {
        loop {
            let (scale, has_tiles) = FORMATS[self.format];
            let format = PageFormat { size: context.units(scale).max(MIN_FONT_SIZE), has_tiles };
            // A single column in a smaller font is better than several columns in a large one.
            let max_columns = if scale > LARGE {
                1
            } else {
                (room.width / format.narrowest_column()).max(1) as usize
            };
            let rows_in = |count: usize| -> Vec<_> {
                let width = column_width(room, count, format);
                lines.iter().flat_map(|line| PageRow::of(line, width, format)).collect()
            };
            for count in 1..=max_columns {
                let columns = flow(rows_in(count), room.height, format);
                if columns.len() <= count
                    && columns.iter().flatten().all(|row| row.is_whole && row.height <= room.height)
                {
                    return (format, balanced(columns, room.height, format));
                }
            }
            if self.format + 1 == FORMATS.len() {
                let mut columns = flow(rows_in(max_columns), room.height, format);
                let current =
                    columns.iter().position(|column| column.iter().any(PageRow::is_current_choice));
                columns.drain(..current.map_or(0, |current| current / max_columns * max_columns));
                columns.resize_with(max_columns, Vec::new);
                return (format, columns);
            }
            self.format += 1;
        }
    }
}

fn column_width(room: Rect, count: usize, format: PageFormat) -> i32 {
    (room.width + format.column_gap()) / count as i32 - format.column_gap()
}

fn flow(rows: Vec<PageRow<'_>>, height: i32, format: PageFormat) -> Vec<Vec<PageRow<'_>>> {
    let mut columns: Vec<Vec<PageRow<'_>>> = Vec::new();
    let mut used = 0;
    let table: i32 = rows
        .iter()
        .filter(|row| row.is_in_table())
        .map(|row| row.height + row.gap_below(format))
        .sum();
    let heading = rows.iter().position(PageRow::is_in_table).and_then(|first| first.checked_sub(1));
    for (index, row) in rows.into_iter().enumerate() {
        let gap = row.gap_below(format);
        // A table moves to the next column together with its heading.
        let needed = row.height + if heading == Some(index) { gap + table } else { 0 };
        match columns.last_mut() {
            Some(column) if used + needed <= height => {
                used += row.height + gap;
                column.push(row);
            }
            _ if row.is_blank() => {}
            _ => {
                used = row.height + gap;
                columns.push(vec![row]);
            }
        }
    }
    columns
}

/// Redistributes the rows over the same number of columns, so that the tallest is as short as
/// possible.
fn balanced(
    columns: Vec<Vec<PageRow<'_>>>,
    height: i32,
    format: PageFormat,
) -> Vec<Vec<PageRow<'_>>> {
    let (count, rows) = (columns.len(), columns.concat());
    let heights = (height / 4..height).step_by(format.size as usize).filter(|_| count > 1);
    let mut shorter = heights.map(|height| flow(rows.clone(), height, format));
    shorter.find(|shorter| shorter.len() == count).unwrap_or(columns)
}

/// Draws the columns. Tiles and choices stretch to use the height that is left over.
fn draw_columns(
    context: &mut DrawContext,
    layer: &mut Layer,
    columns: Vec<Vec<PageRow<'_>>>,
    mut room: Rect,
    format: PageFormat,
) {
    let width = column_width(room, columns.len().max(1), format);
    for rows in columns {
        let mut column = room.cut_left(width, format.column_gap());
        let gaps: i32 = rows.iter().rev().skip(1).map(|row| row.gap_below(format)).sum();
        let spare = (column.height - gaps - rows.iter().map(|row| row.height).sum::<i32>()).max(0);
        let stretch = rows.iter().map(|row| row.stretch).sum::<i32>().max(1);
        for row in rows {
            let height = row.height + row.stretch * spare.min(stretch) / stretch;
            if height <= column.height {
                row.draw(context, layer, column.cut_top(height, row.gap_below(format)), format);
            }
        }
    }
}

/// Draws the notices in an area that it cuts from the bottom of `room`, and that is at most two
/// thirds of it.
fn draw_notices(context: &DrawContext, layer: &mut Layer, notices: &[String], room: &mut Rect) {
    let (font, margin) =
        (Font::regular(context.units(0.85).max(MIN_FONT_SIZE)), context.units(0.35));
    let lines = notices.iter().rev().flat_map(|notice| font.wrap(notice, room.width - 2 * margin));
    let max_lines = (room.height * 2 / 3 - 2 * margin).max(0) / font.height;
    let lines: Vec<_> = lines.take(max_lines as usize).collect();
    if lines.is_empty() {
        return;
    }
    let area = room.cut_bottom(lines.len() as i32 * font.height + 2 * margin, margin);
    layer.rounded_rect(area, margin, colours::ALERT);
    let mut area = area.inset(margin, margin);
    for line in lines {
        layer.text(area.cut_top(font.height, 0), Align::Left, &line, font, colours::WARNING);
    }
}
