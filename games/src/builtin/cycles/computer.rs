//! Easy sees one cell ahead, if it looks. Medium keeps out of dead ends. Hard fights for room.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::rules::{Arena, WAYS};
use crate::prelude::*;

/// What it needs to think, made once so that play allocates nothing.
#[derive(Default)]
pub(super) struct Planner {
    is_reached: Vec<bool>,
    /// Cells to go on from, each with who got there first.
    queue: VecDeque<(Point, usize)>,
}

impl Planner {
    pub(super) fn new(arena: &Arena) -> Self {
        let cells = (arena.width * arena.height) as usize;
        Self { is_reached: alloc::vec![false; cells], queue: VecDeque::with_capacity(cells) }
    }

    /// The best way for a side, as an index into [`WAYS`], or `None` to ride on. It sees where the
    /// rival is, and never what the rival has pressed. `random` gives a number below its argument.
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
        let exits = |from| WAYS.into_iter().filter_map(move |way| arena.next(from, way));
        // Mostly straight on, and a few times across the arena a turn for no reason.
        let habit = if random(arena.width) < 3 { 0 } else { 10 };
        let rate = |way: Point| {
            let cell = arena.next(me.at, way)?;
            let whim = random(10) + if way == me.heading { habit } else { 0 };
            let is_contested = exits(rival.at).any(|theirs| theirs == cell);
            Some(match skill {
                1 => whim,
                2 => {
                    let room = self.room(arena, &[cell])[0].min(arena.width + arena.height);
                    20 * room - 100 * i32::from(is_contested) + whim
                }
                _ => {
                    let leads = exits(rival.at).map(|theirs| self.lead(arena, cell, theirs));
                    // Keeping close to the trails wastes least of its own room.
                    40 * leads.min().unwrap_or(0) - 30 * exits(cell).count() as i32 + whim
                }
            })
        };
        let ratings = WAYS.map(rate);
        (0..WAYS.len()).filter(|&way| ratings[way].is_some()).max_by_key(|&way| ratings[way])
    }

    /// How much more room is mine after these two moves. A crash of both counts as a small loss.
    fn lead(&mut self, arena: &Arena, mine: Point, theirs: Point) -> i32 {
        if mine == theirs {
            return -arena.width * arena.height / 6;
        }
        let [theirs, mine] = self.room(arena, &[theirs, mine]);
        mine - theirs
    }

    /// How many cells each of one or two starts gets to first. The earlier start wins a tie.
    fn room(&mut self, arena: &Arena, starts: &[Point]) -> [i32; 2] {
        let mut room = [0; 2];
        self.is_reached.fill(false);
        for (owner, &cell) in starts.iter().enumerate() {
            self.reach(arena, cell, owner);
        }
        while let Some((from, owner)) = self.queue.pop_front() {
            room[owner] += 1;
            for way in WAYS {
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
