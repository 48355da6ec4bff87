//! The settings of Connect-4.

use crate::builtin::kit::duel::{self, PlayerKind};
use crate::engine::settings::Setting;
pub(super) const SIZE: Setting =
    Setting::choice("size", &["7x6", "8x7"], "7x6", "Columns by rows").labelled("Board size");
pub(super) const A: Setting = duel::side_a(PlayerKind::WORDS).small_without(&["perfect"]);
pub(super) const B: Setting = duel::side_b(PlayerKind::WORDS).small_without(&["perfect"]);
