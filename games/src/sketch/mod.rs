//! The public way to write a game. `game.rs` adapts a [`Sketch`] to the `Game` trait, so that trait
//! can stay private and change freely.

pub(crate) mod checks;
pub(crate) mod entry;
mod game;
mod levels;
mod memory;
mod pad;
mod play;
mod settings;
mod tester;
#[cfg(test)]
mod tester_tests;
#[cfg(test)]
mod tests;
mod turns;
mod world;

use dot64_core::Button;
use embedded_graphics::geometry::Size;
use embedded_graphics::pixelcolor::Rgb888;
pub use levels::{LevelError, LevelMap};
pub use pad::Pad;
pub use play::Play;
pub use tester::Tester;

use crate::engine::page::Hint;
use crate::engine::settings::Setting;
use crate::render::canvas::Canvas;
use crate::render::on_off::{OnOff, Signal};
use crate::render::sprite::Sprite;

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
    /// The game's name in the menu. If it is empty, the name from the command line is used.
    const TITLE: &'static str = "";

    /// The rules, in a few short sentences.
    const HELP: &'static str = "";

    /// The game's picture in the menu: up to 8 dots wide and 7 high. For an animation, write frames
    /// of 8 dots side by side, with a space between them. Without an icon, the menu shows the first
    /// letter of the title.
    const ICON: Option<Sprite> = None;

    /// What the game's buttons do. The help and the simulator show this.
    const KEYS: &'static [Hint] =
        &[Hint::new(Button::DIRECTIONS, "move"), Hint::new(&[Button::A], "act")];

    /// Up to 16 settings that a player may change. Each combination of values has its own records.
    const SETTINGS: &'static [&'static Setting] = &[];

    /// The built-in levels: rows of characters, with a blank line between two levels. A line that
    /// begins with `;` is a comment. If the string begins with a line break, it may be indented.
    ///
    /// A game with levels reads the chosen one with [`Play::level`]. It gets the setting `level`,
    /// and players can give it files of their own in the same format.
    const LEVELS: &'static str = "";

    /// The lowest first score that is celebrated as a record. Raise it if a player who does nothing
    /// scores more than this.
    const MIN_FIRST_RECORD: i64 = crate::engine::MIN_FIRST_RECORD;

    /// Whether the lowest score is the best, in a game for one player that counts moves or time
    /// with [`Play::score`]. A score then enters the high scores only when the game ends with
    /// [`Play::win`]. Undo is allowed, unless the game has drawn a random number.
    const FEWEST_WINS: bool = false;

    /// The number of players: 1 or 2. Two people have a game pad each, or share a keyboard, with
    /// one on the letters and one on the arrows.
    const PLAYERS: usize = 1;

    /// Whether the game waits for the player. If so, `update` is called once for each press, and
    /// not as time passes. There is no countdown, and the console adds undo and resuming.
    ///
    /// Both replay the presses from the start, so the game must keep all its state in its struct.
    const TURNS: bool = false;

    /// The colours in which the console shows the players' scores.
    const COLOURS: [Rgb888; 2] = [Rgb888::new(255, 200, 0), Rgb888::new(0, 100, 255)];

    /// A computer player. Before each update, it says which button this player holds, if any.
    /// With one, the game plays itself in the help and in attract mode.
    const COMPUTER: Option<Computer<Self>> = None;

    /// Whether the computer in a game for two can be easy, medium or hard: see [`Pad::skill`].
    const HAS_SKILLS: bool = false;

    /// How the four levels show on a panel whose LEDs are only on or off. By default, faint and
    /// full are steady, dim winks, and medium blinks.
    const ON_OFF: OnOff = OnOff::new([Signal::Lit, Signal::Wink, Signal::Blink, Signal::Lit]);

    /// Colours that a player need not tell apart, as groups of [sprite](Sprite) letters, such as
    /// `"RY GB"`. [`Tester::check`] then lets a red panel show the colours of a group alike.
    const ALIKE: &'static str = "";

    /// The size of the game on a panel of this size. The console centres a smaller game, enlarges
    /// it if there is room, and draws the score and the lives in the unused space.
    fn size(panel: Size) -> Size {
        panel
    }

    /// Checks one level before it can be played, whether it is built in or from a player's file.
    ///
    /// # Errors
    /// If the game cannot play the level. The console shows the message with the path and the line.
    fn check_level(_level: &LevelMap) -> Result<(), LevelError> {
        Ok(())
    }

    /// Sets the game up, once, before the first picture.
    fn start(&mut self, _play: &mut Play) {}

    /// Advances the game. It is called 60 times a second, or for each press with [`Sketch::TURNS`].
    fn update(&mut self, play: &mut Play);

    /// Draws the game on a dark canvas, after each update.
    fn draw(&self, canvas: &mut Canvas);
}

/// A computer player for [`Sketch::COMPUTER`]. Its last argument is the number of the player, 0 or
/// 1.
pub type Computer<S> = fn(&mut S, &mut Play, usize) -> Option<Button>;
