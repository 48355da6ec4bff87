//! The user's files among a game's settings: offering them as choices, and finding what is chosen.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::levels::LevelFile;
use super::source::Source;
use super::{ChosenLevel, Layer, LevelFormat, Setting, Settings, Value};
use crate::render::text::quoted;
use dot64_core::Error;

impl Settings {
    pub(super) fn numbered_level(&self, setting: &Setting, text: &str) -> Option<Value> {
        let (format, index) = (setting.format?, text.parse::<usize>().ok()?.checked_sub(1)?);
        Some(Value::Word(match self.files_of(format).last() {
            Some(file) => file.level_names().get(index)?.clone().into(),
            None => format.built_in.get(index)?.0.into(),
        }))
    }

    /// Adds a file's levels to the choices, or renews them if the path is known.
    ///
    /// # Errors
    /// If the file is not one that this game can read. Nothing changes then.
    pub fn offer(&mut self, path: &str, bytes: &[u8]) -> Result<(), Error> {
        self.add(path, bytes).map(|_| ())
    }

    fn add(&mut self, path: &str, bytes: &[u8]) -> Result<usize, Error> {
        let formats: Vec<_> = self.iter().filter_map(|(setting, _)| setting.format).collect();
        let mut file = LevelFile::read(&formats, path, bytes)?;
        let Some(known) = self.files.iter().position(|known| known.path == path) else {
            file.name = self.unused_name(&file.name);
            self.files.push(file);
            return Ok(self.files.len() - 1);
        };
        file.name.clone_from(&self.files[known].name);
        let old = core::mem::replace(&mut self.files[known], file);
        let orphan = self.iter().find(|(setting, value)| {
            setting.format.is_some() && !self.choices(setting).contains(&value.to_string())
        });
        if let Some(lost) = orphan.map(|(_, value)| quoted(&value.to_string())) {
            self.files[known] = old;
            return Err(Error::new(format_args!("{path}: {lost} is in use and no longer there")));
        }
        Ok(known)
    }

    /// Takes the file of this name out of the choices, and out of every layer that names it.
    pub(crate) fn remove_file(&mut self, name: &str) {
        self.files.retain(|file| file.name != name);
        for each in self.values.iter_mut().filter(|each| each.setting.format.is_some()) {
            for layer in &mut each.layers {
                layer.take_if(|level| LevelFile::name_in(&level.to_string()) == name);
            }
        }
    }

    fn unused_name(&self, wish: &str) -> String {
        let mut taken: Vec<_> = self.files.iter().flat_map(LevelFile::level_names).collect();
        for (setting, format) in self.iter().filter_map(|(each, _)| Some((each, each.format?))) {
            let built_in = format.built_in[..format.reserved].iter().map(|(name, _)| name);
            taken.extend(built_in.chain(setting.words).map(ToString::to_string));
        }
        let (mut name, mut number) = (wish.to_string(), 1);
        while taken.contains(&name) {
            number += 1;
            name = format!("{wish}-{number}");
        }
        name
    }

    /// Makes these files, given as path and bytes, what is played. Each takes the next setting of
    /// its kind, and the settings of that kind that are left over become "none".
    ///
    /// # Errors
    /// If a file cannot be read by this game, or there are too many of a kind.
    pub fn load(&mut self, files: &[(String, Vec<u8>)]) -> Result<(), Error> {
        let mut filled = Vec::new();
        for (path, bytes) in files {
            let added = self.add(path, bytes)?;
            let file = &self.files[added];
            let of_its_kind =
                |setting: &Setting| setting.format.is_some_and(|format| file.is(format));
            let most = self.values.iter().filter(|held| of_its_kind(held.setting)).count();
            let mut free = (self.values.iter_mut())
                .filter(|held| of_its_kind(held.setting) && !filled.contains(&held.setting.name));
            let taken = free.next().ok_or_else(|| {
                let (owner, noun) = (self.owner, file.format.noun);
                Error::new(format_args!(
                    "{path}: too many {noun} files; {owner} takes at most {most}"
                ))
            })?;
            taken.put(Layer::Chosen, Some(Value::Word(file.name.clone().into())));
            let name = taken.setting.name;
            for held in free.filter(|held| held.setting.words.contains(&"none")) {
                held.put(Layer::Chosen, Some(Value::Word("none".into())));
            }
            filled.push(name);
        }
        Ok(())
    }

    pub(super) fn files_of(&self, format: &LevelFormat) -> impl Iterator<Item = &LevelFile> {
        self.files.iter().filter(|file| file.is(format))
    }

    /// The file that was offered under this path.
    pub fn file(&self, path: &str) -> Option<&LevelFile> {
        self.files.iter().find(|file| file.path == path)
    }

    /// The user's files that the values name.
    pub fn files_in_use(&self) -> impl Iterator<Item = &LevelFile> {
        self.files
            .iter()
            .filter(|file| self.iter().any(|(setting, value)| file.has(setting, value)))
    }

    /// The same values, without the files that they do not name.
    pub(crate) fn snapshot(&self) -> Self {
        let files = self.files_in_use().cloned().collect();
        Self { values: self.values.clone(), files, given: self.given.clone(), ..*self }
    }

    /// Adds levels that are not on any disk, under exactly this name.
    pub(crate) fn embed(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let added = self.add(name, text.as_bytes())?;
        (self.files[added].name, self.files[added].path) = (name.into(), String::new());
        Ok(())
    }

    /// What is probably a mistake in the user's files that the values name, each with its path and
    /// line. The files can be played all the same.
    pub fn warnings(&self) -> Vec<Error> {
        let warnings = |file: &LevelFile| {
            (file.format.warnings)(Source { path: &file.path, text: &file.text })
        };
        self.files_in_use().flat_map(warnings).collect()
    }

    /// Whether these bytes are what was last read from this path.
    pub(crate) fn has_read(&self, path: &str, bytes: &[u8]) -> bool {
        self.files.iter().any(|file| file.path == path && file.text == file.format.decode(bytes))
    }

    /// `None` if the value is one of the setting's own words.
    pub(crate) fn level(&self, setting: &Setting) -> Option<ChosenLevel<'_>> {
        let (format, name) = (setting.format?, self.word(setting));
        self.files_of(format).find_map(|file| file.level(name)).or_else(|| {
            let &(path, text) = format.built_in.iter().find(|(known, _)| *known == name)?;
            Some(ChosenLevel { name, source: Source { path, text }, index: 0 })
        })
    }
}
