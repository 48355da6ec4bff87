//! A graph of populations over time. It scrolls to the left, and is shown in place of the world.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::RangeInclusive;

use dot64_core::{Button, MAX_SIDE, Pos, Size};

use crate::engine::Reply;
use crate::engine::page::Hint;
use crate::render::light::Light;
use crate::render::look::Level;
use crate::render::text::Caption;

/// The fewest columns from which a curve's scale is taken. With only the eight of a small panel,
/// the scale would change all the time.
const RECENT: usize = 32;
const JOINED_FROM_ROWS: usize = 16;
const HISTORY: usize = MAX_SIDE;

/// Each curve has a scale of its own, since a few sharks matter as much as many fish.
#[derive(Clone)]
struct Curve {
    /// The value in each column, with the newest first.
    columns: [usize; HISTORY],
    /// The highest value in the recent columns, and the highest in all of them.
    peaks: [usize; 2],
}

impl Curve {
    const EMPTY: Self = Self { columns: [0; HISTORY], peaks: [0; 2] };

    fn peak(&self, leds: Size) -> usize {
        self.peaks[usize::from(leds.cols > RECENT)]
    }

    /// The curve's height in a column, in LEDs. It is 0 only if the population is 0.
    fn height(&self, leds: Size, col: usize) -> usize {
        (self.columns[leds.cols - 1 - col] * leds.rows).div_ceil(self.peak(leds).max(1))
    }

    /// The heights that the curve lights in a column when it is drawn as a line. On a tall panel,
    /// the line is joined to the column before.
    fn line_heights(&self, leds: Size, col: usize) -> RangeInclusive<usize> {
        let (now, before) = (self.height(leds, col), self.height(leds, col.saturating_sub(1)));
        match before {
            _ if leds.rows < JOINED_FROM_ROWS || before == 0 => now..=now,
            _ => now.min(before + 1)..=now.max(before - 1),
        }
    }
}

pub(crate) struct Graph {
    curves: Vec<Curve>,
    steps_per_column: u32,
    /// The steps until the graph scrolls. Until then, each step overwrites the newest column.
    steps_left: u32,
    is_shown: bool,
}

impl Graph {
    /// Starts with the first value of each curve.
    pub(crate) fn new(values: &[usize], steps_per_column: u32) -> Self {
        let curves = vec![Curve::EMPTY; values.len()];
        let mut graph = Self { curves, steps_per_column, steps_left: 0, is_shown: false };
        graph.record(values);
        graph
    }

    /// Takes the value of each curve after a step.
    pub(crate) fn record(&mut self, values: &[usize]) {
        if self.steps_left == 0 {
            self.steps_left = self.steps_per_column;
            for curve in &mut self.curves {
                curve.columns.copy_within(..HISTORY - 1, 1);
                let peak = |columns| curve.columns.into_iter().take(columns).max().unwrap_or(0);
                curve.peaks = [RECENT, HISTORY].map(peak);
            }
        }
        self.steps_left -= 1;
        for (curve, &value) in self.curves.iter_mut().zip(values) {
            curve.columns[0] = value;
            curve.peaks = curve.peaks.map(|peak| peak.max(value));
        }
    }

    /// Shows or hides the graph. When it hides the graph, it scrolls `numbers`.
    pub(crate) fn toggle(&mut self, numbers: Caption) -> Reply {
        self.is_shown = !self.is_shown;
        if self.is_shown { Reply::Done } else { Reply::Say(numbers) }
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub(crate) fn hide(&mut self) {
        self.is_shown = false;
    }

    /// The keys of a world that has a graph.
    pub(crate) fn keys(&self) -> &'static [Hint] {
        const SPOTLIGHT: Hint = Hint::new(&[Button::A], "light one kind");
        if self.is_shown {
            const { &[SPOTLIGHT, Hint::new(&[Button::B], "hide the graph")] }
        } else {
            const { &[SPOTLIGHT, Hint::new(&[Button::B], "show the graph")] }
        }
    }

    /// One LED of the graph, or `None` while it is hidden. The dimmest curve is drawn as bars, and
    /// the others as lines.
    pub(crate) fn light(
        &self,
        leds: Size,
        led: Pos,
        light_of: impl Fn(usize) -> Light,
    ) -> Option<Light> {
        if !self.is_shown {
            return None;
        }
        let curves = self.curves.iter().enumerate().map(|(index, curve)| (light_of(index), curve));
        let lit =
            curves.filter(|(light, curve)| light.look.level() > Level::Off && curve.peak(leds) > 0);
        let bars = lit.clone().map(|(light, _)| light.look.level()).min();
        let height = leds.rows - led.row;
        let here = lit.filter(|(light, curve)| match Some(light.look.level()) == bars {
            true => curve.height(leds, led.col) >= height,
            false => curve.line_heights(leds, led.col).contains(&height),
        });
        // Where two bars overlap, the shorter is drawn in front.
        let front = here.max_by_key(|(light, curve)| {
            (light.look.level(), Reverse(curve.height(leds, led.col)))
        });
        Some(front.map_or(Light::OFF, |(light, _)| light))
    }
}
