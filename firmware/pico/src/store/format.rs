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
//!
//! A game's memory is written as a setting of the game `memory:`, with the real game's name as its
//! key. Older firmware keeps the settings of games that it does not know, but would lose an entry
//! of a new kind.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;
use core::ops::Range;

use crc::{CRC_32_ISO_HDLC, Crc};
use dot64_games::platform::{Saved, Slot};

use crate::flash::{BLANK, PAGE, SECTOR};

pub(super) const MAX_COPY_BYTES: usize = 8 * SECTOR;
/// A copy in which only the memories have changed may be this large, so that there is room for
/// them when the saves are full.
pub(super) const MAX_FULL_COPY_BYTES: usize = MAX_COPY_BYTES + 2 * SECTOR;

const MAGIC: u32 = u32::from_le_bytes(*b"d64s");
const VERSION: u32 = 2;
/// No game can have this name, because of its colon.
const MEMORY: &str = "memory:";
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

    /// Makes the header for a new copy, which starts at the page after `last`.
    pub(super) fn after(last: Option<Self>, contents: Contents<'_>) -> Self {
        let mut length = contents.kept.iter().map(Range::len).sum();
        contents.encode_new(&mut |bytes| length += bytes.len());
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

    /// Where in the flash this copy's entries are, except for the memories.
    pub(super) fn all_but_memories(self, flash: &[u8]) -> Vec<Range<usize>> {
        let (mut ranges, mut rest) = (Vec::<Range<usize>>::new(), self.contents(flash));
        let offset = |rest: &[u8]| self.at + HEADER + self.length - rest.len();
        while let (start, Some((slot, _))) = (offset(rest), entry(&mut rest)) {
            match ranges.last_mut() {
                _ if matches!(slot, Slot::Memory(_)) => {}
                Some(last) if last.end == start => last.end = offset(rest),
                _ => ranges.push(start..offset(rest)),
            }
        }
        ranges
    }

    /// Encodes the copy one page at a time, so that the whole of it is never in RAM. `read` gives
    /// the byte at an offset in the flash.
    pub(super) fn encode(
        self,
        contents: Contents<'_>,
        read: impl Fn(usize) -> u8,
        mut write: impl FnMut(&[u8; PAGE]),
    ) {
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
        contents.kept.iter().cloned().flatten().for_each(|at| put_checked(&[read(at)]));
        contents.encode_new(&mut put_checked);
        put(&digest.finalize().to_le_bytes());
        if filled > 0 {
            write(&page);
        }
    }
}

/// What a new copy holds.
#[derive(Clone, Copy)]
pub(super) struct Contents<'a> {
    /// The entries that are taken over from the flash as they are.
    kept: &'a [Range<usize>],
    saved: &'a Saved,
    /// Whether nothing but the memories is taken from `saved`.
    has_only_memories: bool,
}

impl<'a> Contents<'a> {
    pub(super) fn whole(saved: &'a Saved) -> Self {
        Self { kept: &[], saved, has_only_memories: false }
    }

    /// The memories of `saved`, after the entries at `kept`.
    pub(super) fn with_memories(kept: &'a [Range<usize>], saved: &'a Saved) -> Self {
        Self { kept, saved, has_only_memories: true }
    }

    /// Whether these contents are exactly those of a copy.
    pub(super) fn are_in(self, copy: Option<SavesCopy>, flash: &[u8]) -> bool {
        let mut rest = Some(copy.map_or(&[][..], |copy| copy.contents(flash)));
        let mut compare = |bytes: &[u8]| rest = rest.and_then(|rest| rest.strip_prefix(bytes));
        self.kept.iter().for_each(|range| compare(&flash[range.clone()]));
        self.encode_new(&mut compare);
        rest.is_some_and(<[u8]>::is_empty)
    }

    /// Encodes the entries that come from `saved`.
    fn encode_new(self, put: &mut dyn FnMut(&[u8])) {
        const _: () =
            assert!(MAX_FULL_COPY_BYTES <= u16::MAX as usize, "every text's length must fit");
        let mut entry = |kind: u8, texts: [&str; 3]| {
            put(&[kind]);
            for text in texts {
                put(&(text.len() as u16).to_le_bytes());
                put(text.as_bytes());
            }
        };
        let Saved { records, settings, unfinished, memory } = self.saved;
        if !self.has_only_memories {
            // All tables share one buffer, to save allocations.
            let mut text = String::new();
            for (game, tables) in records {
                for (key, table) in tables {
                    text.clear();
                    write!(text, "{table}").ok();
                    entry(b'r', [game, key, &text]);
                }
            }
            for (game, values) in settings {
                values.iter().for_each(|(name, value)| entry(b's', [game, name, value]));
            }
            unfinished.iter().for_each(|(game, journal)| entry(b'u', [game, "", journal]));
        }
        memory.iter().for_each(|(game, text)| entry(b's', [MEMORY, game, text]));
    }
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
        b's' if game == MEMORY => Some((Slot::Memory(key), value)),
        b's' => Some((Slot::Setting(game, key), value)),
        b'u' => Some((Slot::Unfinished(game), value)),
        _ => None,
    }
}
