//! The page and the help of the games that are played in turns.

use super::playing;
use crate::console::screens::slides::Slides;
use crate::platform::{Canvas, Config, Console, Entry, Limits};
use crate::testing::{hues, rows};

#[test]
fn the_side_and_the_colour_that_are_marked_to_move_belong_together_at_every_tick() {
    for (game, changes) in
        [("combocolor", "b=easy"), ("combocolor", "b=human"), ("pente", ""), ("connect4", "")]
    {
        let (mut console, mut turns) = (playing(game, changes, 1), 0);
        let mut last = None;
        for tick in 0..1500 {
            console.script(if tick % 100 == 0 { "left down a" } else { "1" });
            let page = console.page();
            let mut marked = page.lines.iter().filter(|line| line.selected);
            let Some(side) = marked.next() else { break };
            assert!(marked.all(|colour| side.pieces.contains(&colour.pieces[0])), "{page:?}");
            turns += usize::from(last.replace(side.text.clone()).as_ref() != Some(&side.text));
        }
        assert!(turns > 3, "{game}");
    }
}

#[test]
fn a_player_who_keeps_pressing_keys_never_waits_for_the_arithmetic() {
    // The direction ends the sum, or comes before it and keeps it from starting.
    for (changes, round, steps) in
        [("b=easy", "a 25 left 30 left 55", 2), ("b=human", "a left 30", 1)]
    {
        let mut console = playing("combocolor", changes, 3);
        for rounds in 1..=5 {
            console.script(round);
            assert_eq!(console.steps(), rounds * steps, "{changes}");
        }
    }
}

#[test]
fn help_says_how_to_win_and_describes_the_panel_in_use() {
    let help = |panel: &str| {
        let mut console = Console::new(Config::built_in(1));
        console.set_panel(panel.parse().unwrap());
        console.script("down down down down help");
        console.lines().concat()
    };
    let phrases =
        ["higher score wins", "each dot is a zone", "beside the board", "dim", "wink", "Red"];
    let found = |panel| phrases.map(|phrase| u8::from(help(panel).contains(phrase)));
    assert_eq!(found("8x8"), [1, 1, 0, 1, 0, 0]);
    assert_eq!(found("8x8-onoff"), [1, 1, 0, 0, 1, 0]);
    assert_eq!(found("16x16"), [1, 1, 0, 1, 0, 0]);
    assert_eq!(found("32x32"), [1, 0, 1, 1, 0, 0]);
    assert_eq!(found("16x16-rgb"), [1, 0, 1, 0, 0, 1]);
}

#[test]
fn the_tutorial_of_combocolor_shows_the_picture_of_the_panel_in_use_and_works_out_the_score() {
    let entry = Entry::find("combocolor").unwrap();
    let shown = |panel: &str| {
        let mut canvas = Canvas::new(panel.parse().unwrap());
        let mut slides = Slides::new(entry, canvas.panel(), Limits::default());
        let next = |_| {
            canvas.darken();
            slides.tick(&mut canvas).unwrap();
            canvas.clone()
        };
        (0..720).map(next).collect::<alloc::vec::Vec<_>>()
    };
    // The highlight lasts for 96 ticks, and then the position is shown.
    assert_eq!(rows(&shown("8x8")[96])[0], "-##-.#.#");
    assert_eq!(hues(&shown("16x16-rgb")[96])[6], "vBBRRRYRGGG.....");
    let frames: alloc::vec::Vec<_> = shown("8x8").iter().map(Canvas::frame).collect();
    assert!(super::scrolls(&frames, "Red 4×3=12 ×Blue=72"));
}
