//! Finds the pictures in a program's source code, without running it.
//!
//! [`tokens`] and [`statements`] find its lists and its calls. For each list of numbers, [`format`]
//! and [`size`] use what the program declares, and refuse the list if it is still ambiguous.
//! [`choice`] then picks the lists that are pictures.

mod array;
mod choice;
mod context;
mod declared;
mod encoding;
mod format;
mod mistakes;
mod reading;
mod size;
mod statements;
mod tokens;
mod unpack;
mod uses;
mod values;

use choice::{Confidence, PictureCandidate};
use context::{MIN_ROWS, ProgramContext};
use declared::DeclaredSizes;
use dot64_core::SIDE;
use dot64_core::text::quoted;
use statements::Statements;
use uses::Uses;
use values::{Declaration, ListItem, Literal};

use super::microbit;
use super::rows::{self, Ones};
use crate::pictures::diagnostic::Diagnostic;
use crate::pictures::options::ReadOptions;
use crate::pictures::picture::{Parsed, SourcePicture};

struct Search<'a> {
    context: ProgramContext<'a>,
    ones: Ones,
    candidates: Vec<PictureCandidate<'a>>,
}

pub(super) fn read(text: &str, ones: Ones, options: &ReadOptions) -> Result<Parsed, Diagnostic> {
    let (tree, mut statements) = (tokens::read(text)?, Statements::default());
    let items = statements.read(&tree.nodes);
    let mentions = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let is_md_max72xx = mentions(&["MD_MAX72", "MD_Parola"]);
    let context = ProgramContext {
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
    fn list(&mut self, items: &[ListItem<'a>], declaration: Declaration<'a>) {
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

    fn item(&mut self, item: &ListItem<'a>, outer: Declaration<'a>) {
        let declaration = item.declaration.or(outer);
        match &item.value {
            Literal::List(items) => self.list(items, declaration),
            Literal::Arguments(items) => items.iter().for_each(|item| self.item(item, declaration)),
            Literal::Number(number) if number.bits() == 64 && !number.is_decimal() => {
                self.add(declaration, item.line, Ok(vec![unpack::word(number.value)]));
            }
            Literal::Text(text) => {
                let as_rows = || rows::read(text, self.ones).ok();
                if let Some(pictures) = microbit::read(text).map(|it| vec![it]).or_else(as_rows) {
                    self.add(declaration, item.line, Ok(pictures));
                } else if is_nearly_microbit(text) {
                    let why = format!("{} is not equally long rows of digits", quoted(text));
                    self.add(declaration, item.line, Err(Diagnostic::at(item.line, why)));
                }
            }
            _ => {}
        }
    }

    fn add(
        &mut self,
        of: Declaration<'a>,
        line: usize,
        pictures: Result<Vec<SourcePicture>, Diagnostic>,
    ) {
        let found = pictures.map(|pictures| Parsed { pictures, warnings: Vec::new() });
        self.candidates.push(PictureCandidate {
            name: of.name,
            line,
            confidence: Confidence::Sure,
            found,
        });
    }

    /// Reads a list of strings as rows or colours. It also takes a list of lists of strings, such
    /// as the pixels that `run` prints.
    fn lines_of_text(&self, items: &[ListItem<'_>]) -> Option<Vec<SourcePicture>> {
        let text = |item: &ListItem<'_>| match &item.value {
            Literal::Text(text) => Some(text.clone()),
            _ => None,
        };
        let line = |item: &ListItem<'_>| match item.list() {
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
