//! Everything that a front end (the Pi, the Pico, the simulator or the web page) needs from this
//! crate. Games do not need it, and it may change in any release.
//!
//! A front end gives a [`Console`] its [`Input`], ticks it [`TICKS_PER_SECOND`] times a second and
//! shows its [`Canvas`]. A [`Run`] instead plays one game from a script, at full speed.

pub use dot64_core::text::{normalise, printable};
pub use dot64_core::{Dir, Image, Input, Pos, Size};

pub use crate::builtin::{CATALOGUE, connect4};
pub use crate::console::{
    ByGame, Catalogue, Config, Console, Event, Key, Keymap, PanelSource, RankedScore, SaveWriter,
    Saved, Scene, ScoreTable, Slot, Storage, TerminalKeys, TickTimer, TimeControl, Timeline,
};
pub use crate::engine::Limits;
pub use crate::engine::entry::Entry;
pub use crate::engine::memory::Memory;
pub use crate::engine::moment::Moment;
pub use crate::engine::page::{Page, PageLine};
pub use crate::engine::playback::RunEvent;
pub use crate::engine::run::Run;
pub use crate::engine::script::Script;
pub use crate::engine::settings::{
    AllowedValues, LevelFile, LevelFiles, LevelFormat, MAX_FILE_BYTES, Parameter, SettingKind,
    Settings, Value,
};
pub use crate::engine::stat::{Measure, Stat};
pub use crate::engine::viewport::Viewport;
pub use crate::render::cell::{Cell, Figure, Shape};
pub use crate::render::colour::read_colour;
pub use crate::render::palette;
pub use crate::render::text::spelling::nearest;
pub use crate::render::text::{plain, with_accent};
pub use crate::*;
