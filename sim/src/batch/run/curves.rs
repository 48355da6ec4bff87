//! Collects each step's stats for `run --plot`. Counts and fractions go in separate subplots.

use crate::batch::plot::{COLOURS, PlotLine, PlotPoint, Subplot, SvgChart};
use crate::batch::stats::{StatColumn, StatRow};

/// Only this many runs are plotted, because more cannot be told apart.
const MAX_RUNS: usize = 20;
const MAX_POINTS: usize = 2000;

#[derive(Default)]
pub(super) struct Curves {
    curves: Vec<RunCurve>,
}

/// The stats of one run. Only every `stride`th step is kept, and the stride doubles as the run
/// grows.
struct RunCurve {
    seed: u64,
    stride: u64,
    points: Vec<(u64, Vec<f64>)>,
}

impl Curves {
    pub(super) fn add(&mut self, row: &StatRow) {
        let is_new = self.curves.last().is_none_or(|curve| curve.seed != row.seed);
        if is_new && self.curves.len() < MAX_RUNS {
            self.curves.push(RunCurve { seed: row.seed, stride: 1, points: Vec::new() });
        }
        let Some(curve) = self.curves.last_mut().filter(|curve| curve.seed == row.seed) else {
            return;
        };
        // Drop the steps that an undo has taken back.
        curve.points.truncate(curve.points.partition_point(|(step, _)| *step < row.step));
        if curve.points.len() > MAX_POINTS {
            curve.stride *= 2;
            curve.points.retain(|(step, _)| step.is_multiple_of(curve.stride));
        }
        // The latest point is always kept, so that the curve ends where the run did.
        curve.points.pop_if(|(step, _)| !step.is_multiple_of(curve.stride));
        curve.points.push((row.step, row.values.clone()));
    }

    pub(super) fn chart(&self, title: &str, columns: &[StatColumn]) -> SvgChart {
        let subplots = [false, true].map(|shares| self.subplot(columns, shares));
        let subplots = subplots.into_iter().filter(|subplot| !subplot.legend.is_empty()).collect();
        SvgChart { title: title.into(), x_label: "step".into(), categories: Vec::new(), subplots }
    }

    fn subplot(&self, columns: &[StatColumn], shares: bool) -> Subplot {
        let mut subplot = Subplot { y_label: String::new(), legend: Vec::new(), lines: Vec::new() };
        let width = if self.curves.len() == 1 { 2 } else { 1 };
        for (index, column) in columns.iter().enumerate().filter(|(_, it)| it.is_share == shares) {
            let colour = column.colour.unwrap_or(COLOURS[index % COLOURS.len()]);
            let point = |(step, values): &(u64, Vec<f64>)| PlotPoint {
                x: *step as f64,
                y: values[index],
                spread: None,
            };
            subplot.legend.push((column.name.clone(), colour));
            subplot.lines.extend(self.curves.iter().map(|curve| PlotLine {
                colour,
                width,
                points: curve.points.iter().map(point).collect(),
            }));
        }
        subplot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_that_were_taken_back_leave_the_curve() {
        let mut plot = Curves::default();
        for (value, step) in (0..).zip([0, 1, 2, 0, 1, 2, 3, 4, 2, 3]) {
            plot.add(&StatRow { seed: 1, step, values: vec![value.into()] });
        }
        let [curve] = &plot.curves[..] else { panic!("one run is one curve") };
        let points: Vec<_> = curve.points.iter().map(|(step, values)| (*step, values[0])).collect();
        assert_eq!(points, [(0, 3.0), (1, 4.0), (2, 8.0), (3, 9.0)]);
    }

    #[test]
    fn a_long_run_is_thinned_to_its_end() {
        let mut plot = Curves::default();
        (0..=50_001)
            .for_each(|step| plot.add(&StatRow { seed: 1, step, values: vec![step as f64] }));
        let points = &plot.curves[0].points;
        assert!((MAX_POINTS / 2..=MAX_POINTS + 1).contains(&points.len()));
        assert_eq!((points[0].0, points[points.len() - 1].0), (0, 50_001));
    }
}
