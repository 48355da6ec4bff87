//! Entering initials for a high score, with four directions and one button or by typing.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::high_scores::{Initials, MAX_INITIALS};
use crate::engine::page::Hint;
use crate::render::canvas::Canvas;
use crate::render::cell::colours;
use crate::render::look::{Blink, Level, Look, Phase};
use crate::render::text::{Marquee, letter};
use dot64_core::SIDE;
use dot64_core::{Button, Input};
use dot64_core::{Pos, Size};

/// Stands where there is no letter.
const BLANK: char = '-';
/// What Up and Down go through.
const ALPHABET: &[u8] = b"-ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// After so long without a key, the panel scrolls the question again.
const IDLE_TICKS: u32 = 240;

pub(super) const KEYS: [Hint; 4] = [
    Hint::new(&[Button::Up, Button::Down], "letter"),
    Hint::new(&[Button::Left, Button::Right], "move"),
    Hint::new(&[Button::A], "done"),
    Hint::new(&[Button::Back], "skip"),
];

/// How the player has left the screen.
pub(super) enum Answer {
    Accepted(Initials),
    Skipped,
}

pub(super) struct InitialsEntry {
    letters: [char; MAX_INITIALS],
    cursor: usize,
    /// Whether the letters are still the offered ones, which the first typed letter replaces.
    is_untouched: bool,
    /// Whether the cursor is on a letter that has just been typed. It stays there so that a panel
    /// of 8x8 shows that letter, and the next one goes after it.
    has_typed: bool,
    /// It scrolls at first and when the player hesitates, since 8x8 has room for only one letter.
    question: Option<Marquee>,
    phase: Phase,
}

impl InitialsEntry {
    /// It offers the initials that were entered last.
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

    /// Such as `A [D] -`.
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

    pub(super) fn press(&mut self, input: Input) -> Option<Answer> {
        match input {
            Input::Press(Button::A) => return Some(Answer::Accepted(self.initials())),
            Input::Press(Button::Back | Button::Pause) => return Some(Answer::Skipped),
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

    /// A name that is typed in full keeps its first three letters.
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

    /// Each of the three slots has a line under it, and that of the cursor blinks. Where the three
    /// letters do not fit, the cursor's takes the whole panel.
    fn draw_letters(&self, canvas: &mut Canvas) {
        let whole = canvas.area();
        let shows_all = whole.size.cols >= MAX_INITIALS * SIDE;
        let row =
            if shows_all { whole.centred(Size::new(SIDE, MAX_INITIALS * SIDE)) } else { whole };
        let pitch = (row.size.cols + 1) / MAX_INITIALS;
        let slots = (0..MAX_INITIALS).map(|slot| (slot, row.split_cols(slot * pitch).1));
        for (slot, rest) in slots.clone().filter(|&(slot, _)| shows_all || slot == self.cursor) {
            let (picture, area) =
                (letter(self.letters[slot]), if shows_all { rest.split_cols(SIDE).0 } else { row });
            canvas.draw_small(area, |at| (picture.get(at), colours::YELLOW));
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
