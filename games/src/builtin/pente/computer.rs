//! How the computer evaluates a Pente position, and which moves it searches.
//!
//! Both are based on windows. A window is five cells in a line that hold no enemy stone, so that it
//! may still become a line of five.

use alloc::vec::Vec;
use core::cmp::Reverse;

use dot64_core::{Dir, Pos};

use super::cell_set::{CellSet, MAX_SIDE};
use super::rules::{LINE, LINE_POINTS, Move, Pente};
use crate::builtin::kit::duel::{SearchPosition, Side, Skills, Strength, WIN};

pub(super) const SKILLS: Skills = Skills {
    easy: Strength { depth: 1, work: 100_000, noise: 600 },
    medium: Strength { depth: 2, work: 400_000, noise: 120 },
    hard: Strength { depth: 10, work: 4_000_000, noise: 12 },
};

/// How many moves are tried in each position. There are few, so that the search can go deep.
const BREADTH: usize = 12;

const POINT: i32 = 200;
/// The value of a window that holds two, three and four stones.
const WINDOW_VALUES: [i32; 3] = [6, 30, 90];
/// The value of a win that cannot be stopped, but has not been searched to its end.
const ALMOST_WON: i32 = 100 * POINT;

/// How much priority a window with one to four stones gives to a move in it. The first row is for
/// the mover's windows, and the second for the enemy's.
const WINDOW_PRIORITIES: [[u16; 4]; 2] = [[2, 12, 60, 4000], [1, 9, 45, 1500]];
const CAPTURE_PRIORITIES: [u16; 2] = [200, 100];

#[derive(Clone)]
pub(super) struct PentePosition {
    pub(super) pente: Pente,
    pub(super) lists_every_move: bool,
}

/// The ways in which one side may still score.
struct Threats {
    /// For each axis, the first cells of the windows with one, two, three and four stones.
    windows: [[CellSet; 4]; 4],
    /// The cells where a stone would make five in a line.
    fives: CellSet,
    captures: CellSet,
}

impl Threats {
    fn of(pente: &Pente, side: Side) -> Self {
        let none = CellSet::EMPTY;
        let mut threats = Self { windows: [[none; 4]; 4], fives: none, captures: none };
        threats.add(0, pente, side);
        threats.add(1, pente, side);
        threats.add(2, pente, side);
        threats.add(3, pente, side);
        threats
    }

    /// Adds the threats along one of the four axes.
    ///
    /// Inlining makes the axis a constant, so that every shift compiles to a few vector instructions.
    /// On a Pico, four copies of this code would overflow the flash's cache.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn add(&mut self, index: usize, pente: &Pente, side: Side) {
        let axis = Dir::AXES[index];
        let (own, enemy, free) = (pente.stones(side), pente.stones(side.other()), pente.free());
        let along = |set: CellSet| {
            [
                set,
                set.shifted(axis, 1),
                set.shifted(axis, 2),
                set.shifted(axis, 3),
                set.shifted(axis, 4),
            ]
        };
        let [a, b, c, d, e] = along(own | free);
        // A window that touches one more stone of a finished line would only lengthen it.
        let stones @ [first, second, third, fourth, fifth] = along(own);
        let finished = first & second & third & fourth & fifth;
        let open = (a & b & c & d & e) - finished.shifted(axis, 1) - finished.shifted(axis, -1);

        // These three sets are the binary digits of each window's number of stones, so all windows
        // are counted at once.
        let (mut ones, mut twos, mut fours) = (CellSet::EMPTY, CellSet::EMPTY, CellSet::EMPTY);
        for stone in stones {
            fours = fours | (twos & ones & stone);
            twos = twos ^ (ones & stone);
            ones = ones ^ stone;
        }
        let four = (open & fours) - ones;
        self.windows[index] =
            [(open & ones) - twos - fours, (open & twos) - ones, open & ones & twos, four];
        if !four.is_empty() {
            let cells = (0..LINE as i8).fold(four, |cells, step| cells | four.shifted(axis, -step));
            self.fives = self.fives | (cells & free);
        }
        let ahead = enemy.shifted(axis, 1) & enemy.shifted(axis, 2) & fourth;
        let behind = enemy.shifted(axis, -1) & enemy.shifted(axis, -2) & own.shifted(axis, -3);
        self.captures = self.captures | ((ahead | behind) & free);
    }

    fn window_values(&self) -> i32 {
        let values = self.windows.iter().flat_map(|windows| windows[1..].iter().zip(WINDOW_VALUES));
        values.map(|(windows, value)| windows.count() * value).sum()
    }
}

impl PentePosition {
    /// How promising each cell is for the side to move. The search tries only the best cells.
    fn priorities(&self) -> [[u16; MAX_SIDE]; MAX_SIDE] {
        let mut priorities = [[0; MAX_SIDE]; MAX_SIDE];
        let mover = self.pente.turn();
        for (whose, side) in [mover, mover.other()].into_iter().enumerate() {
            let threats = Threats::of(&self.pente, side);
            threats.captures.for_each(|at| priorities[at.row][at.col] += CAPTURE_PRIORITIES[whose]);
            for (axis, windows) in Dir::AXES.into_iter().zip(threats.windows) {
                for (starts, priority) in windows.into_iter().zip(WINDOW_PRIORITIES[whose]) {
                    starts.for_each(|start| {
                        for step in 0..LINE {
                            let row = start.row + step * axis.down as usize;
                            let col = start.col as isize + step as isize * isize::from(axis.right);
                            let cell = &mut priorities[row][col as usize];
                            *cell = cell.saturating_add(priority);
                        }
                    });
                }
            }
        }
        priorities
    }

    /// The points that a side could score if it were to move now.
    fn within_reach(&self, side: Side, threats: &Threats) -> i32 {
        let legal = self.pente.legal(side);
        let any = |cells: CellSet| !(cells & legal).is_empty();
        if any(threats.fives) { LINE_POINTS } else { i32::from(any(threats.captures)) }
    }
}

impl SearchPosition for PentePosition {
    type Move = Move;

    const MAX_MOVES: usize = MAX_SIDE * MAX_SIDE;
    const VALUE_COST: u32 = 150;
    const MOVES_COST: u32 = 650;
    const WEIGHT_WHEN_SMALL: u32 = 5;

    fn moves(&self, into: &mut Vec<Move>) {
        if self.pente.end().is_some() {
            return;
        }
        let legal = self.pente.legal(self.pente.turn());
        if legal.is_empty() {
            return into.push(Move::Pass);
        }
        if self.lists_every_move {
            return legal.for_each(|at| into.push(Move::Place(at)));
        }
        let (priorities, centre) = (self.priorities(), self.pente.size.centre());
        let mut best = [None; BREADTH];
        legal.for_each(|at: Pos| {
            let off_centre = at.row.abs_diff(centre.row) + at.col.abs_diff(centre.col);
            let rank = Some((priorities[at.row][at.col], Reverse(off_centre), at));
            if rank > best[BREADTH - 1] {
                let place = best.partition_point(|&other| other > rank);
                best.copy_within(place..BREADTH - 1, place + 1);
                best[place] = rank;
            }
        });
        into.extend(best.into_iter().flatten().map(|(.., at)| Move::Place(at)));
    }

    fn after(&self, chosen: Move) -> Self {
        let mut next = self.clone();
        next.pente.play(chosen);
        next
    }

    fn value(&self) -> i32 {
        let pente = &self.pente;
        let (mover, enemy) = (pente.turn(), pente.turn().other());
        if let Some(end) = pente.end() {
            return end.winner().map_or(0, |winner| if winner == mover { WIN } else { -WIN });
        }
        let (own, theirs) = (Threats::of(pente, mover), Threats::of(pente, enemy));
        let soon = self.within_reach(mover, &own);
        if pente.score(mover) + soon >= pente.target {
            return ALMOST_WON;
        }
        // The mover's threats count for more, since the mover can carry one out first or block the
        // enemy's.
        let threats = soon * POINT * 3 / 4 - self.within_reach(enemy, &theirs) * POINT / 4;
        let lead = (pente.score(mover) - pente.score(enemy)) * POINT;
        lead + threats + own.window_values() - theirs.window_values()
    }
}
