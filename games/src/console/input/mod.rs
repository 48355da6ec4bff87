//! Turns a platform's events into the buttons that screens and games see.
//!
//! `keymap.rs` binds keys to buttons, so that is where a button gets another key. `key.rs` lists
//! the keys that platforms can report.

pub(super) mod event;
pub(super) mod held;
pub(super) mod key;
pub(super) mod keymap;
mod router;
pub(super) mod terminal;
