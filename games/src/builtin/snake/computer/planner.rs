//! Plans the route to one apple on the 8x8 board, by iterative deepening.
//!
//! Routes are tried in order of length. A route is safe if the snake has a tour once it has eaten.
//! It needs none on the way, because no other apple can appear. Safe routes are compared by their
//! length, by the mean distance to the cells where the next apple may appear, and by how much room
//! they leave. Following the previous tour is always safe, so the search can stop at any time.

use arrayvec::ArrayVec;

use super::bitboard::{AREA, CellIndex, CellMask, EdgeRule, bit, cells_in, set_of};
use super::tour::TourSearch;
use crate::engine::{Limits, Work};

/// The cost of one step. Costs are fixed-point numbers, so that they can hold fractions of a step.
const STEP_COST: u32 = 256;
/// The cost of each exposed side of the snake's front half. It favours a coiled snake, which leaves
/// more room.
const EXPOSED_SIDE_COST: u32 = STEP_COST / 4;
/// The search tries routes that are up to this many steps longer than the best one so far.
const MAX_DETOUR: usize = 4;

/// The search is measured in tries. A try adds one cell to a route or a tour.
const WORK_PER_TRY: u32 = 6;
/// A microcontroller has no 64-bit instructions for the bitboards, so a try costs it more.
const WORK_PER_TRY_WHEN_SMALL: u32 = 10;
const TRIES_PER_TOUR: u32 = 200;
const TRIES_PER_LENGTH: u32 = 5000;
/// The search for one apple may exceed this by one `TRIES_PER_LENGTH`, and still fits into the four
/// ticks that a step lasts at the highest speed.
const TRIES_PER_APPLE: u32 = 20_000;

pub(super) type CellPath = ArrayVec<CellIndex, AREA>;

pub(super) struct RoutePlanner {
    edges: EdgeRule,
    /// The body from tail to head, followed by the route that is being tried.
    trail: ArrayVec<CellIndex, { 2 * AREA }>,
    body_length: usize,
    /// The cell behind the head. Even a snake of length 1 cannot turn back to it.
    behind: CellIndex,
    apple: CellIndex,
    /// The length of the routes that are being tried.
    steps: usize,
    /// For each step of a route, the cells from which the apple can be reached in the remaining
    /// steps.
    on_time: [CellMask; AREA],
    /// The tries that are left for routes of the current length.
    tries: u32,
    spent: u32,
    best: RoutePlan,
}

pub(super) struct RoutePlan {
    /// The cells to enter, ending with the apple.
    pub(super) route: CellPath,
    /// The cells that are free once the apple is eaten, in the order of a tour.
    pub(super) tour: CellPath,
    cost: u32,
}

impl RoutePlanner {
    /// `body` runs from the tail to the head. `tour` continues from the head, and passes `apple`.
    pub(super) fn new(
        edges: EdgeRule,
        body: &[CellIndex],
        behind: CellIndex,
        tour: &[CellIndex],
        apple: CellIndex,
    ) -> Self {
        let steps = tour.iter().take_while(|&&cell| cell != apple).count() + 1;
        let (route, rest) = tour.split_at(steps);
        let trail: ArrayVec<_, _> = body.iter().chain(route).copied().collect();
        let (vacated, grown) = trail.split_at(steps - 1);
        let best = RoutePlan {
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

    /// Continues the search. Returns the best plan, or `None` if `work` ran out first.
    pub(super) fn advance(&mut self, work: &mut Work, limits: Limits) -> Option<&RoutePlan> {
        let [per_length, per_apple] =
            [TRIES_PER_LENGTH, TRIES_PER_APPLE].map(|tries| limits.in_real_time(tries));
        let work_per_try = if limits.is_small() { WORK_PER_TRY_WHEN_SMALL } else { WORK_PER_TRY };
        while self.steps < (self.best.route.len() + MAX_DETOUR).min(AREA - 1)
            && self.spent < per_apple
        {
            if !work.spend(work_per_try) {
                return None;
            }
            self.tries = per_length;
            self.try_longer_routes();
            let tried = per_length - self.tries;
            self.spent += tried;
            work.spend(work_per_try * tried);
        }
        Some(&self.best)
    }

    fn try_longer_routes(&mut self) {
        self.steps += 1;
        self.trail.truncate(self.body_length);
        self.on_time[self.steps] = bit(self.apple);
        for step in (1..self.steps).rev() {
            let covered = set_of(self.trail.get(step..).unwrap_or(&[])) | bit(self.apple);
            self.on_time[step] = self.edges.around(self.on_time[step + 1]) & !covered;
        }
        self.on_time[1] &= !bit(self.behind);
        let kept = set_of(self.trail.get(self.steps - 1..).unwrap_or(&[]));
        self.extend(set_of(&self.trail), kept);
    }

    /// Tries every continuation of the trail, depth first. The snake now lies on `covered`, and
    /// will still lie on `kept` when it has eaten.
    fn extend(&mut self, covered: CellMask, kept: CellMask) {
        let (taken, tip) = (self.trail.len() - self.body_length, self.trail.len() - 1);
        if taken == self.steps {
            return self.evaluate_route(kept);
        }
        let Some(left) = self.tries.checked_sub(1) else { return };
        self.tries = left;
        let covered = covered & !bit(self.trail[taken]);
        let neck = self.trail[..tip].last().map_or(0, |&neck| bit(neck));
        let mut choices =
            self.edges.around(bit(self.trail[tip])) & self.on_time[taken + 1] & !covered & !neck;
        if choices != 0 && tip >= self.steps {
            choices &= self.tour_search(kept).first_cells();
        }
        for cell in cells_in(choices) {
            self.trail.push(cell);
            let is_kept = self.trail.len() >= self.steps;
            self.extend(covered | bit(cell), if is_kept { kept | bit(cell) } else { kept });
            self.trail.pop();
        }
    }

    /// Makes the finished route the best plan, if it costs less and leaves the snake a tour.
    fn evaluate_route(&mut self, kept: CellMask) {
        self.tries = self.tries.saturating_sub(1);
        let cost = cost(self.edges, self.steps, &self.trail[self.steps - 1..]);
        if cost >= self.best.cost {
            return;
        }
        let allowed = self.tries.min(TRIES_PER_TOUR);
        let (mut tour, mut left) = (CellPath::new(), allowed);
        if self.tour_search(kept).complete(&mut tour, &mut left) {
            let route = self.trail[self.body_length..].iter().copied().collect();
            self.best = RoutePlan { route, tour, cost };
        }
        self.tries -= allowed - left;
    }

    fn tour_search(&self, kept: CellMask) -> TourSearch {
        let (head, tail) = (self.trail[self.trail.len() - 1], self.trail[self.steps - 1]);
        TourSearch { edges: self.edges, head, tail, free: !kept }
    }
}

/// Returns the cost of a route: its own steps, plus an estimate of the later steps that the
/// resulting `body` will cause.
fn cost(edges: EdgeRule, steps: usize, body: &[CellIndex]) -> u32 {
    let front = set_of(&body[body.len() / 2..]);
    STEP_COST * steps as u32
        + mean_distance(edges, body)
        + EXPOSED_SIDE_COST * edges.perimeter(front)
}

/// Returns the mean distance from the head to the free cells, by breadth-first search. The tail
/// frees one more cell at each step.
fn mean_distance(edges: EdgeRule, body: &[CellIndex]) -> u32 {
    let free = !set_of(body);
    let mut leaving = body.iter().map(|&cell| bit(cell));
    let (mut open, mut reached, mut total) = (free, bit(body[body.len() - 1]), 0);
    while free & !reached != 0 {
        total += (free & !reached).count_ones();
        open |= leaving.next().unwrap_or(0);
        reached |= edges.around(reached) & open;
    }
    (STEP_COST * total).checked_div(free.count_ones()).unwrap_or(0)
}
