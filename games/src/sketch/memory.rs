//! How a sketch remembers values between runs, and how a test reads them.

use core::any::type_name;
use core::fmt::Display;
use core::str::FromStr;

use super::{Play, Tester};
use crate::engine::run::Run;

impl Play {
    /// Remembers a value under a name, for later games and later runs. An empty value, `""`,
    /// removes the name. It is cheap enough to call in every update.
    ///
    /// A game's names and values may have 1,024 bytes in all. If this one does not fit, the name
    /// keeps its old value, the console shows a warning, and the result is false.
    ///
    /// ```
    /// use dot64_games::prelude::*;
    ///
    /// #[derive(Default)]
    /// struct Visits(i32);
    ///
    /// impl Sketch for Visits {
    ///     fn start(&mut self, play: &mut Play) {
    ///         self.0 = play.recall("visits").unwrap_or(0) + 1;
    ///         play.remember("visits", self.0);
    ///     }
    ///
    ///     fn update(&mut self, _: &mut Play) {}
    ///
    ///     fn draw(&self, canvas: &mut Canvas) {
    ///         canvas.number(self.0, (0, 0), Rgb888::WHITE);
    ///     }
    /// }
    ///
    /// assert_eq!(Tester::new::<Visits>(1, "memory.visits=3").recall("visits"), Some(4));
    /// ```
    pub fn remember(&mut self, name: &str, value: impl Display) -> bool {
        self.memory.get_mut().remember(name, &value)
    }

    /// The value that the game has [remembered](Play::remember) under this name, if any.
    ///
    /// An older version of the game may have remembered something that does not parse as a `T`.
    /// That also gives `None`, and the console shows a warning. If the game then replaces the
    /// value, a copy stays in its memory as `NAME.kept-1`.
    pub fn recall<T: FromStr>(&self, name: &str) -> Option<T> {
        self.memory.borrow_mut().recall(name)
    }
}

impl Tester {
    /// The value that the game now remembers under this name, if any. It panics if the value does
    /// not parse as a `T`.
    ///
    /// To fill the memory before the game starts, give [`Tester::new`] words such as
    /// `memory.solved=3`. In those, write a space as `%20`, a new line as `%0A` and `%` as `%25`.
    #[track_caller]
    pub fn recall<T: FromStr>(&self, name: &str) -> Option<T> {
        let text = self.board().game_memory()?.text(name)?;
        match text.parse() {
            Ok(value) => Some(value),
            Err(_) => panic!("{name} is {text:?}, which is not a valid {}", type_name::<T>()),
        }
    }
}

/// Fails a test if a value did not fit in the memory, since few games check for that. Call it after
/// every update, because a later value of that name that fits clears the refusal.
pub(super) fn assert_memory_fits(run: &Run) {
    if let Some(refusal) = run.board().game_memory().as_ref().and_then(|it| it.refusal()) {
        panic!("{refusal}");
    }
}
