//! One game from a script, without the console's screens and at full speed.

use alloc::string::String;
use alloc::vec::Vec;

use super::playback::{Pause, Playback, RunEvent};
use super::runner::GameRunner;
use super::script::Script;
use crate::engine::board::BoardView;
use crate::engine::camera::Camera;
use crate::engine::entry::Entry;
use crate::engine::settings::Settings;
use crate::engine::{Game, Work};
use crate::render::canvas::Canvas;
use crate::render::frame::Frame;
use crate::render::light::LightBuffer;
use crate::render::look::Phase;
use crate::render::text::Caption;
use crate::render::view::View;
use dot64_core::Error;
use dot64_core::PanelSpec;
#[cfg(test)]
use dot64_core::Pos;

/// A game played in batch.
///
/// ```
/// use dot64_games::platform::{Entry, Run};
///
/// let snake = Entry::find("snake")?;
/// let mut run = Run::new(snake, &snake.settings(), 1)?;
/// run.play(Some(&"up left".parse()?), None, &mut |_, _| {});
/// assert_eq!(run.board().steps(), 2);
/// assert_eq!(run.board().symbols()[3].find('H'), Some(2));
/// # Ok::<(), dot64_games::Error>(())
/// ```
pub struct Run {
    runner: GameRunner,
    panel: PanelSpec,
    camera: Camera,
    /// For [`Run::frame`], where the panel is another.
    bare_camera: Option<Camera>,
    /// How much the game may do at a time.
    slice: u32,
}

type Watcher<'a> = dyn FnMut(&mut Run, RunEvent) + 'a;

impl Run {
    /// How far a game with no end goes on where nothing says when to stop.
    pub const DEFAULT_STEPS: u64 = 10_000;
    /// The same for a game with an end, in case it never comes. These are nine hours of a sketch,
    /// and over thirty times what Snake needs to fill its largest board.
    const MAX_STEPS_TO_END: u64 = 2_000_000;

    /// Starts a game with its own settings, as [`Entry::settings`] made them.
    ///
    /// # Errors
    /// If the settings do not go together.
    pub fn new(entry: &Entry, settings: &Settings, seed: u64) -> Result<Self, Error> {
        let mut runner = GameRunner::start(entry, settings, seed)?;
        runner.catch_up();
        let panel = PanelSpec::BARE;
        let camera = Camera::new(&runner.game().status(), panel);
        Ok(Self { runner, panel, camera, bare_camera: None, slice: u32::MAX })
    }

    /// Has [`Run::canvas_at`] show this panel. The game and its frame stay as they are.
    #[must_use]
    pub fn on_panel(mut self, panel: PanelSpec) -> Self {
        if panel != self.panel {
            let camera = Camera::new(&self.game().status(), panel);
            self.bare_camera.get_or_insert(core::mem::replace(&mut self.camera, camera));
            self.panel = panel;
        }
        self
    }

    /// Plays all of `script`, then goes on to `steps` steps in all, the end of the game or a wait
    /// for a person. With neither, it goes on to [`Run::step_limit`].
    ///
    /// After each word a real-time game takes one step, and a turn-based game goes on until it
    /// waits for a person; where only computers play, it stops at `steps`. `watch` sees the start
    /// and every change. After an `undo`, the steps go back.
    pub fn play(&mut self, script: Option<&Script>, steps: Option<u64>, watch: &mut Watcher<'_>) {
        self.show(RunEvent::step(&self.runner), watch);
        let steps = steps.or_else(|| script.is_none().then(|| self.step_limit()));
        let mut playback = Playback::new(&self.runner, script.cloned().unwrap_or_default(), steps);
        while let Some(pause) = playback.resume(&mut self.runner, &mut Work::new(self.slice)) {
            if let Pause::Picture(event) = pause {
                self.show(event, watch);
            }
        }
    }

    /// Where [`Run::play`] stops with neither a script nor steps. The computer plays a game that
    /// has an end to that end.
    pub fn step_limit(&self) -> u64 {
        let will_end = self.game().has_end() && !self.needs_person();
        if will_end { Self::MAX_STEPS_TO_END } else { Self::DEFAULT_STEPS }
    }

    /// Whether any side is played by a person, and so by nobody unless there is a script.
    pub fn needs_person(&self) -> bool {
        self.runner.players().humans() > 0
    }

    fn show(&mut self, moment: RunEvent, watch: &mut Watcher<'_>) {
        let status = self.runner.game().status();
        self.camera.follow(&status);
        self.bare_camera.iter_mut().for_each(|camera| camera.follow(&status));
        watch(self, moment);
    }

    pub(crate) fn game(&self) -> &dyn Game {
        self.runner.game()
    }

    /// For what a script cannot do. The driver does not see it.
    pub(crate) fn game_mut(&mut self) -> &mut dyn Game {
        self.runner.game_mut()
    }

    /// The game as it stands.
    pub fn board(&self) -> BoardView<'_> {
        self.runner.board()
    }

    /// One for each side: the game's name for it, such as a robot's, or else its player's.
    pub fn side_names(&self) -> Vec<String> {
        let name = |side| match self.game().side_name(side) {
            Some(name) => name.into(),
            None => self.runner.players().name_in_results(side),
        };
        (0..self.board().scores().len()).map(name).collect()
    }

    /// The matrix as it stands, with all that blinks lit.
    pub fn frame(&mut self) -> Frame {
        self.frame_at(0)
    }

    /// The matrix as it stands, with all that blinks as it is this many ticks into a game.
    pub fn frame_at(&mut self, ticks: u32) -> Frame {
        self.bare_lights().frame(Phase::after(ticks))
    }

    /// The same on the panel. At 0 ticks, all that blinks is lit.
    pub fn canvas_at(&mut self, ticks: u32) -> Canvas {
        let mut canvas = Canvas::new(self.panel);
        self.lights().draw(&mut canvas, Phase::after(ticks), None);
        canvas
    }

    pub(crate) fn view(&self) -> View {
        self.camera.view(&self.game().status())
    }

    pub(crate) fn tip(&self) -> Option<Caption> {
        self.game().tip(self.view())
    }

    pub(crate) fn lights(&mut self) -> &LightBuffer {
        self.camera.still(self.runner.game())
    }

    pub(crate) fn bare_lights(&mut self) -> &LightBuffer {
        self.bare_camera.as_mut().unwrap_or(&mut self.camera).still(self.runner.game())
    }
}

#[cfg(test)]
impl Run {
    pub(crate) fn sliced(self, slice: u32) -> Self {
        Self { slice, ..self }
    }

    pub(crate) fn camera(&mut self) -> &mut Camera {
        &mut self.camera
    }

    /// The cell of a board or a picture that is shown whole, under an LED of the panel.
    pub(crate) fn dot_at(&self, led: Pos) -> Option<Pos> {
        Some(self.view().locate(self.camera.within_game(led)?)?.0)
    }

    /// What a script lets the player hear.
    pub(crate) fn cues(&mut self, script: &str) -> Vec<crate::engine::cue::Cue> {
        let mut cues = Vec::new();
        self.play(Some(&script.parse().unwrap()), None, &mut |run, _| {
            cues.extend(run.runner.take_cue())
        });
        cues
    }

    pub(crate) fn panel(&self) -> PanelSpec {
        self.panel
    }

    /// The cell that an LED showed in the last picture, unless an overlay or the overview was there.
    pub(crate) fn cell_at(&self, led: Pos) -> Option<Pos> {
        self.camera.cell_at(led, self.game())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::settings;

    #[test]
    fn computers_stop_at_the_steps_that_were_asked_for() {
        let games =
            [("maze", "player=auto"), ("lines", "player=auto"), ("pente", "a=random b=random")];
        for (game, changes) in games {
            let entry = Entry::find(game).unwrap();
            let mut run = Run::new(entry, &settings(entry, changes), 1).unwrap();
            run.play(Some(&". a".parse().unwrap()), Some(3), &mut |_, _| {});
            assert_eq!(run.board().steps(), 3, "{game}");
        }
    }
}
