//! Parts that several games are built from.

pub(crate) mod duel;
pub(crate) mod grid;
pub(crate) mod world;
