//! Tests the interview with a simulated circuit, lit by the real scanner, and a simulated builder
//! who knows only what that circuit shows.

use std::array;
use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::mpsc;

use dot64_boards::{Board, Clock, LightMeter, MatrixLine, Nanos, Panel, PanelDriver, Scanner};
use dot64_core::{Image, SIDE};
use embedded_hal::digital::{ErrorType, OutputPin};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::question::WireQuestion;
use crate::*;

/// The current of a lit LED in the default build. `BASE_MA` is that of a transistor's base.
const LED_MA: f64 = 4.2;
const BASE_MA: f64 = 2.6;

#[derive(Default)]
struct Circuit {
    /// The pins on the matrix's anode lines and cathode lines, in the order of those lines.
    anodes: [u8; SIDE],
    cathodes: [u8; SIDE],
    /// Whether the anode lines run down, as the builder holds it.
    transposed: bool,
    reversed: bool,
    dead_wires: Vec<u8>,
    dead_led: Option<(usize, usize)>,
    meter: LightMeter,
    now: Nanos,
}

#[derive(Clone)]
struct Pin(Rc<RefCell<Circuit>>, u8);

impl Pin {
    fn write(&mut self, high: bool) -> Result<(), Infallible> {
        let circuit = &mut *self.0.borrow_mut();
        let find = |pins: [u8; SIDE]| pins.iter().position(|&pin| pin == self.1);
        let line = find(circuit.anodes)
            .map(MatrixLine::Row)
            .or(find(circuit.cathodes).map(MatrixLine::Column));
        let line = line.expect("only the sixteen pins are touched");
        circuit.meter.record(line, high && !circuit.dead_wires.contains(&self.1), circuit.now);
        let (rows, columns) = circuit.meter.active_lines();
        let milliamperes = (rows * columns) as f64 * LED_MA + columns as f64 * BASE_MA;
        assert!(rows <= 1 && milliamperes <= LED_MA + BASE_MA, "one row and one column at a time");
        Ok(())
    }
}

impl ErrorType for Pin {
    type Error = Infallible;
}

impl OutputPin for Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.write(false)
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.write(true)
    }
}

struct Time(Rc<RefCell<Circuit>>);

impl Clock for Time {
    fn now(&mut self) -> Nanos {
        self.0.borrow().now
    }

    fn wait_until(&mut self, deadline: Nanos) {
        let now = &mut self.0.borrow_mut().now;
        *now = deadline.max(*now);
    }

    fn spin_until(&mut self, deadline: Nanos) {
        self.wait_until(deadline);
    }
}

#[derive(Default)]
struct Builder {
    circuit: Rc<RefCell<Circuit>>,
    scanner: Option<Scanner<Pin>>,
    /// Answers that replace the true ones, by the number of the question.
    slips: Vec<(usize, &'static str)>,
    questions: usize,
    told: String,
}

impl Builder {
    /// Makes a circuit on any sixteen pins, in any order, with the matrix either way up.
    fn random(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut pins: Vec<u8> = (0..=27).collect();
        pins.shuffle(&mut random);
        let [anodes, cathodes] = [0, SIDE].map(|first| array::from_fn(|line| pins[first + line]));
        let circuit =
            Circuit { anodes, cathodes, transposed: random.random(), ..Circuit::default() };
        Self { circuit: Rc::new(circuit.into()), ..Self::default() }
    }

    /// The row and column of each LED that this picture lights.
    fn see(&mut self, picture: &Image) -> Vec<(usize, usize)> {
        let mut time = Time(self.circuit.clone());
        let (scanner, start) = (self.scanner.as_mut().unwrap(), time.now());
        scanner.load(picture, 100);
        scanner.refresh(&mut time).unwrap();
        let circuit = &mut *self.circuit.borrow_mut();
        let on_time = circuit.meter.take(circuit.now).on_time;
        assert!(on_time.as_flattened().iter().sum::<Nanos>() <= (circuit.now - start) / 8);
        let lit = all_leds().into_iter().filter(|&(anode, cathode)| on_time[anode][cathode] > 0);
        lit.filter(|&led| !circuit.reversed && circuit.dead_led != Some(led))
            .map(
                |(anode, cathode)| {
                    if circuit.transposed { (cathode, anode) } else { (anode, cathode) }
                },
            )
            .collect()
    }

    fn interview(&mut self) -> Result<Board, String> {
        let found = interview(self, &Board::built_in("pi3").unwrap());
        found.map_err(|error| format!("{}{error}", self.told))
    }

    /// Checks that the file which would be written has the circuit's own pins and direction.
    fn assert_recovered(&mut self) {
        let board = Board::parse(&self.interview().unwrap().to_text(Platform::Pi)).unwrap();
        let circuit = self.circuit.borrow();
        assert_eq!(board.pins(), [circuit.anodes, circuit.cathodes].concat());
        assert_eq!(board.tiling.orientation.transpose, circuit.transposed);
    }
}

fn all_leds() -> Vec<(usize, usize)> {
    (0..SIDE * SIDE).map(|led| (led / SIDE, led % SIDE)).collect()
}

impl Dialog for Builder {
    fn platform(&self) -> Platform {
        Platform::Pi
    }

    fn connect(&mut self, board: &Board) -> Result<(), Failure> {
        let PanelDriver::Gpio(wiring) = &board.driver else { panic!("a bare matrix") };
        let pins = |numbers: [u8; SIDE]| numbers.map(|number| Pin(self.circuit.clone(), number));
        self.scanner = Some(Scanner::new(
            pins(wiring.rows),
            pins(wiring.columns),
            wiring,
            board.tiling.orientation,
        ));
        Ok(())
    }

    fn say(&mut self, text: &str) {
        self.told += text;
    }

    fn ask(&mut self, question: WireQuestion, pictures: &[Image]) -> Result<String, Failure> {
        let seen: Vec<_> = pictures.iter().flat_map(|picture| self.see(picture)).collect();
        self.questions += 1;
        if let Some((_, slip)) = self.slips.iter().find(|(number, _)| *number == self.questions) {
            return Ok((*slip).into());
        }
        let sorted = |mut pins: [u8; SIDE]| {
            pins.sort_unstable();
            pins
        };
        let circuit = self.circuit.borrow();
        let (anodes, cathodes) = (sorted(circuit.anodes), sorted(circuit.cathodes));
        let yes_if = |yes| if yes { "Y\n" } else { "no\n" }.into();
        Ok(match question {
            WireQuestion::Resistors => yes_if(true),
            WireQuestion::Pins(wiring, _) => {
                yes_if((sorted(wiring.rows), sorted(wiring.columns)) == (anodes, cathodes))
            }
            WireQuestion::RowPins => format!("{anodes:?}"),
            WireQuestion::ColumnPins => format!("{cathodes:?}"),
            WireQuestion::AnyLight => yes_if(!seen.is_empty()),
            WireQuestion::Where => {
                seen.first().map_or("none".into(), |(y, x)| format!("{} {}", y + 1, x + 1))
            }
            WireQuestion::ReadingOrder => yes_if(seen.is_sorted()),
            WireQuestion::Again => yes_if(!self.slips.is_empty()),
            _ => panic!("not for a bare matrix: {question}"),
        })
    }
}

/// The number of the first question about an LED, when the pins have to be typed.
const FIRST_LED: usize = 7;

#[test]
fn two_hundred_random_wirings_are_recovered_with_nine_leds() {
    for seed in 0..200 {
        let mut builder = Builder::random(seed);
        builder.assert_recovered();
        assert_eq!(builder.questions, FIRST_LED + 9);
    }
}

#[test]
fn a_dead_led_anywhere_is_no_obstacle() {
    for led in all_leds() {
        let mut builder = Builder::random(1);
        builder.circuit.borrow_mut().dead_led = Some(led);
        builder.assert_recovered();
    }
}

#[test]
fn each_dead_wire_is_named() {
    for wire in 0..2 * SIDE {
        let mut builder = Builder::random(2);
        let mut circuit = builder.circuit.borrow_mut();
        let pin = [circuit.anodes, circuit.cathodes].concat()[wire];
        circuit.dead_wires.push(pin);
        drop(circuit);
        let verdict = builder.interview().unwrap_err();
        assert!(verdict.contains(&format!("GPIO {pin} (")), "{verdict}");
        assert_eq!(verdict.matches("is a dead wire").count(), 1, "{verdict}");
    }
}

#[test]
fn the_wrong_polarity_is_recognised() {
    let mut builder = Builder::random(3);
    builder.circuit.borrow_mut().reversed = true;
    assert!(builder.interview().unwrap_err().contains("opposite polarity"));
}

#[test]
fn nothing_is_driven_without_resistors() {
    let mut builder = Builder { slips: vec![(1, "n")], ..Builder::random(4) };
    assert!(builder.interview().unwrap_err().contains("resistors"));
    assert!(builder.scanner.is_none());
}

#[test]
fn a_slip_at_any_point_still_ends_in_the_right_board() {
    for question in FIRST_LED..FIRST_LED + 9 {
        for slip in ["4 4", "9 1", "", "several", "none"] {
            Builder { slips: vec![(question, slip)], ..Builder::random(5) }.assert_recovered();
        }
    }
    let mut builder = Builder { slips: vec![(3, "1 1 2 3 4 5 6 40")], ..Builder::random(5) };
    builder.assert_recovered();
    assert!(builder.told.contains("GPIO 1 is already used"));
}

/// Records whether each picture that it was given was lit.
#[derive(Default)]
struct Recorder(Vec<bool>);

impl TestPanel for Recorder {
    const PLATFORM: Platform = Platform::Pico;

    fn open(&mut self, _: &Board) -> Result<(), Failure> {
        Ok(())
    }

    fn show(&mut self, picture: Option<&Image>) -> Result<(), Failure> {
        self.0.push(picture.is_some());
        Ok(())
    }
}

#[test]
fn a_pico_is_asked_about_its_own_pins_and_an_unanswered_question_times_out_in_the_dark() {
    let (typist, answers) = mpsc::channel();
    let typed = [
        "y",
        "n",
        "2 3 4 5 6 7 8 25",
        "10 11 12 13 14 15 16 17",
        "9 8 7 6 5 4 3 2",
        "10 11 12 13 14 15 16 17",
        "y",
    ];
    typed.into_iter().for_each(|answer| typist.send(answer.into()).unwrap());
    let (mut screen, mut panel) = (Vec::new(), Recorder::default());
    let mut terminal =
        TerminalDialog::new(&mut screen, answers, Duration::from_secs(1), &mut panel);
    let board = Board::parse_for(Platform::Pico, Platform::Pico.default_board().1).unwrap();
    let error = interview(&mut terminal, &board).unwrap_err();
    assert!(error.to_string().starts_with("no answer in"));
    let screen = String::from_utf8(screen).unwrap();
    assert!(screen.contains("`rows` has 25, which must be a Pico's GP number"), "{screen}");
    assert!(
        screen.contains("GPIO  9  8  7  6  5  4  3  2   (header pins 12 11 10  9  7  6  5  4)")
    );
    assert!(panel.0.ends_with(&[true, false]));
}
