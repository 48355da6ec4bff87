//! A dot that runs round the edge of the panel while the computer takes long over a move.

use dot64_core::{Pos, Size};

use crate::TICKS_PER_SECOND;
use crate::render::canvas::Canvas;
use crate::render::light::LightBuffer;
use crate::render::look::{Look, Phase};
use crate::render::on_off::OnOff;

/// The dot appears only after this long. For a shorter wait it would only flicker.
pub(super) const AFTER_TICKS: u32 = TICKS_PER_SECOND;
const LAP_TICKS: usize = 112;
/// The dot and its tail. No two-player game has pieces of medium brightness, so the dot is not
/// mistaken for one.
const LOOKS: [Look; 3] = [Look::MEDIUM, Look::FAINT, Look::FAINT];

/// Draws the dot `ticks` after it appeared. It passes over the faint borders of `picture`, and
/// behind its pieces.
pub(super) fn draw(canvas: &mut Canvas, picture: &LightBuffer, ticks: u32) {
    let size = canvas.panel().size();
    let length = 2 * (size.rows + size.cols - 2);
    let head = (ticks as usize % LAP_TICKS) * length / LAP_TICKS;
    for (behind, look) in LOOKS.into_iter().enumerate() {
        let led = on_edge(size, (head + length - behind) % length);
        if matches!(picture[led].look, Look::OFF | Look::FAINT) {
            canvas.light_in_game(led, look.white(), Phase::default(), OnOff::STEADY);
        }
    }
}

/// The LED that is `steps` clockwise from the top left corner.
fn on_edge(size: Size, steps: usize) -> Pos {
    let (bottom, right) = (size.rows - 1, size.cols - 1);
    let first_half = |steps: usize| Pos::new(steps.saturating_sub(right), steps.min(right));
    match steps.checked_sub(bottom + right).map(first_half) {
        Some(opposite) => Pos::new(bottom - opposite.row, right - opposite.col),
        None => first_half(steps),
    }
}

#[test]
fn a_lap_goes_through_every_led_of_the_edge_one_step_at_a_time() {
    use alloc::collections::BTreeSet;

    use crate::builtin::kit::grid::Topology;
    for (size, length) in [(Size::square(8), 28), (Size::new(8, 32), 76)] {
        let led = |steps: usize| on_edge(size, steps % length);
        let is_step = |steps| Topology::bounded(size).distance(led(steps), led(steps + 1)) == 1;
        let is_on_edge =
            |at: &Pos| [0, size.rows - 1].contains(&at.row) || [0, size.cols - 1].contains(&at.col);
        let edge: BTreeSet<_> =
            size.positions().filter(is_on_edge).map(|at| size.index(at)).collect();
        assert!((0..length).all(is_step));
        assert_eq!(edge, (0..length).map(|steps| size.index(led(steps))).collect());
    }
}
