//! The games of dot64 and the console around them.
//!
//! Nothing here knows a clock, a disk or a pin. A front end gives a [`Console`] its [`Input`],
//! ticks it [`TICKS_PER_SECOND`] times a second and shows its [`Canvas`]. The same seed and inputs
//! give the same pictures on every machine.
//!
//! ```
//! use dot64_games::{Button, Config, Console, Input, TICKS_PER_SECOND};
//!
//! let mut console = Console::new(Config::built_in(1));
//! console.handle(Input::Press(Button::A));
//! for _ in 0..2 * TICKS_PER_SECOND {
//!     console.tick();
//! }
//! assert_eq!(console.page().title, "Snake");
//! assert_ne!(console.canvas().frame().levels(), [[0; 8]; 8]);
//! ```
//!
//! A [`Run`] plays one game from a script instead, at
//! full speed. To write a game, begin at [`Sketch`].
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod builtin;
mod console;
mod engine;
pub mod prelude;
mod render;
mod sketch;
#[cfg(test)]
mod testing;

pub use builtin::{CATALOGUE, Catalogue, connect4};
pub use console::runtime::{
    Event, Key, Keymap, SaveWriter, Scene, Slot, Storage, TerminalKeys, TickTimer,
};
pub use console::{ByGame, Config, Console, PanelSource, Placing, Saved, ScoreTable};
pub use dot64_core::text::printable;
pub use dot64_core::{Button, Dir, Error, Image, Input, PanelSpec, Pos, Size};
pub use engine::Limits;
pub use engine::board::Board;
pub use engine::cue::Cue;
pub use engine::entry::Entry;
pub use engine::page::{Hint, Line, Page};
pub use engine::run::{Moment, Run};
pub use engine::script::Script;
pub use engine::settings::source::decode;
pub use engine::settings::{
    Format, Kind, LevelFile, MAX_FILE_BYTES, Parameter, Setting, Settings, Value,
};
pub use engine::stat::{Measure, Stat};
pub use engine::viewport::Viewport;
pub use render::canvas::Canvas;
pub use render::cell::{Cell, Figure, Shape};
pub use render::colour::read_colour;
pub use render::drawing::Levels;
pub use render::frame::Frame;
pub use render::look::Rhythm;
pub use render::on_off::{OnOff, Signal};
pub use render::palette;
pub use render::sprite::Sprite;
pub use render::text::{Marquee, plain, with_accent};
pub use sketch::{Computer, Pad, Play, Sketch, Tester};

/// How often a front end calls [`Console::tick`].
pub const TICKS_PER_SECOND: u32 = 60;
