//! Where a setting's value comes from: its default, the panel's preset, the saves, or this run.
//!
//! Each setting takes the value of the highest layer that has one, whatever the other settings do.
//! Defaults never change, because the results of `run` and the keys of records depend on them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::setting::{Setting, Value};

/// Values that suit a panel better than the defaults do, written as `--set` would take them.
#[derive(Debug, Default)]
pub(crate) struct Preset(pub(super) Vec<(&'static str, String)>);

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
    /// The value suits the panel.
    Preset,
    /// The value was stored by an earlier run.
    Saved,
    /// The value was given on the command line, or changed on screen in this run.
    Chosen,
}

/// One setting, and its value in each layer that has one.
#[derive(Clone, Debug)]
pub(super) struct LayeredValue {
    pub(super) setting: &'static Setting,
    layers: [Option<Value>; 3],
}

impl LayeredValue {
    pub(super) fn value(&self) -> &Value {
        self.layers.iter().rev().flatten().next().unwrap_or(&self.setting.default)
    }

    /// The layer that gives the value, or `None` if the value is the default.
    pub(super) fn top(&self) -> Option<Layer> {
        let highest_first = [Layer::Chosen, Layer::Saved, Layer::Preset];
        highest_first.into_iter().find(|&layer| self.layers[layer as usize].is_some())
    }

    pub(super) fn put(&mut self, layer: Layer, value: Option<Value>) {
        self.layers[layer as usize] = value;
    }
}

/// The layered values of all of a game's settings, in the order in which the game declares them.
#[derive(Clone, Debug)]
pub(super) struct LayeredValues(pub(super) Vec<LayeredValue>);

impl LayeredValues {
    pub(super) fn new(declared: &[&'static Setting]) -> Self {
        let at_default = |&setting| LayeredValue { setting, layers: [None, None, None] };
        Self(declared.iter().map(at_default).collect())
    }

    pub(super) fn clear(&mut self, layer: Layer) {
        self.0.iter_mut().for_each(|each| each.put(layer, None));
    }

    /// Drops every value, in every layer, for which `keep` returns false.
    pub(super) fn retain(&mut self, keep: impl Fn(&Setting, &Value) -> bool) {
        for LayeredValue { setting, layers } in &mut self.0 {
            layers.iter_mut().for_each(|layer| _ = layer.take_if(|value| !keep(setting, value)));
        }
    }

    /// Takes over the presets of `offered`. A setting for which `follows` returns true also takes
    /// over the value, unless the user has saved or chosen one in `offered`.
    pub(super) fn follow(&mut self, offered: &Self, follows: impl Fn(&Setting, &Value) -> bool) {
        for (own, offered) in self.0.iter_mut().zip(&offered.0) {
            let is_users = matches!(offered.top(), Some(Layer::Saved | Layer::Chosen));
            if follows(own.setting, own.value()) && !is_users {
                own.clone_from(offered);
            } else {
                own.put(Layer::Preset, offered.layers[Layer::Preset as usize].clone());
            }
        }
    }
}
