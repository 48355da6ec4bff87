//! The games of dot64 and the console around them.
//!
//! Nothing here knows a clock, a disk or a pin. A front end gives a [`Console`] its [`Input`],
//! ticks it [`TICKS_PER_SECOND`] times a second and shows its [`Canvas`]. The same seed and inputs
//! give the same pictures on every machine.
//!
//! ```
//! use dot64_games::{Button, Console, Input, TICKS_PER_SECOND};
//!
//! let mut console = Console::new(1);
//! console.press(Input::Press(Button::A));
//! for _ in 0..2 * TICKS_PER_SECOND {
//!     console.tick();
//! }
//! assert_eq!(console.page().title, "Snake");
//! assert_ne!(console.frame().levels(), [[0; 8]; 8]);
//! ```
//!
//! A [`Runtime`] adds keys and saves to it. A [`Run`] plays one game from a script instead, at
//! full speed. To write a game, begin at [`Sketch`].
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod catalogue;
mod console;
mod display;
mod error;
mod game;
mod kit;
mod play;
pub mod prelude;
mod runtime;
mod settings;
mod sketch;
#[cfg(test)]
mod testing;

pub use catalogue::{CATALOGUE, Catalogue, connect4};
pub use console::{Console, Placing, Saved, ScoreTable, Shelf};
pub use display::canvas::Canvas;
pub use display::colour::read_colour;
pub use display::drawing::Levels;
pub use display::frame::Frame;
pub use display::palette;
pub use display::panel::PanelSpec;
pub use display::sprite::Sprite;
pub use display::text::{Marquee, plain, printable, with_accent};
pub use display::viewport::Viewport;
pub use error::Error;
pub use game::Limits;
pub use game::board::Board;
pub use game::cue::Cue;
pub use game::entry::Entry;
pub use game::ink::{Figure, Ink, Shape};
pub use game::input::{Button, Input};
pub use game::look::Rhythm;
pub use game::on_off::{OnOff, Signal};
pub use game::page::{Hint, Line, Page};
pub use game::stat::{Measure, Stat};
pub use kit::grid::{Dir, Pos, Size};
pub use play::run::{Moment, Run};
pub use play::script::Script;
pub use runtime::{
    Event, Key, Keymap, Runtime, SaveWriter, Scene, Slot, Storage, TerminalKeys, TickTimer,
};
pub use settings::source::decode;
pub use settings::{Format, Kind, LevelFile, MAX_FILE_BYTES, Parameter, Setting, Settings, Value};
pub use sketch::{Computer, Pad, Play, Sketch, Tester};

/// How often a front end calls [`Console::tick`].
pub const TICKS_PER_SECOND: u32 = 60;
