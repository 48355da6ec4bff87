//! What agents do in each phase of a step.
//!
//! Each method returns an estimate of the time that it took, which the caller charges to the tick's
//! work.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use dot64_core::Size;
use rand::seq::IndexedRandom;

use super::agents::Agents;
use super::field::{FieldSummer, at_source};
use super::fixed::{Fixed, WeightedSum};
use super::memory::{OutOfMemory, filled};
use super::pass::{Group, Nanos};
use super::program::{FieldId, Kingdom, MAX_SENSORS, Program, Sensor, StateId, first_match};
use crate::builtin::kit::grid::Topology;
use crate::engine::Rng;

/// These are the measured costs on a PC, for one agent or one cell.
const LINE: Nanos = 2;
const SUM: Nanos = 4;
const SENSOR: Nanos = 8;
const EMISSION: Nanos = 40;
const ENTRY: Nanos = 15;
const NEIGHBOURS: Nanos = 200;

pub(super) struct World {
    pub(super) program: Program,
    pub(super) agents: Agents,
    /// The value of each field on each cell, as it was when the step began.
    fields: Vec<Vec<Fixed>>,
    summer: FieldSummer,
    /// A buffer for what each sensor reads on each cell of the current group.
    readings: Vec<[Fixed; Group::MAX_CELLS]>,
    pub(super) rng: Rng,
}

impl World {
    pub(super) fn new(program: Program, mut rng: Rng) -> Result<Self, OutOfMemory> {
        let agents = Agents::new(&program, &mut rng)?;
        let fields = (0..program.fields).map(|_| filled(program.size.area(), Fixed::ZERO));
        let (fields, summer) = (fields.collect::<Result<_, _>>()?, FieldSummer::new(program.size)?);
        let readings = filled(MAX_SENSORS, [Fixed::ZERO; Group::MAX_CELLS])?;
        Ok(Self { program, agents, fields, summer, readings, rng })
    }

    pub(super) fn emit(&mut self, field: FieldId, id: StateId, cells: Group) -> Nanos {
        let Some(emission) = self.program[id].emission(field) else { return 0 };
        for cell in cells.clone() {
            let value = self.agents.values(cell)[emission.slot];
            self.summer.emit(self.program.size.position(cell), value, emission.per_cell);
        }
        EMISSION * cells.len()
    }

    pub(super) fn sum_row(&mut self, field: FieldId, row: usize) -> Nanos {
        self.summer.sum_row(row, &mut self.fields[field]);
        SUM * self.program.size.cols
    }

    pub(super) fn sense(&mut self, id: StateId, cells: Group) -> Nanos {
        let sensors = &self.program[id].sensors;
        // All sensors are read before any variable is written, since a sensor may write a variable
        // that is also emitted.
        for (sensor, readings) in sensors.iter().zip(&mut self.readings) {
            let field = &self.fields[sensor.field][..];
            for (cell, readings) in cells.clone().zip(readings) {
                let own = sensor.own.map(|slot| at_source(self.agents.values(cell)[slot]));
                *readings = field[cell].minus(own.unwrap_or_default());
            }
        }
        let mut readings = &self.readings[..];
        for of_one_variable in sensors.chunk_by(|a, b| a.slot == b.slot) {
            for (member, cell) in cells.clone().enumerate() {
                let terms = of_one_variable.iter().zip(readings);
                let sum = WeightedSum::sum(
                    terms.map(|(sensor, readings)| (sensor.weight, readings[member])),
                );
                self.agents.values_mut(cell)[of_one_variable[0].slot] = sum.truncated();
            }
            readings = &readings[of_one_variable.len()..];
        }
        SENSOR * sensors.len() * cells.len()
    }

    pub(super) fn absorb(&mut self, cell: usize) -> Nanos {
        let absorbs = &self.program[self.agents.state(cell)].absorbs;
        let mut nanos = 2 * NEIGHBOURS;
        for near in neighbours(self.program.size, cell) {
            let prey = &self.program[self.agents.state(near)];
            for &(field, slot) in absorbs {
                if let Some(emission) = prey.emission(field) {
                    let taken = core::mem::take(&mut self.agents.values_mut(near)[emission.slot]);
                    let held = &mut self.agents.values_mut(cell)[slot];
                    *held = held.plus(taken);
                }
                nanos += LINE + prey.emissions.len();
            }
        }
        nanos
    }

    pub(super) fn age(&mut self, id: StateId, cells: Group) -> Nanos {
        let variables = &self.program[id].variables;
        for (slot, variable) in variables.iter().enumerate() {
            for cell in cells.clone() {
                let value = &mut self.agents.values_mut(cell)[slot];
                *value = value.plus(variable.per_step);
            }
        }
        SUM * variables.len() * cells.len()
    }

    pub(super) fn breed_and_move(&mut self, cell: usize) -> Nanos {
        let Self { program, agents, fields, rng, .. } = self;
        let state = &program[agents.state(cell)];
        let mut nanos = NEIGHBOURS / 3 + LINE * (state.births.len() + state.traces.len());
        let mut best_free = |agents: &Agents, rng: &mut Rng| {
            nanos += NEIGHBOURS + 8 * SENSOR * state.sensors.len();
            let free =
                neighbours(program.size, cell).filter(|&to| agents.state(to) == StateId::VOID);
            // The agent's own field is the same on all eight neighbours, so it need not be
            // subtracted.
            best(free, |to| appeal(&state.sensors, fields, to), rng)
        };
        for (line, birth) in state.births.iter().enumerate() {
            let bit = 1 << line;
            if !birth.condition.holds(agents.values(cell)) {
                agents.flags[cell].fired &= !bit;
            } else if birth
                .chance
                .map_or(agents.flags[cell].fired & bit == 0, |it| it.comes_up(rng))
                && let Some(free_cell) = best_free(agents, rng)
            {
                agents.flags[cell].fired |= bit;
                agents.spawn(program, free_cell, birth.state, cell);
            }
        }
        if state.kingdom == Kingdom::Animal
            && let Some(to) = best_free(agents, rng)
        {
            agents.walk(cell, to);
            if let Some(trace) = first_match(&state.traces, agents.values(to), rng) {
                agents.spawn(program, cell, trace, to);
            }
        }
        nanos
    }

    pub(super) fn change_status(&mut self, id: StateId, cells: Group) -> Nanos {
        let statuses = &self.program[id].statuses;
        if statuses.is_empty() {
            return 0;
        }
        let mut nanos = (SUM + LINE * statuses.len()) * cells.len();
        for cell in cells {
            if !core::mem::take(&mut self.agents.flags[cell].is_newborn)
                && let Some(next) = first_match(statuses, self.agents.values(cell), &mut self.rng)
            {
                self.agents.enter(&self.program, cell, next, cell);
                let variables = self.program[next].variables.len();
                nanos += ENTRY + variables * variables / 2;
            }
        }
        nanos
    }
}

fn appeal(sensors: &[Sensor], fields: &[Vec<Fixed>], cell: usize) -> WeightedSum {
    WeightedSum::sum(sensors.iter().map(|sensor| (sensor.weight, fields[sensor.field][cell])))
}

fn neighbours(size: Size, cell: usize) -> impl Iterator<Item = usize> {
    let around = Topology::bounded(size).with_diagonals().neighbours(size.position(cell));
    around.map(move |at| size.index(at))
}

/// The most appealing of up to eight cells. A tie is broken at random.
fn best(
    cells: impl Iterator<Item = usize>,
    appeal: impl Fn(usize) -> WeightedSum,
    rng: &mut Rng,
) -> Option<usize> {
    let (mut highest, mut tied) = (None, ArrayVec::<_, 8>::new());
    for cell in cells {
        let appeal = Some(appeal(cell));
        if appeal > highest {
            highest = appeal;
            tied.clear();
        }
        if appeal == highest {
            tied.push(cell);
        }
    }
    tied.choose(rng).copied()
}
