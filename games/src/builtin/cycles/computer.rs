//! The computer player at its three skills.
//!
//! Easy looks one cell ahead, and sometimes forgets to. Medium uses a flood fill to keep out of
//! dead ends. Hard maximises the number of cells that it can reach before its rival, which is known
//! as the Voronoi heuristic.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::rules::{Arena, DIRECTIONS};
use crate::prelude::*;

/// The buffers of the flood fill. They are allocated once, so that nothing is allocated during
/// play.
#[derive(Default)]
pub(super) struct CyclesComputer {
    is_reached: Vec<bool>,
    /// The cells that are still to be expanded, each with the index of the start that reached it
    /// first.
    queue: VecDeque<(Point, usize)>,
}

impl CyclesComputer {
    pub(super) fn new(arena: &Arena) -> Self {
        let cells = (arena.width * arena.height) as usize;
        Self { is_reached: alloc::vec![false; cells], queue: VecDeque::with_capacity(cells) }
    }

    /// Returns the best direction for a side, as an index into [`DIRECTIONS`], or `None` to keep going
    /// straight. The computer sees where its rival is, but never what the rival has pressed.
    /// `random(n)` must return a number from 0 to `n - 1`.
    pub(super) fn choose(
        &mut self,
        arena: &Arena,
        side: usize,
        skill: u32,
        mut random: impl FnMut(i32) -> i32,
    ) -> Option<usize> {
        let (me, rival) = (arena.riders[side], arena.riders[1 - side]);
        if skill == 1 && random(8) == 0 {
            return None;
        }
        let exits = |from| DIRECTIONS.into_iter().filter_map(move |way| arena.next(from, way));
        // The rider prefers to go straight, except at random about three times in each crossing of
        // the arena.
        let straight_bonus = if random(arena.width) < 3 { 0 } else { 10 };
        let rate = |way: Point| {
            let cell = arena.next(me.at, way)?;
            let noise = random(10) + if way == me.heading { straight_bonus } else { 0 };
            let is_contested = exits(rival.at).any(|theirs| theirs == cell);
            Some(match skill {
                1 => noise,
                2 => {
                    let room = self.room(arena, &[cell])[0].min(arena.width + arena.height);
                    20 * room - 100 * i32::from(is_contested) + noise
                }
                _ => {
                    let leads = exits(rival.at).map(|theirs| self.lead(arena, cell, theirs));
                    // Staying close to the trails wastes the least space.
                    40 * leads.min().unwrap_or(0) - 30 * exits(cell).count() as i32 + noise
                }
            })
        };
        let ratings = DIRECTIONS.map(rate);
        (0..DIRECTIONS.len()).filter(|&way| ratings[way].is_some()).max_by_key(|&way| ratings[way])
    }

    /// Returns how many more cells this side reaches first than its rival does, after these two
    /// moves. A head-on crash counts as a small loss.
    fn lead(&mut self, arena: &Arena, mine: Point, theirs: Point) -> i32 {
        if mine == theirs {
            return -arena.width * arena.height / 6;
        }
        let [theirs, mine] = self.room(arena, &[theirs, mine]);
        mine - theirs
    }

    /// Counts the cells that each of one or two starts reaches first, by breadth-first search. The
    /// earlier start wins a tie.
    fn room(&mut self, arena: &Arena, starts: &[Point]) -> [i32; 2] {
        let mut room = [0; 2];
        self.is_reached.fill(false);
        for (owner, &cell) in starts.iter().enumerate() {
            self.reach(arena, cell, owner);
        }
        while let Some((from, owner)) = self.queue.pop_front() {
            room[owner] += 1;
            for way in DIRECTIONS {
                if let Some(cell) = arena.next(from, way) {
                    self.reach(arena, cell, owner);
                }
            }
        }
        room
    }

    fn reach(&mut self, arena: &Arena, cell: Point, owner: usize) {
        if !core::mem::replace(&mut self.is_reached[arena.index(cell)], true) {
            self.queue.push_back((cell, owner));
        }
    }
}
