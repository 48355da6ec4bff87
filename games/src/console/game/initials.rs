//! The entry of initials for a high score, with four directions and one button, or by typing.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{Button, Input, Pos, SIDE, Size};

use crate::console::saves::score_table::{Initials, MAX_INITIALS};
use crate::engine::page::Hint;
use crate::render::canvas::Canvas;
use crate::render::cell::colours;
use crate::render::look::{Blink, Level, Look, Phase};
use crate::render::text::{Marquee, draw_letter};

/// What an empty slot shows.
const BLANK: char = '-';
/// The characters that Up and Down cycle through.
const ALPHABET: &[u8] = b"-ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// After this long without a key, the panel scrolls the question again.
const IDLE_TICKS: u32 = 240;

pub(super) const KEYS: [Hint; 4] = [
    Hint::new(&[Button::Up, Button::Down], "letter"),
    Hint::new(&[Button::Left, Button::Right], "move"),
    Hint::new(&[Button::A], "done"),
    Hint::new(&[Button::Back], "skip"),
];

/// How the player has left the screen.
#[derive(Clone, Copy)]
pub(super) enum InitialsAnswer {
    Accepted(Initials),
    Skipped,
}

pub(super) struct InitialsEntry {
    letters: [char; MAX_INITIALS],
    cursor: usize,
    /// Whether the letters are still the offered ones, which the first typed letter replaces.
    is_untouched: bool,
    /// Whether the letter at the cursor has just been typed. The cursor stays on it so that an 8x8
    /// panel shows it, and the next typed letter goes into the following slot.
    has_typed: bool,
    /// The question, while it scrolls. It is shown at first and whenever the player hesitates,
    /// since a single letter on an 8x8 panel does not explain itself.
    question: Option<Marquee>,
    phase: Phase,
}

impl InitialsEntry {
    /// Starts with `last`, the initials that were entered last time.
    pub(super) fn new(last: Initials) -> Self {
        let mut given = last.letters();
        let letters = core::array::from_fn(|_| given.next().unwrap_or(BLANK));
        let mut entry = Self {
            letters,
            cursor: 0,
            is_untouched: true,
            has_typed: false,
            question: None,
            phase: Phase::default(),
        };
        entry.ask();
        entry
    }

    pub(super) fn initials(&self) -> Initials {
        Initials::of(self.letters)
    }

    /// The slots as text, with the cursor in brackets: `A [D] -`.
    pub(super) fn text(&self) -> String {
        let slot = |(slot, letter): (usize, &char)| match slot == self.cursor {
            true => format!("[{letter}]"),
            false => format!("{letter}"),
        };
        self.letters.iter().enumerate().map(slot).collect::<Vec<_>>().join(" ")
    }

    fn ask(&mut self) {
        let question = Marquee::label(&format!("Name? {}", self.initials()));
        self.question = Some(question.tinted(colours::YELLOW));
    }

    pub(super) fn press(&mut self, input: Input) -> Option<InitialsAnswer> {
        match input {
            Input::Press(Button::A) => return Some(InitialsAnswer::Accepted(self.initials())),
            Input::Press(Button::Back | Button::Pause) => return Some(InitialsAnswer::Skipped),
            Input::Press(Button::Up) | Input::Repeat(Button::Up) => self.turn(1),
            Input::Press(Button::Down) | Input::Repeat(Button::Down) => {
                self.turn(ALPHABET.len() - 1)
            }
            Input::Press(Button::Left) => self.cursor = self.cursor.saturating_sub(1),
            Input::Press(Button::Right) => self.cursor = (self.cursor + 1).min(MAX_INITIALS - 1),
            Input::Press(Button::B) => self.erase(),
            Input::Char(c) => self.type_letter(Initials::capital(c)?),
            _ => return None,
        }
        (self.is_untouched, self.question) = (false, None);
        self.has_typed = matches!(input, Input::Char(_));
        self.phase.input();
        None
    }

    fn turn(&mut self, by: usize) {
        let letter = &mut self.letters[self.cursor];
        let index = ALPHABET.iter().position(|&known| char::from(known) == *letter).unwrap_or(0);
        *letter = ALPHABET[(index + by) % ALPHABET.len()].into();
    }

    /// Types a letter. Letters after the third are ignored, so a whole name can be typed.
    fn type_letter(&mut self, letter: char) {
        if self.is_untouched {
            self.letters.fill(BLANK);
        }
        let slot = self.cursor + usize::from(self.has_typed);
        if slot < MAX_INITIALS {
            (self.letters[slot], self.cursor) = (letter, slot);
        }
    }

    /// Removes the last letter, as Backspace does at the end of a word.
    fn erase(&mut self) {
        self.cursor = self.letters.iter().rposition(|&letter| letter != BLANK).unwrap_or(0);
        self.letters[self.cursor] = BLANK;
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) {
        if let Some(question) = &mut self.question {
            question.tick_in(canvas, canvas.area());
            if question.has_passed() {
                self.question = None;
                self.phase.input();
            }
            return;
        }
        self.draw_letters(canvas);
        self.phase.tick();
        if self.phase.since_input() == IDLE_TICKS {
            self.ask();
        }
    }

    /// Draws the letters with a line under each slot. The cursor's line blinks. If three letters do
    /// not fit, only the cursor's letter is drawn.
    fn draw_letters(&self, canvas: &mut Canvas) {
        let whole = canvas.area();
        let shows_all = whole.size.cols >= MAX_INITIALS * SIDE;
        let row =
            if shows_all { whole.centred(Size::new(SIDE, MAX_INITIALS * SIDE)) } else { whole };
        let pitch = (row.size.cols + 1) / MAX_INITIALS;
        let slots = (0..MAX_INITIALS).map(|slot| (slot, row.split_cols(slot * pitch).1));
        for (slot, rest) in slots.clone().filter(|&(slot, _)| shows_all || slot == self.cursor) {
            let area = if shows_all { rest.split_cols(SIDE).0 } else { row };
            draw_letter(canvas, area, self.letters[slot], colours::YELLOW);
        }
        for (slot, rest) in slots {
            let is_current = slot == self.cursor;
            let look =
                if is_current { Look::InHand(Level::Full, Blink::Slow) } else { Look::FAINT };
            for col in 0..pitch - 1 {
                canvas.light(
                    rest.on_panel(Pos::new(row.size.rows - 1, col)),
                    look.white(),
                    self.phase,
                );
            }
        }
    }
}
