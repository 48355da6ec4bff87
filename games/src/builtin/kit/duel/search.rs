//! Alpha-beta search with iterative deepening.
//!
//! It keeps its own stack in place of recursion, so that it can stop at any node and go on in the
//! next tick.

use alloc::vec::Vec;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::engine::{Limits, Rng, Work};

/// The value of a won game. Guesses stay far below it.
pub(crate) const WIN: i32 = 1 << 28;
const INFINITY: i32 = 2 * WIN;

/// A position of a game whose sides strictly alternate; a pass is a move. Cloning must not allocate.
pub(crate) trait Position: Clone {
    type Move: Copy;

    /// The most moves that [`Position::moves`] ever gives.
    const MAX_MOVES: usize;
    /// The work of playing a move and valuing the result.
    const VALUE_COST: u32;
    /// The work of listing the moves.
    const MOVES_COST: u32;
    /// How many times its work counts on a microcontroller, which is slow at wide words.
    const WEIGHT_WHEN_SMALL: u32 = 1;

    /// Appends the moves worth trying, the most promising first: none once the game is over.
    fn moves(&self, into: &mut Vec<Self::Move>);

    fn after(&self, chosen: Self::Move) -> Self;

    /// For the side to move, from -[`WIN`] to [`WIN`].
    fn value(&self) -> i32;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength {
    /// Moves to look ahead, at least 1.
    pub(crate) depth: usize,
    /// The search gives its best move so far after this much work.
    pub(crate) work: u32,
    /// Each first move gets a random bonus of up to this.
    pub(crate) noise: i32,
}

struct Node<P> {
    position: P,
    /// Where its moves start in `Search::moves`, and the next of them to try.
    first: usize,
    next: usize,
    alpha: i32,
    beta: i32,
}

pub(crate) struct Search<P: Position> {
    strength: Strength,
    weight: u32,
    /// The first moves and their bonuses, the best so far first.
    candidates: Vec<(P::Move, i32)>,
    /// The root, then one node for each move being looked into.
    stack: Vec<Node<P>>,
    moves: Vec<P::Move>,
    depth: usize,
    /// Whether this pass cut a line short; if not, a deeper one would see nothing new.
    met_horizon: bool,
    spent: u32,
}

impl<P: Position> Search<P> {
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

    /// Starts on a position that has a move. Equal moves are chosen between by `rng`.
    pub(crate) fn begin(&mut self, position: P, rng: &mut Rng) {
        self.moves.clear();
        position.moves(&mut self.moves);
        self.candidates.clear();
        let noise = self.strength.noise;
        self.candidates
            .extend(self.moves.drain(..).map(|first| (first, rng.random_range(0..=noise))));
        self.candidates.shuffle(rng);
        self.stack.clear();
        self.stack.push(Node { position, first: 0, next: 0, alpha: -INFINITY, beta: INFINITY });
        (self.depth, self.met_horizon, self.spent) = (1, false, 0);
    }

    /// The chosen move, or `None` if `work` ran out first.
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
            self.stack.push(Node { position, first, next: first, alpha, beta });
        } else {
            self.report(-self.sooner_is_better(position.value(), ply));
        }
    }

    /// A win a move earlier outweighs any bonus.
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

    /// Gives the top node the value of the move that it has just tried.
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

    /// Starts the next pass, if it can tell more.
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

    /// A tree with three moves everywhere, whose values are a hash of the way there.
    #[derive(Clone)]
    struct Tree(u64);

    impl Position for Tree {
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

    fn minimax(tree: &Tree, depth: usize) -> i32 {
        let moves = (1..=3).filter(|_| depth > 0);
        moves.map(|chosen| -minimax(&tree.after(chosen), depth - 1)).max().unwrap_or(tree.value())
    }

    fn choice(tree: &Tree, strength: Strength, slice: u32) -> u64 {
        let mut search = Search::new(strength, Limits::default());
        search.begin(tree.clone(), &mut rng(0));
        core::iter::repeat_with(|| search.advance(&mut Work::new(slice))).flatten().next().unwrap()
    }

    #[test]
    fn the_move_is_as_good_as_plain_minimax_finds() {
        for (tree, depth) in (1..200).map(|root| (Tree(root), root as usize % 6 + 1)) {
            let chosen = choice(&tree, Strength { depth, work: u32::MAX, noise: 0 }, 1000);
            assert_eq!(-minimax(&tree.after(chosen), depth - 1), minimax(&tree, depth));
        }
    }

    #[test]
    fn slicing_does_not_change_the_move() {
        let strength = Strength { depth: 9, work: 700, noise: 50 };
        for tree in (1..100).map(Tree) {
            assert_eq!(choice(&tree, strength, 1), choice(&tree, strength, u32::MAX));
        }
    }
}
