//! Keeps the saves in flash, as a ring of whole copies. The latest copy that is intact is the one
//! that counts.
//!
//! A save never touches the copy before it, so a power cut leaves either the old data or the new.
//! Going round the ring wears all sectors evenly. A key-value store would promise neither for a
//! game that is longer than a sector, nor for settings that must change together.

mod format;
#[cfg(test)]
mod tests;

use core::cell::RefCell;
use core::fmt;

use dot64_games::platform::Saved;

use self::format::{Contents, MAX_COPY_BYTES, MAX_FULL_COPY_BYTES, SavesCopy};
use crate::flash::{Flash, PAGE, SECTOR, is_blank, make_blank};

/// The size of the whole ring.
pub(crate) const BYTES: usize = 64 * SECTOR;
/// A save that meets a worn page starts again in the next sector. This many tries can never go
/// round the ring as far as the previous copy.
const TRIES: usize = 4;
/// Half of the ring is kept blank, so that even a long game seldom has to wait for an erase.
const SECTORS_AHEAD: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StoreError {
    Newer,
    TooLarge,
    WornOut,
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Newer => "The saves are from a newer dot64, and are left as they are.",
            Self::TooLarge => "The saves are over 32 KB. Finish some unfinished games.",
            Self::WornOut => "The flash is worn out.",
        })
    }
}

pub(crate) struct FlashStore {
    latest: Option<SavesCopy>,
    /// How many sectors after the latest copy are known to be blank.
    blank_ahead: usize,
}

impl FlashStore {
    pub(crate) fn open(flash: &impl Flash) -> Self {
        let bytes = flash.bytes();
        let found = (0..BYTES).step_by(PAGE).filter_map(|at| SavesCopy::found_at(bytes, at));
        // Checking the copies from the latest backwards, only until one is intact, keeps the start
        // short.
        let order = |copy: &SavesCopy| (copy.sequence, copy.at);
        let earlier = |later: &SavesCopy| {
            found.clone().filter(|it| order(it) < order(later)).max_by_key(order)
        };
        let mut copies = core::iter::successors(found.clone().max_by_key(order), earlier);
        Self { latest: copies.find(|copy| copy.is_intact(bytes)), blank_ahead: 0 }
    }

    pub(crate) fn read(&self, flash: &impl Flash) -> Result<Saved, StoreError> {
        match self.latest {
            Some(copy) if copy.is_newer() => Err(StoreError::Newer),
            Some(copy) => Ok(format::decode(copy.contents(flash.bytes()))),
            None => Ok(Saved::default()),
        }
    }

    /// Writes a new copy. It writes nothing if nothing has changed, or if the stored saves are from
    /// a newer version.
    ///
    /// If the saves are too large, the games' memories are still stored, and all else stays as it
    /// was last stored.
    pub(crate) fn save(&mut self, saved: &Saved, flash: &mut impl Flash) -> Result<(), StoreError> {
        if self.latest.is_some_and(SavesCopy::is_newer) {
            return Ok(());
        }
        let result = self.save_contents(Contents::whole(saved), MAX_COPY_BYTES, flash);
        if result == Err(StoreError::TooLarge) {
            let kept = self.latest.map(|it| it.all_but_memories(flash.bytes())).unwrap_or_default();
            self.save_contents(Contents::with_memories(&kept, saved), MAX_FULL_COPY_BYTES, flash)?;
        }
        result
    }

    fn save_contents(
        &mut self,
        contents: Contents<'_>,
        max_bytes: usize,
        flash: &mut impl Flash,
    ) -> Result<(), StoreError> {
        if contents.are_in(self.latest, flash.bytes()) {
            return Ok(());
        }
        let mut copy = SavesCopy::after(self.latest, contents);
        if copy.size() > max_bytes {
            return Err(StoreError::TooLarge);
        }
        self.blank_ahead = 0;
        // A write that was cut short may have left something in the rest of the sector.
        if !is_blank(&flash.bytes()[copy.at..copy.at.next_multiple_of(SECTOR)]) {
            copy.at = copy.at.next_multiple_of(SECTOR);
        }
        for _ in 0..TRIES {
            if copy.at + copy.size() > BYTES {
                copy.at = 0;
            }
            match write(copy, contents, flash) {
                Ok(()) => {
                    self.latest = Some(copy);
                    return Ok(());
                }
                Err(worn_at) => copy.at = (worn_at + 1).next_multiple_of(SECTOR),
            }
        }
        Err(StoreError::WornOut)
    }

    /// Erases one of the next sectors ahead of time, if it is not blank. An erase takes three ticks
    /// or more, which are better lost in the menu than in a game.
    pub(crate) fn erase_ahead(&mut self, flash: &mut impl Flash) {
        if self.blank_ahead < SECTORS_AHEAD && !self.latest.is_some_and(SavesCopy::is_newer) {
            let first = self.latest.map_or(0, SavesCopy::end).next_multiple_of(SECTOR);
            make_blank((first + self.blank_ahead * SECTOR) % BYTES, flash);
            self.blank_ahead += 1;
        }
    }
}

/// Writes a copy and reads each page back. The error is the offset of a page that did not verify.
fn write(copy: SavesCopy, contents: Contents<'_>, flash: &mut impl Flash) -> Result<(), usize> {
    let (mut at, mut result, flash) = (copy.at, Ok(()), RefCell::new(flash));
    let read = |offset| flash.borrow().bytes()[offset];
    copy.encode(contents, read, |page| {
        if result.is_ok() {
            let flash = &mut **flash.borrow_mut();
            if at.is_multiple_of(SECTOR) {
                make_blank(at, flash);
            }
            flash.program(at, page);
            result = if flash.bytes()[at..at + PAGE] == *page { Ok(()) } else { Err(at) };
            at += PAGE;
        }
    });
    result
}
