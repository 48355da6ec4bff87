//! How a world starts: its size, whether its agents fit in it, and where they are placed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use dot64_core::{Error, Pos, Size};
use rand::RngExt;

use super::{AgentKind, SmallPos};
use crate::engine::Rng;
use crate::engine::settings::{Setting, Settings, Value};

const SIDES: RangeInclusive<usize> = 4..=1024;
/// How many agents of one kind a world may start with.
pub(crate) const COUNTS: RangeInclusive<usize> = 0..=Size::square(*SIDES.end()).area();
/// The longest side of a world on a microcontroller.
const SMALL_SIDE: usize = 48;

pub(crate) const fn rows(default: usize) -> Setting {
    Setting::number("rows", SIDES, default, "The height of the world")
        .labelled("Height")
        .small_up_to(SMALL_SIDE)
}

pub(crate) const fn cols(default: usize) -> Setting {
    Setting::number("cols", SIDES, default, "The width of the world")
        .labelled("Width")
        .small_up_to(SMALL_SIDE)
}

/// A world's size and its numbers of agents at the start, checked to fit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Population {
    pub(crate) size: Size,
    /// The number of agents of each kind.
    pub(crate) counts: [usize; 2],
}

impl Population {
    /// Reads them from the settings. `sides` are the settings for rows and columns, and `kinds` are
    /// the one or two settings for numbers of agents.
    pub(crate) fn read(
        settings: &Settings,
        sides: [&Setting; 2],
        kinds: &[&Setting],
    ) -> Result<Self, Error> {
        let [rows, cols] = sides.map(|side| settings.number(side));
        let counts = [0, 1].map(|kind| kinds.get(kind).map_or(0, |kind| settings.number(kind)));
        let size = Size::new(rows, cols);
        if counts.iter().sum::<usize>() <= size.area() {
            return Ok(Self { size, counts });
        }
        let list = |count: &dyn Fn(&Setting) -> u64| -> String {
            let words = kinds.iter().map(|kind| format!("{}={}", kind.name, count(kind)));
            words.collect::<Vec<_>>().join(" and ")
        };
        let usual_area: u64 = sides.map(default).iter().product();
        Err(Error::new(format_args!(
            "a grid of {rows}x{cols} has {} cells, too few for {}; raise rows and cols, \
             or set {} for the usual density",
            size.area(),
            list(&|kind| settings.number(kind) as u64),
            list(&|kind| (default(kind) * size.area() as u64).div_ceil(usual_area)),
        )))
    }

    /// Lists every cell with the agent that starts on it, if any. All arrangements are equally
    /// likely.
    pub(crate) fn scatter(
        self,
        rng: &mut Rng,
    ) -> impl Iterator<Item = (SmallPos, Option<AgentKind>)> {
        let mut waiting = self.counts;
        self.size.positions().zip((1..=self.size.area()).rev()).map(move |(at, cells_left)| {
            let kind = match rng.random_range(0..cells_left) {
                lot if lot < waiting[0] => Some(AgentKind::First),
                lot if lot < waiting[0] + waiting[1] => Some(AgentKind::Second),
                _ => None,
            };
            if let Some(kind) = kind {
                waiting[kind as usize] -= 1;
            }
            (at.into(), kind)
        })
    }
}

/// Finds a cell for an agent that is added during play. It is the first that `suits`, searching in
/// reading order from `near` or else from a random cell.
pub(crate) fn find_cell(
    size: Size,
    near: Option<Pos>,
    rng: &mut Rng,
    suits: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    let first = near.map_or_else(|| rng.random_range(0..size.area()), |at| size.index(at));
    (first..size.area()).chain(0..first).map(|index| size.position(index)).find(|&at| suits(at))
}

fn default(setting: &Setting) -> u64 {
    match setting.default {
        Value::Number(number) => number as u64,
        _ => unreachable!("{} is not a declared number", setting.name),
    }
}
