//! Reads pictures from a pipe, as rows of hex digits or of `rrggbb` words.
//!
//! A picture is shown as soon as its last digit arrives, so its size must be known in advance. That
//! is the size given by a word such as `16x16`, or else 8x8 or the panel's size, depending on the
//! width of the first row.

use std::io::{self, BufReader, Bytes, Read};
use std::iter::Peekable;
use std::mem::take;

use dot64_core::{MAX_SIDE, PanelSpec, SIDE};
use embedded_graphics::pixelcolor::Rgb888;

use super::diagnostic::SHAPE;
use super::picture::{SourcePicture, grey};
use super::text::digits::{BYTE_ORDER_MARK, COLOUR_DIGITS, colour, levels};
use crate::failure::Failure;

/// Yields each picture as soon as it is complete, and ends after the first error.
pub(crate) struct PictureStream<R: Read> {
    bytes: Peekable<Bytes<BufReader<R>>>,
    reader: StreamParser,
    line: usize,
    has_ended: bool,
}

impl<R: Read> PictureStream<R> {
    pub(crate) fn new(input: R, panel: PanelSpec) -> Self {
        let reader = StreamParser { panel, ..StreamParser::default() };
        Self { bytes: BufReader::new(input).bytes().peekable(), reader, line: 1, has_ended: false }
    }

    fn picture(&mut self) -> Result<Option<SourcePicture>, Failure> {
        let refuse = |line, why| Failure::Input(format!("stdin:{line}: {why}; {SHAPE}"));
        while let Some(c) = self.character() {
            let c = c.map_err(|error| Failure::System(format!("cannot read stdin: {error}")))?;
            let picture = self.reader.push(c).map_err(|why| refuse(self.line, why))?;
            self.line += usize::from(c == '\n');
            if picture.is_some() {
                return Ok(picture);
            }
        }
        self.reader.finish().map(|()| None).map_err(|why| refuse(self.line, why))
    }

    /// Decodes UTF-8 as it arrives, and takes any other byte as Latin-1. UTF-16, which PowerShell
    /// pipes, is read by dropping its byte-order mark and its zero bytes.
    fn character(&mut self) -> Option<io::Result<char>> {
        let first = self.bytes.find(|byte| !matches!(byte, Ok(0 | 0xfe | 0xff)))?;
        Some(first.map(|first| {
            if first.is_ascii() {
                return first.into();
            }
            let continues = |byte: &io::Result<u8>| matches!(byte, Ok(0x80..=0xbf));
            let rest = (1..first.leading_ones()).map_while(|_| self.bytes.next_if(continues)?.ok());
            let encoded: Vec<_> = [first].into_iter().chain(rest).collect();
            dot64_core::text::decode(&encoded).chars().next().unwrap_or(first.into())
        }))
    }
}

impl<R: Read> Iterator for PictureStream<R> {
    type Item = Result<SourcePicture, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.has_ended { None } else { self.picture().transpose() };
        self.has_ended = !matches!(next, Some(Ok(_)));
        next
    }
}

/// Assembles pictures from characters.
#[derive(Default)]
struct StreamParser {
    panel: PanelSpec,
    /// The last size that the stream named.
    named: Option<PanelSpec>,
    word: String,
    /// Whether `word` has completed a picture. It is then kept only so that a further digit can be
    /// refused.
    word_is_used: bool,
    pixels: Vec<Rgb888>,
    has_colour: bool,
    /// The size of the current picture, known once its first row has ended.
    size: Option<PanelSpec>,
}

impl StreamParser {
    fn push(&mut self, c: char) -> Result<Option<SourcePicture>, String> {
        match c {
            BYTE_ORDER_MARK => {}
            '/' | '\n' | '\r' => self.end_word().and_then(|()| self.end_row())?,
            _ if c.is_whitespace() => self.end_word()?,
            _ if self.word_is_used || self.word.len() == MAX_SIDE => {
                return Err(format!("a row has more than {} digits", self.word.len()));
            }
            '#' if self.word.is_empty() => self.word.push(c),
            _ if c.is_ascii_hexdigit() || self.continues_size(c) => self.word.push(c),
            _ => return Err(format!("'{}' is not a hex digit", escaped(c))),
        }
        Ok(self.complete())
    }

    fn continues_size(&self, c: char) -> bool {
        let is_after_width = self.word.len() <= 2 && self.word.parse::<u8>().is_ok();
        self.pixels.is_empty() && (self.word.contains('x') || c == 'x' && is_after_width)
    }

    /// Returns the picture if the word that is being read completes it.
    fn complete(&mut self) -> Option<SourcePicture> {
        // The colours of a whole picture may come on one line.
        let unsized_line = if self.panel.width() == SIDE * SIDE { self.panel } else { bare() };
        let size = self.size.or(self.named).unwrap_or(unsized_line);
        let lacking = (size.width() * size.height()).checked_sub(self.pixels.len())?;
        match self.has_colour {
            true if lacking == 1 => self.pixels.push(colour(&self.word)?),
            false if lacking == size.width() && lacking == self.word.len() => {
                self.pixels.extend(levels(&self.word)?.map(grey));
            }
            _ => return None,
        }
        (self.size, self.word_is_used) = (None, true);
        let has_colour = take(&mut self.has_colour);
        Some(SourcePicture {
            has_colour,
            ..SourcePicture::in_colour(size.width(), take(&mut self.pixels))
        })
    }

    fn end_word(&mut self) -> Result<(), String> {
        let word = take(&mut self.word);
        let is_first = self.pixels.is_empty();
        if take(&mut self.word_is_used) || word.is_empty() {
        } else if word.contains('x') {
            self.named = Some(word.parse::<PanelSpec>().map_err(|error| error.to_string())?);
        } else if let Some(colour) = colour(&word).filter(|_| is_first || self.has_colour) {
            self.has_colour = true;
            self.pixels.push(colour);
        } else if let Some(levels) = levels(&word).filter(|_| !self.has_colour) {
            let size = self.size.or(self.named).or_else(|| self.size_for(word.len()));
            self.size = size.filter(|size| size.width() == word.len());
            self.size.ok_or_else(|| self.wrong_row(word.len(), "digits"))?;
            self.pixels.extend(levels.map(grey));
        } else {
            return Err(format!("'{word}' is not a colour such as ff8000"));
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), String> {
        let count = self.pixels.len();
        if self.has_colour {
            self.size = self.size.or(self.named).or_else(|| self.size_for(count));
            match self.size.map(|size| count % size.width()) {
                Some(0) => {}
                _ if count == 1 => return Err(self.wrong_row(COLOUR_DIGITS, "digits")),
                rest => return Err(self.wrong_row(rest.unwrap_or(count), "colours")),
            }
        }
        Ok(())
    }

    fn size_for(&self, width: usize) -> Option<PanelSpec> {
        [bare(), self.panel].into_iter().find(|size| size.width() == width)
    }

    fn wrong_row(&self, count: usize, things: &str) -> String {
        let may_be_larger = self.named.is_none() && count > SIDE && count.is_multiple_of(SIDE);
        match self.named {
            Some(size) => format!("a row has {count} {things}, and the size is {size}"),
            None if may_be_larger => {
                format!("a row has {count} {things}, so print a size such as {count}x8 first")
            }
            None => format!("a row has {count} {things}"),
        }
    }

    fn finish(&mut self) -> Result<(), String> {
        let is_whole = self.end_word().is_ok() && self.pixels.is_empty();
        if is_whole { Ok(()) } else { Err("the last picture is not complete".into()) }
    }
}

fn bare() -> PanelSpec {
    PanelSpec::default()
}

fn escaped(c: char) -> String {
    if c.is_ascii() { (c as u8).escape_ascii().to_string() } else { c.escape_debug().to_string() }
}
