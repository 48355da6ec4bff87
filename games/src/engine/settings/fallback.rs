//! Starts a game even if values from different layers conflict.
//!
//! For example, `--set fish=500` does not fit the 8x8 sea of a preset, and a saved `fish = 1000` does
//! not fit without the larger sea that it was chosen for. One or two values of a lower layer are then
//! dropped or, if that is not enough, all of them. A value chosen in this run is never dropped.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use dot64_core::Error;

use super::Settings;
use super::layers::{Layer, LayeredValue};

impl Settings {
    /// Calls `start` with these settings, and if that fails, with fewer of the preset's values and
    /// then of the saved ones. Returns its result, and a notice for the user if a value was dropped.
    ///
    /// # Errors
    /// The error of the first call, if every call fails.
    pub fn start_with_fallback<T>(
        &self,
        mut start: impl FnMut(&Self) -> Result<T, Error>,
    ) -> Result<(T, Option<String>), Error> {
        let error = match start(self) {
            Ok(started) => return Ok((started, None)),
            Err(error) => error,
        };
        let mut candidates =
            self.without_some(Layer::Saved).flat_map(|it| it.without_some(Layer::Preset));
        // The first candidate is these settings themselves.
        candidates.next();
        let started =
            candidates.find_map(|other| Some((start(&other).ok()?, Some(self.notice(&other)))));
        started.ok_or(error)
    }

    /// The settings to try, in order: these, then these without one of a layer's values, without
    /// two, and without all. Trying every subset would take a microcontroller too long.
    fn without_some(&self, layer: Layer) -> impl Iterator<Item = Self> + use<> {
        let is_given = |&index: &usize| self.values.0[index].top() == Some(layer);
        let all: Vec<_> = (0..self.values.0.len()).filter(is_given).collect();
        let ones = all.iter().map(|&index| [index].into());
        let later = |first: usize| all.iter().filter(move |&&second| second > first);
        let twos =
            all.iter().flat_map(|&first| later(first).map(move |&second| [first, second].into()));
        let every = (all.len() > 2).then(|| all.clone());
        let choices: Vec<Vec<usize>> =
            iter::once(Vec::new()).chain(ones).chain(twos).chain(every).collect();
        let whole = self.clone();
        choices.into_iter().map(move |dropped| {
            let mut fewer = whole.clone();
            dropped.into_iter().for_each(|index| fewer.values.0[index].put(layer, None));
            fewer
        })
    }

    fn notice(&self, used: &Self) -> String {
        let changed =
            || self.values.0.iter().zip(&used.values.0).filter(|(a, b)| a.value() != b.value());
        let word = |it: &LayeredValue| format!(" {}={}", it.setting.name, it.value());
        let of_layer = |(layer, name): (Layer, &str)| {
            let given = changed().filter(|(old, _)| old.top() == Some(layer));
            let words: String = given.map(|(old, _)| word(old)).collect();
            (!words.is_empty()).then(|| format!("{name}{words}"))
        };
        let layers = [(Layer::Saved, "the saved"), (Layer::Preset, "the preset's")];
        let old: Vec<_> = layers.into_iter().filter_map(of_layer).collect();
        let new: String = changed().map(|(_, new)| word(new)).collect();
        format!("The game cannot start with {}, so it has{new}", old.join(" and "))
    }
}
