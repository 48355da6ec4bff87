//! The agent on each cell, and the values of its variables. Cells are numbered in reading order.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use rand::seq::IndexedRandom;

use super::fixed::Fixed;
use super::memory::{OutOfMemory, filled};
use super::program::{Initial, MAX_VARIABLES, Program, StateId};
use crate::engine::Rng;

/// What is stored about an agent besides its state and its variables.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flags {
    /// Whether it was born in this step. If so, its status does not change until the next.
    pub(super) is_newborn: bool,
    /// A bit for each `birth` line that has fired and whose condition has held since.
    pub(super) fired: u16,
}

pub(super) struct Agents {
    states: Vec<StateId>,
    pub(super) flags: Vec<Flags>,
    /// The variables of all agents, with `slots` of them for each cell, so that an agent needs no
    /// allocation of its own.
    values: Vec<Fixed>,
    slots: usize,
    counts: Vec<usize>,
}

impl Agents {
    /// Places the agents as the file's `agent` lines say.
    pub(super) fn new(program: &Program, rng: &mut Rng) -> Result<Self, OutOfMemory> {
        let (area, slots) = (program.size.area(), program.slots());
        let mut agents = Self {
            states: filled(area, StateId::VOID)?,
            flags: filled(area, Flags::default())?,
            values: filled(area * slots, Fixed::ZERO)?,
            slots,
            counts: filled(program.states.len(), 0)?,
        };
        agents.counts[StateId::VOID.index()] = area;
        for (cell, state) in drawn(program, rng)?.into_iter().enumerate() {
            agents.enter(program, cell, state, cell);
        }
        Ok(agents)
    }

    pub(super) fn state(&self, cell: usize) -> StateId {
        self.states[cell]
    }

    pub(super) fn states(&self) -> &[StateId] {
        &self.states
    }

    /// The number of cells in each state.
    pub(super) fn counts(&self) -> &[usize] {
        &self.counts
    }

    pub(super) fn values(&self, cell: usize) -> &[Fixed] {
        &self.values[cell * self.slots..][..self.slots]
    }

    pub(super) fn values_mut(&mut self, cell: usize) -> &mut [Fixed] {
        &mut self.values[cell * self.slots..][..self.slots]
    }

    /// Puts `cell` in a state. Inherited variables come from the agent on the cell `previous`.
    #[inline]
    pub(super) fn enter(&mut self, program: &Program, cell: usize, id: StateId, previous: usize) {
        let variables = &program[id].variables;
        // All values are computed before any is written, since an agent may inherit from itself.
        let mut initial = ArrayVec::<_, MAX_VARIABLES>::new();
        for variable in variables {
            initial.push(match variable.initial {
                Initial::Number(number) => number,
                Initial::Inherited(name) => program[self.state(previous)]
                    .slot_of(name)
                    .map_or(Fixed::ZERO, |slot| self.values(previous)[slot]),
            });
        }
        self.values_mut(cell).iter_mut().zip(&initial).for_each(|(value, new)| *value = *new);
        self.flags[cell] = Flags::default();
        self.counts[self.states[cell].index()] -= 1;
        self.counts[id.index()] += 1;
        self.states[cell] = id;
    }

    /// Puts a child or a trace on a free cell.
    pub(super) fn spawn(&mut self, program: &Program, cell: usize, id: StateId, parent: usize) {
        self.enter(program, cell, id, parent);
        self.flags[cell].is_newborn = true;
    }

    pub(super) fn walk(&mut self, from: usize, to_free: usize) {
        self.states.swap(from, to_free);
        self.flags[to_free] = self.flags[from];
        self.values.copy_within(from * self.slots..(from + 1) * self.slots, to_free * self.slots);
    }
}

fn drawn(program: &Program, rng: &mut Rng) -> Result<Vec<StateId>, OutOfMemory> {
    let mut states = filled(program.size.area(), StateId::VOID)?;
    for placement in &program.placements {
        for [rows, cols] in &placement.blocks {
            for row in rows.iter() {
                let row = &mut states[row * program.size.cols..];
                for col in cols.iter() {
                    if placement.chance.is_some_and(|chance| !chance.comes_up(rng)) {
                        continue;
                    }
                    row[col] = match placement.states[..] {
                        [only] => only,
                        ref several => several.choose(rng).copied().unwrap_or_default(),
                    };
                }
            }
        }
    }
    Ok(states)
}
