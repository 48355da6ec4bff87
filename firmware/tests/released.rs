//! The public API of release 0.1.0, item by item. If this stops compiling, so does somebody's program.

use std::error::Error;
use std::fmt::{Debug, Display as Printable};
use std::hash::Hash;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use dot64::column::{self, Row, Tone, Word};
use dot64::palette::{self, theme};
use dot64::{
    Display, Event, Failure, FrontEnd, GameOptions, Key, PlayOptions, Program, Scene, Signals,
    Terminal, Viewport,
};
use dot64_games::{Board, Button, Cell, Frame, Input, Page, Settings};
use embedded_graphics::pixelcolor::Rgb888;

type Outcome<T = ()> = Result<T, Failure>;
type Hints<'a> = [(String, &'a str)];

/// Compiles only if each type has these traits.
macro_rules! implements {
    ($($type:ty: [$($bound:tt)+];)+) => {$({
        fn check<T: $($bound)+>() {}
        check::<$type>();
    })+};
}

#[test]
fn types_keep_their_traits() {
    implements! {
        Failure: [Clone + Debug + Eq + Error + From<dot64_games::Error> + Send + Sync];
        Event: [Clone + Debug + Eq + Send + Sync];
        Key: [Copy + Debug + Eq + Hash + Printable + Send + Sync];
        GameOptions: [clap::Args + Clone + Debug + Default + Send + Sync];
        PlayOptions: [clap::Args + Clone + Debug + Default + Send + Sync];
        Display: [clap::Subcommand + Clone + Debug + Send + Sync];
        Signals: [Send + Sync];
        Terminal: [FrontEnd + Send];
        Viewport: [Debug + Default + Send + Sync];
        Row: [Clone + Debug + Default + Send + Sync];
        Tone: [Copy + Debug + Default + Eq + Send + Sync];
        Word<'static>: [Copy + Debug + Send + Sync];
    }
}

#[test]
fn functions_keep_their_signatures() {
    let _: fn(Program, Vec<Box<dyn FrontEnd>>, &Signals) -> Outcome = dot64::run;
    let _: fn(&Path, usize) -> io::Result<Vec<u8>> = dot64::read_limited;
    let _: fn(&str, Outcome) -> ExitCode = Failure::exit;
    let _: fn(&GameOptions, &mut Settings) -> Outcome = GameOptions::apply;
    let _: fn(&PlayOptions) -> Outcome = PlayOptions::refuse_before_command;
    let _: fn(&PlayOptions) -> Outcome<Program> = Program::play;
    let _: fn(&Display) -> Outcome<Program> = Program::display;
    let _: fn() -> Outcome<Signals> = Signals::catch;
    let _: fn(&Signals) -> Option<Event> = Signals::take;
    let _: fn(&Signals) = Signals::stop_process;
    let _: fn() -> Option<Terminal> = Terminal::open;

    let _: fn(&Viewport) -> u8 = Viewport::zoom;
    let _: fn(&mut Viewport, i8, u8) = Viewport::zoom_by;
    let _: fn(&mut Viewport, [f32; 2]) = Viewport::pan;
    let _: fn(&mut Viewport, &Board<'_>) = Viewport::attach;
    let _: fn(&mut Viewport, &Board<'_>, [f32; 2]) -> [f32; 2] = Viewport::origin;

    let _: fn(Tone) -> Rgb888 = Tone::colour;
    let _: fn(usize) -> usize = column::piece_column;
    let _: fn(&Page, usize, usize) -> Vec<Row> = column::lay_out;
    let _: for<'a> fn(&'a Hints<'a>, usize) -> Vec<Word<'a>> = column::flow_keys;

    let _: fn(u8) -> Rgb888 = palette::led_colour;
    let _: fn(Rgb888, Rgb888, f32) -> Rgb888 = palette::mix;
    let _: fn(&Cell) -> Rgb888 = palette::average_colour;
    let _: fn(Rgb888) -> Rgb888 = palette::readable_on;
    const _: [Rgb888; 7] = {
        use theme::*;
        [BACKGROUND, CELL, TROUGH, TEXT, MUTED, ACCENT, WARNING]
    };
}

#[test]
fn enums_keep_their_variants() {
    let _: fn(Key) -> Event = Event::Key;
    let _: fn(Input) -> Event = Event::Input;
    let _: fn(usize, Button) -> Event = Event::Pad;
    let _: fn(String) -> Event = Event::Warning;
    let _ = [Event::Suspend, Event::Quit];
    let _ = [Key::Char('a'), Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter];
    let _ = [Key::Backspace, Key::Tab, Key::Esc, Key::Function(1_u8)];
    let _ = |words: Vec<String>| {
        [Display::Say { text: words.clone() }, Display::Show { picture: words }]
    };

    // These two are exhaustive, so they can gain nothing.
    let _ = |(Failure::Input(message) | Failure::System(message))| -> String { message };
    let _ = |(Tone::Title | Tone::Warning | Tone::Selected | Tone::Plain)| ();
}

#[test]
fn structs_keep_their_fields() {
    let _ = |GameOptions { seed, set, file, .. }| -> (Option<u64>, Vec<String>, Vec<PathBuf>) {
        (seed, set, file)
    };
    let _ = |PlayOptions { game, setup, state, .. }| {
        let _: (Option<String>, GameOptions, Option<PathBuf>) = (game, setup, state);
    };
    let _ = |Row { text, tone, pieces, gauge, choice, .. }| {
        let _: (String, Tone, Vec<Cell>) = (text, tone, pieces);
        let _: (Option<(Range<usize>, f32)>, Option<usize>) = (gauge, choice);
    };
    let _ = |Word { row, col, text, colour, .. }| -> (usize, usize, &str, Rgb888) {
        (row, col, text, colour)
    };
}

#[test]
fn a_front_end_needs_no_method_and_may_have_four() {
    struct Bare;
    impl FrontEnd for Bare {}

    struct Full;
    impl FrontEnd for Full {
        fn poll(&mut self, _: &mut Vec<Event>) {}
        fn suspend(&mut self) {}
        fn resume(&mut self) {}

        fn show(&mut self, scene: &Scene<'_>) -> Outcome {
            let _: (Frame, u8, Option<Page>) = (scene.frame, scene.brightness(), scene.page());
            let _: (Option<Board<'_>>, Option<&str>) = (scene.board(), scene.file_in_play());
            let _: Vec<(String, &'static str)> = scene.keys(&Page::default());
            Ok(())
        }
    }

    let _: [Box<dyn FrontEnd>; 2] = [Box::new(Bare), Box::new(Full)];
}
