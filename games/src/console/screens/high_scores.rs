//! The screen that shows a high score table, from the menu or in attract mode.

use alloc::format;
use alloc::vec::Vec;

use dot64_core::{Button, Input};

use crate::console::catalogue::Catalogue;
use crate::console::saves::saved::Saved;
use crate::console::saves::score_table::ORDINALS;
use crate::console::saves::table_list;
use crate::console::saves::table_list::ListedTable;
use crate::console::widgets::icon_label::split_icon_and_text;
use crate::console::widgets::icons;
use crate::console::widgets::list::step_in_list;
use crate::console::widgets::score_lines::score_lines;
use crate::engine::entry::Entry;
use crate::engine::page::{Hint, Page, PageLine};
use crate::engine::settings::Settings;
use crate::render::canvas::Canvas;
use crate::render::text::{Marquee, caption};

const CUP_TICKS: u32 = 45;
/// A best score that stands still is shown for this many passes of its marquee.
const STILL_PASSES: u32 = 2;

/// Shows one table. The panel shows a cup and then scrolls the entries, over and over.
pub(crate) struct TableScreen {
    page: Page,
    /// The score to beat. It is shown first when a player opens the table of the current settings.
    best: Option<Marquee>,
    places: Marquee,
    cup_ticks: u32,
    /// The index of this table among the game's tables, and their number.
    index: usize,
    count: usize,
}

/// What the screen asks the console to do after an input.
pub(super) enum TableRequest {
    Show(usize),
    Close,
}

impl TableScreen {
    /// Shows one of a game's tables. Index 0 is the table of the current settings, if there is one.
    pub(super) fn for_menu(
        entry: &Entry,
        settings: &Settings,
        saved: &Saved,
        index: usize,
    ) -> Self {
        let all = table_list::list(entry, settings, saved);
        let mut screen = Self::new(entry, settings, all.get(index), "");
        (screen.index, screen.count) = (index, all.len());
        let best = all.get(index).filter(|it| it.is_current).and_then(|it| it.table.best());
        screen.best = best.map(|best| Marquee::label(&caption(best)).tinted(icons::CUP.colour()));
        if all.len() > 1 {
            screen.page.title += &format!(", {} of {}", index + 1, all.len());
            screen.page.keys.push(Hint::new(&[Button::Left, Button::Right], "other settings"));
        }
        screen.page.keys.push(Hint::new(&[Button::Back], "close"));
        screen
    }

    /// Shows a table in attract mode. As `number` grows, it cycles through the tables of all games.
    /// `settings` has the settings of each game.
    pub(super) fn for_attract_mode(
        games: &Catalogue,
        settings: &[Settings],
        saved: &Saved,
        number: u64,
    ) -> Option<Self> {
        let games = games.entries().iter().zip(settings);
        let count = games
            .clone()
            .map(|(entry, settings)| table_list::count(entry, settings, saved))
            .sum::<usize>();
        let mut index = number.checked_rem(count as u64)? as usize;
        for (entry, settings) in games {
            match index.checked_sub(table_list::count(entry, settings, saved)) {
                Some(later) => index = later,
                None => {
                    let (all, title) =
                        (table_list::list(entry, settings, saved), format!("{}  ", entry.title));
                    return Some(Self::new(entry, settings, all.get(index), &title));
                }
            }
        }
        None
    }

    /// `title` is scrolled before the entries.
    fn new(
        entry: &Entry,
        settings: &Settings,
        listed: Option<&ListedTable<'_>>,
        title: &str,
    ) -> Self {
        let (lines, places) = match listed {
            None => (Vec::from([PageLine::new("No record yet")]), "No record yet".into()),
            Some(listed) => {
                let (words, [_, unit]) = (listed.words(settings), table_list::headings(entry));
                let heading = [PageLine::new(&words), PageLine::new(unit)];
                let places = ORDINALS.iter().zip(listed.table.entries());
                let places: Vec<_> = places.map(|(place, it)| format!("{place} {it}")).collect();
                let with = listed.with(settings);
                let lines = heading.into_iter().chain(score_lines(listed.table.entries(), None));
                (lines.collect(), format!("{title}{}  {with}", places.join("   ")))
            }
        };
        Self {
            page: Page { title: format!("{} records", entry.title), lines, ..Page::default() },
            best: None,
            places: Marquee::new(places.trim_end()).tinted(icons::CUP.colour()),
            cup_ticks: 0,
            index: 0,
            count: 1,
        }
    }

    pub(super) fn page(&self) -> Page {
        self.page.clone()
    }

    /// Whether all entries have scrolled by once.
    pub(super) fn has_passed(&self) -> bool {
        self.places.has_passed()
    }

    pub(super) fn press(&self, input: Input) -> Option<TableRequest> {
        match input {
            Input::Repeat(_) | Input::Release(_) => None,
            Input::Press(button) if self.count > 1 && button.direction().is_some() => {
                step_in_list(self.index, self.count, button).map(TableRequest::Show)
            }
            _ => Some(TableRequest::Close),
        }
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        let halves = split_icon_and_text(canvas.area());
        let (cup_area, text_area) = halves.unwrap_or((canvas.area(), canvas.area()));
        let shows_cup = self.best.is_none() && self.cup_ticks < CUP_TICKS;
        if shows_cup || halves.is_some() {
            icons::CUP.draw(canvas, cup_area, self.cup_ticks);
            self.cup_ticks += 1;
        }
        if let Some(best) = &mut self.best {
            best.tick_in(canvas, text_area);
            if best.passes() >= if best.is_still() { STILL_PASSES } else { 1 } {
                self.best = None;
            }
        } else if !shows_cup || halves.is_some() {
            self.places.tick_in(canvas, text_area);
            if self.places.is_between_passes() {
                self.cup_ticks = 0;
            }
        }
    }
}
