//! The rules of Pente.

use dot64_core::{Dir, Pos, Size};

use super::cell_set::CellSet;
use crate::builtin::kit::duel::Side;

pub(super) const LINE: usize = 5;
pub(super) const LINE_POINTS: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Place(Pos),
    /// A side passes only when it has no legal cell.
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Target(Side),
    /// The board is full. The side with more points wins, unless they are level.
    Full(Option<Side>),
}

impl End {
    pub(super) fn winner(self) -> Option<Side> {
        match self {
            Self::Target(side) => Some(side),
            Self::Full(side) => side,
        }
    }
}

/// The stones that a move scored with.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scored {
    pub(super) captured: CellSet,
    pub(super) lined: CellSet,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pente {
    pub(super) size: Size,
    pub(super) target: i32,
    turn: Side,
    free: CellSet,
    stones: [CellSet; 2],
    /// The cells that each side may not play: those around its previous stone, even if that stone
    /// has since been captured.
    barred: [CellSet; 2],
    scores: [i32; 2],
}

impl Pente {
    pub(super) fn new(size: Size, target: i32) -> Self {
        let (none, free) = ([CellSet::EMPTY; 2], CellSet::all(size));
        Self { size, target, turn: Side::A, free, stones: none, barred: none, scores: [0; 2] }
    }

    /// Plays a legal move for the side whose turn it is.
    pub(super) fn play(&mut self, chosen: Move) -> Scored {
        let (side, enemy) = (self.turn.index(), self.turn.other().index());
        let mut scored = Scored::default();
        self.barred[side] = CellSet::EMPTY;
        if let Move::Place(at) = chosen {
            self.scores[side] += self.capture(at, &mut scored.captured);
            self.scores[side] += self.line_up(at, &mut scored.lined);
            self.stones[side].insert(at);
            self.stones[enemy] = self.stones[enemy] - scored.captured;
            self.free = (self.free | scored.captured) - self.stones[side];
            self.barred[side] = CellSet::around(at);
        }
        self.turn = self.turn.other();
        scored
    }

    /// The points for the pairs that a stone here encloses.
    fn capture(&self, at: Pos, captured: &mut CellSet) -> i32 {
        let (own, enemy) = (self.stones(self.turn), self.stones(self.turn.other()));
        let mut points = 0;
        for dir in Dir::EIGHT {
            let mut ray = self.size.ray(at, dir);
            let mut next_in = |stones: &CellSet| ray.next().filter(|&at| stones.contains(at));
            if let Some(near) = next_in(&enemy)
                && let Some(far) = next_in(&enemy)
                && next_in(&own).is_some()
            {
                captured.extend([near, far]);
                points += 1;
            }
        }
        points
    }

    /// The points for the lines that a stone here brings to five for the first time.
    fn line_up(&self, at: Pos, lined: &mut CellSet) -> i32 {
        let own = self.stones(self.turn);
        let arm = |dir| self.size.ray(at, dir).take_while(|&cell| own.contains(cell)).count();
        let mut points = 0;
        for axis in Dir::AXES {
            let (ahead, behind) = (arm(axis), arm(axis.reversed()));
            if ahead + behind + 1 >= LINE && ahead.max(behind) < LINE {
                lined.extend(self.size.run(at, axis, |cell| own.contains(cell)));
                points += LINE_POINTS;
            }
        }
        points
    }

    pub(super) fn turn(&self) -> Side {
        self.turn
    }

    pub(super) fn score(&self, side: Side) -> i32 {
        self.scores[side.index()]
    }

    pub(super) fn stones(&self, side: Side) -> CellSet {
        self.stones[side.index()]
    }

    pub(super) fn free(&self) -> CellSet {
        self.free
    }

    /// Where a side may put its next stone, as the board stands.
    pub(super) fn legal(&self, side: Side) -> CellSet {
        self.free - self.barred[side.index()]
    }

    pub(super) fn end(&self) -> Option<End> {
        let reached = Side::BOTH.into_iter().find(|&side| self.score(side) >= self.target);
        let leader = Side::leader(|side| self.score(side));
        reached.map(End::Target).or(self.free.is_empty().then_some(End::Full(leader)))
    }
}
