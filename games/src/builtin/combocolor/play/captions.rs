//! The texts that explain the scores, on the matrix and on the page beside it.

use alloc::vec::Vec;

use super::{ComboColorGame, PIECES};
use crate::builtin::combocolor::rules::{ComboState, ZoneColour, ZoneSums};
use crate::builtin::combocolor::zone::{Worth, ZONES};
use crate::builtin::kit::duel::Side;
use crate::engine::page::PageLine;
use crate::render::text::{Caption, caption};
use crate::render::view::View;

const NAMES: [&str; 4] = ["Red", "Green", "Blue", "Yellow"];

impl ComboColorGame {
    /// Formats a number for each side as `120:0`, with the bright side's first.
    fn of_both_sides(&self, number: fn(&ComboState, Side) -> i32) -> Caption {
        let [bright, dim] = self.lighting.sides().map(|side| number(&self.combo, side));
        caption(format_args!("{bright}:{dim}"))
    }

    /// Returns the text for successive presses of B. Number 0 is both scores. Numbers 1 to 4 are
    /// each colour's sums, such as `B5x2`, starting with the colour to play.
    pub(super) fn totals_caption(&self, number: usize) -> Caption {
        let Some(turns) = number.checked_sub(1) else {
            return self.of_both_sides(ComboState::score);
        };
        let colour = self.combo.turn().later(turns);
        let ZoneSums { additions, multipliers } = self.combo.sums(colour);
        caption(format_args!("{}{additions}x{multipliers}", &NAMES[colour as usize][..1]))
    }

    /// Returns the calculation of a colour's score after it has taken a zone, such as `Red 4×3=12`.
    /// If its side's score is not 0, that follows, as in `×Blue=72`.
    fn calculation(&self, colour: ZoneColour, taken: Worth) -> Caption {
        let sums @ ZoneSums { additions, multipliers } = self.combo.sums(colour);
        let factor = match taken {
            // Players do not expect multipliers to be added together, so the addition is shown.
            Worth::Multiply(new) if new < multipliers => {
                caption(format_args!("({}+{new})", multipliers - new))
            }
            _ => caption(multipliers),
        };
        let [name, partner] = [colour, colour.later(2)].map(|it| NAMES[it as usize]);
        let own = caption(format_args!("{name} {additions}×{factor}={}", sums.score()));
        match self.combo.score(colour.side()) {
            0 => own,
            score => caption(format_args!("{own} ×{partner}={score}")),
        }
    }

    /// Returns the text that the matrix shows after a move, if any.
    pub(super) fn move_caption(&self) -> Option<Caption> {
        if self.combo.is_tied() {
            let [scores, sums] =
                [ComboState::score, ComboState::sum].map(|it| self.of_both_sides(it));
            return Some(caption(format_args!("{scores} sums {sums}")));
        }
        // The computer's calculations are only shown in the first round, to introduce all four
        // colours. Later they would only delay the game.
        let is_first_round = ZONES - self.combo.turns_left() <= ZoneColour::ALL.len();
        let is_announced =
            self.is_human(self.acting()) || is_first_round && self.is_human(self.combo.turn());
        let zone = self.selected.filter(|_| is_announced)?;
        Some(self.calculation(self.acting(), zone.worth()))
    }

    /// Returns the reminder for a person who pauses at the start of a turn.
    ///
    /// It gives the scores, unless they are already visible or both 0, and the colour to play. The
    /// text hides the zones, so the colour is only named in the first half of the game, which is
    /// long enough to learn the order.
    pub(super) fn reminder(&self, view: View) -> Option<Caption> {
        let has_points = Side::BOTH.into_iter().any(|side| self.combo.score(side) != 0);
        let scores =
            (has_points && !view.has_score_digits).then(|| self.of_both_sides(ComboState::score));
        if self.combo.turns_left() <= ZONES / 2 {
            return scores;
        }
        let order = caption(format_args!("You play {}", NAMES[self.combo.turn() as usize]));
        Some(scores.map_or(order, |scores| caption(format_args!("{scores} {order}"))))
    }

    /// Returns lines that show each colour's score, and how each side's score follows from its two
    /// colours.
    pub(super) fn score_lines(&self) -> Vec<PageLine> {
        let combo = &self.combo;
        let colour_line = |colour: ZoneColour| {
            let sums @ ZoneSums { additions, multipliers } = combo.sums(colour);
            let line = PageLine::new(NAMES[colour as usize])
                .with_pieces([PIECES[colour as usize]])
                .with_value(format_args!("{additions} x {multipliers} = {}", sums.score()));
            // The console marks the next side as soon as a move is made, so the next colour is
            // marked at the same time.
            PageLine { selected: colour == combo.turn() && combo.turns_left() > 0, ..line }
        };
        let side_line = |side: Side| {
            let (sign, result) =
                if combo.is_tied() { ('+', combo.sum(side)) } else { ('x', combo.score(side)) };
            let [one, other] = ZoneColour::of(side).map(|colour| NAMES[colour as usize]);
            let [first, second] = ZoneColour::of(side).map(|colour| combo.sums(colour).score());
            PageLine::new(format_args!("{one} {sign} {other}"))
                .with_value(format_args!("{first} {sign} {second} = {result}"))
        };
        ZoneColour::ALL.map(colour_line).into_iter().chain(Side::BOTH.map(side_line)).collect()
    }
}
