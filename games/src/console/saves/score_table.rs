//! A table of high scores, and the text in which every platform stores it: `ADA 12; 9; BO 7`.
//!
//! Older versions stored a record as a bare number, which reads as a table with one entry.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::ranking::Ranking;
use crate::render::text::with_accent;

/// The number of entries in a full table.
pub(super) const PLACES: usize = 5;
/// Ranks are written as ordinals, since a bare digit would be mistaken for part of a score.
pub(crate) const ORDINALS: [&str; PLACES] = ["1st", "2nd", "3rd", "4th", "5th"];
/// How many initials a player can give.
pub(crate) const MAX_INITIALS: usize = 3;
/// What is shown for an entry without initials, in a table and in the console's settings.
pub(crate) const NO_INITIALS: &str = "---";

/// Up to three capital letters, or none.
///
/// Each letter is one UTF-16 unit, and unused units are 0. That is compact, so that a
/// microcontroller can hold many tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Initials([u16; MAX_INITIALS]);

impl Initials {
    /// The first three letters of a text.
    pub(crate) fn of(text: impl IntoIterator<Item = char>) -> Self {
        let mut units = [0; MAX_INITIALS];
        for (unit, letter) in units.iter_mut().zip(text.into_iter().filter_map(Self::capital)) {
            *unit = letter as u16;
        }
        Self(units)
    }

    /// The capital of a letter, or `None` for a character that cannot be an initial.
    pub(crate) fn capital(c: char) -> Option<char> {
        c.to_uppercase().next().filter(|&c| c.is_alphabetic() && c.len_utf16() == 1)
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// The letters, or [`NO_INITIALS`] if there are none.
    pub(crate) fn or_dashes(self) -> String {
        if self.is_empty() { NO_INITIALS.into() } else { self.to_string() }
    }

    pub(crate) fn letters(self) -> impl Iterator<Item = char> {
        self.0.into_iter().filter(|&unit| unit != 0).filter_map(|unit| char::from_u32(unit.into()))
    }
}

impl fmt::Display for Initials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().try_for_each(|letter| f.write_char(letter))
    }
}

/// One entry of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HighScore {
    pub(crate) score: i64,
    pub(crate) name: Initials,
}

impl HighScore {
    /// Reads `ADA 12` or `12`.
    fn read(text: &str) -> Option<Self> {
        let (name, score) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
        // In `1 200`, the 1 is more likely part of the number than of a name.
        let is_a_name = !name.contains(char::is_numeric);
        let score = score.parse().ok().filter(|_| is_a_name)?;
        // An editor may have saved an accent as a character of its own, after its letter.
        let mut chars = name.chars().peekable();
        let letters = core::iter::from_fn(|| {
            let letter = chars.next()?;
            Some(chars.peek().and_then(|&next| with_accent(letter, next)).unwrap_or(letter))
        });
        Some(Self { score, name: Initials::of(letters) })
    }
}

impl fmt::Display for HighScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.name.is_empty() {
            self.name.fmt(f)?;
            f.write_char(' ')?;
        }
        self.score.fmt(f)
    }
}

/// The best five scores of one game at one difficulty. Of equal scores, the earlier ranks higher.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreTable {
    entries: Vec<HighScore>,
    ranking: Ranking,
}

impl ScoreTable {
    pub(super) fn new(ranking: Ranking) -> Self {
        Self { entries: Vec::new(), ranking }
    }

    /// Reads the text that is stored under a key. An entry that cannot be read is skipped, and
    /// returned beside the table.
    pub fn read<'a>(key: &str, text: &'a str) -> (Self, Vec<&'a str>) {
        let (mut table, mut unreadable) = (Self::new(Ranking::of_key(key)), Vec::new());
        for place in text.split(';').map(str::trim).filter(|place| !place.is_empty()) {
            match HighScore::read(place) {
                Some(entry) => _ = table.insert(entry),
                None => unreadable.push(place),
            }
        }
        // A microcontroller holds every table in memory, and most of them never change in a run.
        table.entries.shrink_to_fit();
        (table, unreadable)
    }

    /// The score in first place.
    pub fn best(&self) -> Option<i64> {
        self.entries.first().map(|entry| entry.score)
    }

    pub(crate) fn entries(&self) -> &[HighScore] {
        &self.entries
    }

    /// Inserts an entry and returns its index, or `None` if its score is not good enough for the table.
    pub(crate) fn insert(&mut self, entry: HighScore) -> Option<usize> {
        let place = self.place_for(entry.score)?;
        self.entries.truncate(PLACES - 1);
        // The table is allocated once, so that a growing score allocates nothing.
        self.entries.reserve_exact(PLACES - self.entries.len());
        self.entries.insert(place, entry);
        Some(place)
    }

    /// The index that a new score would get, if it is good enough for the table.
    pub(super) fn place_for(&self, score: i64) -> Option<usize> {
        Some(self.entries.partition_point(|entry| !self.ranking.beats(score, entry.score)))
            .filter(|&place| place < PLACES)
    }

    pub(crate) fn remove(&mut self, place: usize) -> HighScore {
        self.entries.remove(place)
    }

    pub(super) fn rename(&mut self, place: usize, name: Initials) {
        self.entries[place].name = name;
    }

    /// Adds the entries of `other` that this table lacks.
    pub fn merge(&mut self, other: &Self) {
        for entry in other.without(self) {
            self.insert(entry);
        }
    }

    /// Applies the changes that one console has made to its own copy, from `before` to `after`.
    /// Entries that other consoles have added in the meantime stay.
    pub(crate) fn apply_changes(&mut self, before: &Self, after: &Self) {
        let mut added = after.without(before);
        for old in before.without(after) {
            let Some(place) = self.entries.iter().rposition(|&entry| entry == old) else {
                continue;
            };
            // An entry that has only been given a name keeps its place among equal scores.
            match added.iter().position(|new| new.score == old.score) {
                Some(renamed) => self.entries[place] = added.remove(renamed),
                None => _ = self.entries.remove(place),
            }
        }
        for entry in added {
            self.insert(entry);
        }
    }

    /// The entries that are left when each entry of `other` has cancelled one equal entry.
    fn without(&self, other: &Self) -> Vec<HighScore> {
        let mut left = self.entries.clone();
        for entry in &other.entries {
            if let Some(twin) = left.iter().position(|own| own == entry) {
                left.remove(twin);
            }
        }
        left
    }
}

impl fmt::Display for ScoreTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, entry) in self.entries.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { "; " })?;
            entry.fmt(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;
    use crate::testing::{mutated, rng};

    fn read(text: &str) -> (String, bool) {
        let (table, unreadable) = ScoreTable::read("standard", text);
        (table.to_string(), unreadable.is_empty())
    }

    #[test]
    fn a_table_that_was_typed_by_hand_is_put_in_order() {
        assert_eq!(read("12"), ("12".into(), true));
        assert_eq!(read(" 3;zoé\t9 ; Ada L. 12;9;"), ("ADA 12; ZOÉ 9; 9; 3".into(), true));
        assert_eq!(read("ZOE\u{301} 9; e\u{300}ve 2"), ("ZOÉ 9; ÈVE 2".into(), true));
        assert_eq!(read("1; 2; 3; 4; 5; 6; A 2"), ("6; 5; 4; 3; 2".into(), true));
    }

    #[test]
    fn a_place_that_is_unclear_costs_no_other() {
        for unclear in ["1 200", "1,200", "1.5", "ADA", "ADA 12, BO 7", "99999999999999999999"] {
            assert_eq!(
                read(&format!("JO 4; {unclear}; 2")),
                ("JO 4; 2".into(), false),
                "{unclear}"
            );
        }
    }

    #[test]
    fn whatever_is_read_is_written_so_that_it_reads_the_same() {
        let mut rng = rng(1);
        for _ in 0..2000 {
            let text =
                dot64_core::text::decode(&mutated("ADA 120; ЖAN 45; ßŉ 45; 7; =+ -3", &mut rng));
            let (table, _) = ScoreTable::read("standard", &text);
            assert_eq!(
                ScoreTable::read("standard", &table.to_string()),
                (table, Vec::new()),
                "{text}"
            );
        }
    }
}
