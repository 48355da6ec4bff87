//! What the console asks before a game or before switching off. Each answer is a picture.

use super::icons;
use super::list::{Answer, Choice, List};
use crate::engine::entry::HUMAN;
use crate::engine::page::Page;
use crate::engine::settings::{Setting, Settings};
use crate::render::canvas::Canvas;
use dot64_core::{Button, Input};

/// The settings that say who plays the two sides.
pub(super) type Sides = [&'static Setting; 2];

/// What an answer leads to.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Cancel,
    GoOn,
    /// A new game, once it is known who plays.
    New,
    /// A new game with the settings as they are.
    Start,
    AskLevel(Sides),
    /// A new game with these words for the two sides.
    Player(Sides, [&'static str; 2]),
    PowerOff,
}

pub(super) struct Question {
    words: &'static str,
    answers: List<Next>,
}

impl Question {
    /// `new` is what a new game leads to. Someone who has just chosen settings most likely wants it.
    pub(super) fn go_on(new: Next) -> Self {
        let answers = [
            Choice::new(icons::GO_ON, "go on", Next::GoOn),
            Choice::new(icons::RESTART, "new game", new),
        ];
        let answers = List::new(answers, usize::from(matches!(new, Next::Start)));
        Self { words: "You have an unfinished game.", answers }
    }

    pub(super) fn players(sides: Sides, settings: &Settings) -> Self {
        let [a, b] = words(sides, settings);
        let level = level(sides, settings);
        let computers = [a, b].map(|word| if word == HUMAN { level } else { word });
        let alone = match *sides[1].words {
            [_, only] => Next::Player(sides, [HUMAN, only]),
            _ => Next::AskLevel(sides),
        };
        let answers = [
            Choice::new(icons::ONE_PLAYER, "one player", alone),
            Choice::new(icons::TWO_PLAYERS, "two players", Next::Player(sides, [HUMAN; 2])),
            Choice::new(icons::EYE, "watch", Next::Player(sides, computers)),
        ];
        let selected = if a != HUMAN && b != HUMAN { 2 } else { usize::from(a == b) };
        Self { words: "Who plays?", answers: List::new(answers, selected) }
    }

    /// The person keeps the second side if they had it alone.
    pub(super) fn level(sides: Sides, settings: &Settings) -> Self {
        let [a, b] = words(sides, settings);
        let seat = |level| if a != HUMAN && b == HUMAN { [level, HUMAN] } else { [HUMAN, level] };
        let levels = &sides[1].words[1..];
        // The first icon is for a computer that plays at random.
        let answers = levels
            .iter()
            .zip(icons::LEVELS.into_iter().skip(usize::from(levels[0] != "random")))
            .filter(|(level, _)| sides[1].offers(level, settings.limits()))
            .map(|(&level, icon)| Choice::new(icon, level, Next::Player(sides, seat(level))));
        let selected = levels.iter().position(|&each| each == level(sides, settings));
        let answers = List::new(answers, selected.unwrap_or(0));
        Self { words: "How well does the computer play?", answers }
    }

    pub(super) fn power_off() -> Self {
        let answers = [
            Choice::new(icons::NO, "no", Next::Cancel),
            Choice::new(icons::YES, "yes", Next::PowerOff),
        ];
        Self { words: "Switch the machine off?", answers: List::new(answers, 0) }
    }

    pub(super) fn press(&mut self, input: Input) -> Option<Next> {
        match self.answers.press(input)? {
            Answer::Chosen(next) => Some(next),
            Answer::Button(Button::Back | Button::B | Button::Pause) => Some(Next::Cancel),
            Answer::Button(_) => None,
        }
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        self.answers.tick(canvas);
    }

    pub(super) fn page(&self, title: &str) -> Page {
        self.answers.page(title, self.words)
    }
}

fn words(sides: Sides, settings: &Settings) -> [&'static str; 2] {
    sides.map(|side| {
        side.words.iter().find(|&&word| word == settings.word(side)).map_or(HUMAN, |word| word)
    })
}

/// The level of a computer that plays now, or else the usual one.
fn level(sides: Sides, settings: &Settings) -> &'static str {
    let [a, b] = words(sides, settings);
    let usual = sides[1]
        .words
        .iter()
        .copied()
        .find(|&word| sides[1].default == crate::platform::Value::Word(word.into()));
    [b, a].into_iter().chain(usual).find(|&word| word != HUMAN).unwrap_or(HUMAN)
}
