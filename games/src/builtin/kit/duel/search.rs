//! Negamax search with alpha-beta pruning and iterative deepening.
//!
//! The search keeps an explicit stack instead of recursing, so that it can stop at any node and
//! resume in the next tick.

use alloc::vec::Vec;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::engine::{Limits, Rng, Work};

/// The value of a won position. Heuristic values must stay far below it.
pub(crate) const WIN: i32 = 1 << 28;
const INFINITY: i32 = 2 * WIN;

/// A position in a game whose sides strictly alternate. A pass counts as a move. Cloning a position
/// must not allocate.
pub(crate) trait SearchPosition: Clone {
    type Move: Copy;

    /// The largest number of moves that [`SearchPosition::moves`] can list.
    const MAX_MOVES: usize;
    /// The cost, in units of [`Work`], of making a move and evaluating the result.
    const VALUE_COST: u32;
    /// The cost, in units of [`Work`], of listing the moves.
    const MOVES_COST: u32;
    /// The factor by which both costs grow on a microcontroller, where wide integers are slow.
    const WEIGHT_WHEN_SMALL: u32 = 1;

    /// Appends the moves that are worth trying, the most promising first. A finished game has none.
    fn moves(&self, into: &mut Vec<Self::Move>);

    /// Returns the position after the move.
    fn after(&self, chosen: Self::Move) -> Self;

    /// Evaluates the position for the side to move, from -[`WIN`] to [`WIN`].
    fn value(&self) -> i32;
}

/// The limits that decide how well a search plays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength {
    /// The number of moves to look ahead, at least 1.
    pub(crate) depth: usize,
    /// After this much work, the search returns the best move that it has found so far.
    pub(crate) work: u32,
    /// Each move at the root gets a random bonus of at most this value, which causes mistakes.
    pub(crate) noise: i32,
}

struct AlphaBetaNode<P> {
    position: P,
    /// The index in `AlphaBeta::moves` of this node's first move. `next` is the index of the next one
    /// to try.
    first: usize,
    next: usize,
    alpha: i32,
    beta: i32,
}

pub(crate) struct AlphaBeta<P: SearchPosition> {
    strength: Strength,
    weight: u32,
    /// The moves at the root, each with its random bonus. The best so far comes first.
    candidates: Vec<(P::Move, i32)>,
    /// The root, followed by one node for each move of the line that is being searched.
    stack: Vec<AlphaBetaNode<P>>,
    moves: Vec<P::Move>,
    depth: usize,
    /// Whether this iteration reached the depth limit. If it did not, a deeper one would find
    /// nothing new.
    met_horizon: bool,
    spent: u32,
}

impl<P: SearchPosition> AlphaBeta<P> {
    pub(crate) fn new(strength: Strength, limits: Limits) -> Self {
        let weight = if limits.is_small() { P::WEIGHT_WHEN_SMALL } else { 1 };
        Self {
            strength: Strength {
                work: limits.for_a_turn(strength.work * weight) / weight,
                ..strength
            },
            weight,
            candidates: Vec::with_capacity(P::MAX_MOVES),
            stack: Vec::with_capacity(strength.depth),
            moves: Vec::with_capacity(strength.depth * P::MAX_MOVES),
            depth: 1,
            met_horizon: false,
            spent: 0,
        }
    }

    /// Starts a search of `position`, which must have a legal move. `rng` breaks ties.
    pub(crate) fn begin(&mut self, position: P, rng: &mut Rng) {
        self.moves.clear();
        position.moves(&mut self.moves);
        self.candidates.clear();
        let noise = self.strength.noise;
        self.candidates
            .extend(self.moves.drain(..).map(|first| (first, rng.random_range(0..=noise))));
        self.candidates.shuffle(rng);
        self.stack.clear();
        self.stack.push(AlphaBetaNode {
            position,
            first: 0,
            next: 0,
            alpha: -INFINITY,
            beta: INFINITY,
        });
        (self.depth, self.met_horizon, self.spent) = (1, false, 0);
    }

    /// Continues the search. Returns the chosen move, or `None` if `work` ran out first.
    pub(crate) fn advance(&mut self, work: &mut Work) -> Option<P::Move> {
        while self.candidates.len() > 1 && self.spent < self.strength.work {
            let is_last = self.stack.len() == self.depth;
            let cost = P::VALUE_COST + if is_last { 0 } else { P::MOVES_COST };
            match self.next_move() {
                Some(chosen) if work.spend(cost * self.weight) => {
                    self.spent += cost;
                    self.descend(chosen, is_last);
                }
                Some(_) => return None,
                None if self.stack.len() > 1 => self.ascend(),
                None if self.deepen() => {}
                None => break,
            }
        }
        self.candidates.first().map(|&(best, _)| best)
    }

    fn next_move(&self) -> Option<P::Move> {
        match self.stack.as_slice() {
            [root] => self.candidates.get(root.next).map(|&(first, _)| first),
            [.., node] if node.alpha < node.beta => self.moves.get(node.next).copied(),
            _ => None,
        }
    }

    fn descend(&mut self, chosen: P::Move, is_last: bool) {
        let ply = self.stack.len();
        let node = &mut self.stack[ply - 1];
        let bonus = if ply == 1 { self.candidates[node.next].1 } else { 0 };
        node.next += 1;
        let (position, alpha, beta) = (node.position.after(chosen), -node.beta, bonus - node.alpha);
        let first = self.moves.len();
        if is_last {
            self.met_horizon = true;
        } else {
            position.moves(&mut self.moves);
        }
        if self.moves.len() > first {
            self.stack.push(AlphaBetaNode { position, first, next: first, alpha, beta });
        } else {
            self.report(-self.sooner_is_better(position.value(), ply));
        }
    }

    /// Lowers the value of a win by its depth, in steps so large that no random bonus can make the
    /// search prefer a later win.
    fn sooner_is_better(&self, value: i32, ply: usize) -> i32 {
        let delay = if value.abs() == WIN { ply as i32 * (self.strength.noise + 1) } else { 0 };
        value - value.signum() * delay
    }

    fn ascend(&mut self) {
        if let Some(node) = self.stack.pop() {
            self.moves.truncate(node.first);
            self.report(-node.alpha);
        }
    }

    /// Passes the value of the move that was just searched to the node on top of the stack.
    fn report(&mut self, value: i32) {
        match self.stack.as_mut_slice() {
            [root] => {
                let value = value + self.candidates[root.next - 1].1;
                if value > root.alpha {
                    root.alpha = value;
                    self.candidates[..root.next].rotate_right(1);
                }
            }
            [.., node] => node.alpha = node.alpha.max(value),
            [] => {}
        }
    }

    /// Starts the next, deeper iteration. Returns false if that is not allowed or could not change
    /// the result.
    fn deepen(&mut self) -> bool {
        let root = &mut self.stack[0];
        let is_decided = root.alpha.abs() > WIN / 2;
        if is_decided || !self.met_horizon || self.depth >= self.strength.depth {
            return false;
        }
        (root.next, root.alpha) = (0, -INFINITY);
        (self.depth, self.met_horizon) = (self.depth + 1, false);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rng;

    /// A game tree with three moves in every position. A position's value is a hash of the moves
    /// that lead to it.
    #[derive(Clone)]
    struct RandomTree(u64);

    impl SearchPosition for RandomTree {
        type Move = u64;
        const MAX_MOVES: usize = 3;
        const VALUE_COST: u32 = 1;
        const MOVES_COST: u32 = 1;

        fn moves(&self, into: &mut Vec<u64>) {
            into.extend(1..=3);
        }

        fn after(&self, chosen: u64) -> Self {
            Self(self.0 * 4 + chosen)
        }

        fn value(&self) -> i32 {
            rng(self.0).random_range(-1000..1000)
        }
    }

    fn minimax(tree: &RandomTree, depth: usize) -> i32 {
        let moves = (1..=3).filter(|_| depth > 0);
        moves.map(|chosen| -minimax(&tree.after(chosen), depth - 1)).max().unwrap_or(tree.value())
    }

    fn choice(tree: &RandomTree, strength: Strength, slice: u32) -> u64 {
        let mut search = AlphaBeta::new(strength, Limits::default());
        search.begin(tree.clone(), &mut rng(0));
        core::iter::repeat_with(|| search.advance(&mut Work::new(slice))).flatten().next().unwrap()
    }

    #[test]
    fn the_move_is_as_good_as_plain_minimax_finds() {
        for (tree, depth) in (1..200).map(|root| (RandomTree(root), root as usize % 6 + 1)) {
            let chosen = choice(&tree, Strength { depth, work: u32::MAX, noise: 0 }, 1000);
            assert_eq!(-minimax(&tree.after(chosen), depth - 1), minimax(&tree, depth));
        }
    }

    #[test]
    fn slicing_does_not_change_the_move() {
        let strength = Strength { depth: 9, work: 700, noise: 50 };
        for tree in (1..100).map(RandomTree) {
            assert_eq!(choice(&tree, strength, 1), choice(&tree, strength, u32::MAX));
        }
    }
}
