use std::io::{Cursor, PipeWriter, Write, pipe};
use std::thread;

use clap::{CommandFactory, Parser};
use dot64_games::platform::{Button, Event, Input, Key, Keymap, PanelSource};
use embedded_graphics::pixelcolor::Rgb888;

use super::*;
use crate::{MessageProgram, Program};

#[derive(Parser)]
enum Cli {
    Say(SayOptions),
    Show(ShowOptions),
}

fn parsed(line: &str) -> Result<Message, String> {
    let words = ["dot64"].into_iter().chain(line.split(' ')).map(Into::into);
    match Cli::try_parse_from(arguments(&Cli::command(), words)).map_err(|it| it.to_string())? {
        Cli::Say(options) => Ok(options.into()),
        Cli::Show(options) => Ok(options.into()),
    }
}

/// Returns a player for a command line such as `say Hi --still`, with all of its stdin available at
/// once.
pub(crate) fn player(line: &str, stdin: &str) -> MessagePlayer {
    let message = Message { is_recorded: true, ..parsed(line).unwrap() };
    message.open_with(PanelSpec::default(), Cursor::new(stdin.to_owned())).unwrap()
}

/// Returns a player whose stdin is a pipe that stays open.
pub(crate) fn live_player(line: &str) -> (MessagePlayer, PipeWriter) {
    let (reader, writer) = pipe().unwrap();
    (parsed(line).unwrap().open_with(PanelSpec::default(), reader).unwrap(), writer)
}

/// Ticks while the player is idle.
pub(crate) fn wake(player: &mut MessagePlayer) {
    while player.tick() == Ok(MessageState::Idle) {
        thread::yield_now();
    }
}

/// A picture whose top row is this number.
pub(crate) fn picture(number: u32) -> String {
    format!("{number:08x}{}/ffffffff\n", "/00000000".repeat(6))
}

pub(crate) fn number_on(canvas: &Canvas) -> u32 {
    u32::from_str_radix(&canvas.frame().rows()[0], 16).unwrap()
}

/// The picture of each tick, for 1,000 ticks at most.
fn played(mut player: MessagePlayer) -> Vec<Canvas> {
    let tick = |_| (player.tick().unwrap() != MessageState::Done).then(|| player.canvas().clone());
    (0..1000).map_while(tick).collect()
}

/// Each numbered picture of a stream, and for how many ticks it shows.
fn timing(line: &str, count: u32) -> Vec<(u32, usize)> {
    let shown = played(player(line, &(1..=count).map(picture).collect::<String>()));
    shown.chunk_by(|a, b| a == b).map(|same| (number_on(&same[0]), same.len())).collect()
}

#[test]
fn a_word_that_cannot_be_an_option_is_text() {
    let Content::Text { words, speed, .. } =
        parsed("say -5°C --> --speed 30 -3 - -.5").unwrap().content
    else {
        panic!("not a text");
    };
    assert_eq!((words.join(" "), speed), ("-5°C --> -3 - -.5".into(), Some(30)));
    assert!(parsed("say --still -5°C").is_ok() && parsed("say -- --still -x").is_ok());
    assert!(parsed("say Hi --sped 30").unwrap_err().contains("--speed"));
}

#[test]
fn a_bad_number_is_refused_with_what_is_allowed() {
    for (line, allowed) in [
        ("say Hi --speed 0", "1 to 240"),
        ("say Hi --repeat 0", "or forever"),
        ("say Hi --brightness 101", "1 to 100"),
        ("show - --fps NaN", "0.001 to 240"),
        ("show - --for inf", "0.01 to 31536000"),
    ] {
        assert!(parsed(line).unwrap_err().contains(allowed), "{line}");
    }
}

#[test]
fn without_options_a_text_scrolls_once_as_released() {
    let (mut marquee, mut frames) = (dot64_games::Marquee::new("Hi"), Vec::new());
    while !marquee.has_passed() {
        marquee.tick();
        frames.push(marquee.frame());
    }
    let message = parsed("say Hi").unwrap();
    let shown = played(message.open_with(PanelSpec::default(), io::empty()).unwrap());
    assert!(shown.iter().map(Canvas::frame).eq(frames));
}

#[test]
fn speed_repeats_and_duration_set_how_long_a_text_takes() {
    let ticks = |line| played(player(line, "Hi\r\n\nHi")).len();
    let once = ticks("say Hi");
    assert_eq!(ticks("say Hi --speed 60"), once / 4);
    assert_eq!([ticks("say Hi --repeat 3"), ticks("say -")], [3 * once, 2 * once]);
    assert_eq!([ticks("say Hi --for 5"), ticks("say Hi --for 5 --repeat 1")], [300, once]);
    assert_eq!([ticks("say Hi --repeat forever"), ticks("say 7 --still")], [1000, 180]);
    assert_eq!(ticks("say Wider --still"), ticks("say Wider"));
}

#[test]
fn a_still_line_stays_until_the_next_and_goes_stale() {
    let still = |text: &str| played(player(&format!("say {text} --still"), "")).remove(0);
    let (mut player, mut stdin) = live_player("say - --still");
    for text in ["1", "2"] {
        writeln!(stdin, "{text}").unwrap();
        wake(&mut player);
        let fresh = (1..).find(|_| player.tick() == Ok(MessageState::Idle));
        assert_eq!((fresh, player.canvas()), (Some(599), &still(text)));
    }
}

#[test]
fn a_line_past_the_limit_is_refused_by_number() {
    let mut player = player("say - --speed 240", &format!("a\n{}", "b".repeat(10_001)));
    let failure = (0..100).find_map(|_| player.tick().err());
    assert_eq!(failure, Some(Failure::Input("stdin:2: a line has at most 10000 bytes".into())));
}

#[test]
fn pictures_keep_their_pace_and_the_last_of_a_stream_stays_a_second() {
    assert_eq!(timing("show -", 3), [(1, 1), (2, 1), (3, 60)]);
    assert_eq!(timing("show - --fps 10 --repeat 2", 2), [(1, 6), (2, 6), (1, 6), (2, 60)]);
    assert_eq!(timing("show - --fps 24", 5)[..4], [(1, 3), (2, 2), (3, 3), (4, 2)]);
    assert_eq!(timing("show - --fps 120", 7), [(1, 1), (3, 1), (5, 1), (7, 60)]);
    assert_eq!(timing("show - --for 2.5", 2), [(1, 1), (2, 149)]);
    assert_eq!(timing(&format!("show {}", picture(9)), 0), [(9, 1000)]);
    assert_eq!(timing(&format!("show {} --for 0,1", picture(9)), 0), [(9, 6)]);
}

#[test]
fn the_latest_picture_overtakes_stale_ones() {
    let (sent, all_sent) = std::sync::mpsc::channel::<()>();
    let items = (1..=100).map(Ok).chain(std::iter::from_fn(move || sent.send(()).ok().and(None)));
    let mut feed = feed::Feed::spawn(items, feed::FeedMode::Latest);
    all_sent.recv().unwrap();
    feed.poll();
    assert_eq!([feed.take(), feed.take()], [Ok(Some(100)), Ok(None)]);
}

#[test]
fn a_recording_plays_once_in_the_colour_and_brightness_given() {
    let mut corners = Vec::new();
    let line = format!("show {} --repeat forever --color blue --brightness 22%", picture(1));
    let take = |canvas: &Canvas| {
        corners.push(canvas.pixels()[63]);
        Ok(true)
    };
    parsed(&line).unwrap().record("8x8-rgb".parse().unwrap(), 3, take).unwrap();
    assert_eq!(corners, [Rgb888::new(0, 0, 129); 5]);
}

#[test]
fn the_saved_brightness_counts_unless_another_is_given_and_nothing_is_written() {
    let state = tempfile::tempdir().unwrap();
    let settings = state.path().join("settings.toml");
    let brightness = |line, saved: &[u8]| {
        std::fs::write(&settings, saved).unwrap();
        let panel = PanelSource::Hardware(PanelSpec::default());
        let program = MessageProgram::open(panel, &parsed(line).unwrap(), Some(state.path()));
        assert_eq!(state.path().read_dir().unwrap().count(), 1);
        assert_eq!(std::fs::read(&settings).unwrap(), saved);
        program.unwrap().scene().brightness()
    };
    let saved = b"version = 1\n[console]\nbrightness = 30\n";
    assert_eq!([brightness("say Hi", saved), brightness("say Hi --brightness 7", saved)], [30, 7]);
    assert_eq!(brightness("say Hi", b"version = 99\n[console]\nbrightness = 30\n"), 100);
}

#[test]
fn each_button_goes_down_and_up_in_turn_whatever_the_device() {
    let (mut buttons, mut lines) = (dot64_link::PressedButtons::default(), Vec::new());
    for event in [
        Event::KeyRelease(Key::Up),
        Event::Key(Key::Left),
        Event::KeyRepeat(Key::Left),
        Event::Key(Key::Char('a')),
        Event::KeyRelease(Key::Left),
        Event::Key(Key::Char('h')),
        Event::Input { input: Input::Press(Button::B), side: Some(1) },
        Event::Input { input: Input::Release(Button::B), side: Some(1) },
        Event::from(Input::Press(Button::A)),
    ] {
        buttons.follow(&event, &Keymap::default(), |change| lines.push(change.to_string()));
    }
    lines.extend(buttons.release_all().map(|change| change.to_string()));
    assert_eq!(lines.join(","), "left down,left up,left down,left up,b down,b up,a down,a up");
}
