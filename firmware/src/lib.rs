//! dot64 is a game console for LED matrices, on a Raspberry Pi or on a PC.
//!
//! # To write a game
//!
//! A game is a [`Sketch`](dot64_games::Sketch): sixty times a second it is updated, and then drawn.
//! The [prelude](dot64_games::prelude) has all that it needs.
//!
//! ```
//! use dot64_games::prelude::*;
//!
//! #[derive(Default)]
//! struct Balloon {
//!     size: u32,
//! }
//!
//! impl Sketch for Balloon {
//!     fn update(&mut self, play: &mut Play) {
//!         if play.pressed(Button::A) {
//!             self.size += 1;
//!             play.score(1);
//!             if play.random(0..8) == 0 {
//!                 play.game_over();
//!             }
//!         }
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         let balloon = Circle::with_center(Point::new(3, 3), self.size);
//!         canvas.dots(balloon.points(), Rgb888::RED);
//!     }
//! }
//! # Tester::check::<Balloon>();
//! ```
//!
//! **[`dot64_sim`](../dot64_sim/index.html) goes on from here**, with a whole game, the `main` that
//! plays it on a PC and on the Pi, and where to find sprites, sound, settings and tests.
//!
//! # This crate
//!
//! It is what the Pi and the simulator share: options, the files of saves, the run loop and the terminal.
//! A binary opens a [`Program`] and some [`FrontEnd`]s, and hands them to [`run`]. Whatever can be
//! slow, a disk or a terminal, has a thread of its own, so that the tick never waits.

mod host;
#[cfg(all(feature = "pi", target_os = "linux"))]
pub mod pi;

#[doc(inline)]
pub use dot64_games::{Event, Key, Scene, Viewport, palette};
pub use host::column;
pub use host::failure::Failure;
pub use host::files::{Draft, PendingFile, read_limited};
pub use host::front_end::FrontEnd;
pub use host::message::{Message, SayOptions, ShowOptions, arguments};
pub use host::options::{Display, GameOptions, PlayOptions};
pub use host::programs::{Leds, PanelSource, Program};
pub use host::remote::Remote;
pub use host::run_loop::run;
pub use host::scores::ScoresOptions;
pub use host::signals::Signals;
pub use host::terminal::Terminal;
