//! The parts that several screens are made of.

pub(super) mod icon_label;
#[rustfmt::skip]
pub(super) mod icons;
pub(super) mod list;
pub(super) mod score_lines;
