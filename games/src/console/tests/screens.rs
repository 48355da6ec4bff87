use super::*;
use crate::platform::{CATALOGUE, Saved};

#[test]
fn the_menu_shows_a_moving_icon_and_then_the_name() {
    for (line, entry) in CATALOGUE.iter().enumerate() {
        let shown = Console::new(Config::built_in(1)).script(&("down ".repeat(line) + "450"));
        let mut icon = shown[line..line + 100].to_vec();
        icon.dedup();
        assert!(icon.len() > 2, "the icon of {} does not move", entry.name);
        assert!(
            (0..150).all(|tick| sketch(&entry.icon.frame(tick))[7] == "........"),
            "{}",
            entry.name
        );
        assert!(scrolls(&shown, entry.title), "{}", entry.name);
    }
}

#[test]
fn the_bottom_row_marks_the_place_in_the_menu() {
    let mut console = Console::new(Config::built_in(1));
    let marks = ["1", "down", "down", "up up up"].map(|keys| {
        console.script(keys);
        console.picture()[7].clone()
    });
    assert_eq!(marks, ["+,,,,,,,", "++,,,,,,", ",+,,,,,,", ",,,,,,,+"]);
}

#[test]
fn five_keys_and_no_word_lead_from_the_menu_to_connect4_on_hard() {
    let mut console = Console::new(Config::built_in(1));
    console.script("down a");
    assert_eq!(console.selected(), "One player");
    console.script("a right 59");
    assert_eq!(
        console.picture(),
        [
            "......##", //
            "......##", "...##.##", "...##.##", "##.##.##", "##.##.##", "........", ".,,,+,..",
        ]
    );
    console.script("a");
    assert!(console.says("You") && console.says("Computer, hard"), "{:?}", console.lines());

    let mut next = restarted(&console, "connect4");
    next.script("a a");
    assert_eq!(next.selected(), "Hard");
    next.script("back a right a");
    assert!(next.says("Player 1") && next.says("Player 2"));
}

#[test]
fn pause_stops_the_game_and_offers_to_restart_or_leave() {
    let mut console = playing("snake", "", 1);
    console.script("150 pause");
    let steps = console.steps();
    assert_eq!(console.picture()[3], ".##..##.");
    assert!(scrolls(&console.script("down 400"), "Restart"));
    assert!(steps > 0 && console.steps() == steps);
    assert_eq!(console.script("pause 100")[0], Marquee::label("3").frame());
    assert_eq!(console.steps(), steps);
    console.script("60");
    assert!(console.steps() > steps);
    console.script("pause down a");
    assert_eq!(console.steps(), 0);
    console.script("pause down down a");
    assert!(console.board().is_none());
}

#[test]
fn one_line_is_highlighted_during_a_pause() {
    for entry in CATALOGUE {
        let mut console = Console::new(Config::built_in(1));
        console.play(entry).unwrap();
        console.script("200 pause");
        if !console.page().lines.iter().any(|line| line.choice.is_some()) {
            console.script("a");
        }
        let selected = console.page().lines.iter().filter(|line| line.selected).count();
        assert_eq!(selected, 1, "{}", entry.name);
    }
}

#[test]
fn help_pauses_and_shows_a_tutorial_and_then_the_rules() {
    let mut console = playing("snake", "", 1);
    console.script("150");
    let (steps, snake) = (console.steps(), CATALOGUE[0]);
    let shown = console.script("help 600");
    assert!(snake.tutorial.parts.iter().all(|part| shown.contains(&part.icon.frame(0))));
    assert!(scrolls(&console.script("down 600"), &snake.help[..20]));
    assert_eq!((console.steps(), &*console.page().title), (steps, "Snake: help"));
    console.script("back 160");
    assert!(console.steps() > steps);
}

#[test]
fn every_tutorial_is_short_and_points_at_something() {
    use crate::console::screens::slides::Slides;
    for entry in CATALOGUE {
        let mut canvas = crate::Canvas::default();
        let tutorial =
            || Slides::new(entry, crate::PanelSpec::BARE, crate::platform::Limits::default());
        let (mut slides, mut timed, mut round) = (tutorial(), tutorial(), 0);
        while !timed.is_round_over() {
            timed.tick(&mut canvas).unwrap();
            round += 1;
        }
        // Ten seconds, and two for each button that is shown.
        let max_ticks = 600 + 120 * entry.tutorial.scenes.len() as u32;
        assert!((120..=max_ticks).contains(&round), "{}: {round}", entry.name);
        let mut next_frame = || {
            canvas.darken();
            slides.tick(&mut canvas).unwrap();
            canvas.frame()
        };
        for part in entry.tutorial.parts {
            assert_eq!(next_frame(), part.icon.frame(0), "{}", entry.name);
            let shown: Vec<_> = (1..96).map(|_| next_frame()).collect();
            assert_ne!(shown[36], shown[52], "nothing flashes in {}", entry.name);
        }
        // Later rounds begin with the rhythms as the last one left them, unless an icon comes
        // first.
        let rounds = [(); 2].map(|()| (0..round).map(|_| next_frame()).collect::<Vec<_>>());
        assert!(entry.tutorial.parts.is_empty() || rounds[0] == rounds[1], "{}", entry.name);
        let after_a_round = &rounds[1];
        assert!(after_a_round.iter().any(|frame| *frame != after_a_round[0]), "{}", entry.name);
    }
}

#[test]
fn one_stick_and_one_button_reach_the_other_buttons() {
    let mut console = Console::new(Config::built_in(1));
    console.script("pause down a");
    assert_eq!(console.page().title, "Snake settings");
    console.script("pause pause down down a");
    assert_eq!(console.page().title, "Snake records");

    let mut console = playing("lines", "", 1);
    console.script("5 pause");
    console.choose("Pass");
    console.script("200 pause");
    assert_eq!(console.steps(), 1);
    console.choose("Undo");
    assert_eq!(console.steps(), 0);
}

#[test]
fn power_off_is_offered_only_on_request_and_asks_first() {
    let mut console = Console::new(Config::built_in(1));
    assert!(!console.says("Power off"));
    console.offer_power_off();
    console.script("up a a");
    assert!(!console.take_power_off());
    console.script("a right a");
    assert_eq!([console.take_power_off(), console.take_power_off()], [true, false]);
}

#[test]
fn left_alone_the_console_plays_every_game_and_sets_no_record() {
    let mut console = Console::new(Config::built_in(1));
    let mut shown = Vec::new();
    for _ in 0..33 * (CATALOGUE.len() + 1) {
        console.script("60");
        if console.board().is_some_and(|board| board.steps() > 1) {
            shown.push(console.page().title);
        }
    }
    shown.dedup();
    assert!(
        shown.iter().take(CATALOGUE.len()).eq(CATALOGUE.iter().map(|entry| entry.title)),
        "{shown:?}"
    );
    assert_eq!(console.saved(), &Saved::default());
    console.script("a");
    assert_eq!(console.page().title, "dot64");

    console.script("up a down right back 4000");
    assert!(console.board().is_none(), "attract is off");
}
