//! Where a setting's value comes from: its default, the panel's preset, the saves, or this run.
//!
//! Each setting takes the value of the highest layer that has one, whatever the other settings do.
//! Defaults never change, because `run` and the records depend on them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::{Setting, Settings, Value};

/// Values that suit a panel better than the defaults, as `--set` would take them.
#[derive(Debug, Default)]
pub(crate) struct Preset(Vec<(&'static str, String)>);

impl Preset {
    pub(crate) const NONE: Self = Self(Vec::new());

    pub(crate) fn with(mut self, setting: &Setting, value: impl Display) -> Self {
        self.0.push((setting.name, value.to_string()));
        self
    }

    pub(crate) fn has(&self, setting: &Setting) -> bool {
        self.0.iter().any(|(name, _)| *name == setting.name)
    }
}

/// The layers above the default, from the lowest to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Preset,
    /// Stored by an earlier run.
    Saved,
    /// Given on the command line, or changed on screen in this run.
    Chosen,
}

/// One setting, and what each layer says about it.
#[derive(Clone, Debug)]
pub(super) struct Layered {
    pub(super) setting: &'static Setting,
    pub(super) layers: [Option<Value>; 3],
}

impl Layered {
    pub(super) fn new(setting: &'static Setting) -> Self {
        Self { setting, layers: [None, None, None] }
    }

    pub(super) fn value(&self) -> &Value {
        self.layers.iter().rev().flatten().next().unwrap_or(&self.setting.default)
    }

    /// The layer that gives the value, or `None` if that is the default.
    pub(super) fn top(&self) -> Option<Layer> {
        let highest_first = [Layer::Chosen, Layer::Saved, Layer::Preset];
        highest_first.into_iter().find(|&layer| self.layers[layer as usize].is_some())
    }

    pub(super) fn put(&mut self, layer: Layer, value: Option<Value>) {
        self.layers[layer as usize] = value;
    }
}

impl Settings {
    /// Replaces the preset, and leaves the layers above it alone.
    pub(crate) fn use_preset(&mut self, preset: &Preset) {
        self.values.iter_mut().for_each(|each| each.put(Layer::Preset, None));
        for (name, value) in &preset.0 {
            let result = self.assign(name, value, Layer::Preset);
            debug_assert!(result.is_ok(), "{result:?}");
        }
    }

    /// Goes back to the defaults and this preset. The files stay on offer.
    pub(crate) fn reset(&mut self, preset: &Preset) {
        self.values.iter_mut().for_each(|each| *each = Layered::new(each.setting));
        self.given.clear();
        self.use_preset(preset);
    }

    /// Brings the settings of an earlier game to the panel that `offered` is for.
    ///
    /// A stored game does not say which of its values came from a preset. So every setting that
    /// `depends_on_panel` follows the panel, unless the user has a value or a file for it.
    pub(crate) fn follow_panel(
        &mut self,
        offered: &Self,
        depends_on_panel: impl Fn(&Setting) -> bool,
    ) {
        for (own, offered) in self.values.iter_mut().zip(&offered.values) {
            let names_file = self.files.iter().any(|file| file.has(own.setting, own.value()));
            let is_users =
                names_file || matches!(offered.top(), Some(Layer::Saved | Layer::Chosen));
            if depends_on_panel(own.setting) && !is_users {
                own.clone_from(offered);
            } else {
                own.put(Layer::Preset, offered.layers[Layer::Preset as usize].clone());
            }
        }
    }
}
