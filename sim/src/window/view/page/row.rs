//! Draws one line of a page, either as a tile with a large number or as a row of pieces, text and a
//! value.

use dot64_games::platform::{Cell, Event, Input, PageLine};

use super::format::PageFormat;
use crate::graphics::context::DrawContext;
use crate::graphics::drawing::{Align, Layer};
use crate::graphics::font::Font;
use crate::graphics::leds::HOUSING;
use crate::graphics::rect::{Rect, scaled};
use crate::graphics::{colours, pieces};

/// A value with more characters than this is treated as text, and gets no tile.
const MAX_IN_A_TILE: usize = 7;
/// A value with more characters than this, such as a path, is shortened. It does not make the whole
/// page use a smaller font.
const MAX_IN_A_VALUE: usize = 24;
/// When a line has more pieces than this, they get rows of their own above the text.
const MAX_BESIDE: usize = 2;

#[derive(Clone)]
pub(super) struct PageRow<'a> {
    line: &'a PageLine,
    content: RowContent<'a>,
    pub(super) height: i32,
    /// The pixels by which the row may be made taller.
    pub(super) stretch: i32,
    /// False if text that belongs on one line had to be wrapped or shortened.
    pub(super) is_whole: bool,
}

#[derive(Clone)]
enum RowContent<'a> {
    Blank,
    /// One line of a wrapped paragraph.
    Prose(String),
    Pieces(&'a [Cell]),
    Tile,
    /// A row of a table of high scores, with its rank.
    Ranked(usize),
    Entry {
        pieces: &'a [Cell],
        text: Vec<String>,
        value: String,
    },
}

impl<'a> PageRow<'a> {
    /// Breaks a line of the page into rows, for a column of this width.
    pub(super) fn of(line: &'a PageLine, width: i32, format: PageFormat) -> Vec<Self> {
        if let Some(rank) = line.rank {
            let row = Self::new(line, RowContent::Ranked(rank), format.lines(1.2));
            let needed = Font::bold(format.size).width(&format!("0 WWW {}", line.value));
            return vec![Self { is_whole: needed + 2 * format.margin() <= width, ..row }];
        }
        let width = width - 2 * format.margin();
        let count = line.pieces.len();
        let (above, beside) = line.pieces.split_at(if count > MAX_BESIDE { count } else { 0 });
        let above = above.chunks((width / format.piece_width()).max(1) as usize);
        let mut rows: Vec<_> = above
            .map(|pieces| Self::new(line, RowContent::Pieces(pieces), format.piece_width()))
            .collect();

        let is_plain = line.choice.is_none() && line.gauge.is_none() && !line.has_icon();
        let is_prose = is_plain && line.value.is_empty() && beside.is_empty();
        let is_number = (1..=MAX_IN_A_TILE).contains(&line.value.chars().count());
        let suits_a_tile = rows.is_empty() || format.caption_width(line) <= width;
        if is_prose && line.text.is_empty() {
            rows.extend((count == 0).then(|| Self::new(line, RowContent::Blank, format.size / 2)));
        } else if is_prose {
            let texts = format.prose(line).wrap(&line.text, width).into_iter();
            rows.extend(texts.map(|text| Self::new(line, RowContent::Prose(text), format.size)));
        } else if is_plain && is_number && format.has_tiles && suits_a_tile {
            rows = vec![Self::tile(line, width, format)];
        } else {
            rows.push(Self::entry(line, beside, width, format));
        }
        rows
    }

    fn new(line: &'a PageLine, content: RowContent<'a>, height: i32) -> Self {
        Self { line, content, height, stretch: 0, is_whole: true }
    }

    fn tile(line: &'a PageLine, width: i32, format: PageFormat) -> Self {
        let (stretch, is_whole) = (format.lines(16.0), format.caption_width(line) <= width);
        Self { stretch, is_whole, ..Self::new(line, RowContent::Tile, format.lines(2.9)) }
    }

    fn entry(line: &'a PageLine, pieces: &'a [Cell], width: i32, format: PageFormat) -> Self {
        let (font, bold) = (Font::regular(format.size), Font::bold(format.size));
        let icon = line.has_icon().then(|| format.icon_side());
        let room = width
            - icon.map_or(0, |side| side + format.margin())
            - pieces.len() as i32 * format.piece_width();
        let beside_text = room - font.width(&line.text) - format.margin();
        let value = bold.end(&line.value, beside_text.max(room / 2));
        let value_width = if value.is_empty() { 0 } else { bold.width(&value) + format.margin() };
        let text = font.wrap(&line.text, room - value_width);

        let is_legend = line.choice.is_none() && value.is_empty();
        let may_wrap = is_legend && line.text.split(' ').all(|word| font.width(word) <= room);
        let may_shorten = line.value.chars().count() > MAX_IN_A_VALUE;
        let is_whole = (text.len() == 1 || may_wrap) && (value == line.value || may_shorten);
        let words = text.len() as i32 * format.size + format.gauge_height(line);
        let height = words.max(icon.unwrap_or(0)) + format.lines(0.25);
        let stretch = format.lines(if line.choice.is_some() { 1.0 } else { 0.15 });
        Self {
            stretch,
            is_whole,
            ..Self::new(line, RowContent::Entry { pieces, text, value }, height)
        }
    }

    pub(super) fn gap_below(&self, format: PageFormat) -> i32 {
        match self.content {
            RowContent::Tile => format.column_gap(),
            RowContent::Entry { .. } | RowContent::Ranked(_) => format.lines(0.12),
            _ => 0,
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self.content, RowContent::Blank)
    }

    /// Whether this row is part of a table of high scores.
    pub(super) fn is_in_table(&self) -> bool {
        self.line.rank.is_some()
    }

    pub(super) fn is_current_choice(&self) -> bool {
        self.line.selected && self.line.choice.is_some()
    }

    pub(super) fn draw(
        &self,
        context: &mut DrawContext,
        layer: &mut Layer,
        area: Rect,
        format: PageFormat,
    ) {
        let mut inner = area.inset(format.margin(), 0);
        match &self.content {
            RowContent::Blank => {}
            RowContent::Prose(text) => {
                let colour = if self.line.selected { colours::ACCENT } else { colours::PROSE };
                layer.text(inner, Align::Left, text, format.prose(self.line), colour);
            }
            RowContent::Pieces(pieces) => draw_pieces(context, layer, pieces, &mut inner, format),
            RowContent::Tile => self.draw_tile(context, layer, area, format),
            RowContent::Ranked(rank) => {
                draw_background(context, layer, self.line, area, true);
                let column = inner.cut_left(format.size, 0);
                let font = Font::regular(format.size);
                layer.text(column, Align::Left, &rank.to_string(), font, colours::PROSE);
                let PageLine { text, value, .. } = self.line;
                self.draw_words(layer, std::slice::from_ref(text), value, inner, format);
            }
            RowContent::Entry { pieces, text, value } => {
                draw_background(context, layer, self.line, area, self.line.has_icon());
                if let Some(icon) = self.line.icon_on(context.panel) {
                    let square = inner.cut_left(format.icon_side(), format.margin()).square();
                    layer.rounded_rect(square, square.width / 8, HOUSING);
                    layer.leds(square, icon);
                }
                draw_pieces(context, layer, pieces, &mut inner, format);
                self.draw_words(layer, text, value, inner, format);
            }
        }
    }

    fn draw_tile(
        &self,
        context: &mut DrawContext,
        layer: &mut Layer,
        area: Rect,
        format: PageFormat,
    ) {
        let PageLine { pieces, text, value, selected, .. } = self.line;
        draw_background(context, layer, self.line, area, true);
        let inner = area.inset(format.margin(), 0);
        let largest = scaled(area.height, 0.55).clamp(format.lines(1.6), format.lines(3.2));
        // The font is sized for at least three digits, so that it does not shrink as a score grows.
        let number =
            Font::bold(largest).shrunk_to("000", inner.width).shrunk_to(value, inner.width);
        let mut inner = inner.centred(inner.width, format.size + number.height);

        let caption = inner.cut_top(format.size, 0);
        let width = format.caption_width(self.line).min(caption.width);
        let mut caption = caption.centred(width, caption.height);
        draw_pieces(context, layer, pieces, &mut caption, format);
        layer.text(
            caption,
            Align::Left,
            text,
            format.caption(),
            if *selected { colours::ACCENT } else { colours::PROSE },
        );
        layer.text(inner, Align::Centre, value, number, colours::TEXT);
    }

    fn draw_words(
        &self,
        layer: &mut Layer,
        text: &[String],
        value: &str,
        area: Rect,
        format: PageFormat,
    ) {
        let PageLine { gauge, pieces, selected, choice, .. } = self.line;
        let gauge_height = format.gauge_height(self.line);
        let mut area = area.centred(area.width, text.len() as i32 * format.size + gauge_height);
        if let Some(share) = gauge {
            let bar = area.cut_bottom(format.lines(0.22), gauge_height - format.lines(0.22));
            let filled =
                Rect { width: (bar.width as f32 * share.clamp(0.0, 1.0)).ceil() as i32, ..bar };
            layer.rounded_rect(bar, bar.height, colours::TROUGH);
            layer.rounded_rect(
                filled,
                bar.height,
                pieces.first().map_or(colours::ACCENT, |piece| piece.colour),
            );
        }
        let (bold, strong) =
            (Font::bold(format.size), if *selected { colours::ACCENT } else { colours::TEXT });
        layer.text(area.cut_right(bold.width(value), 0), Align::Right, value, bold, strong);
        let colour = if *selected || choice.is_some() { strong } else { colours::PROSE };
        for text in text {
            layer.text(
                area.cut_top(format.size, 0),
                Align::Left,
                text,
                Font::regular(format.size),
                colour,
            );
        }
    }
}

/// Draws a line's background, which highlights the selected line and the choice under the pointer.
/// It also makes a choice clickable.
pub(super) fn draw_background(
    context: &mut DrawContext,
    layer: &mut Layer,
    line: &PageLine,
    area: Rect,
    is_tile: bool,
) {
    let is_hovered = line
        .choice
        .is_some_and(|choice| context.add_target(area, Event::from(Input::Pick(choice))));
    let radius = context.units(0.4);
    if line.selected {
        layer.rounded_rect(area, radius, colours::SELECTED);
        if is_tile || line.choice.is_some() {
            layer.outline(area, radius, context.unit / 11, colours::ACCENT);
        }
    } else if is_hovered || is_tile {
        layer.rounded_rect(area, radius, if is_hovered { colours::RAISED } else { colours::CELL });
    }
}

/// Draws game pieces in squares that it cuts from the left of `area`.
fn draw_pieces(
    context: &DrawContext,
    layer: &mut Layer,
    cells: &[Cell],
    area: &mut Rect,
    format: PageFormat,
) {
    for cell in cells {
        let side = format.lines(1.1);
        let square = area.cut_left(side, format.piece_width() - side);
        let square = square.centred(square.width, square.width);
        if let Some(ground) = cell.ground {
            layer.rounded_rect(square, side / 6, ground);
        }
        pieces::draw(context, layer, cell, square, u8::MAX);
    }
}
