//! `league`: every pair of robots fights, from both sides.

mod entrants;
mod folders;
mod names;
mod standings;

use std::path::PathBuf;

use dot64_games::platform::{Entry, Run, Settings};
use dot64_host::{Failure, GameOptions};
use entrants::{Entrant, SLOTS};
use standings::Standings;

use super::csv_writer::CsvWriter;
use super::progress::BatchProgress;
use super::setup::{cells, first_seed};
use super::workers::Workers;
use crate::batch::output::{FileKind, Inputs, Target, print, warn};

const MAX_RUNS: u64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Folders of robots, robots' files, or the names of built-in robots
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Fights for each pair, half of them from each side; an odd number is rounded up
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    runs: u64,

    /// The seed of the first fight; the others count up from it [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Change a setting of every fight, such as terrain=fort (repeatable)
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,

    /// Fight on the terrain in this file
    #[arg(long, value_name = "PATH")]
    file: Option<PathBuf>,

    /// Print the table as JSON
    #[arg(long)]
    json: bool,

    /// Write the table as CSV; - is stdout, in place of the text
    #[arg(long, value_name = "FILE")]
    csv: Option<Target>,
}

/// All the fights, numbered from 0.
struct Schedule<'a> {
    entry: &'static Entry,
    arena: Settings,
    entrants: &'a [Entrant],
    /// The indices of the entrants. Each pair is listed twice, once in each order.
    pairs: Vec<[usize; 2]>,
    runs_per_side: u64,
}

impl Schedule<'_> {
    fn fights(&self) -> u64 {
        self.pairs.len() as u64 * self.runs_per_side
    }

    fn pair(&self, fight: u64) -> [usize; 2] {
        self.pairs[(fight / self.runs_per_side) as usize]
    }

    /// Starts a fight. Each has its own seed, because the confidence intervals hold only for
    /// independent fights.
    fn start(&self, fight: u64, first_seed: u64) -> Result<Run, Failure> {
        let pair = self.pair(fight).map(|index| &self.entrants[index]);
        Ok(Run::new(self.entry, &entrants::fight_settings(&self.arena, pair)?, first_seed + fight)?)
    }
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let entry = Entry::find("robots")?;
    let arena = arena(entry, args)?;
    let outputs = args.csv.iter().chain(args.json.then_some(&Target::STDOUT));
    Inputs::new(args.paths.iter().chain(&args.file))
        .check(outputs.map(|it| (it, FileKind::CSV)))?;
    let ignored = args.file.as_deref().into_iter().chain(args.csv.as_ref().and_then(Target::path));
    let sources = folders::search(&args.paths, ignored, &entrants::built_in(entry))?;
    let (entrants, left_out) = entrants::admit(entry, &sources)?;

    let everyone = 0..entrants.len();
    let pairs = everyone.clone().flat_map(|a| everyone.clone().map(move |b| [a, b]));
    let pairs = pairs.filter(|[a, b]| a != b).collect();
    let runs_per_side = args.runs.div_ceil(2);
    let schedule = Schedule { entry, arena, entrants: &entrants, pairs, runs_per_side };
    let first_seed = first_seed(args.seed, schedule.fights())?;
    let workers = Workers::new(schedule.fights(), cells(&schedule.start(0, first_seed)?));
    let table =
        args.csv.as_ref().map(|csv| CsvWriter::create(csv, standings::FIELDS)).transpose()?;

    let (mut standings, progress) =
        (Standings::new(&entrants), BatchProgress::of_runs(schedule.fights()));
    let fight = |number| {
        let mut run = schedule.start(number, first_seed)?;
        // Every step costs energy, so every fight ends.
        run.play(None, Some(u64::MAX), &mut |_, _| {});
        progress.finished_run();
        Ok([0, 1].map(|side| run.board().winners().contains(&side)))
    };
    let played = workers.map(fight, |number, has_won| {
        standings.add(schedule.pair(number), has_won);
        Ok(true)
    });
    progress.clear();
    played?;

    standings.rank();
    table.map(|table| standings.write(table)).transpose()?;
    if args.json {
        print(format_args!("{:#}", standings.json()))?;
    } else if args.csv.as_ref().is_none_or(|csv| csv.path().is_some()) {
        print(format_args!("{standings}\n{}", summary(&schedule, left_out)))?;
    }
    Ok(())
}

/// Returns the settings that all fights share, with every robot slot empty.
fn arena(entry: &Entry, args: &Args) -> Result<Settings, Failure> {
    let mut settings = entry.settings();
    SLOTS.iter().try_for_each(|slot| settings.set(slot, "none"))?;
    let mut options = GameOptions::default();
    (options.file, options.set) = (args.file.iter().cloned().collect(), args.set.clone());
    options.apply(&mut settings)?;
    if SLOTS.iter().any(|slot| entrants::value(&settings, slot) != "none") {
        return Err(Failure::Input(
            "--set and --file choose no robots in a league; give each as a PATH".into(),
        ));
    }
    if entrants::value(&settings, "positions") == "pick" {
        return Err(Failure::Input(
            "positions cannot be 'pick' in a league; it takes random or ROW,COL;ROW,COL".into(),
        ));
    }
    settings.warnings().into_iter().for_each(warn);
    Ok(settings)
}

fn summary(schedule: &Schedule<'_>, left_out: usize) -> String {
    let (robots, runs) = (schedule.entrants.len(), 2 * schedule.runs_per_side);
    let terrain = entrants::value(&schedule.arena, "terrain");
    let left_out = if left_out > 0 { format!(" ({left_out} left out)") } else { String::new() };
    format!(
        "{robots} robots{left_out}, {runs} fights a pair, on the terrain '{terrain}'.\n\
         A draw is half a win. The interval shows how far luck may have moved a rate."
    )
}
