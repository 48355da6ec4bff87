//! Shows a game's [`Tutorial`] on the matrix, round and round.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::icons;
use crate::engine::Limits;
use crate::engine::camera::Camera;
use crate::engine::entry::{Entry, PlayerSettings};
use crate::engine::run::Run;
use crate::engine::script::Script;
use crate::engine::tutorial::Tutorial;
use crate::render::canvas::Canvas;
use crate::render::icon::Icon;
use crate::render::lights::Lights;
use crate::render::look::{Look, Phase};
use crate::render::text::{Caption, Marquee};
use dot64_core::Error;
use dot64_core::PanelSpec;

const ICON_TICKS: u32 = 36;
/// Long enough for it to look both ways.
const EYE_TICKS: u32 = 60;
const PART_TICKS: u32 = 60;
const POSITION_TICKS: u32 = 24;
const LAST_TICKS: u32 = 60;

enum Slide {
    Icon(&'static Icon),
    Board(Lights),
    /// What the game announces.
    Words(Caption),
}

/// A computer's steps may be hundreds, so each is played only when it is to be shown.
pub(super) struct Slides {
    entry: &'static Entry,
    panel: PanelSpec,
    limits: Limits,
    /// The scripted ones, each with its ticks, and then those of the latest step.
    slides: Vec<(Slide, u32)>,
    /// The game, and the step to which it goes on after the script.
    watched: Option<(Box<Run>, u64)>,
    current: usize,
    ticks: u32,
    phase: Phase,
    words: Marquee,
}

impl Slides {
    pub(super) fn of(
        entry: &'static Entry,
        panel: PanelSpec,
        limits: Limits,
    ) -> Result<Self, Error> {
        let Tutorial { settings: changes, seed, opening, parts, moves, steps, .. } = entry.tutorial;
        let stage = if entry.tutorial.uses_whole_panel { panel } else { panel.small() };
        let suited = if entry.tutorial.uses_whole_panel { panel } else { PanelSpec::BARE };
        let is_watched = entry.tutorial.is_unscripted() && entry.plays_itself();
        let mut settings = if is_watched { entry.automated(suited) } else { entry.offered(suited) };
        changes.iter().for_each(|(setting, value)| settings.choose(setting, value));
        let mut run = Run::new(entry, &settings.within(limits), seed)?.on_panel(stage);
        run.play(Some(&opening.parse()?), None, &mut |_, _| {});
        run.take_announcement();
        // Parts are known by their looks without colour.
        let bare = if stage.is_small() {
            run.bare_lights().clone()
        } else {
            Camera::new(&run.game().status(), stage.grey()).still(run.game()).clone()
        };

        let (position, mut slides) = (run.lights().clone(), Vec::new());
        for part in parts {
            // A part flashes at its own level, which is how it will be known in the game.
            // Without levels it is known by its rhythm, so it keeps that and is shown alone.
            let mut alone = position.clone();
            for led in stage.size().positions() {
                let is_part = part.looks.contains(&bare[led].look);
                alone[led].look = match position[led].look {
                    look if is_part && panel.is_on_off() => look,
                    _ if panel.is_on_off() => Look::OFF,
                    look if is_part => Look::Flash(look.level()),
                    Look::OFF => Look::OFF,
                    _ => Look::FAINT,
                };
            }
            slides.push((Slide::Icon(&part.icon), ICON_TICKS));
            slides.push((Slide::Board(alone), PART_TICKS));
        }
        if matches!(entry.players, PlayerSettings::None) {
            // Nobody steers such a game, and the eye is the console's picture for watching.
            slides.push((Slide::Icon(&icons::EYE), EYE_TICKS));
        }
        slides.push((Slide::Board(position), POSITION_TICKS));
        for scene in entry.tutorial.scenes {
            slides.push((Slide::Icon(&scene.icon), ICON_TICKS));
            record(&mut run, Some(&scene.moves.parse()?), None, panel, &mut slides);
            slides.push((Slide::Board(run.lights().clone()), POSITION_TICKS));
        }
        record(&mut run, Some(&moves.parse()?), None, panel, &mut slides);
        let last = run.board().steps() + steps;
        let watched = Some((Box::new(run), last));
        let (phase, words) = (Phase::default(), Marquee::default());
        let mut all =
            Self { entry, panel, limits, slides, watched, current: 0, ticks: 0, phase, words };
        if steps == 0 {
            all.play_on();
        }
        Ok(all)
    }

    /// Adds the slides of the next step, or else the last slide.
    fn play_on(&mut self) {
        let Some((run, last)) = &mut self.watched else { return };
        let (known, next) = (self.slides.len(), run.board().steps() + 1);
        record(run, None, Some(next.min(*last)), self.panel, &mut self.slides);
        if self.slides.len() == known {
            self.slides.push((Slide::Board(run.lights().clone()), LAST_TICKS));
            self.watched = None;
        }
    }

    fn next_slide(&mut self) {
        (self.current, self.ticks) = (self.current + 1, 0);
        if self.current < self.slides.len() {
            return;
        }
        self.current = 0;
        if self.watched.is_some() {
            self.slides.clear();
            self.play_on();
        } else if self.entry.tutorial.steps > 0
            && let Ok(again) = Self::of(self.entry, self.panel, self.limits)
        {
            *self = Self { phase: self.phase, ..again };
        }
    }

    /// How long one round takes.
    #[cfg(test)]
    pub(super) fn ticks(mut self) -> u32 {
        while self.watched.is_some() {
            self.play_on();
        }
        self.slides.iter().map(|&(_, ticks)| ticks).sum()
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        let (slide, ticks) = &self.slides[self.current];
        self.phase.tick();
        match slide {
            Slide::Icon(icon) => {
                self.phase = Phase::default();
                icon.draw(canvas, canvas.area(), self.ticks);
            }
            Slide::Words(words) => {
                if self.ticks == 0 {
                    self.words.relabel(words);
                }
                self.words.tick_in(canvas, canvas.area());
            }
            Slide::Board(lights) if self.entry.tutorial.uses_whole_panel => {
                lights.draw(canvas, self.phase, None)
            }
            Slide::Board(lights) => lights.draw_enlarged(canvas, self.phase),
        }
        self.ticks += 1;
        if self.ticks >= *ticks {
            self.next_slide();
        }
    }
}

fn record(
    run: &mut Run,
    script: Option<&Script>,
    steps: Option<u64>,
    panel: PanelSpec,
    slides: &mut Vec<(Slide, u32)>,
) {
    // The first moment is the position that is already on show.
    let mut is_first = true;
    run.play(script, steps, &mut |run, moment| {
        if let Some(words) = run.take_announcement() {
            slides.push((Slide::Words(words), Marquee::label(&words).pass_ticks(panel.size())));
        }
        if !core::mem::take(&mut is_first) {
            slides.push((Slide::Board(run.lights().clone()), moment.ticks));
        }
    });
}
