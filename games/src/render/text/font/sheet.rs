//! Reads the sheets of glyphs while the crate is compiled, so that only their bits take up room.
//!
//! A sheet is made of blocks: a line of characters, then eight rows with their pictures side by side.

use dot64_core::SIDE;

use super::glyph::Glyph;

/// A table of glyphs, sorted by their characters for a binary search.
pub(super) struct Sheet<const N: usize>([(char, Glyph); N]);

/// How many glyphs these sheets hold.
pub(super) const fn count(mut texts: &[&str]) -> usize {
    let mut words = 0;
    while let [text, others @ ..] = texts {
        let mut rest = text.as_bytes();
        while !take_word(&mut rest).is_empty() {
            words += 1;
        }
        texts = others;
    }
    words / (1 + SIDE)
}

impl<const N: usize> Sheet<N> {
    /// Parses the sheets. A picture with rows of different lengths, or a character that is drawn
    /// twice, fails the build.
    pub(super) const fn read(mut texts: &[&str]) -> Self {
        let (mut sheet, mut len) = (Self([('\0', Glyph::blank(0)); N]), 0);
        while let [text, others @ ..] = texts {
            let mut rest = text.as_bytes();
            while !rest.trim_ascii_start().is_empty() {
                len = sheet.read_block(&mut rest, len);
            }
            texts = others;
        }
        sheet.sort();
        sheet
    }

    /// Reads one block into the table, starting at index `first`. Returns the index after its last
    /// glyph.
    const fn read_block(&mut self, rest: &mut &[u8], first: usize) -> usize {
        let mut end = first;
        while end == first || !matches!(rest, [b'\r' | b'\n', ..]) {
            self.0[end].0 = character(take_word(rest));
            end += 1;
        }
        let (mut word, across) = (0, end - first);
        while word < SIDE * across {
            self.0[first + word % across].1.draw_row(word / across, take_word(rest));
            word += 1;
        }
        end
    }

    const fn sort(&mut self) {
        let mut next = 1;
        while next < N {
            let (entry, mut place) = (self.0[next], next);
            while place > 0 && self.0[place - 1].0 >= entry.0 {
                assert!(self.0[place - 1].0 != entry.0, "a character is drawn twice");
                self.0[place] = self.0[place - 1];
                place -= 1;
            }
            self.0[place] = entry;
            next += 1;
        }
    }

    pub(super) fn get(&self, character: char) -> Option<Glyph> {
        let index = self.0.binary_search_by_key(&character, |entry| entry.0).ok()?;
        Some(self.0[index].1)
    }
}

const fn take_word<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    let (text, mut len) = (rest.trim_ascii_start(), 0);
    while len < text.len() && !text[len].is_ascii_whitespace() {
        len += 1;
    }
    let (word, after) = text.split_at(len);
    *rest = after;
    word
}

/// Decodes UTF-8, which `str::chars` cannot do in a constant.
const fn character(bytes: &[u8]) -> char {
    let ones = bytes[0].leading_ones() as usize;
    assert!(bytes.len() == if ones == 0 { 1 } else { ones }, "a glyph is named by one character");
    let (mut code, mut next) = ((bytes[0] & (0x7f >> ones)) as u32, 1);
    while next < bytes.len() {
        code = (code << 6) | (bytes[next] & 0x3f) as u32;
        next += 1;
    }
    char::from_u32(code).expect("a sheet is UTF-8")
}
