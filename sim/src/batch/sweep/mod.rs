//! `sweep`: plays a game at each value of some settings, and reports its final stats.

mod chart;
mod running_stats;
mod vary;

use std::{iter, mem};

use dot64_games::platform::{Catalogue, Entry, PanelSpec, Run, Settings};
use dot64_host::Failure;
use running_stats::RunningStats;
use vary::{SweepAxis, SweepGrid};

use super::csv_writer::{self, CsvWriter};
use super::panics::RunRecipe;
use super::plot::Plot;
use super::progress::BatchProgress;
use super::setup::{GameSetup, cells, first_seed};
use super::stats::{StatColumn, final_numbers};
use super::warnings::{RunWarning, RunWarnings};
use super::workers::Workers;
use crate::batch::output::{FileKind, Inputs, Target, warn};

const MAX_RUNS: u64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    setup: GameSetup,

    /// The setting to vary: NAME=FROM..TO:STEP or NAME=A,B,C. NAME,NAME gives both the same
    /// values, and a second --vary makes a grid
    #[arg(long, required = true, value_name = "NAME=VALUES")]
    vary: Vec<String>,

    /// Games for each value, with seeds counting up from --seed (1 unless given)
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    runs: u64,

    /// Stop a game that has not ended after this many steps [default: at its end, or 10000 if it has none]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,

    /// Draw each stat's mean and spread against the setting as SVG; - is stdout, in place of the CSV
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<Target>,
}

struct Sweep {
    entry: &'static Entry,
    settings: Settings,
    grid: SweepGrid,
    /// Every row uses the same seeds, so that rows differ only because of their settings.
    first_seed: u64,
}

struct FinalStats {
    /// The final value of each column, or `None` if this run has no such stat.
    values: Vec<Option<f64>>,
    warning: Option<RunWarning>,
}

impl Sweep {
    fn settings(&self, row: usize) -> Result<Settings, Failure> {
        let mut settings = self.settings.clone();
        self.grid.changes(row).try_for_each(|(name, value)| settings.set(name, value))?;
        Ok(settings)
    }

    /// Starts one run of a row, and returns what `then` makes of it. Also returns a notice if a
    /// preset had to be changed for the game to start.
    fn start<T>(
        &self,
        row: usize,
        run: u64,
        then: impl Fn(RunRecipe<'_>, Run) -> T,
    ) -> Result<(T, Option<String>), Failure> {
        let (entry, seed) = (self.entry, self.first_seed + run);
        let start = |settings: &Settings| {
            let recipe = RunRecipe { entry, settings, seed };
            recipe.start().map(|run| then(recipe, run))
        };
        let started = self.settings(row)?.start_with_fallback(start);
        started.map_err(|error| Failure::Input(format!("with {}: {error}", self.grid.label(row))))
    }

    /// Checks that every row can start. Returns the stats of all rows, and the cells of the largest
    /// board.
    fn survey(&self) -> Result<(Vec<StatColumn>, usize), Failure> {
        // All values are checked first, because starting a game can take far longer than that.
        (0..self.grid.rows).try_for_each(|row| self.settings(row).map(drop))?;
        let (mut columns, mut max_cells) = (Vec::<StatColumn>::new(), 0);
        for row in 0..self.grid.rows {
            let (start, notice) = self.start(row, 0, |_, run| run)?;
            if let Some(notice) = notice {
                warn(format_args!("with {}: {notice}", self.grid.label(row)));
            }
            max_cells = max_cells.max(cells(&start));
            for (column, _) in final_numbers(self.entry, &start.board()) {
                if columns.iter().all(|known| known.name != column.name) {
                    columns.push(column);
                }
            }
        }
        Ok((columns, max_cells))
    }

    /// Returns the CSV's headings. A setting that has the same name as a stat gets the prefix
    /// `set-`.
    fn headings(&self, columns: &[StatColumn]) -> Vec<String> {
        let settings = self.grid.changes(0).map(|(name, _)| {
            let is_stat = columns.iter().any(|column| column.name == name);
            if is_stat { format!("set-{name}") } else { name.into() }
        });
        let stats = columns.iter().flat_map(|it| [it.name.clone(), format!("{}-sd", it.name)]);
        settings.chain(stats).collect()
    }

    fn fields(&self, row: usize, summaries: &[RunningStats]) -> Vec<String> {
        let settings = self.grid.values(row).flat_map(|(axis, value)| {
            let field =
                axis.number(value).map_or_else(|| csv_writer::text(value), |it| it.to_string());
            iter::repeat_n(field, axis.names.len())
        });
        let stats = summaries.iter().flat_map(|summary| {
            summary
                .mean_and_deviation()
                .map(|both| both.map(|it| it.to_string()))
                .unwrap_or_default()
        });
        settings.chain(stats).collect()
    }
}

impl FinalStats {
    fn of(recipe: RunRecipe<'_>, mut run: Run, steps: Option<u64>, columns: &[StatColumn]) -> Self {
        recipe.play(&mut run, None, steps, |_, _| {});
        let numbers = final_numbers(recipe.entry, &run.board());
        let value = |column: &StatColumn| numbers.iter().find(|it| it.0.name == column.name)?.1;
        Self { values: columns.iter().map(value).collect(), warning: RunWarning::of(&run, steps) }
    }
}

pub(crate) fn run(games: &Catalogue, args: &Args, panel: PanelSpec) -> Result<(), Failure> {
    let (entry, settings) = args.setup.load(games, panel)?;
    let axes = args.vary.iter().map(|text| SweepAxis::read(text, &settings));
    let grid = SweepGrid::new(axes.collect::<Result<_, _>>()?)?;
    if args.plot.is_some() && grid.rows_per_value() > chart::MAX_LINES {
        return Err(Failure::Input(format!(
            "--plot draws at most {} lines, and this takes {}; put the longest --vary first",
            chart::MAX_LINES,
            grid.rows_per_value()
        )));
    }
    Inputs::new(&args.setup.options.file)
        .check(args.plot.iter().map(|svg| (svg, FileKind::SVG)))?;
    let first_seed = first_seed(args.setup.options.seed, args.runs)?;
    let sweep = Sweep { entry, settings, grid, first_seed };
    let (columns, cells) = sweep.survey()?;
    sweep.settings.warnings().into_iter().for_each(warn);

    let plot = args.plot.as_ref().map(Plot::create).transpose()?;
    let prints_csv = args.plot.as_ref().is_none_or(|svg| svg.path().is_some());
    let table = prints_csv.then(|| CsvWriter::create(&Target::STDOUT, sweep.headings(&columns)));
    let mut table = table.transpose()?;

    let tasks = sweep.grid.rows as u64 * args.runs;
    let (progress, blank) =
        (BatchProgress::of_runs(tasks), vec![RunningStats::default(); columns.len()]);
    let (mut rows, mut summaries, mut warnings) =
        (Vec::new(), blank.clone(), RunWarnings::default());
    let play = |task: u64| {
        let (row, number) = ((task / args.runs) as usize, task % args.runs);
        let (outcome, _) = sweep
            .start(row, number, |recipe, run| FinalStats::of(recipe, run, args.steps, &columns))?;
        progress.finished_run();
        Ok(outcome)
    };
    let played = Workers::new(tasks, cells).map(play, |task, outcome| {
        warnings.add(rows.len(), outcome.warning);
        for (summary, value) in summaries.iter_mut().zip(outcome.values) {
            value.into_iter().for_each(|value| summary.add(value));
        }
        if !(task + 1).is_multiple_of(args.runs) {
            return Ok(true);
        }
        if let Some(table) = &mut table {
            table.add(sweep.fields(rows.len(), &summaries))?;
            progress.suspend(|| table.flush())?;
        }
        rows.push(mem::replace(&mut summaries, blank.clone()));
        Ok(plot.is_some() || table.as_ref().is_some_and(CsvWriter::has_reader))
    });
    progress.clear();
    played?;
    warnings.report(&sweep.settings, Some(&|row| sweep.grid.label(row)));
    let title = match args.runs {
        1 => format!("{}: one run for each value", entry.title),
        runs => format!("{}: mean and standard deviation of {runs} runs", entry.title),
    };
    plot.map_or(Ok(()), |plot| plot.finish(&chart::chart(title, &sweep.grid, &columns, &rows)))
}
