//! Runs a step as a list of passes over the world. A pass can stop when the tick's work runs out,
//! and continue in the next tick.
//!
//! Only complete steps are shown, so a world that needs many ticks for a step never shows a mix of
//! two.

use alloc::vec::Vec;
use core::ops::Range;

use dot64_core::Pos;
use rand::RngExt;

use super::agents::Flags;
use super::field::FieldSummer;
use super::fixed::Fixed;
use super::memory::{OutOfMemory, filled};
use super::pass::{Group, Nanos, PassCursor};
use super::program::{FieldId, Program, State, StateId};
use super::rules::World;
use crate::engine::{Rng, Work};

/// How many turns are taken between two checks of the remaining work.
const TURNS: usize = 16;
const SORTING: Nanos = 40;
const RECORD: Nanos = 10;
const LISTING: Nanos = 4;
const SHUFFLE: Nanos = 10;

#[derive(Clone, Copy)]
enum Pass {
    Emit(FieldId),
    Sum(FieldId),
    Sense,
    /// Lists the agents that get a turn. The next pass shuffles them, and the one after that plays
    /// their turns.
    ListAgents(fn(&State) -> bool),
    Shuffle,
    Absorb,
    Age,
    BreedAndMove,
    ChangeStatus,
    Record,
}

/// The passes of a step, without those that can change nothing in this world.
fn plan(program: &Program) -> Vec<Pass> {
    let any = |does: fn(&State) -> bool| program.states.iter().any(does);
    let in_turn = |who, pass| any(who).then_some([Pass::ListAgents(who), Pass::Shuffle, pass]);
    let mut passes = Vec::new();
    passes.extend((0..program.fields).flat_map(|field| [Pass::Emit(field), Pass::Sum(field)]));
    passes.extend(any(|state| !state.sensors.is_empty()).then_some(Pass::Sense));
    passes.extend(in_turn(|state| !state.absorbs.is_empty(), Pass::Absorb).iter().flatten());
    passes.extend(any(State::ages).then_some(Pass::Age));
    passes.extend(in_turn(State::moves_or_breeds, Pass::BreedAndMove).iter().flatten());
    passes.extend([Pass::ChangeStatus, Pass::Record]);
    passes
}

/// The memory that a simulation of this world allocates.
pub(super) fn bytes_needed(program: &Program) -> u64 {
    // A cell's state is stored three times: the current one, the one on show, and the one about to
    // be shown.
    let (states, turn) = (3 * size_of::<StateId>(), size_of::<u32>());
    let numbers = (program.slots() + program.fields) * size_of::<Fixed>();
    let cell = size_of::<Flags>() + states + turn + FieldSummer::BYTES_PER_CELL + numbers;
    program.size.area() as u64 * cell as u64
}

pub(super) struct Simulation {
    world: World,
    passes: Vec<Pass>,
    pass: usize,
    cursor: PassCursor,
    /// The cells of the agents that act in random order. The list stays valid because an agent
    /// leaves its cell only in its own turn.
    turns: Vec<u32>,
    /// The states after the last complete step.
    shown: Vec<StateId>,
    counts: Vec<usize>,
    /// The states of the step under way. They replace `shown` when it is complete.
    recorded: Vec<StateId>,
}

impl Simulation {
    pub(super) fn new(program: Program, rng: Rng) -> Result<Self, OutOfMemory> {
        let (area, passes) = (program.size.area(), plan(&program));
        let takes_turns = passes.iter().any(|pass| matches!(pass, Pass::Shuffle));
        let turns = filled(if takes_turns { area } else { 0 }, 0)?;
        let world = World::new(program, rng)?;
        let (mut shown, recorded) = (filled(area, StateId::VOID)?, filled(area, StateId::VOID)?);
        shown.copy_from_slice(world.agents.states());
        let counts = world.agents.counts().into();
        Ok(Self {
            world,
            passes,
            pass: 0,
            cursor: PassCursor::default(),
            turns,
            shown,
            counts,
            recorded,
        })
    }

    pub(super) fn program(&self) -> &Program {
        &self.world.program
    }

    pub(super) fn state(&self, at: Pos) -> StateId {
        self.shown[self.program().size.index(at)]
    }

    /// The number of cells in each state, with `void` first.
    pub(super) fn counts(&self) -> &[usize] {
        &self.counts
    }

    pub(super) fn has_ended(&self) -> bool {
        self.program().end.is_some_and(|end| self.counts[end.index()] > 0)
    }

    /// Continues the step, and returns true when it is complete.
    pub(super) fn step(&mut self, work: &mut Work) -> bool {
        while let Some(&pass) = self.passes.get(self.pass) {
            if !self.run(pass, work) {
                return false;
            }
            self.pass += 1;
        }
        self.pass = 0;
        core::mem::swap(&mut self.shown, &mut self.recorded);
        self.counts.copy_from_slice(self.world.agents.counts());
        true
    }

    fn run(&mut self, pass: Pass, work: &mut Work) -> bool {
        let size = self.program().size;
        let (count, batch) = match pass {
            Pass::Sum(_) => (size.rows, 1),
            Pass::Shuffle | Pass::Absorb | Pass::BreedAndMove => (self.turns.len(), TURNS),
            _ => (size.area(), Group::MAX_CELLS),
        };
        let Self { world, cursor, turns, recorded, .. } = self;
        cursor.run(count, batch, work, |batch| match pass {
            Pass::Emit(field) => {
                by_state(world, batch, |world, id, cells| world.emit(field, id, cells))
            }
            Pass::Sum(field) => world.sum_row(field, batch.start),
            Pass::Sense => by_state(world, batch, World::sense),
            Pass::ListAgents(gets_turn) => {
                if batch.start == 0 {
                    turns.clear();
                }
                by_state(world, batch, |world, id, cells| {
                    let before = turns.len();
                    if gets_turn(&world.program[id]) {
                        turns.extend(cells.map(|cell| cell as u32));
                    }
                    LISTING * (turns.len() - before)
                })
            }
            Pass::Shuffle => {
                batch.for_each(|n| turns.swap(n, world.rng.random_range(0..=n as u32) as usize));
                SHUFFLE * TURNS
            }
            Pass::Absorb => batch.map(|turn| world.absorb(turns[turn] as usize)).sum(),
            Pass::Age => by_state(world, batch, World::age),
            Pass::BreedAndMove => {
                batch.map(|turn| world.breed_and_move(turns[turn] as usize)).sum()
            }
            Pass::ChangeStatus => by_state(world, batch, World::change_status),
            Pass::Record => {
                recorded[batch.clone()].copy_from_slice(&world.agents.states()[batch]);
                RECORD
            }
        })
    }
}

fn by_state(
    world: &mut World,
    batch: Range<usize>,
    mut visit: impl FnMut(&mut World, StateId, Group) -> Nanos,
) -> Nanos {
    let (mut rest, mut nanos) = (Group::of(batch), 0);
    while let Some((id, alike)) = rest.take_alike(world.agents.states()) {
        nanos += SORTING + visit(world, id, alike);
    }
    nanos
}
