//! The pictures in a program's source, which is read but not run.
//!
//! [`tokens`] and [`statements`] find its lists and its calls. For each list of numbers, [`format`]
//! and [`size`] go by what the program declares, and refuse it if two readings remain. [`choice`]
//! then picks the lists that are pictures.

mod array;
mod choice;
mod declared;
mod format;
mod layout;
mod mistakes;
mod reading;
mod size;
mod statements;
mod tokens;
mod uses;
mod values;

use std::collections::HashMap;

use super::{Ones, microbit, quoted, rows};
use crate::pictures::options::ReadOptions;
use crate::pictures::picture::Picture;
use crate::pictures::{Found, Remark, SIDE};
use choice::{Candidate, Confidence};
use declared::DeclaredSizes;
use statements::Statements;
use uses::Uses;
use values::{Declaration, Item, Number, Value};

/// Shorter lists are arguments, coordinates and the like.
const MIN_ROWS: usize = 5;
/// Fewer colours are a palette.
const MIN_LEDS: usize = MIN_ROWS * MIN_ROWS;

/// What the whole program, and the command line, say about its arrays.
struct Context<'a> {
    options: &'a ReadOptions,
    sizes: DeclaredSizes,
    uses: Uses<'a>,
    palettes: &'a HashMap<&'a str, Vec<Number>>,
    is_led_control: bool,
    /// Or MD_Parola, which is built on it.
    is_md_max72xx: bool,
    is_uno_r4: bool,
    is_piskel: bool,
    /// Whether it drives a strip of LEDs, which a panel folds into rows.
    has_strip: bool,
}

struct Search<'a> {
    context: Context<'a>,
    ones: Ones,
    candidates: Vec<Candidate<'a>>,
}

pub(super) fn read(text: &str, ones: Ones, options: &ReadOptions) -> Result<Found, Remark> {
    let (tree, mut statements) = (tokens::read(text)?, Statements::default());
    let items = statements.read(&tree.nodes);
    let mentions = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let is_md_max72xx = mentions(&["MD_MAX72", "MD_Parola"]);
    let context = Context {
        options,
        sizes: DeclaredSizes::new(&statements.constants, &tree.comments),
        uses: Uses::find(&statements.flow, is_md_max72xx),
        palettes: &statements.flow.palettes,
        is_led_control: mentions(&["LedControl"]),
        is_md_max72xx,
        is_uno_r4: mentions(&["Arduino_LED_Matrix", "ArduinoLEDMatrix"]),
        is_piskel: mentions(&["Piskel", "PISKEL"]),
        has_strip: mentions(&["FastLED", "NeoPixel", "neopixel"]),
    };
    let mut search = Search { context, ones, candidates: Vec::new() };
    search.list(&items, Declaration::default());
    choice::choose(&search.candidates, options)
}

impl<'a> Search<'a> {
    fn list(&mut self, items: &[Item<'a>], declaration: Declaration<'a>) {
        if let Some(candidate) = reading::read(items, declaration, &self.context) {
            self.candidates.extend(candidate);
        } else if let Some(pictures) = self.lines_of_text(items) {
            self.add(declaration, items[0].line, Ok(pictures));
        } else if let Some(why) = mistakes::mistake(items) {
            self.add(declaration, items[0].line, Err(why));
        } else {
            items.iter().for_each(|item| self.item(item, declaration));
        }
    }

    fn item(&mut self, item: &Item<'a>, outer: Declaration<'a>) {
        let declaration = item.declaration.or(outer);
        match &item.value {
            Value::List(items) => self.list(items, declaration),
            Value::Arguments(items) => items.iter().for_each(|item| self.item(item, declaration)),
            Value::Number(number) if number.bits() == 64 && !number.is_decimal() => {
                self.add(declaration, item.line, Ok(vec![layout::word(number.value)]));
            }
            Value::Text(text) => {
                let as_rows = || rows::read(text, self.ones).ok();
                if let Some(pictures) = microbit::read(text).map(|it| vec![it]).or_else(as_rows) {
                    self.add(declaration, item.line, Ok(pictures));
                } else if is_nearly_microbit(text) {
                    let why = format!("{} is not equally long rows of digits", quoted(text));
                    self.add(declaration, item.line, Err(Remark::at(item.line, why)));
                }
            }
            _ => {}
        }
    }

    fn add(&mut self, of: Declaration<'a>, line: usize, pictures: Result<Vec<Picture>, Remark>) {
        let found = pictures.map(|pictures| Found { pictures, remarks: Vec::new() });
        self.candidates.push(Candidate {
            name: of.name,
            line,
            confidence: Confidence::Sure,
            found,
        });
    }

    /// A list of strings, or of lists of them such as `run`'s pixels, that are rows or colours.
    fn lines_of_text(&self, items: &[Item<'_>]) -> Option<Vec<Picture>> {
        let text = |item: &Item<'_>| match &item.value {
            Value::Text(text) => Some(text.clone()),
            _ => None,
        };
        let line = |item: &Item<'_>| match item.list() {
            Some(words) => Some(words.iter().map(text).collect::<Option<Vec<_>>>()?.join(" ")),
            None => text(item),
        };
        let lines: Vec<_> = items.iter().map(line).collect::<Option<_>>()?;
        let is_colours = lines.len() == SIDE * SIDE && lines.iter().all(|line| line.len() < SIDE);
        rows::read(&lines.join(if is_colours { " " } else { "\n" }), self.ones).ok()
    }
}

fn is_nearly_microbit(text: &str) -> bool {
    text.matches(':').count() >= MIN_ROWS - 1
        && text.chars().all(|c| c.is_ascii_digit() || c == ':')
}
