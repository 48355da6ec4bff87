//! The chart of a sweep. Each stat gets a subplot against the first `--vary`, with one line for
//! each combination of the values of any further `--vary`.

use super::running_stats::RunningStats;
use super::vary::SweepGrid;
use crate::batch::plot::{COLOURS, PlotLine, PlotPoint, Subplot, SvgChart};
use crate::batch::stats::StatColumn;

pub(super) const MAX_LINES: usize = COLOURS.len();

/// Makes the chart. `rows` holds, for each row of the grid, a summary of each column.
pub(super) fn chart(
    title: String,
    grid: &SweepGrid,
    columns: &[StatColumn],
    rows: &[Vec<RunningStats>],
) -> SvgChart {
    let (across, lines) = (&grid.axes[0], grid.rows_per_value());
    let numbers: Option<Vec<_>> = across.values.iter().map(|it| across.number(it)).collect();
    let label = |line| {
        let values = grid.values(line).skip(1);
        let values = values.map(|(axis, value)| format!("{} = {value}", axis.names.join(", ")));
        (values.collect::<Vec<_>>().join(", "), COLOURS[line])
    };
    let line = |column: usize, line: usize| {
        let point = |(index, row): (usize, &Vec<RunningStats>)| {
            let [y, deviation] = row[column].mean_and_deviation()?;
            let x = numbers.as_ref().map_or(index as f64, |numbers| numbers[index]);
            Some(PlotPoint { x, y, spread: Some(deviation) })
        };
        let rows = rows.iter().skip(line).step_by(lines);
        let mut points: Vec<_> = rows.enumerate().filter_map(point).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        PlotLine { colour: COLOURS[line], width: 2, points }
    };
    let subplot = |column: usize| Subplot {
        y_label: format!("final {}", columns[column].name),
        legend: if lines > 1 { (0..lines).map(label).collect() } else { Vec::new() },
        lines: (0..lines).map(|index| line(column, index)).collect(),
    };
    SvgChart {
        title,
        x_label: across.names.join(", "),
        categories: if numbers.is_some() { Vec::new() } else { across.values.clone() },
        subplots: (0..columns.len()).map(subplot).collect(),
    }
}
