//! Attract mode: when the menu is left idle, the console plays its games by itself, one after
//! another.

use dot64_core::PanelSpec;

use crate::TICKS_PER_SECOND;
use crate::console::catalogue::Catalogue;
use crate::console::game::playfield::Playfield;
use crate::engine::Limits;
use crate::engine::entry::Entry;
use crate::engine::page::{Page, PageLine};
use crate::engine::runner::GameRunner;
use crate::render::canvas::Canvas;
use crate::render::text::Marquee;

/// How long the menu waits for input before attract mode begins.
pub(super) const IDLE_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// The longest that one demo is played.
const SHOW_TICKS: u32 = 25 * TICKS_PER_SECOND;
/// How long the last position stays when a game ends sooner than that.
const LINGER_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// A game that the computer plays in attract mode. It never writes to the saves.
pub(crate) struct Demo {
    entry: &'static Entry,
    title: Marquee,
    pub(crate) playfield: Playfield,
    ticks_left: u32,
}

impl Demo {
    /// Starts demo number `number`. The games take turns, and each demo has a different seed.
    pub(super) fn start(
        games: &Catalogue,
        number: u64,
        seed: u64,
        panel: PanelSpec,
        limits: Limits,
    ) -> Option<Self> {
        let mut shows = games.entries().iter().filter(|entry| entry.plays_itself());
        let entry = *shows.nth(number.checked_rem(shows.clone().count() as u64)? as usize)?;
        let settings = entry.automated(panel).within(limits);
        let playfield = Playfield::new(
            GameRunner::start(entry, &settings, seed.wrapping_add(number)).ok()?,
            panel,
        );
        let title = Marquee::new(entry.title).tinted(entry.icon.colour());
        Some(Self { entry, title, playfield, ticks_left: SHOW_TICKS })
    }

    /// Returns false when the demo is over.
    pub(super) fn tick(&mut self, canvas: &mut Canvas) -> bool {
        if !self.title.has_passed() {
            self.title.tick_in(canvas, canvas.area());
            return true;
        }
        if self.playfield.pacer.is_over() {
            self.ticks_left = self.ticks_left.min(LINGER_TICKS);
        }
        let Some(ticks_left) = self.ticks_left.checked_sub(1) else { return false };
        self.ticks_left = ticks_left;
        self.playfield.tick(canvas);
        true
    }

    pub(super) fn page(&self) -> Page {
        let intro = [PageLine::new("The console is playing. Press any key."), PageLine::default()];
        let lines = intro.into_iter().chain(self.playfield.runner.game().notes()).collect();
        Page { title: self.entry.title.into(), lines, ..Page::default() }
    }
}
