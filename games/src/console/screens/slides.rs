//! Plays a game's [`Tutorial`] on the panel as a slide show that repeats.
//!
//! The tutorial's game is started and played a tick's work at a time, while the slides are shown.
//! Doing all of that when the help opens would take a Pico several ticks.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::task::Poll;

use dot64_core::{Error, PanelSpec};

use crate::console::widgets::icons;
use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::playback::Pause;
use crate::engine::tutorial::Tutorial;
use crate::engine::tutorial_game::TutorialGame;
use crate::engine::{Limits, Work};
use crate::render::canvas::Canvas;
use crate::render::icon::Icon;
use crate::render::light::LightBuffer;
use crate::render::look::{Look, Phase};
use crate::render::text::Marquee;

const ICON_TICKS: u32 = 36;
/// The eye is shown for long enough to look both ways.
const EYE_TICKS: u32 = 60;
const HIGHLIGHT_TICKS: u32 = 60;
const POSITION_TICKS: u32 = 24;
const LAST_TICKS: u32 = 60;

/// One item of the show.
#[derive(Clone, Copy)]
enum Section {
    /// An icon, for so many ticks.
    Icon(&'static Icon, u32),
    /// The position, in which the LEDs with these looks are highlighted.
    Highlight(&'static [Look]),
    /// The game as it stands, for so many ticks.
    Position(u32),
    /// A script and then so many more steps, with a slide for each picture.
    Moves(&'static str, u64),
}

/// What is on the panel now.
enum Slide {
    Dark,
    Icon(&'static Icon),
    Board(LightBuffer),
    Words(Marquee),
}

pub(crate) struct Slides {
    entry: &'static Entry,
    panel: PanelSpec,
    limits: Limits,
    sections: Vec<Section>,
    /// The index of the section that gives the next slide.
    next: usize,
    /// Each round starts the game again.
    game: Option<Box<TutorialGame>>,
    slide: Slide,
    /// How long the slide has been shown, and how long it should be.
    ticks: u32,
    duration: u32,
    phase: Phase,
}

impl Slides {
    pub(crate) fn new(entry: &'static Entry, panel: PanelSpec, limits: Limits) -> Self {
        let Tutorial { parts, scenes, moves, steps, .. } = entry.tutorial;
        let mut sections = Vec::new();
        for part in parts {
            sections
                .extend([Section::Icon(&part.icon, ICON_TICKS), Section::Highlight(part.looks)]);
        }
        if matches!(entry.players, PlayerSettings::None) {
            // Nobody steers such a game, and the eye is the console's picture for watching.
            sections.push(Section::Icon(&icons::EYE, EYE_TICKS));
        }
        sections.push(Section::Position(POSITION_TICKS));
        for scene in scenes {
            sections.push(Section::Icon(&scene.icon, ICON_TICKS));
            sections.extend([Section::Moves(scene.moves, 0), Section::Position(POSITION_TICKS)]);
        }
        sections.extend([Section::Moves(moves, 0), Section::Moves("", steps)]);
        sections.push(Section::Position(LAST_TICKS));
        let (slide, phase) = (Slide::Dark, Phase::default());
        Self {
            entry,
            panel,
            limits,
            sections,
            next: 0,
            game: None,
            slide,
            ticks: 0,
            duration: 0,
            phase,
        }
    }

    /// Draws the next tick of the show. It fails if the tutorial's game cannot be started.
    pub(crate) fn tick(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        let work = &mut self.limits.slice();
        if self.ticks < self.duration {
            // The game gets ready while the first icon is shown.
            self.prepare(work)?;
        } else if let Poll::Ready((slide, duration)) = self.next_slide(work)? {
            (self.slide, self.duration, self.ticks) = (slide, duration, 0);
        }
        self.phase.tick();
        match &mut self.slide {
            Slide::Dark => {}
            Slide::Icon(icon) => {
                self.phase = Phase::default();
                icon.draw(canvas, canvas.area(), self.ticks);
            }
            Slide::Words(words) => words.tick_in(canvas, canvas.area()),
            Slide::Board(lights) if self.entry.tutorial.uses_whole_panel => {
                lights.draw(canvas, self.phase, None);
            }
            Slide::Board(lights) => lights.draw_enlarged(canvas, self.phase),
        }
        self.ticks += 1;
        Ok(())
    }

    /// Whether the last slide of a round has been shown for its whole time.
    pub(crate) fn is_round_over(&self) -> bool {
        self.next == self.sections.len() && self.ticks >= self.duration
    }

    /// The next slide and its ticks, unless the work runs out first.
    fn next_slide(&mut self, work: &mut Work) -> Result<Poll<(Slide, u32)>, Error> {
        if self.is_round_over() {
            (self.next, self.game) = (0, None);
        }
        let section = self.sections[self.next];
        if let Section::Icon(icon, ticks) = section {
            self.next += 1;
            return Ok(Poll::Ready((Slide::Icon(icon), ticks)));
        }
        let Some(game) = self.prepare(work)? else { return Ok(Poll::Pending) };
        let (picture, ticks) = match section {
            Section::Highlight(looks) => (game.highlight(looks), HIGHLIGHT_TICKS),
            Section::Icon(_, ticks) | Section::Position(ticks) => (game.picture(), ticks),
            Section::Moves(script, steps) => return self.next_move(script, steps, work),
        };
        self.next += 1;
        Ok(Poll::Ready((Slide::Board(picture), ticks)))
    }

    /// The next slide of a script. When the script has ended, it is the next section's first slide.
    fn next_move(
        &mut self,
        script: &str,
        steps: u64,
        work: &mut Work,
    ) -> Result<Poll<(Slide, u32)>, Error> {
        let Some(game) = &mut self.game else { return Ok(Poll::Pending) };
        Ok(match game.play(script, steps, work)? {
            Some(Pause::Working) => Poll::Pending,
            Some(Pause::Picture(event)) => Poll::Ready((Slide::Board(game.picture()), event.ticks)),
            Some(Pause::Words(words)) => {
                let ticks = Marquee::label(&words).pass_ticks(self.panel.size());
                Poll::Ready((Slide::Words(Marquee::label(&words)), ticks))
            }
            None => {
                self.next += 1;
                self.next_slide(work)?
            }
        })
    }

    /// Goes on with starting the game and playing its opening. It gives the game once that is done.
    fn prepare(&mut self, work: &mut Work) -> Result<Option<&mut TutorialGame>, Error> {
        let game = match &mut self.game {
            Some(game) => game,
            none => none.insert(Box::new(TutorialGame::start(
                self.entry,
                self.panel,
                self.limits,
                work,
            )?)),
        };
        Ok(game.play_opening(work).then_some(&mut **game))
    }
}
