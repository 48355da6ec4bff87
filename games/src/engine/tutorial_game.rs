//! The game that a tutorial plays. It is started and played a tick's work at a time.

use dot64_core::{Error, PanelSpec};

use super::camera::Camera;
use super::entry::Entry;
use super::playback::{Pause, Playback};
use super::runner::GameRunner;
use super::{Limits, Work};
use crate::render::light::LightBuffer;
use crate::render::look::Look;

/// The work that is charged for starting the game, and for drawing its first picture. On a Pico,
/// each takes a tick of its own.
const HEAVY_WORK: u32 = 3_000;
/// The work that is charged for each picture of the opening, none of which is drawn.
const OPENING_WORK: u32 = 500;

pub(crate) struct TutorialGame {
    runner: GameRunner,
    /// The LEDs that the game is drawn for. The console enlarges them if its panel has more.
    stage: PanelSpec,
    /// The script that is being played. The first is the opening.
    playback: Option<Playback>,
    camera: Camera,
    /// The position after the opening, without colour, since a highlight names the looks that
    /// things have there. It is `None` until the opening has been played.
    grey_position: Option<LightBuffer>,
}

impl TutorialGame {
    pub(crate) fn start(
        entry: &Entry,
        panel: PanelSpec,
        limits: Limits,
        work: &mut Work,
    ) -> Result<Self, Error> {
        let tutorial = &entry.tutorial;
        let (stage, preset_panel) = match tutorial.uses_whole_panel {
            true => (panel, panel),
            false => (panel.small(), PanelSpec::BARE),
        };
        let mut settings = match tutorial.is_unscripted() && entry.plays_itself() {
            true => entry.automated(preset_panel),
            false => entry.offered(preset_panel),
        };
        tutorial.settings.iter().for_each(|(setting, value)| settings.choose(setting, value));
        let runner = GameRunner::start(entry, &settings.within(limits), tutorial.seed)?;
        work.spend(HEAVY_WORK);
        Ok(Self {
            playback: Some(Playback::new(&runner, tutorial.opening.parse()?, None)),
            camera: Camera::new(&runner.game().status(), stage),
            runner,
            stage,
            grey_position: None,
        })
    }

    /// Goes on with the moves that lead to the tutorial's position. It gives true once they are
    /// all played and there is work left to draw a picture.
    pub(crate) fn play_opening(&mut self, work: &mut Work) -> bool {
        while self.grey_position.is_none() && work.spend(OPENING_WORK) {
            if !self.runner.prepare(work) {
                continue;
            }
            if self.playback.is_some() {
                self.resume(work);
            } else {
                let status = self.runner.game().status();
                let mut grey = Camera::new(&status, self.stage.grey());
                self.grey_position = Some(grey.still(self.runner.game()).clone());
                work.spend(HEAVY_WORK);
            }
        }
        self.grey_position.is_some() && work.spend(0)
    }

    /// Goes on with `script`, which is followed by `steps` more steps. It gives `None` when they
    /// have all been played, and the next call then begins a new script.
    pub(crate) fn play(
        &mut self,
        script: &str,
        steps: u64,
        work: &mut Work,
    ) -> Result<Option<Pause>, Error> {
        if self.playback.is_none() {
            let last_step = (steps > 0).then_some(self.runner.steps() + steps);
            self.playback = Some(Playback::new(&self.runner, script.parse()?, last_step));
        }
        Ok(self.resume(work))
    }

    fn resume(&mut self, work: &mut Work) -> Option<Pause> {
        let pause = self.playback.as_mut()?.resume(&mut self.runner, work);
        if pause.is_none() {
            self.playback = None;
        }
        self.camera.follow(&self.runner.game().status());
        pause
    }

    /// The game as it stands.
    pub(crate) fn picture(&mut self) -> LightBuffer {
        self.camera.still(self.runner.game()).clone()
    }

    /// The position after the opening, in which the LEDs that have these looks stand out.
    pub(crate) fn highlight(&mut self, looks: &[Look]) -> LightBuffer {
        let (mut picture, is_on_off) = (self.picture(), self.stage.is_on_off());
        for led in self.stage.size().positions() {
            let is_chosen =
                self.grey_position.as_ref().is_some_and(|grey| looks.contains(&grey[led].look));
            // A highlighted LED flashes at its own level, by which the player will know it in the
            // game. Without levels it is known by its rhythm, so it keeps that and is shown alone.
            picture[led].look = match picture[led].look {
                look if is_chosen && is_on_off => look,
                _ if is_on_off => Look::OFF,
                look if is_chosen => Look::Flash(look.level()),
                Look::OFF => Look::OFF,
                _ => Look::FAINT,
            };
        }
        picture
    }
}
