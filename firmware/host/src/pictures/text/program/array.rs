//! An array in a program: a list of numbers, or of equally long lists, and how it is written.

use super::values::{Declaration, ListItem, Number, Spelling};
use crate::pictures::diagnostic::Diagnostic;

pub(super) struct Array<'a> {
    pub(super) declaration: Declaration<'a>,
    /// All of its numbers, in order. There is at least one.
    pub(super) numbers: Vec<Number>,
    /// The line of each number.
    pub(super) lines: Vec<usize>,
    /// The length of the list, then of the lists within it, and so on.
    pub(super) shape: Vec<usize>,
}

impl<'a> Array<'a> {
    /// Returns `None` unless the items form a rectangular array. With `has_colours`, three bytes in
    /// brackets count as one number.
    pub(super) fn of(
        items: &[ListItem<'_>],
        declaration: Declaration<'a>,
        has_colours: bool,
    ) -> Option<Self> {
        let mut array =
            Self { declaration, numbers: Vec::new(), lines: Vec::new(), shape: Vec::new() };
        array.shape = array.add(items, has_colours)?;
        Some(array)
    }

    /// Adds the numbers of a list, and returns the list's shape.
    fn add(&mut self, items: &[ListItem<'_>], has_colours: bool) -> Option<Vec<usize>> {
        let mut inner = None;
        for item in items {
            let shape = match item.number().or_else(|| item.colour().filter(|_| has_colours)) {
                Some(number) => {
                    self.numbers.push(number);
                    self.lines.push(item.line);
                    Vec::new()
                }
                None => self.add(item.list()?, has_colours)?,
            };
            if *inner.get_or_insert_with(|| shape.clone()) != shape {
                return None;
            }
        }
        Some([vec![items.len()], inner?].concat())
    }

    /// Returns a copy in which every three bytes are one colour.
    pub(super) fn with_bytes_as_colours(&self) -> Option<Self> {
        let mut shape = self.shape.clone();
        *shape.last_mut()? =
            self.inner_length().is_multiple_of(3).then(|| self.inner_length() / 3)?;
        let colour = |bytes: &[Number]| Number {
            value: bytes.iter().fold(0, |colour, byte| colour << 8 | byte.value),
            spelling: Spelling::Colour,
        };
        let numbers = self.numbers.chunks(3).map(colour).collect();
        let lines = self.lines.iter().copied().step_by(3).collect();
        Some(Self { declaration: self.declaration, numbers, lines, shape })
    }

    pub(super) fn values(&self) -> Vec<u64> {
        self.numbers.iter().map(|number| number.value).collect()
    }

    pub(super) fn count(&self) -> usize {
        self.numbers.len()
    }

    /// The length of the innermost lists, or of the list itself if it has no others.
    pub(super) fn inner_length(&self) -> usize {
        self.shape.last().copied().unwrap_or(1)
    }

    /// The second-to-last dimension, if the array has more than one.
    pub(super) fn inner_lists(&self) -> Option<usize> {
        self.shape.iter().copied().nth_back(1)
    }

    /// How many numbers of the first innermost list are on each source line, if all its lines have
    /// the same count.
    pub(super) fn per_line(&self) -> Option<usize> {
        let mut lengths = self.lines[..self.inner_length()].chunk_by(|a, b| a == b).map(<[_]>::len);
        lengths.next().filter(|&first| lengths.all(|length| length == first))
    }

    pub(super) fn largest(&self) -> u64 {
        self.numbers.iter().map(|number| number.value).max().unwrap_or(0)
    }

    /// The most bits that any of its numbers is written with.
    pub(super) fn bits(&self) -> usize {
        self.numbers.iter().map(|number| number.bits()).max().unwrap_or(0)
    }

    /// Whether most of its numbers are in binary, which people use to draw a picture in the source.
    pub(super) fn is_binary(&self) -> bool {
        2 * self.numbers.iter().filter(|number| number.is_binary()).count() > self.count()
    }

    pub(super) fn is_decimal(&self) -> bool {
        self.numbers.iter().all(|number| number.is_decimal())
    }

    pub(super) fn has_colours(&self) -> bool {
        self.numbers.iter().any(|number| number.spelling == Spelling::Colour)
    }

    /// The array's name as messages give it.
    pub(super) fn name(&self) -> String {
        self.declaration.name.map_or("a list".into(), dot64_core::text::quoted)
    }

    /// Returns a diagnostic at the array's first line, which starts with the array's name.
    pub(super) fn diagnostic(&self, text: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::at(self.lines[0], format!("{} {text}", self.name()))
    }
}
