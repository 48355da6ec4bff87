//! Removes terminal escape sequences from text that other programs print.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

const ESCAPE: u8 = 0x1b;

/// Drops colours, links, window titles and every other escape sequence or control character.
pub(crate) fn without_escapes(text: &str) -> String {
    let (mut parser, mut printed) =
        (Parser::<DefaultCharAccumulator>::new(), PrintedText::default());
    let mut buffer = [0; 4];
    for c in text.chars() {
        let bytes = match c {
            // The parser recognises the C1 control characters only in their two-byte form.
            '\u{80}'..='\u{9f}' => &[ESCAPE, c as u8 - 0x40],
            _ => c.encode_utf8(&mut buffer).as_bytes(),
        };
        bytes.iter().for_each(|&byte| parser.advance(&mut printed, byte));
    }
    printed.text
}

#[derive(Default)]
struct PrintedText {
    text: String,
    /// Whether the cursor has moved since the last character. If so, a space is inserted, so that
    /// two words or two numbers do not run together.
    has_moved: bool,
}

impl Perform for PrintedText {
    fn print(&mut self, c: char) {
        let has_moved = std::mem::take(&mut self.has_moved);
        if has_moved && c != ' ' && self.text.ends_with(|last| last != ' ') {
            self.text.push(' ');
        }
        self.text.push(c);
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\t' | b'\n' | 0x0b | 0x0c | b'\r' => self.print(' '),
            // These are backspace and the file, group, record and unit separators.
            0x08 | 0x1c..=0x1f => self.has_moved = true,
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, _: &Params, _: &[u8], _: bool, action: u8) {
        self.has_moved |= matches!(action, b'A'..=b'I' | b'Z' | b'`' | b'a' | b'd'..=b'f' | b'u');
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _: bool, action: u8) {
        self.has_moved |= intermediates.is_empty() && matches!(action, b'8' | b'D' | b'E' | b'M');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_sequence_is_dropped_and_the_text_is_kept() {
        for (written, text) in [
            ("\x1b[38;2;255;0;0mÉté\x1b[0m [1] 青", "Été [1] 青"),
            ("1\x1b[01;31m\x1b[K0\x1b[m\x1b[K0", "100"),
            ("\x1b]8;;file:///Über\x1b\\link\x1b]8;;\x1b\\", "link"),
            ("\x1b]0;title\x07done\x07", "done"),
            ("\x1b(B\x1b[?25l\x1b7\x1bPq#0~\x1b\\\x1b_Ga=T\x1b\\ok", "ok"),
            ("\u{9b}1mbold\u{9d}0;title\u{9c}", "bold"),
            ("cut short\x1b[3", "cut short"),
        ] {
            assert_eq!(without_escapes(written), text);
        }
    }

    #[test]
    fn numbers_that_a_terminal_keeps_apart_stay_apart() {
        assert_eq!(without_escapes("\x1b[H1\x1b[5C2\x1b[1G3\r4\x085 \x1b[C6"), "1 2 3 4 5 6");
    }
}
