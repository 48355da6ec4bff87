use super::*;

/// The pitches heard in this many ticks. A note that lasts for several ticks is listed once.
fn heard(console: &mut Console, ticks: usize) -> Vec<u16> {
    let mut tones: Vec<_> = (0..ticks).map(|_| (console.tick(), console.tone()).1).collect();
    tones.dedup();
    tones.into_iter().flatten().collect()
}

#[test]
fn a_game_is_counted_in_and_its_point_and_its_record_are_heard() {
    let mut console = snake_that_scores_once();
    assert_eq!(heard(&mut console, 110), [880, 880, 880, 1760]);
    let rest = heard(&mut console, 300);
    assert_eq!(rest[..2], [1319, 1760]);
    assert!(rest.ends_with(&[784, 659, 587, 523]), "{rest:?}");

    let mut console = counting::<true>("");
    console.count_to(3);
    assert!(heard(&mut console, 300).ends_with(&[1047, 1319, 1568, 2093, 1568, 2093]));
    console.script("100 a a");
    console.count_to(3);
    assert!(heard(&mut console, 300).ends_with(&[784, 659, 587, 523]));
}

#[test]
fn a_refusal_and_a_win_are_heard() {
    let mut console = playing("connect4", "b=human", 1);
    console.script("a a a a a a 300");
    console.handle(Input::Press(Button::A));
    assert_eq!(heard(&mut console, 30), [523, 523]);

    let mut console = playing("connect4", "b=human", 1);
    console.script(FOUR_ACROSS);
    assert!(heard(&mut console, 500).ends_with(&[1047, 1319, 1568, 2093]));
}

#[test]
fn the_setting_mutes_it_and_attract_mode_is_silent() {
    let mut console = Console::new(Config::built_in(1));
    assert_eq!(heard(&mut console, 3000), []);
    assert!(console.steps() > 0);

    console.script("a up a down down");
    assert!(console.says("Sound on"));
    console.script("right back down a");
    assert_eq!(heard(&mut console, 200), []);
    assert!(console.steps() > 0);
}
