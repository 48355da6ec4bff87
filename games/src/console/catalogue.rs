//! The games that one console offers, and the rules for naming a user's own game.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;

use dot64_core::Error;

use crate::builtin::CATALOGUE;
use crate::engine::entry::Entry;
use crate::render::text::{capitalised, quoted};
use crate::sketch::Sketch;
use crate::sketch::entry::{PLAIN_NAME, is_plain_name};

/// Names that a game cannot have, because a game's name is also a section of the saves and a word
/// on the command line. This list never grows: a later command gives way to a user's game.
const RESERVED: [&str; 18] = [
    "bench", "book", "console", "deploy", "doctor", "help", "keys", "league", "list", "new", "off",
    "run", "say", "show", "solve", "sweep", "version", "wire",
];

/// The built-in games that are saved under their own names. This list never grows: users may have
/// saved a game under any other name, so a later built-in game is saved as `builtin_NAME`.
const FIRST_BUILT_IN: [&str; 16] = [
    "balls",
    "blocks",
    "bricks",
    "combocolor",
    "connect4",
    "cycles",
    "drop",
    "lines",
    "maze",
    "oscar",
    "pacman",
    "pente",
    "robots",
    "schelling",
    "snake",
    "wator",
];

/// The games of one console, in the order of its menu: the user's own, and then any built-in ones.
#[derive(Clone, Debug)]
pub struct Catalogue {
    entries: Vec<&'static Entry>,
}

impl Catalogue {
    /// A catalogue of the built-in games.
    pub fn built_in() -> Self {
        Self::of_built_in(CATALOGUE)
    }

    pub(super) fn of_built_in(entries: &[&'static Entry]) -> Self {
        Self { entries: entries.into() }
    }

    /// A catalogue with no games.
    pub fn empty() -> Self {
        Self { entries: Vec::new() }
    }

    /// Checks that a game could be added under this name.
    ///
    /// # Errors
    /// If the name is invalid or reserved, or if another of the user's games has it.
    pub fn check_name(&self, name: &str) -> Result<(), Error> {
        let why = match name {
            _ if !is_plain_name(name) => PLAIN_NAME,
            _ if RESERVED.contains(&name) => "is a command or a word of the console",
            _ if self.own().any(|entry| entry.name == name) => "is given to two games",
            _ => return Ok(()),
        };
        Err(Error::new(format_args!("the name {} {why}", quoted(name))))
    }

    /// Adds a user's game. Its entry is never freed, so add each game only once.
    ///
    /// It replaces any built-in game of the same name. Consoles with different games may share
    /// their saves, so the two are saved under different names, and whichever could have had the
    /// name first keeps it. The other's has an underscore, which no game's own name has.
    ///
    /// # Errors
    /// If the name is bad or taken, or the sketch declares something impossible.
    pub fn add<S: Sketch>(&mut self, name: &'static str) -> Result<(), Error> {
        self.check_name(name)?;
        let mut entry = Entry::of_checked_sketch::<S>(name)?;
        if S::TITLE.is_empty() {
            entry.title = capitalised(&name.replace('-', " ")).leak();
        }
        if FIRST_BUILT_IN.contains(&name) {
            entry.saved_as = Some(format!("own_{name}").leak());
        }
        self.entries.retain(|built_in| built_in.name != name);
        self.entries.insert(self.own().count(), Box::leak(Box::new(entry)));
        Ok(())
    }

    fn own(&self) -> impl Iterator<Item = &'static Entry> {
        self.entries.iter().copied().filter(|entry| entry.own_type.is_some())
    }

    /// The games, in the order of the menu.
    pub fn entries(&self) -> &[&'static Entry] {
        &self.entries
    }

    /// The game of this name.
    ///
    /// # Errors
    /// If there is none; the message lists the games.
    pub fn find(&self, name: &str) -> Result<&'static Entry, Error> {
        find(&self.entries, name)
    }
}

impl Entry {
    /// The built-in game of this name.
    ///
    /// # Errors
    /// If there is none; the message lists the games.
    pub fn find(name: &str) -> Result<&'static Self, Error> {
        find(CATALOGUE, name)
    }
}

fn find(entries: &[&'static Entry], name: &str) -> Result<&'static Entry, Error> {
    entries.iter().copied().find(|entry| entry.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = entries.iter().map(|entry| entry.name).collect();
        let (name, names) = (quoted(name), names.join(", "));
        Error::new(format_args!("there is no game {name}; the games are {names}"))
    })
}
