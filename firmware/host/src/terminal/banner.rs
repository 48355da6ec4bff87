//! Draws the page's banner in large letters.

use dot64_games::platform::palette::theme;
use dot64_games::platform::plain;
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::iso_8859_15::{FONT_4X6, FONT_5X8, FONT_6X10};
use embedded_graphics::mono_font::mapping::ISO_8859_15;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};

use super::buffer::{CharArea, CharStyle, ScreenBuffer};
use super::text::symbols;

/// The rows that the smallest letters need.
pub(super) const MIN_ROWS: usize = 3;

/// Uses the font that needs the fewest lines, and of those the largest. Draws nothing if no font
/// fits or a letter is missing, since the panel's frame also shows the banner as plain text.
pub(super) fn draw(buffer: &mut ScreenBuffer, text: &str, area: CharArea) {
    let symbols: Vec<_> = symbols(text).map(|(symbol, _)| symbol).collect();
    let text = plain(&symbols.iter().map(|symbol| symbol.as_str()).collect::<String>());
    if !text.chars().all(|letter| ISO_8859_15.contains(letter)) {
        return;
    }
    let layouts = [&FONT_6X10, &FONT_5X8, &FONT_4X6].into_iter().filter_map(|font| {
        let [rows, cols] = letter_size(font);
        let letters = area.cols / cols;
        let lines = textwrap::wrap(&text, textwrap::Options::new(letters).break_words(false));
        let is_narrow = lines.iter().all(|line| line.chars().count() <= letters);
        (is_narrow && lines.len() * rows <= area.rows).then_some((font, lines))
    });
    let Some((font, lines)) = layouts.min_by_key(|(_, lines)| lines.len()) else { return };
    let [rows, cols] = letter_size(font);
    for (index, line) in lines.iter().enumerate() {
        let left = area.left + (area.cols - line.chars().count() * cols) / 2;
        draw_line(buffer, line, font, [area.top + index * rows, left]);
    }
}

/// The size of a letter, in rows and columns of the terminal.
fn letter_size(font: &MonoFont<'_>) -> [usize; 2] {
    [font.character_size.height as usize / 2, font.character_size.width as usize]
}

fn draw_line(buffer: &mut ScreenBuffer, line: &str, font: &MonoFont<'_>, [top, left]: [usize; 2]) {
    let [rows, cols] = letter_size(font);
    let per_row = font.image.size().width as usize / cols;
    for (index, letter) in line.chars().enumerate() {
        let glyph = font.glyph_mapping.index(letter);
        let (down, across) = (glyph / per_row * 2 * rows, glyph % per_row * cols);
        let area = CharArea { top, left: left + index * cols, rows, cols };
        buffer.paint(area, CharStyle::PLAIN.coloured(theme::ACCENT), |y, x| {
            let at = Point::new((across + x) as i32, (down + y) as i32);
            font.image.pixel(at) == Some(BinaryColor::On)
        });
    }
}
