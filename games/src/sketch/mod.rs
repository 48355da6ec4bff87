//! The public way to write a game. It stands on `Game`, which stays private and free to change.

pub(crate) mod checks;
pub(crate) mod entry;
mod game;
mod pad;
mod play;
mod settings;
mod tester;
#[cfg(test)]
mod tests;

use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::Rgb888;

use crate::engine::page::Hint;
use crate::engine::settings::Setting;
use crate::render::canvas::Canvas;
use crate::render::on_off::{OnOff, Signal};
use crate::render::sprite::Sprite;
use dot64_core::Button;
pub use pad::Pad;
pub use play::Play;
pub use tester::Tester;

/// A game: [`update`](Sketch::update) it, and [`draw`](Sketch::draw) it. All the rest is optional.
///
/// Each game begins from [`Default`]. The console adds the menu, the countdown, pause, help, the
/// ending and the records.
///
/// ```
/// use dot64_games::prelude::*;
///
/// #[derive(Default)]
/// struct Walk {
///     at: Point,
/// }
///
/// impl Sketch for Walk {
///     fn update(&mut self, play: &mut Play) {
///         if play.pressed(Button::Right) {
///             self.at.x += 1;
///             play.score(1);
///         }
///         if self.at.x == play.width() {
///             play.game_over();
///         }
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.dot(self.at, Rgb888::YELLOW);
///     }
/// }
///
/// let mut game = Tester::new::<Walk>(1, "");
/// game.play("right right");
/// assert_eq!((game.picture()[0].as_str(), game.score()), ("..#.....", 2));
/// ```
pub trait Sketch: Default + 'static {
    /// Its name in the menu. Without one, that is its name on the command line.
    const TITLE: &'static str = "";

    /// The rules, in a few short sentences.
    const HELP: &'static str = "";

    /// Its picture in the menu: up to 8 dots wide and 7 high. Several of 8 dots, side by side with
    /// a space between them, are shown in turn. Without one, the menu shows its initial.
    const ICON: Option<Sprite> = None;

    /// What its buttons do, for the help and the simulator.
    const KEYS: &'static [Hint] =
        &[Hint::new(Button::DIRECTIONS, "move"), Hint::new(&[Button::A], "act")];

    /// What a player may change, up to 16 things. Records are kept apart by them.
    const SETTINGS: &'static [&'static Setting] = &[];

    /// The lowest score that gets the cup when there is no other to beat. Raise it if a player who
    /// does nothing scores more.
    const MIN_FIRST_RECORD: i64 = crate::engine::MIN_FIRST_RECORD;

    /// 1 or 2. Two people share a keyboard, with the letters against the arrows, or have a pad each.
    const PLAYERS: usize = 1;

    /// The colours in which the console shows the players' scores.
    const COLOURS: [Rgb888; 2] = [Rgb888::new(255, 200, 0), Rgb888::new(0, 100, 255)];

    /// A computer player. Before each update, it says which button this player holds, if any.
    /// With one, the game plays itself in the help and in attract mode.
    const COMPUTER: Option<Computer<Self>> = None;

    /// Whether the computer in a game for two can be easy, medium or hard: see [`Pad::skill`].
    const HAS_SKILLS: bool = false;

    /// What its four levels become on a panel whose LEDs are only on or off. Unless it says
    /// otherwise, what is faint or full is steady, what is dim winks, and what is medium blinks.
    const ON_OFF: OnOff = OnOff::new([Signal::Lit, Signal::Wink, Signal::Blink, Signal::Lit]);

    /// How much of a panel the game takes. The console centres a smaller game, enlarges it if it
    /// can, and stands the score and the lives in what is left.
    fn size(panel: Size) -> Size {
        panel
    }

    /// Sets the game up, once, before the first picture.
    fn start(&mut self, _play: &mut Play) {}

    /// Moves the game on, 60 times a second.
    fn update(&mut self, play: &mut Play);

    /// Draws the game on a dark canvas, after each update.
    fn draw(&self, canvas: &mut Canvas);
}

/// See [`Sketch::COMPUTER`]. It is given the game, and the player, from 0.
pub type Computer<S> = fn(&mut S, &mut Play, usize) -> Option<Button>;
