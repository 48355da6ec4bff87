//! One save file: versioned tables of values, which people also edit by hand.
//!
//! It is written as TOML, and read leniently. A change rewrites only its own line, so comments,
//! typing mistakes and unknown keys all stay as they were.

use std::path::{Path, PathBuf};
use std::{fs, io};

use dot64_core::text::decode;
use dot64_games::platform::{MAX_FILE_BYTES, normalise};
use toml_edit::{DocumentMut, Item, Key, Value};

use super::line::{self, LineKind, SourceLine, setting_text};
use crate::files::{AtomicWrite, cannot_save, is_missing, read_limited};

/// A save file's name, and the current version of its format.
#[derive(Clone, Copy)]
pub(super) struct FileFormat {
    pub(super) name: &'static str,
    pub(super) version: u64,
}

pub(super) struct SaveFile {
    path: PathBuf,
    version: u64,
    lines: Vec<SourceLine>,
}

impl SaveFile {
    /// Opens a file for changing. A missing file is read as empty. So is a damaged or newer one,
    /// after it has been moved aside. An error means that the file must not be written.
    pub(super) fn open(
        folder: &Path,
        format: FileFormat,
        warnings: &mut Vec<String>,
    ) -> Result<Self, String> {
        let path = &folder.join(format.name);
        let shown = path.display();
        let bytes = read(path)
            .map_err(|why| format!("Cannot read {shown}: {why}. Nothing is saved there."))?;
        let lines = parse(&bytes, format.version).or_else(|fault| match move_aside(path) {
            Ok(aside) => {
                warnings.push(format!("{shown} {fault}. It is kept as {}.", aside.display()));
                Ok(Vec::new())
            }
            Err(error) => Err(format!(
                "{shown} {fault}, and cannot be moved aside: {error}. Nothing is saved there."
            )),
        })?;
        Ok(Self { path: path.into(), version: format.version, lines })
    }

    /// Opens a file only for reading. A damaged file is an error, and is not moved.
    pub(super) fn peek(folder: &Path, format: FileFormat) -> Result<Self, String> {
        let path = folder.join(format.name);
        let bytes = read(&path).map_err(|why| format!("cannot read {}: {why}", path.display()))?;
        let lines =
            parse(&bytes, format.version).map_err(|why| format!("{} {why}", path.display()))?;
        Ok(Self { path, version: format.version, lines })
    }

    /// Calls `check` with each table's name, and `take` with each table's name, key and value.
    /// Returns their errors, and a warning for each unreadable line.
    pub(super) fn read(
        &self,
        check: impl Fn(&str) -> Result<(), String>,
        mut take: impl FnMut(&str, &str, &Value) -> Result<(), String>,
    ) -> Vec<String> {
        let mut warnings = Vec::new();
        for line in &self.lines {
            let mut note = |result: Result<(), String>| {
                let place = |why| format!("{}:{}: {why}", self.path.display(), line.number);
                warnings.extend(result.err().map(place));
            };
            match (&line.kind, line.values(), line.assignment()) {
                (LineKind::Heading, ..) => note(line.heading.as_deref().map_or(Ok(()), &check)),
                (LineKind::Unreadable, ..) => note(Err(format!(
                    "'{}' is skipped; a line is [NAME] or NAME = VALUE",
                    line.text.trim().chars().take(40).collect::<String>()
                ))),
                (_, Some((table, values)), _) => {
                    note(if line.heading.is_none() { check(&table) } else { Ok(()) });
                    for (key, item) in values.iter() {
                        let value =
                            item.as_value().ok_or_else(|| format!("'{key}' must be a value"));
                        note(value.and_then(|value| take(&table, key, value)));
                    }
                }
                (_, None, Some(_)) if version(line).flatten().is_some_and(|it| it > 0) => {}
                (_, None, Some(_)) if version(line).is_some() => {
                    note(Err(format!(
                        "this version is not known, and is taken as {}",
                        self.version
                    )));
                }
                (_, None, Some((name, _))) => {
                    note(Err(format!("'{name}' must come under the [name] of a game")));
                }
                (_, None, None) => {}
            }
        }
        warnings
    }

    /// If a key is given twice, the last value counts.
    pub(super) fn get(&self, table: &str, key: &str) -> Option<&Value> {
        let (index, key) = self.find(table, key).pop()?;
        self.lines[index].values()?.1.get(&key)?.as_value()
    }

    pub(super) fn set(&mut self, table: &str, key: &str, value: Value) {
        let (index, key) = self
            .find(table, key)
            .pop()
            .unwrap_or_else(|| (self.line_for_new_key(table), key.into()));
        self.lines[index].edit(|values| {
            line::replace(values.entry(&key).or_insert(Item::None), value);
        });
    }

    /// Removes a key, and keeps any comment beside it.
    pub(super) fn remove(&mut self, table: &str, key: &str) {
        for (index, key) in self.find(table, key) {
            let (line, mut removed) = (&mut self.lines[index], None);
            line.edit(|values| removed = values.remove(&key));
            let after =
                removed.as_ref().and_then(|item| item.as_value()?.decor().suffix()?.as_str());
            if let Some(comment) = after.filter(|after| after.contains('#')) {
                line.text = format!("{}\n{}", comment.trim(), line.text);
            }
        }
    }

    /// Returns the index of each line that sets a key, and the key's spelling there.
    fn find(&self, table: &str, key: &str) -> Vec<(usize, String)> {
        // A record's key can contain a file name, so it is case-sensitive.
        let is_key =
            |known: &str| known == key || !key.contains('=') && known.eq_ignore_ascii_case(key);
        let mut found = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            if let Some((_, values)) = line.values().filter(|(name, _)| name == table) {
                let keys = values.iter().filter(|(known, _)| is_key(known));
                found.extend(keys.map(|(known, _)| (index, known.into())));
            }
        }
        found
    }

    /// Returns the index of the line in which to put a new key, adding the line and the table if
    /// necessary.
    fn line_for_new_key(&mut self, table: &str) -> usize {
        let last = self.lines.iter().rposition(|line| match (&line.heading, &line.kind) {
            (_, LineKind::Blank) => false,
            (Some(heading), _) => heading == table,
            (None, _) => line.values().is_some_and(|(name, _)| name == table),
        });
        let new = |text, kind| SourceLine { number: 0, text, heading: Some(table.into()), kind };
        let after = match last {
            Some(last) if self.lines[last].heading.is_none() => return last,
            Some(last) => last + 1,
            None => {
                let has_gap = self.lines.last().is_some_and(|line| line.text.trim().is_empty());
                let gap = if has_gap { "" } else { "\n" };
                self.lines.push(new(format!("{gap}[{}]\n", Key::new(table)), LineKind::Heading));
                self.lines.len()
            }
        };
        let empty = LineKind::Assignment(Box::new(DocumentMut::new()));
        self.lines.insert(after, new(String::new(), empty));
        after
    }

    /// Writes the file atomically, marked with the current version.
    pub(super) fn save(mut self) -> Result<(), String> {
        let (mut has_version, present) = (false, self.version);
        for line in &mut self.lines {
            has_version |= version(line).is_some();
            if version(line).flatten().is_some_and(|it| it < present) {
                line.set_value(Value::from(present.cast_signed()));
            }
        }
        // A file that someone started by hand has no version yet.
        let mut text = if has_version { String::new() } else { format!("version = {present}\n") };
        text.extend(self.lines.iter().map(|line| &*line.text));
        match AtomicWrite::new(&self.path).and_then(|draft| draft.save(text.as_bytes())) {
            // The file was replaced, and only the last sync failed. Saving again would add the same
            // high scores twice.
            Err(_) if fs::read(&self.path).is_ok_and(|bytes| bytes == text.as_bytes()) => Ok(()),
            result => result.map_err(|error| cannot_save(&self.path, &error)),
        }
    }
}

/// Reads a missing file as empty.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    match read_limited(path, MAX_FILE_BYTES) {
        Err(error) if is_missing(&error) => Ok(Vec::new()),
        result => result,
    }
}

/// The error is a phrase to follow the file's path, such as "is damaged from line 3".
fn parse(bytes: &[u8], present: u64) -> Result<Vec<SourceLine>, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("is larger than {MAX_FILE_BYTES} bytes"));
    }
    let text = normalise(&decode(bytes));
    if text.is_empty() && bytes.contains(&0) {
        return Err("is damaged: it holds only zeros".into());
    }
    let damaged = |number| format!("is damaged from line {number}");
    let lines = line::split(&text).map_err(damaged)?;
    if let Some(newer) = lines.iter().filter_map(version).flatten().find(|&it| it > present) {
        return Err(format!("is from a newer dot64 (version {newer})"));
    }
    let is_understood =
        |line: &SourceLine| matches!(line.kind, LineKind::Heading | LineKind::Assignment(_));
    match lines.iter().find(|line| matches!(line.kind, LineKind::Unreadable)) {
        Some(first) if !lines.iter().any(is_understood) => Err(damaged(first.number)),
        _ => Ok(lines),
    }
}

/// Returns `None` unless this line sets the version, and `Some(None)` if its value is not a number.
fn version(line: &SourceLine) -> Option<Option<u64>> {
    let (name, item) = line.assignment().filter(|_| line.heading.is_none())?;
    name.eq_ignore_ascii_case("version").then(|| setting_text(item.as_value()?)?.parse().ok())
}

fn move_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names =
        (1..=u16::MAX).map(|number| path.with_added_extension(format!("kept-{number}")));
    let aside =
        names.find(|name| name.symlink_metadata().is_err()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &aside).map(|()| aside)
}
