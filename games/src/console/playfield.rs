//! A running game on the matrix: its clock, the camera, captions, and the shake that refuses a move.

use super::clock::Clock;
use super::{icons, spinner};
use crate::engine::action::Action;
use crate::engine::board::BoardView;
use crate::engine::camera::Camera;
use crate::engine::cue::Cue;
use crate::engine::runner::GameRunner;
use crate::engine::{Reply, Status};
use crate::render::canvas::Canvas;
use crate::render::look::Phase;
use crate::render::text::{Caption, Marquee, caption};
use dot64_core::Button;
use dot64_core::Dir;
use dot64_core::PanelSpec;

/// How long a cursor rests before the game's tip shows.
const TIP_AFTER_TICKS: u32 = 80;
const SHAKE_TICKS: u32 = 12;
const REASON_TICKS: u32 = 150;
const BUSY_AFTER_TICKS: u32 = 20;

pub(super) struct Playfield {
    pub(super) runner: GameRunner,
    pub(super) clock: Clock,
    pub(super) camera: Camera,
    phase: Phase,
    caption: Marquee,
    is_captioned: bool,
    /// The last refusal, and its age in ticks.
    refusal: Option<(&'static str, u32)>,
    cue: Option<Cue>,
    /// For how long the game has been starting, or making its moves again.
    busy_ticks: u32,
}

impl Playfield {
    pub(super) fn new(runner: GameRunner, panel: PanelSpec) -> Self {
        Self {
            clock: Clock::new(&runner),
            camera: Camera::new(&runner.game().status(), panel),
            runner,
            phase: Phase::default(),
            caption: Marquee::with_capacity(Caption::new().capacity()),
            is_captioned: false,
            refusal: None,
            cue: None,
            busy_ticks: 0,
        }
    }

    pub(super) fn status(&self) -> Status {
        self.runner.game().status()
    }

    pub(super) fn board(&self) -> BoardView<'_> {
        let (board, status) = (self.runner.board(), self.status());
        if self.camera.pans(&status) { board.panned_to(self.camera.centre(&status)) } else { board }
    }

    /// Whether the computer plays every move, so that speed and single steps apply.
    pub(super) fn is_watched(&self) -> bool {
        self.runner.players().humans() == 0 && !self.clock.is_listening()
    }

    /// Whether a computer has been thinking for so long that the player is told.
    pub(super) fn is_thinking(&self) -> bool {
        self.clock.thinking_ticks() >= spinner::AFTER_TICKS
    }

    pub(super) fn refusal(&self) -> Option<&'static str> {
        self.refusal.map(|(reason, _)| reason)
    }

    /// Takes the buttons that only change how a game is seen. False for any other.
    pub(super) fn adjust(&mut self, button: Button) -> bool {
        let (status, is_watched) = (self.status(), self.runner.players().humans() == 0);
        match (button, button.direction()) {
            (Button::View, _) => self.camera.toggle(),
            (Button::Faster, _) if is_watched => self.clock.change_speed(1),
            (Button::Slower, _) if is_watched => self.clock.change_speed(-1),
            (_, Some(dir)) if self.camera.pans(&status) => self.camera.pan(dir, &status),
            _ => return false,
        }
        self.wake();
        true
    }

    pub(super) fn act(&mut self, pad: Option<usize>, action: Action) {
        self.wake();
        let reply = self.clock.press(&mut self.runner, pad, action);
        self.show(reply);
    }

    /// A held direction moves a cursor or the camera, and never waits its turn.
    pub(super) fn repeat(&mut self, pad: Option<usize>, button: Button) {
        if let Some(dir) = button.direction()
            && !self.adjust(button)
            && self.clock.is_listening()
            && self.runner.game().repeats(dir)
        {
            self.act(pad, Action::Move(dir));
        }
    }

    /// False, and shown as a refusal, if there is nothing to take back.
    pub(super) fn undo(&mut self) -> bool {
        self.wake();
        let is_undone = self.runner.undo();
        if is_undone {
            self.clock = Clock::new(&self.runner);
        } else if self.runner.moves().is_some() {
            self.show(Reply::Refused("There is no move to take back"));
        }
        is_undone
    }

    /// The most important thing that has happened since the last call.
    pub(super) fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take().max(self.runner.take_cue())
    }

    /// Lights all that blinks, for a picture that is only glimpsed.
    pub(super) fn restart_rhythms(&mut self) {
        self.phase = Phase::default();
    }

    /// Any key ends a caption, and acts too.
    fn wake(&mut self) {
        self.phase.input();
        if core::mem::take(&mut self.is_captioned) {
            self.clock.get_ready(&self.runner);
        }
    }

    fn show(&mut self, reply: Reply) {
        match reply {
            Reply::Done => {}
            // A held key must not restart the shake: that would be a fast flash.
            Reply::Refused(reason) => {
                let age = self.refusal.map(|(_, age)| age).filter(|&age| age < 2 * SHAKE_TICKS);
                self.refusal = Some((reason, age.unwrap_or(0)));
                self.cue = self.cue.max(age.is_none().then_some(Cue::Refusal));
            }
            Reply::Say(words) if self.is_on_show(&words) => {}
            Reply::Say(words) => {
                self.caption.relabel(&words);
                self.is_captioned = true;
            }
        }
    }

    /// Whether these words are only a score that stands beside the game.
    fn is_on_show(&self, words: &str) -> bool {
        let status = self.status();
        let is_a_score = status.scores.iter().any(|score| *caption(score) == *words);
        is_a_score && self.camera.view(&status).has_figures
    }

    /// One tick of play. The game waits while a caption shows.
    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        if self.is_captioned {
            self.caption.tick_in(canvas, canvas.area());
            if !self.caption.has_passed() {
                return;
            }
            self.is_captioned = false;
            self.clock.get_ready(&self.runner);
        }
        let steps = self.runner.steps();
        let reply = self.clock.tick(&mut self.runner);
        self.show(reply);
        if self.runner.steps() > steps && self.status().turn.is_some() {
            self.phase.input();
        }
        if self.clock.is_listening()
            && self.phase.since_input() == TIP_AFTER_TICKS
            && let Some(tip) = self.runner.game().tip(self.camera.view(&self.status()))
        {
            self.show(Reply::Say(tip));
        }
        self.render(canvas);
    }

    /// One tick of the picture alone, while the game stands still.
    pub(super) fn render(&mut self, canvas: &mut Canvas) {
        self.camera.set_panel(&self.runner.game().status(), canvas.panel());
        if self.runner.is_replaying() || !self.runner.is_prepared() {
            // The last picture stays for a moment.
            self.busy_ticks = self.busy_ticks.saturating_add(1);
            if self.busy_ticks > BUSY_AFTER_TICKS {
                return icons::WAIT.draw(canvas, canvas.area(), self.busy_ticks);
            }
        } else {
            self.busy_ticks = 0;
            self.camera.tick(self.runner.game(), self.runner.limits());
        }
        self.refusal = self
            .refusal
            .map(|(reason, age)| (reason, age + 1))
            .filter(|&(_, age)| age < REASON_TICKS);
        let shake = self.refusal.map(|(_, age)| age).filter(|&age| age <= SHAKE_TICKS);
        let shift = shake.map(|age| if age <= SHAKE_TICKS / 2 { Dir::RIGHT } else { Dir::LEFT });
        self.camera.lights().draw(canvas, self.phase, shift);
        if let Some(ticks) = self.clock.thinking_ticks().checked_sub(spinner::AFTER_TICKS) {
            spinner::draw(canvas, self.camera.lights(), ticks);
        }
        self.phase.tick();
    }
}
