//! The pause menu. It offers the action of every button, so that a stick and one button are enough
//! to play.

use alloc::string::ToString;
use alloc::vec::Vec;

use dot64_core::Button;

use super::playfield::Playfield;
use super::result::{GameResult, Score};
use crate::console::widgets::icons;
use crate::console::widgets::list::{ChoiceList, ListChoice};
use crate::engine::settings::NextLevel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PauseChoice {
    Resume,
    Restart,
    NextLevel,
    Press(Button),
}

/// The choices while a game is paused.
pub(super) fn during_play(playfield: &Playfield) -> ChoiceList<PauseChoice> {
    let game = playfield.runner.game();
    let score = Score::of(&playfield.runner, playfield.camera.wins).map(|score| score.to_string());
    let mut choices =
        Vec::from([ListChoice::new(icons::PAUSE, "resume", PauseChoice::Resume).with_score(score)]);
    choices.extend(restart_leave_undo(playfield, "restart"));
    let is_the_games =
        |&button: &Button| matches!(button, Button::B | Button::Step) || game.takes(button);
    for button in Button::ALL.into_iter().filter(is_the_games) {
        let hint = game.keys().iter().find(|hint| hint.buttons == [button]);
        choices.extend(
            hint.map(|hint| ListChoice::new(None, hint.meaning, PauseChoice::Press(button))),
        );
    }
    let has_views =
        playfield.camera.has_overview(&game.status()) && !playfield.is_listed(Button::View);
    let is_watched = playfield.is_watched();
    let buttons = [
        (has_views, icons::MAGNIFIER, "other view", Button::View),
        (is_watched, icons::STEP, "one step", Button::Step),
        (is_watched, icons::FASTER, "faster", Button::Faster),
        (is_watched, icons::SLOWER, "slower", Button::Slower),
        (true, icons::HELP, "help", Button::Help),
    ];
    let offered = buttons.into_iter().filter(|&(is_offered, ..)| is_offered);
    choices.extend(
        offered.map(|(_, icon, label, button)| {
            ListChoice::new(icon, label, PauseChoice::Press(button))
        }),
    );
    ChoiceList::new(choices, 0).coming_to_rest()
}

/// The choices when a game is over.
pub(super) fn after_play(
    playfield: &Playfield,
    result: &GameResult,
    next_level: Option<&NextLevel>,
) -> ChoiceList<PauseChoice> {
    let result =
        ListChoice::new(result.picture.unwrap_or(icons::EYE), "result", PauseChoice::Resume);
    let next =
        next_level.map(|it| ListChoice::new(icons::GO_ON, it.hint(), PauseChoice::NextLevel));
    let others = restart_leave_undo(playfield, "play again").chain([result]);
    ChoiceList::new(next.into_iter().chain(others), 0)
}

fn restart_leave_undo(
    playfield: &Playfield,
    restart: &str,
) -> impl Iterator<Item = ListChoice<PauseChoice>> {
    let undo = ListChoice::new(icons::UNDO, "undo", PauseChoice::Press(Button::Undo));
    let restart = ListChoice::new(icons::RESTART, restart, PauseChoice::Restart);
    let leave = ListChoice::new(icons::HOME, "menu", PauseChoice::Press(Button::Back));
    [restart, leave].into_iter().chain(playfield.runner.can_undo().then_some(undo))
}
