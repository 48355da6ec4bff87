//! Plays one game from a script, at full speed and without the console's screens.

use alloc::string::String;
use alloc::vec::Vec;

#[cfg(test)]
use dot64_core::Pos;
use dot64_core::{Error, PanelSpec};

use super::playback::{Pause, Playback, RunEvent};
use super::runner::GameRunner;
use super::script::Script;
use crate::engine::board::BoardView;
use crate::engine::camera::Camera;
use crate::engine::cue::Cue;
use crate::engine::entry::Entry;
use crate::engine::settings::Settings;
use crate::engine::{Game, Work};
use crate::render::canvas::Canvas;
use crate::render::frame::Frame;
use crate::render::light::LightBuffer;
use crate::render::look::Phase;
use crate::render::text::Caption;
use crate::render::view::View;

/// One game that is played by a script or by the computer, for batch runs and tests.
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
    /// A second camera for [`Run::frame`], which is always 8x8. It is needed only if `panel` is not
    /// the bare matrix.
    bare_camera: Option<Camera>,
    /// The work that the game may do in one advance.
    slice: u32,
}

type Watcher<'a> = dyn FnMut(&mut Run, RunEvent) + 'a;

impl Run {
    /// How many steps a game with no end takes, unless the caller gives a number.
    const DEFAULT_STEPS: u64 = 10_000;
    /// The step limit for a game with an end, in case that never comes. It is nine hours of a
    /// sketch, and over thirty times what Snake needs to fill its largest board.
    const MAX_STEPS_TO_END: u64 = 2_000_000;

    /// Starts a game. The settings must have come from the same `entry`.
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

    /// Chooses the panel that [`Run::canvas_at`] draws for. This affects neither the game nor
    /// [`Run::frame`].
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
    /// After each word of the script, a real-time game takes one step, and a turn-based game goes
    /// on until it waits for a person. If only computers play, it stops at `steps`. `watch` is
    /// called at the start and for every new picture. After an `undo`, the count of steps goes
    /// back.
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

    /// The step at which [`Run::play`] stops if it is given neither a script nor steps. If the
    /// computer plays a game that has an end, the limit is high enough to reach that end.
    pub fn step_limit(&self) -> u64 {
        let will_end = self.game().has_end() && !self.needs_person();
        if will_end { Self::MAX_STEPS_TO_END } else { Self::DEFAULT_STEPS }
    }

    /// Whether a person plays any side. Without a script, that side makes no moves.
    pub fn needs_person(&self) -> bool {
        self.runner.players().humans() > 0
    }

    fn show(&mut self, event: RunEvent, watch: &mut Watcher<'_>) {
        let status = self.runner.game().status();
        self.camera.follow(&status);
        self.bare_camera.iter_mut().for_each(|camera| camera.follow(&status));
        watch(self, event);
    }

    pub(crate) fn game(&self) -> &dyn Game {
        self.runner.game()
    }

    /// For playing one advance at a time, without a script. The camera does not follow.
    pub(crate) fn runner_mut(&mut self) -> &mut GameRunner {
        &mut self.runner
    }

    /// The most important sound since this was last called.
    pub(crate) fn take_cue(&mut self) -> Option<Cue> {
        self.runner.take_cue()
    }

    /// The current state of the game.
    pub fn board(&self) -> BoardView<'_> {
        self.runner.board()
    }

    /// The name of each side: the game's own name for it, such as a robot's, or else its player's.
    pub fn side_names(&self) -> Vec<String> {
        let name = |side| match self.game().side_name(side) {
            Some(name) => name.into(),
            None => self.runner.players().name_in_results(side),
        };
        (0..self.board().scores().len()).map(name).collect()
    }

    /// The current picture on the bare matrix, with everything that blinks lit.
    pub fn frame(&mut self) -> Frame {
        self.frame_at(0)
    }

    /// The current picture on the bare matrix, with the rhythms advanced by this many ticks.
    pub(crate) fn frame_at(&mut self, ticks: u32) -> Frame {
        self.bare_lights().frame(Phase::after(ticks))
    }

    /// The current picture on the run's panel, with the rhythms advanced by this many ticks. At 0
    /// ticks, everything that blinks is lit.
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

    fn bare_lights(&mut self) -> &LightBuffer {
        self.bare_camera.as_mut().unwrap_or(&mut self.camera).still(self.runner.game())
    }
}

#[cfg(test)]
impl Run {
    pub(crate) fn sliced(self, slice: u32) -> Self {
        Self { slice, ..self }
    }

    /// Gives direct access to the game, bypassing the runner's count of steps and record of moves.
    pub(crate) fn game_mut(&mut self) -> &mut dyn Game {
        self.runner.game_mut()
    }

    pub(crate) fn camera(&mut self) -> &mut Camera {
        &mut self.camera
    }

    /// The cell that an LED shows, for a board or a picture that fits the panel.
    pub(crate) fn dot_at(&self, led: Pos) -> Option<Pos> {
        Some(self.view().locate(self.camera.within_game(led)?)?.0)
    }

    /// Plays a script, and returns the cues that the player would have heard.
    pub(crate) fn cues(&mut self, script: &str) -> Vec<Cue> {
        let mut cues = Vec::new();
        self.play(Some(&script.parse().unwrap()), None, &mut |run, _| cues.extend(run.take_cue()));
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
