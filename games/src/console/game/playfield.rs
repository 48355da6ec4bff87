//! A running game on the panel: its pace, its camera, its captions, and the shake that refuses a
//! move.
//!
//! A player's session and attract mode both show their game through this.

use dot64_core::{Button, Dir, PanelSpec, Pos};

use super::pacer::Pacer;
use super::thinking_dot;
use crate::console::widgets::icons;
use crate::engine::action::Action;
use crate::engine::board::BoardView;
use crate::engine::camera::Camera;
use crate::engine::cue::Cue;
use crate::engine::runner::GameRunner;
use crate::engine::{Reply, Status};
use crate::render::canvas::Canvas;
use crate::render::look::Phase;
use crate::render::text::{Caption, Marquee, caption};

/// How long the cursor must rest before the game's tip is shown.
const TIP_AFTER_TICKS: u32 = 80;
const SHAKE_TICKS: u32 = 12;
/// How long the page shows why a move was refused.
const REASON_TICKS: u32 = 150;
/// How long a game may take to start or to replay its moves before an hourglass is shown.
const BUSY_AFTER_TICKS: u32 = 20;
/// How long the pieces of a paused simulation go on blinking after the last key.
const PAUSED_BLINK_TICKS: u32 = 180;

pub(crate) struct Playfield {
    pub(crate) runner: GameRunner,
    pub(crate) pacer: Pacer,
    pub(super) camera: Camera,
    phase: Phase,
    caption: Marquee,
    is_captioned: bool,
    /// Why the last move was refused, and how many ticks ago.
    refusal: Option<(&'static str, u32)>,
    cue: Option<Cue>,
    /// The ticks that the game has spent on starting or on replaying its moves.
    busy_ticks: u32,
    /// The ticks since the game last advanced, or an input or a new panel changed the view.
    still_ticks: u32,
    panel: PanelSpec,
    /// Whether a person has given the game any input.
    pub(super) has_had_input: bool,
}

impl Playfield {
    pub(crate) fn new(runner: GameRunner, panel: PanelSpec) -> Self {
        Self {
            pacer: Pacer::new(&runner),
            camera: Camera::new(&runner.game().status(), panel),
            runner,
            phase: Phase::default(),
            caption: Marquee::with_capacity(Caption::new().capacity()),
            is_captioned: false,
            refusal: None,
            cue: None,
            busy_ticks: 0,
            still_ticks: 0,
            panel,
            has_had_input: false,
        }
    }

    pub(super) fn status(&self) -> Status {
        self.runner.game().status()
    }

    pub(crate) fn board(&self) -> BoardView<'_> {
        let (board, status) = (self.runner.board(), self.status());
        if self.camera.pans(&status) { board.panned_to(self.camera.centre(&status)) } else { board }
    }

    /// Whether the computer plays every move, so that speed and single steps apply.
    pub(crate) fn is_watched(&self) -> bool {
        self.runner.players().humans() == 0 && !self.pacer.is_listening()
    }

    /// Whether the computer has been thinking for long enough that the player should be told.
    pub(super) fn is_thinking(&self) -> bool {
        self.pacer.thinking_ticks() >= thinking_dot::AFTER_TICKS
    }

    pub(super) fn refusal(&self) -> Option<&'static str> {
        self.refusal.map(|(reason, _)| reason)
    }

    /// Handles the buttons that change only the view or the speed. Returns false for any other
    /// button.
    pub(super) fn adjust(&mut self, button: Button) -> bool {
        let (status, is_watched) = (self.status(), self.runner.players().humans() == 0);
        match (button, button.direction()) {
            (Button::View, _) => self.camera.toggle(),
            (Button::Faster, _) if is_watched => self.pacer.change_speed(1),
            (Button::Slower, _) if is_watched => self.pacer.change_speed(-1),
            (_, Some(dir)) if self.camera.pans(&status) => self.camera.pan(dir, &status),
            _ => return false,
        }
        self.note_input();
        true
    }

    pub(super) fn act(&mut self, side: Option<usize>, action: Action) {
        self.note_input();
        self.has_had_input = true;
        let reply = self.pacer.press(&mut self.runner, side, action);
        self.show(reply);
    }

    /// Gives the game a button that is otherwise the console's. The console still uses it too,
    /// unless the game has listed it among its own keys.
    pub(super) fn pass_on(&mut self, side: Option<usize>, button: Button) {
        if !self.is_listed(button) {
            self.adjust(button);
        }
        self.act(side, Action::Button(button));
    }

    /// Whether the game's hints name this button.
    pub(super) fn is_listed(&self, button: Button) -> bool {
        self.runner.game().keys().iter().any(|hint| hint.buttons.contains(&button))
    }

    /// Repeats a held direction, to move a cursor or the camera. Unlike a press, it is never
    /// queued.
    pub(super) fn repeat(&mut self, side: Option<usize>, button: Button) {
        if let Some(dir) = button.direction()
            && !self.adjust(button)
            && self.pacer.is_listening()
            && self.runner.game().repeats(dir)
        {
            self.act(side, Action::Move(dir));
        }
    }

    /// Takes back the last move. If there is none, shows a refusal and returns false.
    pub(super) fn undo(&mut self) -> bool {
        self.note_input();
        let is_undone = self.runner.undo();
        if is_undone {
            self.pacer = Pacer::new(&self.runner);
        } else if self.runner.moves().is_some() {
            self.refuse("There is no move to take back");
        }
        is_undone
    }

    /// The most important sound that the game has asked for since the last call.
    pub(super) fn take_cue(&mut self) -> Option<Cue> {
        self.cue.take().max(self.runner.take_cue())
    }

    /// Restarts all blinking from its lit phase, so that a briefly shown position is complete.
    pub(super) fn restart_rhythms(&mut self) {
        self.phase = Phase::default();
    }

    /// Removes everything that the console draws over the game.
    pub(super) fn uncover(&mut self) {
        (self.is_captioned, self.refusal, self.still_ticks) = (false, None, 0);
        self.pacer.hide_thinking();
        self.restart_rhythms();
    }

    /// Draws a game that has jumped to another step, with the camera at `origin` if that is known.
    pub(super) fn show_anew(&mut self, origin: Option<Pos>) {
        if let Some(origin) = origin {
            self.camera.scroll_to(origin, &self.status());
        }
        self.camera.still(self.runner.game());
        self.uncover();
    }

    /// Ends any caption, and restarts the cursor's blinking. The key still has its usual effect.
    fn note_input(&mut self) {
        self.still_ticks = 0;
        self.phase.input();
        if core::mem::take(&mut self.is_captioned) {
            self.pacer.get_ready(&self.runner);
        }
    }

    /// Shakes the picture, and puts the reason on the page.
    pub(super) fn refuse(&mut self, reason: &'static str) {
        self.show(Reply::Refused(reason));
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
            Reply::Say(words) if self.is_visible_score(&words) => {}
            Reply::Say(words) => {
                self.caption.relabel(&words);
                self.is_captioned = true;
            }
        }
    }

    /// Whether a caption would only repeat a score that is already drawn beside the game.
    fn is_visible_score(&self, words: &str) -> bool {
        let status = self.status();
        let is_a_score = status.scores.iter().any(|score| *caption(score) == *words);
        is_a_score && self.camera.view(&status).has_score_digits
    }

    /// Advances the game by one tick and draws it. The game waits while a caption scrolls.
    pub(crate) fn tick(&mut self, canvas: &mut Canvas) {
        if self.is_captioned {
            self.caption.tick_in(canvas, canvas.area());
            if !self.caption.has_passed() {
                return;
            }
            self.is_captioned = false;
            self.pacer.get_ready(&self.runner);
        }
        self.still_ticks = 0;
        let steps = self.runner.steps();
        let reply = self.pacer.tick(&mut self.runner);
        self.show(reply);
        if self.runner.steps() > steps && self.status().turn.is_some() {
            self.phase.input();
        }
        if self.pacer.is_listening()
            && self.phase.since_input() == TIP_AFTER_TICKS
            && let Some(tip) = self.runner.game().tip(self.camera.view(&self.status()))
        {
            self.show(Reply::Say(tip));
        }
        self.render(canvas);
    }

    /// Makes a tick of a frozen game, which no caption covers. It advances as far as step `until`.
    /// If it ends or waits for a person sooner, the remaining steps are cancelled.
    pub(super) fn tick_frozen(&mut self, until: &mut u64, canvas: &mut Canvas) {
        // A start or an undo that was under way must finish, or there would be nothing to show.
        let is_ready = self.runner.catch_up_within(&mut self.runner.limits().slice());
        if is_ready && self.runner.steps() < *until {
            let reply = self.pacer.tick_single_step(&mut self.runner);
            self.show(reply);
            self.still_ticks = 0;
            if self.pacer.is_listening() || self.pacer.is_over() {
                *until = 0;
            }
        }
        self.is_captioned = false;
        self.render_paused(canvas);
    }

    /// Draws one tick without advancing the game.
    pub(super) fn render(&mut self, canvas: &mut Canvas) {
        let (status, limits) = (self.status(), self.runner.limits());
        if self.panel != canvas.panel() {
            (self.panel, self.still_ticks) = (canvas.panel(), 0);
            self.camera.set_panel(&status, self.panel);
        }
        if self.runner.is_replaying() || !self.runner.is_prepared() {
            // Keep the last picture at first, so that a short wait does not flicker.
            self.busy_ticks = self.busy_ticks.saturating_add(1);
            if self.busy_ticks > BUSY_AFTER_TICKS {
                return icons::WAIT.draw(canvas, canvas.area(), self.busy_ticks);
            }
        } else {
            self.busy_ticks = 0;
            // Reading a large board is slow, so stop once a paused game's picture is final.
            if self.still_ticks <= Camera::ticks_to_settle(&status, limits) {
                self.camera.tick(self.runner.game(), limits);
            }
            self.still_ticks = self.still_ticks.saturating_add(1);
        }
        self.refusal = self
            .refusal
            .map(|(reason, age)| (reason, age + 1))
            .filter(|&(_, age)| age < REASON_TICKS);
        let shake = self.refusal.map(|(_, age)| age).filter(|&age| age <= SHAKE_TICKS);
        let shift = shake.map(|age| if age <= SHAKE_TICKS / 2 { Dir::RIGHT } else { Dir::LEFT });
        self.camera.lights().draw(canvas, self.phase, shift);
        if let Some(ticks) = self.pacer.thinking_ticks().checked_sub(thinking_dot::AFTER_TICKS) {
            thinking_dot::draw(canvas, self.camera.lights(), ticks);
        }
        self.phase.tick();
    }

    /// Draws a paused simulation. Its blinking soon stops, so that a terminal has nothing to send.
    /// On a panel without levels the blinking goes on, since only that tells the pieces apart.
    pub(super) fn render_paused(&mut self, canvas: &mut Canvas) {
        if self.still_ticks > PAUSED_BLINK_TICKS && !canvas.panel().is_on_off() {
            self.restart_rhythms();
        }
        self.render(canvas);
    }
}
