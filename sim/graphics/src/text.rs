//! Measures text, and shortens or wraps it to fit a width.

use super::font::Font;
use super::typeface;

const ELLIPSIS: char = '…';
/// The width of a column in text that is aligned with spaces, as a fraction of the line's height.
const COLUMN: f32 = 0.36;

impl Font {
    /// Returns each character with the x at which it starts and ends. Pages align their text with
    /// spaces, so a character after two spaces, or after a leading one, starts at its column.
    pub fn place(self, text: &str) -> impl Iterator<Item = (char, f32, f32)> {
        let (mut pen, mut spaces) = (0.0_f32, 1);
        text.chars().enumerate().map(move |(column, c)| {
            if c != ' ' && spaces >= 2 {
                pen = pen.max(column as f32 * COLUMN * self.height as f32);
            }
            spaces = if c == ' ' { spaces + 1 } else { 0 };
            let start = pen;
            pen += typeface::advance(c, self);
            (c, start, pen)
        })
    }

    pub fn width(self, text: &str) -> i32 {
        self.place(text).last().map_or(0, |(.., end)| end.ceil() as i32)
    }

    /// Returns this font, or a smaller one if the text would not fit in `width`.
    pub fn shrunk_to(self, text: &str, width: i32) -> Self {
        let share = (width - 2) as f32 / self.width(text).max(1) as f32;
        Self { height: ((self.height as f32 * share.min(1.0)) as i32).max(1), ..self }
    }

    /// Returns as much of the start of the text as fits, with an ellipsis if the rest was cut off.
    pub fn start(self, text: &str, width: i32) -> String {
        if self.width(text) <= width {
            return text.into();
        }
        let room = width - self.width("…");
        let start = text[..self.bytes_within(text, room)].trim_end();
        start.chars().chain((room >= 0).then_some(ELLIPSIS)).collect()
    }

    /// Returns as much of the end of the text as fits. The end is where the user is typing.
    pub fn end(self, text: &str, width: i32) -> String {
        let reversed = |text: &str| text.chars().rev().collect::<String>();
        if self.width(text) <= width {
            return text.into();
        }
        self.start(&reversed(&self.start(&reversed(text), width - 1)), width)
    }

    /// Breaks the text into lines at spaces, or inside a word that is wider than a line. There is
    /// always at least one line.
    pub fn wrap(self, mut text: &str, width: i32) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            let first = text.chars().next().map_or(0, char::len_utf8);
            let (fitting, rest) = text.split_at(self.bytes_within(text, width).max(first));
            let is_in_word = rest.starts_with(|c| c != ' ');
            let space = fitting.rfind(' ').filter(|&space| is_in_word && space > 0);
            let (line, rest) = text.split_at(space.unwrap_or(fitting.len()));
            lines.push(line.trim_end().into());
            text = rest.trim_start();
            if text.is_empty() {
                return lines;
            }
        }
    }

    fn bytes_within(self, text: &str, width: i32) -> usize {
        let fitting = self.place(text).take_while(|&(.., end)| end <= width as f32);
        fitting.map(|(c, ..)| c.len_utf8()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_letter_within_the_width() {
        let (font, text) = (Font::regular(20), "Eat the apples in /a/very/long/path/Σοφία.txt");
        assert_eq!(font.wrap("Eat the apples", font.width("Eat the app")), ["Eat the", "apples"]);
        for width in 15..400 {
            let lines = font.wrap(text, width);
            assert!(lines.iter().all(|line| font.width(line) <= width), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }

    #[test]
    fn a_long_text_loses_its_end_or_its_start() {
        let font = Font::regular(20);
        assert_eq!(font.start("0123456789", font.width("012…") + 2), "012…");
        assert_eq!(font.end("0123456789", font.width("…789") + 2), "…789");
        assert_eq!(font.start("0123456789", 1), "");
    }

    #[test]
    fn words_after_several_spaces_line_up() {
        let last = |text| Font::regular(20).place(text).last().unwrap().1;
        assert_eq!(last("ill       X"), last("hunter    X"));
    }
}
