//! The questions that the console asks before a game, or before a step that cannot be taken back.

use dot64_core::{Button, Input};

use crate::console::widgets::icons;
use crate::console::widgets::list::{ChoiceList, ListAnswer, ListChoice};
use crate::engine::entry::HUMAN;
use crate::engine::page::Page;
use crate::engine::settings::{Setting, Settings, Value};
use crate::render::canvas::Canvas;

/// The settings that say who plays the two sides.
pub(super) type Sides = [&'static Setting; 2];

/// What the console does after an answer.
#[derive(Clone, Copy)]
pub(super) enum NextStep {
    Cancel,
    GoOn,
    /// Start a new game, after asking who plays if the game has two sides.
    New,
    /// Start a new game with the settings as they are.
    Start,
    AskSkill(Sides),
    /// Give the two sides these values, such as `human` and `hard`, and start a new game.
    StartWith(Sides, [&'static str; 2]),
    EraseMemory,
    PowerOff,
}

pub(crate) struct QuestionScreen {
    words: &'static str,
    answers: ChoiceList<NextStep>,
}

impl QuestionScreen {
    /// Asks whether to resume an unfinished game. `new` is the step that the answer "new game"
    /// leads to. That answer is preselected for a player who has just chosen settings.
    pub(super) fn go_on(new: NextStep) -> Self {
        let answers = [
            ListChoice::new(icons::GO_ON, "go on", NextStep::GoOn),
            ListChoice::new(icons::RESTART, "new game", new),
        ];
        let answers = ChoiceList::new(answers, usize::from(matches!(new, NextStep::Start)));
        Self { words: "You have an unfinished game.", answers }
    }

    pub(super) fn players(sides: Sides, settings: &Settings) -> Self {
        let [a, b] = words(sides, settings);
        let skill = skill(sides, settings);
        let computers = [a, b].map(|word| if word == HUMAN { skill } else { word });
        let alone = match *sides[1].words {
            [_, only] => NextStep::StartWith(sides, [HUMAN, only]),
            _ => NextStep::AskSkill(sides),
        };
        let answers = [
            ListChoice::new(icons::ONE_PLAYER, "one player", alone),
            ListChoice::new(
                icons::TWO_PLAYERS,
                "two players",
                NextStep::StartWith(sides, [HUMAN; 2]),
            ),
            ListChoice::new(icons::EYE, "watch", NextStep::StartWith(sides, computers)),
        ];
        let selected = if a != HUMAN && b != HUMAN { 2 } else { usize::from(a == b) };
        Self { words: "Who plays?", answers: ChoiceList::new(answers, selected) }
    }

    /// Asks for the computer's skill. A person who was playing the second side keeps it.
    pub(super) fn skill(sides: Sides, settings: &Settings) -> Self {
        let [a, b] = words(sides, settings);
        let players_with =
            |skill| if a != HUMAN && b == HUMAN { [skill, HUMAN] } else { [HUMAN, skill] };
        let skills = &sides[1].words[1..];
        // The first icon is for a computer that plays at random.
        let answers = skills
            .iter()
            .zip(icons::SKILLS.into_iter().skip(usize::from(skills[0] != "random")))
            .filter(|(skill, _)| sides[1].offers(skill, settings.limits()))
            .map(|(&skill, icon)| {
                ListChoice::new(icon, skill, NextStep::StartWith(sides, players_with(skill)))
            });
        let selected = skills.iter().position(|&each| each == skill(sides, settings));
        let answers = ChoiceList::new(answers, selected.unwrap_or(0));
        Self { words: "How well does the computer play?", answers }
    }

    pub(super) fn erase_memory() -> Self {
        Self::no_or_yes(
            "Erase your progress in this game too?",
            ["keep progress", "erase progress"],
            NextStep::EraseMemory,
        )
    }

    pub(super) fn power_off() -> Self {
        Self::no_or_yes("Switch the machine off?", ["no", "yes"], NextStep::PowerOff)
    }

    /// Asks before a step that cannot be taken back. The answer that declines it is preselected.
    fn no_or_yes(words: &'static str, [no, yes]: [&'static str; 2], step: NextStep) -> Self {
        let answers = [
            ListChoice::new(icons::NO, no, NextStep::Cancel),
            ListChoice::new(icons::YES, yes, step),
        ];
        Self { words, answers: ChoiceList::new(answers, 0) }
    }

    pub(super) fn press(&mut self, input: Input) -> Option<NextStep> {
        match self.answers.press(input)? {
            ListAnswer::Chosen(next) => Some(next),
            ListAnswer::Button(Button::Back | Button::B | Button::Pause) => Some(NextStep::Cancel),
            ListAnswer::Button(_) => None,
        }
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        self.answers.tick(canvas);
    }

    pub(super) fn page(&self, title: &str) -> Page {
        self.answers.page(title, self.words)
    }
}

/// The current value of each side's setting.
fn words(sides: Sides, settings: &Settings) -> [&'static str; 2] {
    sides.map(|side| {
        side.words.iter().find(|&&word| word == settings.word(side)).map_or(HUMAN, |word| word)
    })
}

/// The skill of the computer player in these settings, or the default skill if only people play.
fn skill(sides: Sides, settings: &Settings) -> &'static str {
    let [a, b] = words(sides, settings);
    let usual =
        sides[1].words.iter().copied().find(|&word| sides[1].default == Value::Word(word.into()));
    [b, a].into_iter().chain(usual).find(|&word| word != HUMAN).unwrap_or(HUMAN)
}
