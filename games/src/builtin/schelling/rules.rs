//! The rules of Schelling's model.
//!
//! A step is a round of moves followed by a census. The census is a pass of its own because one
//! move can change the mood of sixteen other residents.

use alloc::vec::Vec;

use dot64_core::{Pos, Size};
use rand::RngExt;

use crate::builtin::kit::world::{
    AgentGrid, AgentKind, AgentRules, Population, Scheduler, SmallPos,
};
use crate::engine::{Rng, Work};

const MAX_NEIGHBOURS: usize = 8;
/// The lowest common multiple of 1 to 8. Every share of up to eight neighbours is a whole number of
/// these parts, so sums of shares are exact.
const PARTS: usize = 840;
const CENSUS_COST: u32 = 2;
/// The free cells are kept in a list when fewer than one cell in this many is free.
const SCARCE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    AllContent,
    NoRoom,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    asked: usize,
    pub(super) unhappy: usize,
    with_neighbours: u32,
    like_parts: u64,
}

impl Census {
    /// The mean share of like neighbours, over the residents who have any neighbours. It is 0 if
    /// none has.
    pub(super) fn similarity(&self) -> f64 {
        self.like_parts as f64 / (f64::from(self.with_neighbours.max(1)) * PARTS as f64)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Relocation {
    pub(super) kind: AgentKind,
    pub(super) from: Pos,
    pub(super) to: Pos,
}

pub(super) struct Town {
    pub(super) homes: AgentGrid,
    pub(super) last_move: Option<Relocation>,
    /// The free cells, if they are scarce. Otherwise a few random tries find one, which is quicker
    /// than reading a list that is too long for the cache.
    vacancies: Option<Vec<SmallPos>>,
    /// For each kind and each number of neighbours, how many of those neighbours must be alike.
    wanted: [[usize; MAX_NEIGHBOURS + 1]; 2],
}

/// A resident's neighbours, and whether it is content with them.
struct Neighbourhood {
    kind: AgentKind,
    like: usize,
    neighbours: usize,
    is_content: bool,
}

impl Town {
    fn neighbourhood(&self, at: SmallPos) -> Option<Neighbourhood> {
        let (kind, around) = (self.homes.get(at)?, self.homes.around(at));
        let counts = AgentKind::BOTH.map(|kind| around.of(kind).count());
        let (like, neighbours) = (counts[kind as usize], counts[0] + counts[1]);
        let is_content = like >= self.wanted[kind as usize][neighbours];
        Some(Neighbourhood { kind, like, neighbours, is_content })
    }

    pub(super) fn is_unhappy(&self, at: SmallPos) -> bool {
        self.neighbourhood(at).is_some_and(|neighbourhood| !neighbourhood.is_content)
    }

    /// Picks a free cell at random, and notes that `home` becomes free instead.
    fn find_room(&mut self, home: SmallPos, rng: &mut Rng) -> Option<SmallPos> {
        let Some(listed) = &mut self.vacancies else {
            let Size { rows, cols } = self.homes.size();
            let any =
                || SmallPos::from(Pos::new(rng.random_range(0..rows), rng.random_range(0..cols)));
            return core::iter::repeat_with(any).find(|&at| self.homes.get(at).is_none());
        };
        let choice = (!listed.is_empty()).then(|| rng.random_range(0..listed.len()))?;
        Some(core::mem::replace(&mut listed[choice], home))
    }
}

impl AgentRules for Town {
    type Agent = SmallPos;
    const TURN_COST: u32 = 6;

    fn act(&mut self, home: &mut SmallPos, rng: &mut Rng) -> Option<SmallPos> {
        let Neighbourhood { kind, is_content, .. } = self.neighbourhood(*home)?;
        if !is_content && let Some(room) = self.find_room(*home, rng) {
            self.homes.set(*home, None);
            self.homes.set(room, Some(kind));
            self.last_move = Some(Relocation { kind, from: (*home).into(), to: room.into() });
            *home = room;
        }
        None
    }
}

pub(super) struct Schelling {
    pub(super) town: Town,
    /// The census after the last complete step.
    pub(super) census: Census,
    /// The census in progress, once everyone has had their turn.
    counting: Option<Census>,
    scheduler: Scheduler<SmallPos>,
    rng: Rng,
}

impl Schelling {
    pub(super) fn new(initial: Population, rates: [f64; 2], mut rng: Rng) -> Self {
        let wanted = rates.map(|rate| {
            core::array::from_fn(|all| {
                (0..all).filter(|&like| (like as f64 / all as f64) < rate).count()
            })
        });
        let population: usize = initial.counts.iter().sum();
        let mut residents = Vec::with_capacity(population);
        let area = initial.size.area();
        let mut vacancies = ((area - population) * SCARCE < area).then(Vec::new);
        let mut homes = AgentGrid::bounded(initial.size);
        for (at, kind) in initial.scatter(&mut rng) {
            homes.set(at, kind);
            match (kind, &mut vacancies) {
                (Some(_), _) => residents.push(at),
                (None, Some(listed)) => listed.push(at),
                (None, None) => {}
            }
        }
        let (town, census) =
            (Town { homes, last_move: None, vacancies, wanted }, Census::default());
        let mut model = Self {
            town,
            census,
            counting: Some(census),
            scheduler: Scheduler::new(residents, population),
            rng,
        };
        model.step(&mut Work::new(u32::MAX));
        model
    }

    pub(super) fn end(&self) -> Option<End> {
        match self.census.unhappy {
            0 => Some(End::AllContent),
            _ => self.town.vacancies.as_ref().is_some_and(Vec::is_empty).then_some(End::NoRoom),
        }
    }

    /// Continues the step, and returns true when it is complete.
    pub(super) fn step(&mut self, work: &mut Work) -> bool {
        if self.counting.is_none() && !self.scheduler.round(&mut self.town, &mut self.rng, work) {
            return false;
        }
        let mut census = self.counting.take().unwrap_or_default();
        for &home in &self.scheduler.agents()[census.asked..] {
            if !work.spend(CENSUS_COST) {
                self.counting = Some(census);
                return false;
            }
            census.asked += 1;
            if let Some(Neighbourhood { like, neighbours, is_content, .. }) =
                self.town.neighbourhood(home)
            {
                census.unhappy += usize::from(!is_content);
                census.with_neighbours += u32::from(neighbours > 0);
                census.like_parts += (like * PARTS / neighbours.max(1)) as u64;
            }
        }
        self.census = census;
        true
    }
}
