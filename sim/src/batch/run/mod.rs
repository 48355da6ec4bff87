//! `run`: plays games without a window, on all cores, and reports them in the order of their seeds.

mod board;
mod curves;
mod job;
mod recording;
mod tournament;

use std::io::{self, Write};
use std::process;
use std::sync::Mutex;

use board::BoardPng;
use curves::Curves;
use dot64_games::platform::{Catalogue, PanelSpec, Run, Script, Settings};
use dot64_host::{Failure, Stdout, read_script};
use job::{PictureOutputs, RunJob, RunUpdate};
use recording::Recording;
use tournament::Tournament;

use super::csv_writer::CsvWriter;
use super::panics::RunRecipe;
use super::plot::Plot;
use super::progress::BatchProgress;
use super::setup::{GameSetup, cells, first_seed};
use super::stats::StatColumn;
use super::warnings::{RunWarning, RunWarnings};
use super::workers::{TaskMessage, Workers};
use crate::batch::output::{FileKind, Inputs, Target, print, warn};
use crate::graphics::icons::icon_path;

/// How far a worker may get ahead of the output. The limit is in steps when every step makes a row
/// of stats. Otherwise it is in runs, and is low because a run's JSON can be large.
const MAX_BUFFERED_ROWS: usize = 1 << 15;
const MAX_BUFFERED_REPORTS: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    setup: GameSetup,

    /// Words to play: up down left right a b undo, `.` for Step, ROW,COL for a click, up+left for two at once; @FILE reads them from a file
    #[arg(long, value_name = "SCRIPT", allow_hyphen_values = true, value_parser = read_script)]
    keys: Option<Script>,

    /// Go on to this many steps in all [default without --keys: to the game's end, or 10000 if it has none]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,

    /// Play this many games, with seeds counting up from --seed (1 unless given)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,

    /// Write the numeric stats of every step as CSV; - is stdout, in place of the JSON
    #[arg(long, value_name = "FILE")]
    csv: Option<Target>,

    /// Draw the numeric stats of every step as SVG; - is stdout
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<Target>,

    /// Record the matrix of the first run as a GIF; - is stdout
    #[arg(long, value_name = "FILE")]
    gif: Option<Target>,

    /// Record the whole colour board of the first run as a GIF; - is stdout
    #[arg(long, value_name = "FILE")]
    board_gif: Option<Target>,

    /// Save the whole colour board at the end of the first run as a PNG; - is stdout
    #[arg(long, value_name = "FILE")]
    board_png: Option<Target>,
}

impl Args {
    fn picture_targets(&self) -> impl Iterator<Item = &Target> {
        [&self.gif, &self.board_gif, &self.board_png].into_iter().flatten()
    }

    fn targets(&self) -> impl Iterator<Item = (&Target, FileKind)> {
        let all = [
            (&self.csv, FileKind::CSV),
            (&self.plot, FileKind::SVG),
            (&self.gif, FileKind::GIF),
            (&self.board_gif, FileKind::GIF),
            (&self.board_png, FileKind::PNG),
        ];
        all.into_iter().filter_map(|(target, kind)| Some((target.as_ref()?, kind)))
    }

    /// Returns the files that this command reads: those given with `--file`, and the icons that
    /// they name.
    fn inputs(&self, start: &Run) -> Inputs {
        let (files, board) = (&self.setup.options.file, start.board());
        let icon = |name: &String| icon_path(files.first()?, name);
        Inputs::new(files.iter().cloned().chain(board.icons().iter().filter_map(icon)))
    }

    fn pictures(&self, start: &Run, panel: PanelSpec) -> Result<PictureOutputs, Failure> {
        let is_length_chosen = self.steps.is_some() || self.keys.is_some();
        let file = self.setup.options.file.first().map(|path| path.display().to_string());
        let file = file.unwrap_or_default();
        let of_panel = self.gif.iter().map(|gif| Recording::of_panel(gif, panel, is_length_chosen));
        let of_board = (self.board_gif.iter())
            .map(|gif| Recording::of_board(gif, &start.board(), &file, is_length_chosen));
        Ok(PictureOutputs {
            recordings: of_panel.chain(of_board).collect::<Result<_, _>>()?,
            snapshot: self
                .board_png
                .as_ref()
                .map(|png| BoardPng::create(png, &file))
                .transpose()?,
        })
    }
}

pub(crate) fn run(games: &Catalogue, args: &Args, panel: Option<PanelSpec>) -> Result<(), Failure> {
    let (entry, settings) = args.setup.load(games, panel.unwrap_or_default())?;
    let runs = args.runs.unwrap_or(1);
    let first_seed = first_seed(args.setup.options.seed, runs)?;
    if args.picture_targets().any(|target| target.path().is_none()) && Stdout.is_terminal() {
        return Err(Failure::Input(
            "a terminal cannot show a picture; name a file, or pipe it".into(),
        ));
    }
    let try_start = |settings: &Settings| {
        Ok((RunRecipe { entry, settings, seed: first_seed }.start()?, settings.clone()))
    };
    let ((start, settings), notice) = settings.start_with_fallback(try_start)?;
    args.inputs(&start).check(args.targets())?;
    notice.into_iter().for_each(warn);
    settings.warnings().into_iter().for_each(warn);
    let (columns, cells) = (StatColumn::all(&start.board()), cells(&start));
    let headings = ["seed", "step"].into_iter().chain(columns.iter().map(|it| it.name.as_str()));
    let mut table = args.csv.as_ref().map(|csv| CsvWriter::create(csv, headings)).transpose()?;
    let plot = args.plot.as_ref().map(Plot::create).transpose()?;
    let pictures = args.pictures(&start, panel.unwrap_or_default())?;
    let limit = args.steps.unwrap_or(start.step_limit());
    // The JSON of a single run shows where it stopped. So a single run gets no warning if the user
    // chose the limit, or if it is a simulated world, which has no scores.
    let warns_of_cuts = runs > 1 || args.steps.is_none() && !start.board().scores().is_empty();
    drop(start);

    let (mut curves, mut tournament) = (Curves::default(), Tournament::default());
    let mut warnings = RunWarnings::default();
    let mut job = RunJob {
        first: RunRecipe { entry, settings: &settings, seed: first_seed },
        panel,
        script: args.keys.as_ref(),
        steps: args.steps,
        wants_rows: table.is_some() || plot.is_some(),
        pictures: Mutex::new(Some(pictures)),
        progress: BatchProgress::new(runs, limit),
    };
    let outputs = args.targets().count();
    let prints_json = args.targets().all(|(target, _)| target.path().is_some());
    if !prints_json && Stdout.is_terminal() {
        job.progress.hide();
    }
    let receive = |message: TaskMessage<RunUpdate, Result<job::RunReport, Failure>>| match message {
        TaskMessage::Update(RunUpdate::Row(row)) => {
            if plot.is_some() {
                curves.add(&row);
            }
            table.iter_mut().try_for_each(|table| table.add(row.fields()))?;
            if !prints_json && outputs == 1 && table.as_ref().is_some_and(|csv| !csv.has_reader()) {
                // The reader has gone, as with `--csv - | head`, and there is no other output to
                // finish. A run cannot be stopped midway, so the process exits.
                job.progress.clear();
                process::exit(0);
            }
            Ok(true)
        }
        TaskMessage::Update(RunUpdate::Warning(warning)) => {
            job.progress.suspend(|| warn(warning));
            Ok(true)
        }
        TaskMessage::Done(report) => {
            let report = report?;
            tournament.add(&report);
            warnings.add_memory_problems(&report.memory_problems);
            warnings.add(
                0,
                report.warning.filter(|&it| warns_of_cuts || it == RunWarning::NobodyPlayed),
            );
            job.progress.finished_run();
            let has_reader = !prints_json || job.progress.suspend(|| print(&report.json))?;
            Ok(has_reader || outputs > 0)
        }
    };
    let capacity = if job.wants_rows { MAX_BUFFERED_ROWS } else { MAX_BUFFERED_REPORTS };
    let played =
        Workers::new(runs, cells).stream(capacity, |run, send| job.play(run, send), receive);
    job.progress.clear();
    played?;
    table.map(CsvWriter::finish).transpose()?;
    plot.map(|plot| plot.finish(&curves.chart(entry.title, &columns))).transpose()?;
    if args.runs.is_some() {
        write!(io::stderr(), "{tournament}").ok();
    }
    warnings.report(&settings, None);
    Ok(())
}
