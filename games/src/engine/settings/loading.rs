//! Adds and removes level files, and keeps the settings that name their levels valid.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::Error;
use dot64_core::text::quoted;

use super::Settings;
use super::layers::Layer;
use super::level_files::LevelFile;
use super::setting::Value;

impl Settings {
    /// Adds the levels of a file that later runs will offer too. A file that was read from the same
    /// path is replaced.
    ///
    /// # Errors
    /// If this game cannot read the file. Nothing changes then.
    pub fn offer(&mut self, path: &str, text: &str) -> Result<(), Error> {
        let count = self.files.0.len();
        let added = self.add(path, text)?;
        self.files.0[added].is_permanent |= added == count;
        Ok(())
    }

    /// Adds these files, each a path and its text, and chooses them. Each file takes the next setting
    /// of its kind, and the settings of that kind that are left over become "none".
    ///
    /// # Errors
    /// If this game cannot read a file, or there are too many files of one kind.
    pub fn load(&mut self, files: &[(String, String)]) -> Result<(), Error> {
        let mut filled = Vec::new();
        for (path, text) in files {
            let added = self.add(path, text)?;
            self.files.0[added].is_given = true;
            let file = &self.files.0[added];
            let max = self.iter().filter(|(setting, _)| file.suits(setting)).count();
            let mut free = (self.values.0.iter_mut())
                .filter(|each| file.suits(each.setting) && !filled.contains(&each.setting.name));
            let taken = free.next().ok_or_else(|| {
                let (owner, noun) = (self.owner, file.format().noun);
                Error::new(format_args!(
                    "{path}: too many {noun} files; {owner} takes at most {max}"
                ))
            })?;
            taken.put(Layer::Chosen, Some(Value::Word(file.name.clone().into())));
            let name = taken.setting.name;
            for each in free.filter(|each| each.setting.words.contains(&"none")) {
                each.put(Layer::Chosen, Some(Value::Word("none".into())));
            }
            filled.push(name);
        }
        Ok(())
    }

    /// Adds a level file from a stored game. It has exactly this name, and no path.
    pub(crate) fn embed(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let added = self.add(name, text)?;
        let file = &mut self.files.0[added];
        (file.name, file.path) = (name.into(), String::new());
        Ok(())
    }

    /// Gives each file that came with a stored game, and so has no path, the one that `locate`
    /// finds for it.
    pub fn locate_embedded_files(&mut self, mut locate: impl FnMut(&LevelFile) -> Option<String>) {
        for file in self.files.0.iter_mut().filter(|file| file.path.is_empty()) {
            file.path = locate(file).unwrap_or_default();
        }
    }

    /// Removes the file of this name, and every value that names one of its levels.
    pub(crate) fn remove_file(&mut self, name: &str) {
        self.files.0.retain(|file| file.name != name);
        self.values.retain(|setting, value| {
            setting.format.is_none() || LevelFile::name_in(&value.to_string()) != name
        });
    }

    /// Adds or replaces a file, and returns its index among the files.
    fn add(&mut self, path: &str, text: &str) -> Result<usize, Error> {
        let declared: Vec<_> = self.iter().map(|(setting, _)| setting).collect();
        let formats: Vec<_> = declared.iter().filter_map(|setting| setting.format).collect();
        let mut file = LevelFile::read(&formats, path, text)?;
        let Some(known) = self.files.0.iter().position(|known| known.path == path) else {
            file.name = self.files.unused_name(&file.name, &declared);
            self.files.0.push(file);
            return Ok(self.files.0.len() - 1);
        };
        let LevelFile { ref name, is_given, is_permanent, .. } = self.files.0[known];
        (file.name, file.is_given, file.is_permanent) = (name.clone(), is_given, is_permanent);
        let old = core::mem::replace(&mut self.files.0[known], file);
        let lost = self.iter().find(|(setting, value)| {
            setting.format.is_some() && !self.allowed(setting).choices.contains(&value.to_string())
        });
        if let Some(lost) = lost.map(|(_, value)| quoted(&value.to_string())) {
            self.files.0[known] = old;
            return Err(Error::new(format_args!("{path}: {lost} is in use and no longer there")));
        }
        Ok(known)
    }
}
