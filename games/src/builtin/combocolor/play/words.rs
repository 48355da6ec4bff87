//! The arithmetic of the scores in words, for the matrix and for the page.

use alloc::vec::Vec;

use super::{PIECES, Play};
use crate::builtin::combocolor::rules::{Colour, Combo, Tally};
use crate::builtin::combocolor::zone::{Worth, ZONES};
use crate::builtin::kit::duel::Side;
use crate::engine::page::PageLine;
use crate::render::text::{Caption, caption};
use crate::render::view::View;

const NAMES: [&str; 4] = ["Red", "Green", "Blue", "Yellow"];

impl Play {
    /// A number of each side, as `120:0` with the bright side's in front.
    fn of_both_sides(&self, number: fn(&Combo, Side) -> i32) -> Caption {
        let [bright, dim] = self.lighting.sides().map(|side| number(&self.combo, side));
        caption(format_args!("{bright}:{dim}"))
    }

    /// First the scores. Then each colour, as `B5x2`, from the one to play.
    pub(super) fn total(&self, number: usize) -> Caption {
        let Some(turns) = number.checked_sub(1) else { return self.of_both_sides(Combo::score) };
        let colour = self.combo.turn().later(turns);
        let Tally { additions, multipliers } = self.combo.tally(colour);
        caption(format_args!("{}{additions}x{multipliers}", &NAMES[colour as usize][..1]))
    }

    /// What a colour has made of the zone that it has just taken, as `Red 4×3=12`. Where its side
    /// has a score, that follows as `×Blue=72`.
    fn working(&self, colour: Colour, taken: Worth) -> Caption {
        let tally @ Tally { additions, multipliers } = self.combo.tally(colour);
        let factor = match taken {
            // Nobody expects multipliers to add up, so a second one is seen to.
            Worth::Multiply(new) if new < multipliers => {
                caption(format_args!("({}+{new})", multipliers - new))
            }
            _ => caption(multipliers),
        };
        let [name, partner] = [colour, colour.later(2)].map(|it| NAMES[it as usize]);
        let own = caption(format_args!("{name} {additions}×{factor}={}", tally.score()));
        match self.combo.score(colour.side()) {
            0 => own,
            score => caption(format_args!("{own} ×{partner}={score}")),
        }
    }

    /// What the matrix says of the move that has just been shown.
    pub(super) fn report(&self) -> Option<Caption> {
        if self.combo.is_tied() {
            let [scores, sums] = [Combo::score, Combo::sum].map(|it| self.of_both_sides(it));
            return Some(caption(format_args!("{scores} sums {sums}")));
        }
        // The first round introduces all four colours. Later, the computer's sums would be a delay.
        let is_first_round = ZONES - self.combo.turns_left() <= Colour::ALL.len();
        let is_told =
            self.is_human(self.acting()) || is_first_round && self.is_human(self.combo.turn());
        let zone = self.selected.filter(|_| is_told)?;
        Some(self.working(self.acting(), zone.worth()))
    }

    /// For a person who hesitates at the start of a turn: the scores, unless they are on show or
    /// there are none, and the colour that the next zone goes to. The words hide the zones, so the
    /// colour is named only in the first half of the game, which is enough to learn the order.
    pub(super) fn prompt(&self, view: View) -> Option<Caption> {
        let has_points = Side::BOTH.into_iter().any(|side| self.combo.score(side) != 0);
        let scores = (has_points && !view.has_figures).then(|| self.of_both_sides(Combo::score));
        if self.combo.turns_left() <= ZONES / 2 {
            return scores;
        }
        let order = caption(format_args!("You play {}", NAMES[self.combo.turn() as usize]));
        Some(scores.map_or(order, |scores| caption(format_args!("{scores} {order}"))))
    }

    /// Each colour's score, and how each side's comes from two of them.
    pub(super) fn score_lines(&self) -> Vec<PageLine> {
        let combo = &self.combo;
        let colour_line = |colour: Colour| {
            let tally @ Tally { additions, multipliers } = combo.tally(colour);
            let line = PageLine::new(NAMES[colour as usize])
                .with_pieces([PIECES[colour as usize]])
                .with_value(format_args!("{additions} x {multipliers} = {}", tally.score()));
            // The console marks the side to move as soon as the last has moved, so this does too.
            PageLine { selected: colour == combo.turn() && combo.turns_left() > 0, ..line }
        };
        let side_line = |side: Side| {
            let (sign, result) =
                if combo.is_tied() { ('+', combo.sum(side)) } else { ('x', combo.score(side)) };
            let [one, other] = Colour::of(side).map(|colour| NAMES[colour as usize]);
            let [first, second] = Colour::of(side).map(|colour| combo.tally(colour).score());
            PageLine::new(format_args!("{one} {sign} {other}"))
                .with_value(format_args!("{first} {sign} {second} = {result}"))
        };
        Colour::ALL.map(colour_line).into_iter().chain(Side::BOTH.map(side_line)).collect()
    }
}
