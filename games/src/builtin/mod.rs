//! The games. Each is a folder here, and a line in the list below.

mod balls;
mod blocks;
mod bricks;
mod combocolor;
pub mod connect4;
mod cycles;
mod drop;
pub(crate) mod kit;
mod lines;
mod maze;
#[cfg(test)]
mod on_off_tests;
mod oscar;
mod pacman;
mod pente;
mod robots;
mod schelling;
mod snake;
#[cfg(test)]
mod tests;
mod wator;

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::engine::entry::Entry;
use crate::render::text::{capitalised, quoted};
use crate::sketch::{self, Sketch};
use dot64_core::Error;

/// Every built-in game, in the order of the menu.
pub const CATALOGUE: &[&Entry] = &[
    &snake::ENTRY,
    &connect4::ENTRY,
    &pente::ENTRY,
    &drop::ENTRY,
    &combocolor::ENTRY,
    &maze::ENTRY,
    &lines::ENTRY,
    &pacman::ENTRY,
    &robots::ENTRY,
    &oscar::ENTRY,
    &balls::ENTRY,
    &schelling::ENTRY,
    &wator::ENTRY,
    &Entry::of_sketch::<blocks::Blocks>("blocks"),
    &Entry::of_sketch::<bricks::Bricks>("bricks"),
    &Entry::of_sketch::<cycles::Cycles>("cycles"),
];

/// A game's name is also a table in the saves, and a word on the command line.
const RESERVED: [&str; 18] = [
    "bench", "book", "console", "deploy", "doctor", "help", "keys", "league", "list", "new", "off",
    "run", "say", "show", "solve", "sweep", "version", "wire",
];

/// The names alone, so that a console without the built-in games need not hold their code.
const BUILT_IN_NAMES: [&str; CATALOGUE.len()] = {
    let (mut names, mut index) = ([""; CATALOGUE.len()], 0);
    while index < names.len() {
        names[index] = CATALOGUE[index].name;
        index += 1;
    }
    names
};

pub(crate) const PLAIN_NAME: &str =
    "must be 1 to 24 small letters (a-z), digits or hyphens, and begin with a letter";

pub(crate) fn is_plain_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    name.len() <= 24
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(is_plain)
}

/// The games of one console, in the order of its menu: users' own, and then any built-in ones.
#[derive(Clone, Debug)]
pub struct Catalogue {
    entries: Vec<&'static Entry>,
    own: usize,
}

impl Catalogue {
    /// The games of [`CATALOGUE`].
    pub fn built_in() -> Self {
        Self { entries: CATALOGUE.into(), own: 0 }
    }

    /// No games yet.
    pub fn empty() -> Self {
        Self { entries: Vec::new(), own: 0 }
    }

    /// Whether a game could be added under this name.
    ///
    /// # Errors
    /// With the reason. A built-in game's name is never free, as consoles share their saves.
    pub fn check_name(&self, name: &str) -> Result<(), Error> {
        let why = match name {
            _ if !is_plain_name(name) => PLAIN_NAME,
            _ if BUILT_IN_NAMES.contains(&name) => "belongs to a built-in game",
            _ if RESERVED.contains(&name) => "is a command or a word of the console",
            _ if self.entries.iter().any(|entry| entry.name == name) => "is given to two games",
            _ => return Ok(()),
        };
        Err(Error::new(format_args!("the name {} {why}", quoted(name))))
    }

    /// Adds a game of your own. Its entry stays in memory for good, so add it once.
    ///
    /// # Errors
    /// If the name is bad or taken, or the sketch declares something impossible.
    pub fn add<S: Sketch>(&mut self, name: &'static str) -> Result<(), Error> {
        self.check_name(name)?;
        let mut entry = entry_of::<S>(name)?;
        if S::TITLE.is_empty() {
            entry.title = capitalised(&name.replace('-', " ")).leak();
        }
        self.entries.insert(self.own, Box::leak(Box::new(entry)));
        self.own += 1;
        Ok(())
    }

    /// All of its games.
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

pub(crate) fn entry_of<S: Sketch>(name: &'static str) -> Result<Entry, Error> {
    match sketch::mistake::<S>() {
        Some(why) => Err(Error::new(format_args!("{name} cannot be played: {why}"))),
        None => Ok(Entry::of_sketch::<S>(name)),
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
