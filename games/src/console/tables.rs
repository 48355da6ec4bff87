//! The tables of high scores as they are shown: on the LEDs, on the page and as a list.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::card::picture_and_words;
use super::high_scores::{HighScore, PLACES};
use super::icons;
use super::list::step_in_list;
use super::records::{self, Listed};
use super::saved::Saved;
use crate::builtin::Catalogue;
use crate::engine::entry::Entry;
use crate::engine::page::{Hint, Page, PageLine};
use crate::engine::settings::Settings;
use crate::render::canvas::Canvas;
use crate::render::text::{Marquee, caption};
use dot64_core::{Button, Input};

/// A bare digit for the place would be taken for part of a score.
const ORDINALS: [&str; PLACES] = ["1st", "2nd", "3rd", "4th", "5th"];
const CUP_TICKS: u32 = 45;
/// How often the best score is shown, if it stands still, before the rest.
const STILL_PASSES: u32 = 2;

/// A table's lines for a page, with the entry at the place `own` marked.
pub(super) fn lines(entries: &[HighScore], own: Option<usize>) -> impl Iterator<Item = PageLine> {
    entries.iter().enumerate().map(move |(place, entry)| {
        let line = PageLine::new(entry.name.or_dashes()).with_value(entry.score);
        PageLine { rank: Some(place + 1), selected: own == Some(place), ..line }
    })
}

/// One table on show. The LEDs show a cup and then scroll the places, round and round.
pub(super) struct TableScreen {
    page: Page,
    /// The score to beat, which comes before all else where a player has asked for it.
    best: Option<Marquee>,
    places: Marquee,
    cup_ticks: u32,
    /// Which of the game's tables this is, and how many it has.
    index: usize,
    count: usize,
}

/// What a key on the screen leaves to the console.
pub(super) enum Request {
    Show(usize),
    Close,
}

impl TableScreen {
    /// For the menu. The first of a game's tables is that of the present settings, if they have one.
    pub(super) fn chosen(entry: &Entry, settings: &Settings, saved: &Saved, index: usize) -> Self {
        let all = records::list(settings, saved);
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

    /// For attract mode: the tables of all games come round as `number` grows. `settings` are
    /// those of each game.
    pub(super) fn in_turn(
        games: &Catalogue,
        settings: &[Settings],
        saved: &Saved,
        number: u64,
    ) -> Option<Self> {
        let games = games.entries().iter().zip(settings);
        let count =
            games.clone().map(|(_, settings)| records::count(settings, saved)).sum::<usize>();
        let mut index = number.checked_rem(count as u64)? as usize;
        for (entry, settings) in games {
            match index.checked_sub(records::count(settings, saved)) {
                Some(later) => index = later,
                None => {
                    let (all, title) =
                        (records::list(settings, saved), format!("{}  ", entry.title));
                    return Some(Self::new(entry, settings, all.get(index), &title));
                }
            }
        }
        None
    }

    /// `title` scrolls first.
    fn new(entry: &Entry, settings: &Settings, listed: Option<&Listed<'_>>, title: &str) -> Self {
        let (lines, places) = match listed {
            None => (Vec::from([PageLine::new("No record yet")]), "No record yet".into()),
            Some(listed) => {
                let (words, [_, unit]) = (listed.words(settings), records::headings(entry.players));
                let heading = [PageLine::new(&words), PageLine::new(unit)];
                let places = ORDINALS.iter().zip(listed.table.entries());
                let places: Vec<_> = places.map(|(place, it)| format!("{place} {it}")).collect();
                let with = listed.with(settings);
                let lines = heading.into_iter().chain(lines(listed.table.entries(), None));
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

    /// Whether all of it has been shown once.
    pub(super) fn has_passed(&self) -> bool {
        self.places.has_passed()
    }

    pub(super) fn press(&self, input: Input) -> Option<Request> {
        match input {
            Input::Repeat(_) | Input::Release(_) => None,
            Input::Press(button) if self.count > 1 && button.direction().is_some() => {
                step_in_list(self.index, self.count, button).map(Request::Show)
            }
            _ => Some(Request::Close),
        }
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        let halves = picture_and_words(canvas.area());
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

/// One place in a table of high scores.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placing<'a> {
    /// The game's name, as typed on the command line.
    pub game: &'a str,
    /// As in [`Saved::records`].
    pub difficulty: &'a str,
    /// From 1.
    pub rank: usize,
    /// Up to three capitals. It is empty if the player gave none.
    pub name: String,
    /// The points, or the wins in a row.
    pub score: i64,
    /// All of that as one line to scroll, such as `Snake 1st ADA 12`.
    pub words: String,
}

impl Saved {
    /// Every place of every table: first those of `games` in the menu's order, and then those of
    /// games that only another console has.
    pub fn placings(&self, games: &Catalogue) -> Vec<Placing<'_>> {
        let line_of = |game: &str| games.entries().iter().position(|entry| entry.name == game);
        let mut names: Vec<_> = self.records.keys().collect();
        names.sort_by_key(|game| line_of(game).unwrap_or(usize::MAX));
        let mut placings = Vec::new();
        for game in names {
            let entry = line_of(game).map(|line| games.entries()[line]);
            let title = entry.map_or(game.as_str(), |entry| entry.title);
            let settings = entry.map_or_else(|| Settings::new("", &[]), Entry::settings);
            for listed in records::list_of(game, &settings, self) {
                let with = listed.with(&settings);
                for (place, entry) in listed.table.entries().iter().enumerate() {
                    let words = format!("{title} {} {entry} {with}", ORDINALS[place]);
                    placings.push(Placing {
                        game,
                        difficulty: listed.name,
                        rank: place + 1,
                        name: entry.name.to_string(),
                        score: entry.score,
                        words: words.trim_end().into(),
                    });
                }
            }
        }
        placings
    }
}
