//! The texts that explain the scores.

use super::*;

/// Returns the texts that the matrix shows while a person colours these zones and the computer, if
/// there is one, answers.
fn announced(changes: &str, letters: &str) -> Vec<String> {
    let (mut run, mut said) = (played(&ENTRY, changes, 3, ""), Vec::new());
    let cells = run.board().symbols().concat();
    for letter in letters.chars().filter(char::is_ascii_uppercase) {
        let click = Action::Click(BOARD.position(cells.find(letter).unwrap()));
        assert_eq!(run.game_mut().press(0, click), Reply::Done);
        loop {
            match run.game_mut().advance(&mut Work::slice()) {
                Progress::Announcing(words) => said.push(words.to_string()),
                Progress::NeedsInput | Progress::Over => break,
                _ => {}
            }
        }
    }
    said
}

#[test]
fn the_score_is_worked_out_after_a_persons_move_and_after_the_computers_first_two() {
    assert_eq!(
        announced("b=easy", "WXBE"),
        [
            "Red 0×3=0",
            "Green 4×0=0",
            "Blue 0×3=0",
            "Yellow 1×0=0",
            "Red 1×3=3",
            "Blue 2×3=6 ×Red=18"
        ]
    );
    assert_eq!(
        announced("b=human", "WXUV SLTM")[6..],
        ["Blue -6×2=-12 ×Red=216", "Yellow 4×2=8 ×Green=96"]
    );
    assert_eq!(announced("b=human", "WABC LDEF U")[8], "Red 4×(3+2)=20");
}

#[test]
fn a_person_who_has_not_begun_their_turn_is_told_the_scores_and_the_colour_to_play() {
    let tip = |panel: &str, script| {
        let run = played(&ENTRY, "b=easy layout=values", 3, script);
        run.on_panel(panel.parse().unwrap()).tip().map(|words| words.to_string())
    };
    // Red takes x3 and +1, and blue x3 and +2.
    assert_eq!(tip("8x8", "4,8 4,0 6,5").unwrap(), "You play Blue");
    assert_eq!(tip("8x8", "4,8 4,0 6,5 3,6").unwrap(), "18:0 You play Red");
    assert_eq!(tip("16x16", "4,8 4,0 6,5 3,6").unwrap(), "You play Red");
    assert_eq!(tip("8x8", "4,8 4,0 6,5 3,6 down"), None);
    assert_eq!(tip("8x8", "4,8 4,0 6,5 3,6 a a").unwrap(), "120:0");
}

fn notes(run: &Run) -> Vec<String> {
    run.game().notes().iter().map(|line| format!("{}: {}", line.text, line.value)).collect()
}

#[test]
fn a_tie_shows_the_sums_that_broke_it() {
    let ([(won, ..), _, (tied, ..), _], offered) = (GAMES, ENTRY.offered(PanelSpec::BARE));
    assert_eq!(announced("b=human", tied).last().unwrap(), "0:0 sums 10:-5");
    assert_eq!(
        notes(&coloured(offered.clone(), tied))[4..],
        ["Red + Blue: 10 + 0 = 10", "Green + Yellow: -5 + 0 = -5"]
    );
    assert_eq!(
        notes(&coloured(offered, won))[4..],
        ["Red x Blue: 42 x 18 = 756", "Green x Yellow: -30 x -20 = 600"]
    );
}
