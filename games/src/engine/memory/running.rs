//! The memory of a running game: its values, which of them have changed, and what has gone wrong.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};
use core::str::FromStr;

use dot64_core::text::quoted;

use super::escape::{escape_name, escape_value, unescape};
use super::{COPY_MARK, MAX_MEMORY_BYTES, Memory, is_copy};

#[derive(Debug, Default)]
pub(crate) struct GameMemory {
    values: Memory,
    /// The names that have changed since the changes were last taken or discarded, escaped. Those
    /// that the game no longer has are here too.
    changed: Vec<String>,
    problems: Vec<Problem>,
    /// The text of the latest value. It is reused, so that an unchanged value allocates nothing.
    buffer: String,
}

#[derive(Debug)]
struct Problem {
    /// The name that it concerns, escaped.
    name: String,
    kind: ProblemKind,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ProblemKind {
    /// There was no room for a value. Only the first such name is noted.
    Refused,
    /// A value did not parse, and must be copied before it is replaced.
    Unreadable,
    /// A value did not parse, and has been copied and replaced since.
    Copied,
}

impl GameMemory {
    pub(crate) fn new(values: Memory) -> Self {
        Self { values, ..Self::default() }
    }

    pub(crate) fn values(&self) -> &Memory {
        &self.values
    }

    /// The value of a name as the game gave it, if it has one.
    pub(crate) fn text(&self, name: &str) -> Option<String> {
        let value = self.values.get(&escape_name(name));
        (!value.is_empty()).then(|| unescape(value).into())
    }

    pub(crate) fn recall<T: FromStr>(&mut self, name: &str) -> Option<T> {
        let name = escape_name(name);
        let value = Some(self.values.get(&name)).filter(|value| !value.is_empty())?;
        let parsed = unescape(value).parse().ok();
        match parsed {
            // A game may try its new type first, and then the type that it used to have.
            Some(_) => self.withdraw(&name, ProblemKind::Unreadable),
            None => self.note_unreadable(&name, core::any::type_name::<T>()),
        }
        parsed
    }

    pub(crate) fn remember(&mut self, name: &str, value: &dyn Display) -> bool {
        let (name, mut buffer) = (escape_name(name), core::mem::take(&mut self.buffer));
        buffer.clear();
        let is_kept = write!(LimitedText(&mut buffer), "{value}").is_ok()
            && self.replace(&name, &escape_value(&buffer));
        self.buffer = buffer;
        if is_kept {
            // The game may have made room after a refusal, and tried again.
            self.withdraw(&name, ProblemKind::Refused);
        } else if self.refusal().is_none() {
            let message = format!(
                "There is no room to remember {}, so it keeps its old value. A game's names and \
                 values may have {MAX_MEMORY_BYTES} bytes in all.",
                quoted(&unescape(&name))
            );
            self.problems.push(Problem { name: name.into(), kind: ProblemKind::Refused, message });
        }
        is_kept
    }

    /// Sets a value, after copying the old one if the game could not read it. Returns false, and
    /// changes nothing, if there is no room for either.
    fn replace(&mut self, name: &str, value: &str) -> bool {
        if self.values.get(name) == value {
            return true;
        }
        if !self.values.has_room_for(name, value) {
            return false;
        }
        if let Some(index) = self.find(name, ProblemKind::Unreadable) {
            let (copy, old) = (self.name_of_copy(name), String::from(self.values.get(name)));
            if !self.values.has_room_for(&copy, &old) {
                return false;
            }
            self.put(&copy, &old);
            self.problems[index].kind = ProblemKind::Copied;
        }
        self.put(name, value);
        true
    }

    fn put(&mut self, name: &str, value: &str) {
        self.values.put(name, value);
        if !self.changed.iter().any(|changed| changed == name) {
            self.changed.push(name.into());
        }
    }

    /// The first name for a copy of this name's value that no other value has.
    fn name_of_copy(&self, name: &str) -> String {
        let is_free = |copy: &String| ["", self.values.get(name)].contains(&self.values.get(copy));
        (1_u32..)
            .map(|number| format!("{name}{COPY_MARK}{number}"))
            .find(is_free)
            .unwrap_or_default()
    }

    fn note_unreadable(&mut self, name: &str, type_name: &str) {
        if self.find(name, ProblemKind::Unreadable).is_some() {
            return;
        }
        let message = format!(
            "The game remembers {} as {}, which is not a valid {type_name}. If it replaces that \
             value, a copy stays in its memory as {}.",
            quoted(&unescape(name)),
            quoted(self.values.get(name)),
            quoted(&unescape(&self.name_of_copy(name))),
        );
        // A game that keeps writing what it cannot read must not make this list grow.
        self.withdraw(name, ProblemKind::Copied);
        self.problems.push(Problem { name: name.into(), kind: ProblemKind::Unreadable, message });
    }

    fn find(&self, name: &str, kind: ProblemKind) -> Option<usize> {
        self.problems.iter().position(|problem| problem.kind == kind && problem.name == name)
    }

    fn withdraw(&mut self, name: &str, kind: ProblemKind) {
        self.problems.retain(|problem| problem.kind != kind || problem.name != name);
    }

    /// A sentence for each thing that has gone wrong, and that the game has not put right itself.
    pub(crate) fn problems(&self) -> impl Iterator<Item = &str> {
        self.problems.iter().map(|problem| problem.message.as_str())
    }

    /// The sentence among [`Self::problems`] that says that a value did not fit.
    pub(crate) fn refusal(&self) -> Option<&str> {
        let refused = self.problems.iter().find(|problem| problem.kind == ProblemKind::Refused);
        refused.map(|problem| problem.message.as_str())
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// Makes the changes since the last call in `target` too. Returns whether that changed it.
    pub(crate) fn take_changes(&mut self, target: &mut Memory) -> bool {
        let mut has_changed = false;
        for name in self.changed.drain(..) {
            let value = self.values.get(&name);
            has_changed |= target.get(&name) != value;
            target.put(&name, value);
        }
        has_changed
    }

    /// Keeps the changes so far out of the saves. Call it after every step of a replay.
    ///
    /// A copy of an unreadable value is still stored, since a later step may replace that value in
    /// the saves.
    pub(crate) fn discard_changes(&mut self) {
        self.changed.retain(|name| is_copy(name));
    }
}

/// Refuses text beyond what any memory can hold, so that a huge value cannot exhaust the heap.
struct LimitedText<'a>(&'a mut String);

impl Write for LimitedText<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.0.len() + text.len() > MAX_MEMORY_BYTES {
            return Err(fmt::Error);
        }
        self.0.write_str(text)
    }
}
