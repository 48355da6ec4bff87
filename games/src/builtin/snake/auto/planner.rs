//! Plans the way to one apple.
//!
//! Routes are tried from the shortest up. One is safe if the snake has a tour once it has eaten;
//! on the way it needs none, since no other apple can appear. Safe routes are compared by their
//! length, the mean distance to wherever the next apple may fall, and how much room they leave.
//! Following the last tour is always safe, so the search can stop at any time.

use arrayvec::ArrayVec;

use super::cells::{AREA, CellIndex, Cells, Edges, each, only, set_of};
use super::tour::Gap;
use crate::engine::{Limits, Work};

/// Costs are in these parts of a step.
const STEP: u32 = 256;
/// For each side of the snake's front half that faces open board. A coiled snake leaves more room.
const OUTLINE: u32 = STEP / 4;
/// Routes are tried up to this many steps longer than the best so far.
const DETOUR: usize = 4;

/// A try is one cell added to a route or a tour.
const WORK_PER_TRY: u32 = 6;
const TRIES_PER_TOUR: u32 = 200;
const TRIES_PER_LENGTH: u32 = 5000;
/// With one more length on top, this fits the four ticks of a step at the highest speed.
const TRIES_PER_APPLE: u32 = 20_000;

pub(super) type Path = ArrayVec<CellIndex, AREA>;

pub(super) struct Planner {
    edges: Edges,
    /// The body from tail to head, then the route being tried.
    trail: ArrayVec<CellIndex, { 2 * AREA }>,
    body_length: usize,
    /// The snake cannot turn back to here, however short it is.
    behind: CellIndex,
    apple: CellIndex,
    /// The length of the routes being tried.
    steps: usize,
    /// For each step, the cells from which the apple can still be reached on time.
    on_time: [Cells; AREA],
    /// Left for this length.
    tries: u32,
    spent: u32,
    best: Plan,
}

pub(super) struct Plan {
    /// The cells to enter, up to the apple.
    pub(super) route: Path,
    /// The free cells in the order of a tour, once the apple is eaten.
    pub(super) tour: Path,
    cost: u32,
}

impl Planner {
    /// `body` runs from tail to head, and `tour` on from there through `apple`.
    pub(super) fn new(
        edges: Edges,
        body: &[CellIndex],
        behind: CellIndex,
        tour: &[CellIndex],
        apple: CellIndex,
    ) -> Self {
        let steps = tour.iter().take_while(|&&cell| cell != apple).count() + 1;
        let (route, rest) = tour.split_at(steps);
        let trail: ArrayVec<_, _> = body.iter().chain(route).copied().collect();
        let (vacated, grown) = trail.split_at(steps - 1);
        let best = Plan {
            route: route.iter().copied().collect(),
            tour: rest.iter().chain(vacated).copied().collect(),
            cost: cost(edges, steps, grown),
        };
        let (body_length, on_time) = (body.len(), [0; AREA]);
        Self {
            edges,
            trail,
            body_length,
            behind,
            apple,
            steps: 0,
            on_time,
            tries: 0,
            spent: 0,
            best,
        }
    }

    /// The best plan, or `None` if the work ran out first.
    pub(super) fn advance(&mut self, work: &mut Work, limits: Limits) -> Option<&Plan> {
        let [per_length, per_apple] =
            [TRIES_PER_LENGTH, TRIES_PER_APPLE].map(|tries| limits.in_real_time(tries));
        while self.steps < (self.best.route.len() + DETOUR).min(AREA - 1) && self.spent < per_apple
        {
            if !work.spend(WORK_PER_TRY) {
                return None;
            }
            self.tries = per_length;
            self.try_longer_routes();
            let tried = per_length - self.tries;
            self.spent += tried;
            work.spend(WORK_PER_TRY * tried);
        }
        Some(&self.best)
    }

    fn try_longer_routes(&mut self) {
        self.steps += 1;
        self.trail.truncate(self.body_length);
        self.on_time[self.steps] = only(self.apple);
        for step in (1..self.steps).rev() {
            let covered = set_of(self.trail.get(step..).unwrap_or(&[])) | only(self.apple);
            self.on_time[step] = self.edges.around(self.on_time[step + 1]) & !covered;
        }
        self.on_time[1] &= !only(self.behind);
        let kept = set_of(self.trail.get(self.steps - 1..).unwrap_or(&[]));
        self.extend(set_of(&self.trail), kept);
    }

    /// Tries every way to go on from the end of the trail. The snake now lies on `covered`, and
    /// will still lie on `kept` when it has eaten.
    fn extend(&mut self, covered: Cells, kept: Cells) {
        let (taken, tip) = (self.trail.len() - self.body_length, self.trail.len() - 1);
        if taken == self.steps {
            return self.judge(kept);
        }
        let Some(left) = self.tries.checked_sub(1) else { return };
        self.tries = left;
        let covered = covered & !only(self.trail[taken]);
        let neck = self.trail[..tip].last().map_or(0, |&neck| only(neck));
        let mut choices =
            self.edges.around(only(self.trail[tip])) & self.on_time[taken + 1] & !covered & !neck;
        if choices != 0 && tip >= self.steps {
            choices &= self.gap(kept).openings();
        }
        for cell in each(choices) {
            self.trail.push(cell);
            let is_kept = self.trail.len() >= self.steps;
            self.extend(covered | only(cell), if is_kept { kept | only(cell) } else { kept });
            self.trail.pop();
        }
    }

    fn judge(&mut self, kept: Cells) {
        self.tries = self.tries.saturating_sub(1);
        let cost = cost(self.edges, self.steps, &self.trail[self.steps - 1..]);
        if cost >= self.best.cost {
            return;
        }
        let allowed = self.tries.min(TRIES_PER_TOUR);
        let (mut tour, mut left) = (Path::new(), allowed);
        if self.gap(kept).close(&mut tour, &mut left) {
            let route = self.trail[self.body_length..].iter().copied().collect();
            self.best = Plan { route, tour, cost };
        }
        self.tries -= allowed - left;
    }

    fn gap(&self, kept: Cells) -> Gap {
        let (head, tail) = (self.trail[self.trail.len() - 1], self.trail[self.steps - 1]);
        Gap { edges: self.edges, head, tail, free: !kept }
    }
}

/// A route's steps, and those that the `body` it leaves is likely to need later.
fn cost(edges: Edges, steps: usize, body: &[CellIndex]) -> u32 {
    let front = set_of(&body[body.len() / 2..]);
    STEP * steps as u32 + mean_distance(edges, body) + OUTLINE * edges.outline(front)
}

/// From the head to a free cell, where the cells of the tail open one a step.
fn mean_distance(edges: Edges, body: &[CellIndex]) -> u32 {
    let free = !set_of(body);
    let mut leaving = body.iter().map(|&cell| only(cell));
    let (mut open, mut reached, mut total) = (free, only(body[body.len() - 1]), 0);
    while free & !reached != 0 {
        total += (free & !reached).count_ones();
        open |= leaving.next().unwrap_or(0);
        reached |= edges.around(reached) & open;
    }
    (STEP * total).checked_div(free.count_ones()).unwrap_or(0)
}
