//! The questions that the builder is asked, and the parsing of the answers.

use std::fmt;

use dot64_boards::{Board, Platform, Wiring};
use dot64_core::{Image, PanelSpec, SIDE};
use dot64_host::Failure;

use crate::pictures;

pub(super) const HOW_TO_COUNT: &str =
    "Hold the matrix as you will play. Count rows from the top and columns from the left, from 1.";

/// A row pin and a column pin, which light one LED. Each is an index into the confirmed list of
/// pins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PinPair {
    pub(super) row: usize,
    pub(super) column: usize,
}

impl PinPair {
    /// The picture that lights only this LED. The scan keeps it to an eighth of the time.
    pub(super) fn picture(self) -> Image {
        pictures::lit(PanelSpec::BARE, |x, y| (y, x) == (self.row, self.column))
    }
}

/// The link to the builder and their circuit, which tests replace with a simulation.
pub(super) trait Dialog {
    /// The computer that the circuit is wired to.
    fn platform(&self) -> Platform;

    /// Opens the board's panel, and closes any previous one. Nothing is lit before this.
    fn connect(&mut self, board: &Board) -> Result<(), Failure>;

    fn say(&mut self, text: &str);

    /// Asks a question, and shows `pictures` in a loop until a line is typed.
    fn ask(&mut self, question: WireQuestion, pictures: &[Image]) -> Result<String, Failure>;
}

#[derive(Clone, Copy)]
pub(super) enum WireQuestion<'a> {
    Resistors,
    Pins(&'a Wiring, Platform),
    RowPins,
    ColumnPins,
    AnyLight,
    Where,
    ReadingOrder,
    IsSize(PanelSpec),
    WhatSize,
    OnePiece,
    BlockSize,
    Colour,
    Sweep,
    Again,
}

impl fmt::Display for WireQuestion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |pins: [u8; SIDE]| pins.map(|pin| format!("{pin:3}")).concat();
        match self {
            Self::Resistors => f.write_str(
                "Without its resistors, the matrix can destroy the pins.\n\
                 Is there 330 ohms in each of the 8 row wires, and 1 kilohm before each of the 8 bases? [y/n]",
            ),
            Self::Pins(wiring, platform) => {
                for (name, pins) in [("330 ohms:", wiring.rows), ("transistors:", wiring.columns)] {
                    let header = list(pins.map(|pin| platform.header_pin(pin).unwrap_or_default()));
                    writeln!(f, "  {name:12} GPIO{}   (header pins{header})", list(pins))?;
                }
                f.write_str("Are these your sixteen pins, in any order within each group? [y/n]")
            }
            Self::RowPins => f.write_str("The GPIO numbers, not the header pins, of the 8 with 330 ohms:"),
            Self::ColumnPins => f.write_str("The GPIO numbers of the 8 with a transistor:"),
            Self::AnyLight => f.write_str("All 64 LEDs are being tried in turn. Does any light? [y/n]"),
            Self::Where => f.write_str("Which LED is lit? [ROW COLUMN, none or several]"),
            Self::ReadingOrder => f.write_str("Does the dot run along each row from the left, top row first? [y/n]"),
            Self::IsSize(size) => write!(f, "Is the panel {} LEDs wide and {} high? [y/n]", size.width(), size.height()),
            Self::WhatSize => f.write_str("How many LEDs wide and high is it? [WIDTH HEIGHT]"),
            Self::OnePiece => f.write_str("Is it one piece, and not several joined by wires? [y/n]"),
            Self::BlockSize => f.write_str("How many LEDs wide and high is each piece? [WIDTH HEIGHT]"),
            Self::Colour => f.write_str("What colour is the lit LED? [red, green or blue]"),
            Self::Sweep => f.write_str("Does a straight line go from left to right, then one from top to bottom? [y/n]"),
            Self::Again => f.write_str("Try again? [y/n]"),
        }
    }
}

/// What the builder sees when one LED is lit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Observation {
    /// One LED is lit, at this row and column, counted from 0 at the top left.
    At([usize; 2]),
    Dark,
    Several,
}

/// The reason why an attempt to find the wiring failed.
pub(super) enum AttemptError {
    /// Something that the builder can fix before trying again.
    Fault(String),
    Error(Failure),
}

impl From<Failure> for AttemptError {
    fn from(error: Failure) -> Self {
        Self::Error(error)
    }
}

/// Reads a board back from its file, which gives typed pins and sizes the checks of any file.
pub(super) fn checked(dialog: &impl Dialog, board: &Board) -> Result<Board, String> {
    let platform = dialog.platform();
    Board::parse_for(platform, &board.to_text(platform)).map_err(|error| error.message)
}

/// Calls `find` until it succeeds or the builder gives up.
pub(super) fn until_found<D: Dialog>(
    dialog: &mut D,
    find: impl Fn(&mut D) -> Result<Board, AttemptError>,
) -> Result<Board, Failure> {
    loop {
        match find(dialog) {
            Ok(board) => return Ok(board),
            Err(AttemptError::Fault(fault)) => dialog.say(&fault),
            Err(AttemptError::Error(error)) => return Err(error),
        }
        if !confirm(dialog, WireQuestion::Again, &[])? {
            return Err(Failure::System("the wiring was not found; nothing was written".into()));
        }
    }
}

pub(super) fn confirm(
    dialog: &mut impl Dialog,
    question: WireQuestion,
    pictures: &[Image],
) -> Result<bool, Failure> {
    ask_until_valid(dialog, question, pictures, "Type y or n.", |answer| match answer {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    })
}

pub(super) fn ask_where(dialog: &mut impl Dialog, picture: Image) -> Result<Observation, Failure> {
    let (rows, columns) = (picture.panel().height(), picture.panel().width());
    let hint = format!(
        "Type its row from the top (1 to {rows}) and its column from the left (1 to {columns}), like `2 7`."
    );
    ask_until_valid(dialog, WireQuestion::Where, &[picture], &hint, |answer| match answer {
        "n" | "no" | "none" => Some(Observation::Dark),
        "s" | "several" => Some(Observation::Several),
        _ => {
            let [row, column] = numbers(answer)?.map(usize::from);
            ((1..=rows).contains(&row) && (1..=columns).contains(&column))
                .then(|| Observation::At([row - 1, column - 1]))
        }
    })
}

/// Asks for the colour of the lit LED, and returns its first letter.
pub(super) fn colour(dialog: &mut impl Dialog, picture: Image) -> Result<char, Failure> {
    ask_until_valid(dialog, WireQuestion::Colour, &[picture], "Type r, g or b.", |answer| {
        match answer {
            "r" | "red" | "g" | "green" | "b" | "blue" => answer.chars().next(),
            _ => None,
        }
    })
}

pub(super) fn size(dialog: &mut impl Dialog, question: WireQuestion) -> Result<PanelSpec, Failure> {
    let hint = "Type two of 8, 16, 24 and so on up to 64, like `32 8`, for 1024 LEDs at most.";
    ask_until_valid(dialog, question, &[], hint, |answer| {
        let [width, height] = numbers(&answer.replace('x', " "))?.map(usize::from);
        PanelSpec::new(width, height, false)
    })
}

pub(super) fn pins(
    dialog: &mut impl Dialog,
    question: WireQuestion,
) -> Result<[u8; SIDE], Failure> {
    ask_until_valid(dialog, question, &[], "Type eight numbers, with spaces between.", numbers)
}

fn numbers<const COUNT: usize>(answer: &str) -> Option<[u8; COUNT]> {
    let words = answer.split(|c: char| c.is_whitespace() || ",;[]()".contains(c));
    let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Repeats a question, with `hint`, until `understand` accepts the answer.
fn ask_until_valid<T>(
    dialog: &mut impl Dialog,
    question: WireQuestion,
    pictures: &[Image],
    hint: &str,
    understand: impl Fn(&str) -> Option<T>,
) -> Result<T, Failure> {
    loop {
        match understand(dialog.ask(question, pictures)?.to_lowercase().trim()) {
            Some(answer) => return Ok(answer),
            None => dialog.say(hint),
        }
    }
}
