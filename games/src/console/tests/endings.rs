use alloc::format;

use super::*;
use crate::console::widgets::icons;

/// The frames of this many ticks after the game's last step.
fn ending(console: &mut Console, ticks: usize) -> Vec<Frame> {
    console.play_to_the_end();
    console.script(&format!("{ticks}"))
}

/// Plays a game to this score and returns its ending. The high score table starts as `before`.
fn ending_of(score: usize, before: &str, ticks: usize) -> (Vec<Frame>, Console) {
    let mut console = counting::<true>(before);
    console.count_to(score);
    (console.script(&format!("{ticks}")), console)
}

/// The pictures that stand still for a moment, in order: each as one of `texts`, as `?` if it is
/// none of them, or as a space if it is dark.
fn still_pictures(shown: &[Frame], texts: &[&str]) -> String {
    let name = |frame: &Frame| {
        // The top and bottom rows may have the running lights of a record.
        let is = |other: Frame| sketch(&other)[1..7] == sketch(frame)[1..7];
        let text = texts.iter().chain([&" "]).find(|text| is(Marquee::label(text).frame()));
        text.map_or("?", |text| text)
    };
    let runs = shown.chunk_by(|a, b| name(a) == name(b)).filter(|run| run.len() > 4);
    runs.map(|run| name(&run[0])).collect()
}

/// How often the whole of this text goes across the matrix, from the right edge to the left.
fn passes(shown: &[Frame], text: &str) -> usize {
    let (mut marquee, mut frames) = (Marquee::new(text), Vec::new());
    while !marquee.has_passed() {
        marquee.tick();
        frames.push(marquee.frame());
    }
    shown.windows(frames.len()).filter(|part| *part == frames).count()
}

#[test]
fn every_score_is_readable_within_a_second_and_flashes_and_scrolls_until_it_is_dismissed() {
    for (score, parts, flashes) in [
        (0, &["0"][..], "0 0 0 "),
        (7, &["7"], "7 7 7 "),
        (42, &["42"], "42 42 42 "),
        (110, &["1", "0"], "1 1 0 "),
    ] {
        let (shown, console) = ending_of(score, "999", 3000);
        let (first_second, text) = (still_pictures(&shown[..62], parts), format!("{score}"));
        assert!(first_second.replace([' ', '?'], "").starts_with(&text), "{first_second}");
        assert!(still_pictures(&shown[..150], parts).contains(flashes), "{score}");
        assert!(still_pictures(&shown[2600..], parts).contains(flashes), "{score}");
        assert!(passes(&shown[..250], &text) == 1 && passes(&shown[2600..], &text) > 0, "{score}");
        assert_eq!(console.page().banner.unwrap(), "Game over");
    }
}

#[test]
fn an_ending_flashes_at_most_three_times_a_second_on_every_panel() {
    for panel in testing::every_panel().into_iter().chain(testing::on_off_panels()) {
        for (score, before) in [(7, "9"), (7, ""), (188, "999"), (188, "")] {
            let mut console = counting::<true>(before);
            console.count_to(score);
            console.set_panel(panel);
            let mut lit =
                || (console.tick(), console.canvas().levels().filter(|&it| it > 0).count()).1;
            // A flash is a rise by an eighth of the LEDs, after a fall by as many.
            let (swing, mut is_up, mut extreme) = (panel.size().area() / 8, false, 0);
            let mut is_flash = |lit: usize| {
                extreme = if is_up { lit.max(extreme) } else { lit.min(extreme) };
                let has_turned = lit.abs_diff(extreme) >= swing;
                if has_turned {
                    (is_up, extreme) = (!is_up, lit);
                }
                has_turned && is_up
            };
            let flashes: Vec<_> = (0..600).map(|_| is_flash(lit())).collect();
            let max =
                flashes.windows(60).map(|second| second.iter().filter(|&&it| it).count()).max();
            // One digit is too small a part of a wide panel to count.
            let min = usize::from(panel.is_small());
            assert!(
                max >= Some(min) && max <= Some(3),
                "{panel}, {score} after {before}: {:?}",
                (0..600).filter(|&at| flashes[at]).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn a_record_is_celebrated_on_every_led_and_stays_recognisable() {
    let (shown, console) = ending_of(42, "41", 3000);
    let is_lit = |row: usize, col: usize| shown[..200].iter().any(|it| it.levels()[row][col] == 15);
    assert!((0..64).all(|led| is_lit(led / 8, led % 8)));
    assert!(still_pictures(&shown[..60], &["42"]).contains("42"));
    assert!(console.has_record());
    let is_marked = |frame: &Frame| {
        let is_cup = [0, 15].iter().any(|&ticks| *frame == icons::CUP.frame(ticks));
        is_cup || [0, 7].iter().any(|&row| sketch(frame)[row].contains('+'))
    };
    assert!(shown[210..].windows(15).all(|moment| moment.iter().any(is_marked)));
    let (ordinary, _) = ending_of(42, "43", 3000);
    assert!(!ordinary[60..].iter().any(is_marked));
    assert!(shown[2700..].contains(&icons::CUP.frame(0)));
}

#[test]
fn the_cup_is_only_for_a_record_and_a_first_one_must_be_worth_it() {
    let has_cup = |shown: Vec<Frame>| shown.contains(&icons::CUP.frame(0));
    let games = [(1, ""), (2, ""), (3, ""), (2, "1"), (9, "9"), (9, "10; 1")];
    assert_eq!(
        games.map(|(score, before)| has_cup(ending_of(score, before, 600).0)),
        [false, false, true, true, false, false]
    );
    let (_, mut console) = ending_of(0, "", 300);
    assert!(!has_cup(console.script("down 20 down 20 down 20 down 20")));
    let mut robots = playing("robots", "", 1);
    assert!(!has_cup(ending(&mut robots, 900)) && !robots.board().unwrap().winners().is_empty());
}

#[test]
fn a_person_is_shown_whether_they_won_whichever_side_they_had() {
    for changes in ["b=hard", "a=hard b=human"] {
        let mut console = playing("connect4", changes, 1);
        while console.board().unwrap().ending().is_none() {
            console.script("a 5 left 5");
            if console.page().notices.len() == 1 {
                console.script("right 1 right 1 right 1");
            }
        }
        assert!(console.script("130").contains(&icons::FROWN.frame(0)), "{changes}");
        assert_eq!(console.page().banner.unwrap(), "Computer wins");
        assert!(still_pictures(&console.script("70"), &["0", "-", "1"]).starts_with("0 - 1"));
    }
}

#[test]
fn the_winning_four_of_either_side_is_held_at_full_light_and_the_score_never_reads_as_10() {
    let second_wins = "left left left a a a a a a right a a";
    for (side, script, score) in [(0, FOUR_ACROSS, "1 - 0"), (1, second_wins, "0 - 1")] {
        let mut console = playing("connect4", "b=human", 1);
        console.script(script);
        let shown = ending(&mut console, 400);
        assert_eq!(console.board().unwrap().winners(), [side]);
        let full = |frame: &Frame| sketch(frame).concat().matches('#').count();
        assert!(shown[1..91].iter().all(|frame| *frame == shown[1] && full(frame) == 4));
        assert_eq!(shown[91], icons::SIDE_WINS[side].frame(0));
        assert!(
            still_pictures(&shown, &["0", "-", "1"]).contains(score) && passes(&shown, score) == 1
        );
    }
}

#[test]
fn two_scores_stand_side_by_side_where_a_dash_has_room_between_them() {
    let mut console = playing("connect4", "b=human", 1);
    console.script(FOUR_ACROSS);
    console.set_panel("16x8".parse().unwrap());
    ending(&mut console, 130);
    assert_eq!(
        testing::rows(console.canvas())[1..6],
        [
            "...#.......###..",
            "..##.......#.#..",
            "...#...##..#.#..",
            "...#.......#.#..",
            "..###......###.."
        ]
    );
}

#[test]
fn play_keys_that_keep_coming_at_any_pace_leave_the_score_until_it_has_scrolled() {
    for (key, pace) in ["a", "left"].into_iter().flat_map(|key| [5, 25, 60].map(|pace| (key, pace)))
    {
        let mut console = counting::<true>("999; 999; 999; 999; 999");
        console.count_to(125);
        let shown = console.script(&format!("{key} {pace} ").repeat(300 / pace));
        assert_eq!(passes(&shown[..250], "125"), 1, "{key} {pace}");
    }
}

#[test]
fn the_slow_pass_across_a_wide_panel_does_not_hold_up_the_next_game() {
    let mut console = counting::<true>("");
    console.count_to(0);
    console.set_panel("64x8".parse().unwrap());
    console.script("270 a");
    assert_eq!(console.page().banner.unwrap(), "Get ready");
}

#[test]
fn other_keys_count_once_the_score_has_flashed_and_a_burst_of_keys_has_ended() {
    for key in ["a", "back", "pause", "help"] {
        let mut console = counting::<false>("");
        console.count_to(0);
        console.script("2");
        let page = console.page();
        console.script(&format!("90 {key} 30"));
        assert_eq!(console.page(), page, "{key}");
        let mut other = counting::<false>("");
        other.count_to(0);
        other.script(&format!("{key} 9 ").repeat(60));
        assert_eq!(other.page(), page, "{key}");
        console.script(key);
        assert_ne!(console.page(), page, "{key}");
    }
}

#[test]
fn four_directions_and_one_button_lead_out_of_an_ending() {
    let mut console = snake_that_scores_once();
    ending(&mut console, 200);
    console.script("down up a");
    console.choose("Result");
    assert!(passes(&console.script("250"), "1") > 0);
    console.script("down");
    console.choose("Menu");
    assert!(console.says("Snake best 1"));
    assert_eq!(console.tables("snake"), ["edges=walls: A 1"]);
}

#[test]
fn pause_shows_the_score_once_and_then_only_its_icon() {
    let mut console = counting::<true>("");
    let shown = console.script("150 a up up pause 400");
    assert_eq!(still_pictures(&shown[154..], &["12"]), "?12?");
    assert_eq!(shown[154 + 45], Marquee::label("12").frame());
    console.script(&["a 150 ", &"a ".repeat(10)].concat());
    assert_eq!(passes(&console.script("pause 200"), "112"), 1);
}

#[test]
fn a_player_who_only_presses_a_and_left_gets_no_cup_in_most_first_games() {
    for game in ["drop", "pacman", "bricks", "blocks"] {
        let is_record = |&seed: &u64| {
            let mut console = Console::new(Config::built_in(seed));
            console.play(Entry::find(game).unwrap()).unwrap();
            let has_ended =
                |_| (console.script("a left 60"), console.board().unwrap().ending().is_some()).1;
            assert!((0..5000).any(has_ended), "{game}");
            console.script("2");
            console.has_record()
        };
        assert!((1..=9).filter(is_record).count() <= 3, "{game}");
    }
}
