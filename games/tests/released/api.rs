//! Each public item of release 25a7026, used as a program could use it. Most of this is checked by
//! compiling.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use dot64_games::connect4::{BadMove, Position, Solution, Solver, make_book};
use dot64_games::*;
use embedded_graphics::pixelcolor::{Gray4, Rgb888};
use embedded_graphics::prelude::{DrawTarget, OriginDimensions};

type Outcome<T = ()> = Result<T, Error>;
type Files = [(String, Vec<u8>)];
type Watcher<'a> = dyn FnMut(&mut Run, Moment) + 'a;

/// Fails to compile unless each type has these traits.
macro_rules! implements {
    ($($kind:ty),+: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$kind>();)+
    }};
}

#[test]
fn traits_stay() {
    implements!(Button, Pos: Copy + Debug + Ord + Hash);
    implements!(Dir, Shape, Frame: Copy + Debug + Eq + Hash);
    implements!(Input, Size, Cell, Hint, Moment, Kind: Copy + Debug + Eq);
    implements!(Position, Solution, BadMove: Copy + Debug + Eq);
    implements!(Error, Saved, ScoreTable, Script: Clone + Debug + Eq);
    implements!(Page, Line, Stat, Measure, Value: Clone + Debug + PartialEq);
    implements!(Pos, Frame, Page, Line, Saved, Script, Marquee: Default);
    implements!(Settings, Marquee: Clone + Debug);
    implements!(Entry, Setting: Debug + Sync);
    implements!(Settings, Script, Saved, Page, Marquee, Solver, Error, Cell: Send + Sync);
    implements!(Error, BadMove: std::error::Error);
    implements!(Frame, Value: Display);
    implements!(Frame, Script: FromStr<Err = Error>);
    implements!(Position: FromStr<Err = BadMove>);
    implements!(Frame: OriginDimensions + DrawTarget<Color = Gray4, Error = Infallible>);
}

#[test]
fn functions_stay() {
    let _: fn(&Console) -> Vec<&str> = |console| console.files_in_play().collect();

    let _: fn(&str) -> Outcome<&'static Entry> = Entry::find;
    let _: fn(&Entry) -> Settings = Entry::settings;
    let _: fn(&Settings) -> usize = |settings| settings.iter().len();
    let _: fn(&Settings) -> Option<(&'static Setting, &Value)> = |settings| settings.iter().next();
    let _: fn(&Settings, &Setting) -> Vec<String> = Settings::choices;
    let _: fn(&Settings, &Setting) -> String = Settings::allowed;
    let _: fn(&mut Settings, &str, &str) -> Outcome = Settings::set;
    let _: fn(&mut Settings, &str, &[u8]) -> Outcome = Settings::offer;
    let _: fn(&mut Settings, &Files) -> Outcome = Settings::load;

    let _: fn(&Entry, &Settings, u64) -> Outcome<Run> = Run::new;
    let _: fn(&mut Run, Option<&Script>, Option<u64>, &mut Watcher<'_>) = Run::play;
    let _: fn(&Run) -> Board<'_> = Run::board;
    let _: fn(&mut Run) -> Frame = Run::frame;
    let _: fn(&mut Run, u32) -> Frame = Run::frame_at;

    let _: fn(&Frame) -> [[u8; 8]; 8] = Frame::levels;
    let _: fn(&Frame) -> [String; 8] = Frame::rows;
    let _: fn(&str) -> Marquee = Marquee::new;
    let _: fn(&mut Marquee) = Marquee::tick;
    let _: fn(&Marquee) -> bool = Marquee::has_passed;
    let _: fn(&Marquee) -> Frame = Marquee::frame;
    let _: [fn(&str) -> String; 2] = [plain, printable];
    let _: fn(&[u8]) -> String = decode;
    let _: fn(&Cell) -> &str = Cell::label;
    let _: [fn(&Cell) -> bool; 2] = [Cell::is_flashing, Cell::is_controlled];
    let _: fn(&Stat) -> Option<f64> = Stat::number;
    const { assert!(Size { rows: 1, cols: 1 }.contains(Pos::new(0, 0))) };

    let _: fn(usize) -> Solver = Solver::new;
    let _: fn(&mut Solver, Position) -> Solution = Solver::solve;
    let _: fn() -> Result<(), u8> = || make_book(|_: &str| Err(0));

    let _ = |board: Board<'_>| {
        let _: (Size, usize, Cell) = (board.size(), board.hand_rows(), board.cell(Pos::default()));
        let _: [Option<Pos>; 2] = [board.cursor(), board.focus()];
        let _: (Vec<String>, u64, &[i64]) = (board.symbols(), board.steps(), board.scores());
        let _: (Option<&str>, Option<&'static str>) = (board.side_name(0), board.ending());
        let _: (&[usize], Vec<Stat>, &[String]) = (board.winners(), board.stats(), board.icons());
    };
}

#[test]
fn fields_and_variants_stay() {
    let _ = |entry: &Entry| -> [&'static str; 3] { [entry.name, entry.title, entry.help] };
    let _ = |setting: Setting| -> ([&'static str; 2], Kind, Value) {
        ([setting.name, setting.help], setting.kind, setting.default)
    };
    let _ = |saved: Saved| -> (BTreeMap<String, BTreeMap<String, String>>, ByGame<ScoreTable>) {
        (saved.settings, saved.records)
    };
    let _ = |page: Page| -> (String, Vec<Line>, Vec<Hint>, Vec<String>) {
        (page.title, page.lines, page.keys, page.notices)
    };
    let _ = |line: Line| -> (Vec<Cell>, [String; 2], Option<f32>, bool, Option<usize>) {
        (line.pieces, [line.text, line.value], line.gauge, line.selected, line.choice)
    };
    let _ = |ink: Cell| -> (char, Shape, Rgb888, Option<Rgb888>, [Option<u8>; 2]) {
        (ink.symbol, ink.shape, ink.colour, ink.ground, [ink.zone, ink.icon])
    };
    let _ = |stat: Stat| -> (String, Measure, Option<Rgb888>) {
        (stat.name, stat.measure, stat.colour)
    };
    let _ = |moment: Moment| -> (u32, bool) { (moment.ticks, moment.is_step) };
    let _ = |solution: Solution| -> (i8, u64) { (solution.score, solution.nodes) };

    // These can be built and matched whole, so they can gain nothing.
    let _ = Hint { buttons: Button::DIRECTIONS, meaning: "" };
    let _ = (Pos { row: 0_usize, col: 0_usize }, Dir { down: 0_i8, right: 1_i8 });
    let _ = |shape: Shape| -> Option<Dir> {
        match shape {
            Shape::Empty | Shape::Dot | Shape::Disc | Shape::Ring => None,
            Shape::Square | Shape::Diamond | Shape::Cross | Shape::Tile => None,
            Shape::Arrow(dir) | Shape::Beam(dir) => Some(dir),
        }
    };
    let _ = |value: Value| -> (usize, f64, Cow<'static, str>) {
        match value {
            Value::Number(number) => (number, 0.0, "".into()),
            Value::Fraction(share) => (0, share, "".into()),
            Value::Word(word) => (0, 0.0, word),
        }
    };
    let _ = |measure: Measure| -> (u64, f64, Vec<Vec<Option<i32>>>) {
        match measure {
            Measure::Count(count) => (count, 0.0, Vec::new()),
            Measure::Share(share) => (0, share, Vec::new()),
            Measure::Map(map) => (0, 0.0, map),
        }
    };

    use Button::*;
    let buttons = [Up, Down, Left, Right, A, B, View, Pause, Back, Help, Faster, Slower, Step];
    assert!(buttons.is_sorted());
    let _ = [Input::Press(A), Input::Click(Pos::new(0, 0)), Input::Pick(0), Input::Char('a')];
    let _ = [Kind::Number { min: 0, max: 1 }, Kind::Fraction, Kind::Choice, Kind::Text];
    assert_eq!((TICKS_PER_SECOND, MAX_FILE_BYTES, Run::DEFAULT_STEPS), (60, 1 << 20, 10_000));
}
