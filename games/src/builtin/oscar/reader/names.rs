//! A symbol table. It numbers names in the order in which they appear, and ignores case.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

#[derive(Default)]
pub(super) struct Names<'a> {
    /// Each name as it was first written.
    spellings: Vec<&'a str>,
    numbers: BTreeMap<String, usize>,
}

impl<'a> Names<'a> {
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(&name.to_lowercase()).copied()
    }

    /// The number of a name. A new name is added first.
    pub(super) fn add(&mut self, name: &'a str) -> usize {
        *self.numbers.entry(name.to_lowercase()).or_insert_with(|| {
            self.spellings.push(name);
            self.spellings.len() - 1
        })
    }

    pub(super) fn spelling(&self, number: usize) -> &'a str {
        self.spellings[number]
    }

    pub(super) fn len(&self) -> usize {
        self.spellings.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.spellings.iter().copied()
    }
}
