//! Write a game for an LED matrix on your PC, and play it on a Raspberry Pi or in a browser.
//!
//! # A whole game
//!
//! `dot64-sim new my-game` makes a crate with this `main.rs`. There, `cargo run` opens the
//! simulator, and `cargo run-pi me@raspberrypi.local` plays it on the Pi.
//!
//! ```no_run
#![doc = include_str!("../examples/catch.rs")]
//! ```
//!
//! A game is a [`Sketch`]. Sixty times a second, its `update` asks a [`Play`] what has happened, and
//! its `draw` lights a [`Canvas`]. The [`App`] adds the menu, the countdown, pause, help, the ending,
//! records, game pads and every kind of panel.
//!
//! # What `main` starts
//!
//! The same `main.rs` builds for every platform. How it is built decides what [`App::run`] starts:
//!
//! | Command | `App::run` starts | Its source |
//! |---|---|---|
//! | `cargo run`, on any computer, even a Pi | The simulator | `sim/src/cli.rs` |
//! | `cargo run-pi` or `cargo build-pi`, on a PC | The Pi's console | `firmware/src` |
//! | `cargo run-matrix`, on the Pi itself | The Pi's console | `firmware/src` |
//! | `sim/web/build FOLDER` | The web page's console | `sim/src/web` |
//! | `firmware/pico/build FOLDER` | The Pico's console | `firmware/pico`, which replaces this crate |
//!
//! # Where to go next
//!
//! | To have | Use |
//! |---|---|
//! | Buttons | [`Play::pressed`], [`Play::held`] and [`Play::released`] |
//! | Time and chance | [`Play::every`], [`Play::ticks`] and [`Play::random`] |
//! | A score and an ending | [`Play::score`], [`Play::show_lives`], [`Play::game_over`] and [`Play::win`] |
//! | Turns, with undo and resuming | [`Sketch::TURNS`] and [`Sketch::FEWEST_WINS`] |
//! | Values that are kept between runs | [`Play::remember`] and [`Play::recall`] |
//! | Levels | [`Sketch::LEVELS`] and [`Play::level`] |
//! | A world larger than the panel | [`Play::set_world`] and [`Canvas::follow`] |
//! | Words and numbers | [`Canvas::text`], [`Canvas::number`] and [`Play::say`] |
//! | Dots and shapes | [`Canvas::dot`], [`Canvas::dots`], and all of `embedded_graphics` |
//! | Pictures | [`Sprite`], and [`Sketch::ICON`] for the menu |
//! | Things that differ on a red matrix too | [`Levels`] and [`Rhythm`] |
//! | Panels whose LEDs are only on or off | [`OnOff`] and [`Signal`] |
//! | Sound | [`Play::beep`], [`Play::cue`] and [`Tune`] |
//! | Settings | [`Sketch::SETTINGS`] and [`Play::number`] |
//! | Two players, or a computer | [`Sketch::PLAYERS`], [`Play::pad`] and [`Sketch::COMPUTER`] |
//! | Tests | [`Tester`] |
//! | A clock or a sign, with no console | [`drive`] |
//!
//! The [`prelude`] has all of it. A game in a `no_std` crate takes `dot64_games::prelude` instead,
//! which lacks only what `main` needs.

mod app;
#[cfg(pc)]
mod batch;
#[cfg(pc)]
mod cli;
#[cfg(not(web))]
mod command;
#[cfg(pc)]
mod devices;
#[cfg(pc)]
mod pads;
#[cfg(pc)]
mod screens;
#[cfg(pc)]
mod sound;
#[cfg(pc)]
mod watch;
#[cfg(web)]
mod web;
#[cfg(pc)]
mod window;
#[cfg(all(pc, feature = "wire"))]
mod wire;

pub use app::App;
#[cfg(not(web))]
pub use command::drive;
#[doc(inline)]
pub use dot64_games::{
    Button, Canvas, Computer, Cue, Hint, LevelError, LevelMap, Levels, OnOff, Pad, Play, Rhythm,
    Setting, Signal, Sketch, Sprite, Tester, Tune,
};
#[cfg(not(pi))]
use dot64_graphics as graphics;
#[cfg(not(web))]
#[doc(inline)]
pub use dot64_host::Leds;

pub mod prelude {
    //! All that a game and its `main` need: `use dot64_sim::prelude::*;`

    #[doc(no_inline)]
    pub use std::process::ExitCode;

    pub use dot64_games::prelude::*;

    #[doc(no_inline)]
    pub use crate::App;
    #[cfg(not(web))]
    #[doc(no_inline)]
    pub use crate::{Leds, drive};
}
