//! The format of one copy of the saves. A copy begins at a page, and its numbers are little-endian.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 4 | `d64s` |
//! | 4 | The version, 2 |
//! | 4 | A number one above that of the copy before |
//! | 4 | The length of the contents |
//! | any | The contents |
//! | 4 | The CRC-32 of all the above |
//!
//! That layout holds for every version. The contents are a list of entries. Each entry is one byte
//! (`r` for a table of high scores, `s` for a setting or `u` for an unfinished game) and three
//! texts: the game, a key and the value. Each text is its length in two bytes, and then UTF-8.
//! Version 1 differs only in that a table was a single number, which is read as its first place.

use alloc::string::String;
use core::fmt::Write;

use crc::{CRC_32_ISO_HDLC, Crc};
use dot64_games::platform::{Saved, Slot};

use super::flash::{BLANK, PAGE, SECTOR};

pub(super) const MAX_COPY_BYTES: usize = 8 * SECTOR;

const MAGIC: u32 = u32::from_le_bytes(*b"d64s");
const VERSION: u32 = 2;
const HEADER: usize = 16;
const CHECK: usize = 4;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The header of one copy, and its offset in the ring.
#[derive(Clone, Copy)]
pub(super) struct SavesCopy {
    pub(super) at: usize,
    pub(super) sequence: u32,
    version: u32,
    length: usize,
}

impl SavesCopy {
    /// Reads the header at this offset, if there is a plausible one.
    pub(super) fn found_at(flash: &[u8], at: usize) -> Option<Self> {
        let word =
            |index: usize| Some(u32::from_le_bytes(*flash.get(at + 4 * index..)?.first_chunk()?));
        word(0).filter(|&magic| magic == MAGIC)?;
        let length = usize::try_from(word(3)?).ok().filter(|&length| length < flash.len())?;
        let copy = Self { at, version: word(1)?, sequence: word(2)?, length };
        (copy.end() <= flash.len()).then_some(copy)
    }

    /// Makes the header for a new copy of `saved`, which starts at the page after `last`.
    pub(super) fn after(last: Option<Self>, saved: &Saved) -> Self {
        let mut length = 0;
        contents(saved, |bytes| length += bytes.len());
        let (at, sequence) =
            last.map_or((0, 0), |last| (last.end(), last.sequence.wrapping_add(1)));
        Self { at, sequence, version: VERSION, length }
    }

    /// The copy's size in bytes, rounded up to whole pages.
    pub(super) fn size(self) -> usize {
        (HEADER + self.length + CHECK).next_multiple_of(PAGE)
    }

    pub(super) fn end(self) -> usize {
        self.at + self.size()
    }

    pub(super) fn is_newer(self) -> bool {
        self.version > VERSION
    }

    pub(super) fn is_intact(self, flash: &[u8]) -> bool {
        let (checked, rest) = flash[self.at..].split_at(HEADER + self.length);
        rest.starts_with(&CRC.checksum(checked).to_le_bytes())
    }

    pub(super) fn contents(self, flash: &[u8]) -> &[u8] {
        &flash[self.at + HEADER..][..self.length]
    }

    /// Encodes the copy one page at a time, so that the whole of it is never in RAM.
    pub(super) fn encode(self, saved: &Saved, mut write: impl FnMut(&[u8; PAGE])) {
        let (mut page, mut filled, mut digest) = ([BLANK; PAGE], 0, CRC.digest());
        let mut put = |bytes: &[u8]| {
            for &byte in bytes {
                page[filled] = byte;
                filled = (filled + 1) % PAGE;
                if filled == 0 {
                    write(&core::mem::replace(&mut page, [BLANK; PAGE]));
                }
            }
        };
        let mut put_checked = |bytes: &[u8]| {
            digest.update(bytes);
            put(bytes);
        };
        for word in [MAGIC, self.version, self.sequence, self.length as u32] {
            put_checked(&word.to_le_bytes());
        }
        contents(saved, put_checked);
        put(&digest.finalize().to_le_bytes());
        if filled > 0 {
            write(&page);
        }
    }
}

fn contents(saved: &Saved, mut put: impl FnMut(&[u8])) {
    const _: () = assert!(MAX_COPY_BYTES <= u16::MAX as usize, "every text's length must fit");
    let mut entry = |kind: u8, texts: [&str; 3]| {
        put(&[kind]);
        for text in texts {
            put(&(text.len() as u16).to_le_bytes());
            put(text.as_bytes());
        }
    };
    // All tables share one buffer, to save allocations.
    let mut text = String::new();
    for (game, tables) in &saved.records {
        for (key, table) in tables {
            text.clear();
            write!(text, "{table}").ok();
            entry(b'r', [game, key, &text]);
        }
    }
    for (game, settings) in &saved.settings {
        settings.iter().for_each(|(name, value)| entry(b's', [game, name, value]));
    }
    saved.unfinished.iter().for_each(|(game, journal)| entry(b'u', [game, "", journal]));
}

pub(super) fn is_encoding_of(stored: &[u8], saved: &Saved) -> bool {
    let mut rest = Some(stored);
    contents(saved, |bytes| rest = rest.and_then(|rest| rest.strip_prefix(bytes)));
    rest.is_some_and(<[u8]>::is_empty)
}

/// Decodes the entries, up to the first one that cannot be read.
pub(super) fn decode(mut contents: &[u8]) -> Saved {
    let mut saved = Saved::default();
    while let Some((slot, value)) = entry(&mut contents) {
        saved.insert(slot, value);
    }
    saved
}

fn entry<'a>(rest: &mut &'a [u8]) -> Option<(Slot<'a>, &'a str)> {
    let kind = *rest.split_off_first()?;
    let mut text = || {
        let length = u16::from_le_bytes(*rest.split_off(..2)?.first_chunk()?);
        str::from_utf8(rest.split_off(..usize::from(length))?).ok()
    };
    let (game, key, value) = (text()?, text()?, text()?);
    match kind {
        b'r' => Some((Slot::Record(game, key), value)),
        b's' => Some((Slot::Setting(game, key), value)),
        b'u' => Some((Slot::Unfinished(game), value)),
        _ => None,
    }
}
