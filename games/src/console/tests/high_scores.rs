//! The tables of the best five scores, and the initials in them.

use alloc::format;

use super::*;
use crate::console::widgets::icons;
use crate::platform::{Catalogue, Config, Event, Key};

/// The number of ticks after which every ending accepts keys.
const ENDING: &str = "400";

fn table(console: &Console) -> String {
    console.tables("counter").concat().replace("standard: ", "")
}

/// A console that is asking for initials after a game with this score.
fn asked(before: &str, score: usize) -> Console {
    let mut console = counting::<true>(before);
    console.count_to(score);
    console.script(&format!("{ENDING} a"));
    console
}

#[test]
fn the_best_five_are_kept_and_a_game_has_one_place_however_often_it_scores() {
    let mut console = counting::<true>("");
    let games = [(3, true), (12, true), (0, false), (7, true), (3, true), (25, true), (3, false)];
    for (score, is_asked) in games {
        console.count_to(score);
        console.script(&format!("{ENDING} a"));
        assert_eq!(console.is_typing(), is_asked, "{score}");
        if console.is_typing() {
            console.script("a");
        }
    }
    assert_eq!(table(&console), "25; 12; 7; 3; 3");
}

#[test]
fn the_score_is_saved_before_the_name_is_asked_for() {
    let console = asked("ADA 20; BO 12", 12);
    assert_eq!(table(&console), "ADA 20; BO 12; 12");
    let page = ["Initials [-] - -", "", "Best scores", "ADA 20", "BO 12", "--- 12"];
    assert_eq!(console.lines(), page);
    let ranks: Vec<_> = console.page().lines.iter().map(|it| (it.rank, it.selected)).collect();
    assert_eq!(ranks[3..], [(Some(1), false), (Some(2), false), (Some(3), true)]);
}

#[test]
fn four_directions_and_one_button_enter_initials_and_one_press_repeats_them() {
    let mut console = asked("", 5);
    console.script("down right up up up right right up left down a");
    assert_eq!(table(&console), "ZBA 5");
    assert_eq!(console.page().banner.unwrap(), "Get ready");

    let mut next = counting_with::<true>(console.saved().clone());
    next.count_to(6);
    next.script(&format!("{ENDING} a"));
    assert!(scrolls(&next.script("300"), "? ZBA"));
    next.script("a");
    assert_eq!(table(&next), "ZBA 6; ZBA 5");
}

#[test]
fn the_panel_shows_the_letter_at_the_cursor_or_all_three_where_they_fit() {
    let mut console = asked("", 5);
    console.script("up right up up");
    assert_eq!(
        console.picture(),
        [
            ".####...", ".#...#..", ".#...#..", ".####...", ".#...#..", ".#...#..", ".####...",
            ",,.##.,,"
        ]
    );
    console.set_panel("24x8".parse().unwrap());
    console.script("1");
    assert_eq!(
        testing::rows(console.canvas()),
        [
            "..###....####...........",
            ".#...#...#...#..........",
            ".#...#...#...#..........",
            ".#####...####.....###...",
            ".#...#...#...#..........",
            ".#...#...#...#..........",
            ".#...#...####...........",
            ",,,,,,,.#######.,,,,,,,.",
        ]
    );
}

#[test]
fn a_typed_letter_stays_on_the_panel_until_the_next() {
    let mut console = asked("", 5);
    for (letter, marks) in [('j', "##.,,.,,"), ('o', ",,.##.,,")] {
        console.handle(Input::Char(letter));
        console.tick();
        let level = crate::render::text::letter(letter.to_ascii_uppercase());
        let glyph = sketch(&crate::Frame::from_fn(|dot| level(dot).gray()));
        assert_eq!((&console.picture()[..7], &*console.picture()[7]), (&glyph[..7], marks));
    }
}

#[test]
fn nobody_has_to_give_a_name_and_the_key_that_left_the_ending_still_acts() {
    for skip in ["back", "pause"] {
        let mut console = asked("", 5);
        console.script("up a");
        console.count_to(7);
        console.script(&format!("{ENDING} back up {skip}"));
        assert_eq!((table(&console), console.page().title), ("7; A 5".into(), "dot64".into()));
    }
}

#[test]
fn initials_can_be_typed_and_space_or_enter_accepts_them() {
    let typed = |events: &[Event]| {
        let mut console = asked("", 5);
        console.script("up right up a");
        console.count_to(7);
        console.script(&format!("{ENDING} a"));
        events.iter().for_each(|event| console.handle(event.clone()));
        table(&console).replace("; AA 5", "")
    };
    let keys = |text: &str| -> Vec<_> {
        let key = |c| match c {
            '\n' => Key::Enter,
            '<' => Key::Backspace,
            '^' => Key::Up,
            _ => Key::Char(c),
        };
        text.chars().map(|c| Event::Key(key(c))).collect()
    };
    for (text, expected) in [
        (" ", "AA 7"),
        ("w\n", "W 7"),
        ("zoé ", "ZOÉ 7"),
        ("pauline\n", "PAU 7"),
        ("s1;=\u{1b}dx<h ", "SDH 7"),
        ("<<<\n", "7"),
        ("jo^ ", "JP 7"),
    ] {
        assert_eq!(typed(&keys(text)), expected, "{text}");
    }
    assert_eq!(typed(&[Event::Paste("a b\nc".into())]), "7");
    assert_eq!(typed(&[Event::Paste("a b\nc".into()), Event::Key(Key::Enter)]), "AB 7");
}

#[test]
fn the_menu_shows_the_score_to_beat_and_then_scrolls_the_table() {
    let mut console = counting::<true>("ADA 20; 12; BO 7");
    console.script("back view");
    assert_eq!(console.frame(), Marquee::label("20").frame());
    let shown = console.script("900");
    assert!(
        shown.contains(&icons::CUP.frame(0)) && scrolls(&shown, "1st ADA 20   2nd 12   3rd BO 7")
    );
    assert_eq!(console.lines(), ["Standard", "Best scores", "ADA 20", "--- 12", "BO 7"]);
    console.script("a");
    assert_eq!(console.page().title, "dot64");
}

#[test]
fn attract_mode_scrolls_each_table_in_turn_between_its_games() {
    let mut console = Console::new(Config::built_in(1));
    console.saved.edit().insert(Slot::Record("snake", "standard"), "ADA 20; 12");
    console.saved.edit().insert(Slot::Record("blocks", "standard"), "BO 7");
    let (mut titles, mut shown) = (Vec::new(), Vec::new());
    for _ in 0..150 {
        shown.extend(console.script("60"));
        titles.push(console.page().title);
    }
    titles.dedup();
    let third = crate::platform::CATALOGUE[2].title;
    let expected =
        ["Snake", "Snake records", "Connect-4", "Blocks records", third, "Snake records"];
    assert_eq!(titles[1..7], expected);
    assert!(scrolls(&shown, "Snake  1st ADA 20   2nd 12") && scrolls(&shown, "Blocks  1st BO 7"));
}

#[test]
fn a_console_whose_games_cannot_play_themselves_shows_their_tables_when_idle() {
    let mut console = counting::<true>("ADA 20");
    assert!(scrolls(&console.script("back 2400"), "Counter  1st ADA 20"));
    console.script("a");
    assert_eq!(console.page().title, "dot64");
}

#[test]
fn all_places_are_listed_in_the_order_of_the_menu_with_other_consoles_games_last() {
    let mut saved = crate::platform::Saved::default();
    saved.insert(Slot::Record("asteroids", "rocks=9"), "1");
    saved.insert(Slot::Record("drop", "standard"), "40");
    saved.insert(Slot::Record("snake", "edges=walls"), "3");
    saved.insert(Slot::Record("snake", "standard"), "ADA 20; 12");
    let scores = saved.ranked_scores(&Catalogue::built_in());
    let words: Vec<_> = scores.iter().map(|score| &score.words).collect();
    let expected = [
        "Snake 1st ADA 20",
        "Snake 2nd 12",
        "Snake 1st 3 with edges: walls",
        "Drop 1st 40",
        "asteroids 1st 1 with rocks=9",
    ];
    assert_eq!(words, expected);
}
