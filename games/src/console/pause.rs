//! The list that Pause opens. It offers every button, so that one stick and one button are enough.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::icons;
use super::list::{Choice, List};
use super::playfield::Playfield;
use super::verdict::{Score, Verdict};
use dot64_core::Button;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    Resume,
    Restart,
    Press(Button),
}

pub(super) fn during_play(playfield: &Playfield) -> List<Pick> {
    let game = playfield.runner.game();
    let score = Score::of(&playfield.runner, playfield.camera.wins).map(|score| score.to_string());
    let mut choices =
        Vec::from([Choice::new(icons::PAUSE, "resume", Pick::Resume).with_score(score)]);
    choices.extend(ways_out(playfield, "restart"));
    for button in [Button::B, Button::Step] {
        let hint = game.keys().iter().find(|hint| hint.buttons == [button]);
        choices.extend(hint.map(|hint| Choice::new(None, hint.meaning, Pick::Press(button))));
    }
    let (has_views, is_watched) =
        (playfield.camera.has_overview(&game.status()), playfield.is_watched());
    let buttons = [
        (has_views, icons::MAGNIFIER, "other view", Button::View),
        (is_watched, icons::STEP, "one step", Button::Step),
        (is_watched, icons::FASTER, "faster", Button::Faster),
        (is_watched, icons::SLOWER, "slower", Button::Slower),
        (true, icons::HELP, "help", Button::Help),
    ];
    let offered = buttons.into_iter().filter(|&(is_offered, ..)| is_offered);
    choices.extend(
        offered.map(|(_, icon, label, button)| Choice::new(icon, label, Pick::Press(button))),
    );
    List::new(choices, 0)
}

pub(super) fn after_play(playfield: &Playfield, verdict: &Verdict) -> List<Pick> {
    let result = Choice::new(verdict.picture.unwrap_or(icons::EYE), "result", Pick::Resume);
    List::new(ways_out(playfield, "play again").chain([result]), 0)
}

fn ways_out(playfield: &Playfield, restart: &str) -> impl Iterator<Item = Choice<Pick>> {
    let undo = Choice::new(icons::UNDO, "undo", Pick::Press(Button::Undo));
    let restart = Choice::new(icons::RESTART, restart, Pick::Restart);
    let leave = Choice::new(icons::HOME, "menu", Pick::Press(Button::Back));
    [restart, leave].into_iter().chain(playfield.runner.can_undo().then_some(undo))
}
