//! Runs a console on the PC, to find out what the emulated Pi should show.

use dot64_games::platform::{Button, Config, Console, Entry, Input, Saved, TICKS_PER_SECOND};

use crate::leds::LitLeds;

/// The snake's slowest speed, and how long it then takes to go round the matrix.
pub(crate) const SNAKE_SPEED: &str = "1";
pub(crate) const SNAKE_STEP: u32 = 24;
pub(crate) const SNAKE_LAP: u32 = 8 * SNAKE_STEP;

/// Long enough for a computer's move, and for a snake to eat all that is in its way.
const SETTLING: u32 = 5 * SNAKE_LAP;

pub(crate) struct Reference(pub(crate) Console);

impl Reference {
    pub(crate) fn in_menu(seed: u64) -> Self {
        Self::with_saves(seed, Saved::default())
    }

    pub(crate) fn with_saves(seed: u64, saved: Saved) -> Self {
        let mut console = Console::new(Config { saved, ..Config::built_in(seed) });
        console.settings_mut(Entry::find("snake").unwrap()).set("speed", SNAKE_SPEED).unwrap();
        Self(console)
    }

    pub(crate) fn with_walls(mut self) -> Self {
        self.0.settings_mut(Entry::find("snake").unwrap()).set("edges", "walls").unwrap();
        self
    }

    pub(crate) fn in_connect4(seed: u64, opponent: &str) -> Self {
        let (mut console, entry) =
            (Console::new(Config::built_in(seed)), Entry::find("connect4").unwrap());
        console.settings_mut(entry).set("b", opponent).unwrap();
        console.play(entry).unwrap();
        Self(console)
    }

    pub(crate) fn press(&mut self, button: Button) -> &mut Self {
        self.0.handle(Input::Press(button));
        self
    }

    /// The different shapes of the next ticks, in order.
    pub(crate) fn distinct_pictures(&mut self, ticks: u32) -> Vec<LitLeds> {
        let mut sequence = Vec::<LitLeds>::new();
        for picture in self.pictures(ticks) {
            if sequence.iter().all(|known| known.lit != picture.lit) {
                sequence.push(picture);
            }
        }
        sequence
    }

    /// The pictures of the icon of a choice in a list. Any of them is accepted, so each is returned
    /// as a sequence of its own.
    pub(crate) fn icon(&mut self) -> Vec<Vec<LitLeds>> {
        self.distinct_pictures(TICKS_PER_SECOND).into_iter().map(|picture| vec![picture]).collect()
    }

    /// What is shown a second after the end, if the game ends with no further key.
    pub(crate) fn final_score(&mut self) -> Option<LitLeds> {
        (0..SETTLING).find(|_| {
            self.0.tick();
            self.0.board().is_some_and(|board| board.ending().is_some())
                && self.0.page().banner.is_some()
        })?;
        self.pictures(TICKS_PER_SECOND).last()
    }

    pub(crate) fn scores(&self) -> Vec<i64> {
        self.0.board().unwrap().scores().into()
    }

    /// The pictures that a snake repeats for ever when it is left alone.
    pub(crate) fn lap(&mut self) -> Vec<LitLeds> {
        self.distinct_pictures(SETTLING);
        self.distinct_pictures(SNAKE_LAP)
    }

    /// The picture that a game shows most often while it waits for a person, with its cursor on.
    /// The highlight of the last move is left out, since the timing of a key decides whether the
    /// cursor is ever on together with it.
    pub(crate) fn at_rest(&mut self) -> LitLeds {
        self.distinct_pictures(SETTLING);
        let all: Vec<_> = self.pictures(SNAKE_LAP).collect();
        let most_lit = all.iter().map(|picture| picture.lit.count_ones()).max().unwrap();
        let with_cursor = all.into_iter().filter(|picture| picture.lit.count_ones() == most_lit);
        with_cursor.min_by_key(|picture| picture.bright.count_ones()).unwrap()
    }

    fn pictures(&mut self, ticks: u32) -> impl Iterator<Item = LitLeds> {
        (0..ticks).map(|_| {
            self.0.tick();
            self.0.canvas().frame().into()
        })
    }
}
