//! Warns of runs that were not played to their end, because their figures may mislead.

use dot64_games::platform::{Run, Settings};

use crate::batch::output::warn;

/// A warning names no more rows of a sweep than this.
const MAX_NAMED_ROWS: usize = 5;
const MAX_MEMORY_PROBLEMS: usize = 5;

/// Why a run's figures may mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RunWarning {
    /// The game waits for a person, and no script pressed any keys.
    NobodyPlayed,
    /// The game had not ended when it reached this limit on its steps.
    Cut(u64),
}

impl RunWarning {
    /// Returns the warning for a run that had no script. `steps` is the value of `--steps`.
    pub(super) fn of(run: &Run, steps: Option<u64>) -> Option<Self> {
        let (board, limit) = (run.board(), steps.unwrap_or(run.step_limit()));
        let is_unfinished = board.ending().is_none();
        // A simulated world has no scores, and its state after the chosen steps is a complete
        // result.
        let is_whole_result = steps.is_some() && board.scores().is_empty() || limit == 0;
        if is_whole_result {
            None
        } else if run.needs_person() || is_unfinished && board.steps() < limit {
            Some(Self::NobodyPlayed)
        } else {
            is_unfinished.then_some(Self::Cut(limit))
        }
    }
}

/// Counts the warnings of a batch, so that each kind is printed only once.
#[derive(Default)]
pub(super) struct RunWarnings {
    runs: u64,
    unplayed: u64,
    /// For each row with runs that were cut short: the row, the step limit and the number of such
    /// runs. Rows arrive in order.
    cut: Vec<(usize, u64, u64)>,
    /// The first few different things that went wrong with the game's memory.
    memory_problems: Vec<String>,
}

impl RunWarnings {
    pub(super) fn add(&mut self, row: usize, warning: Option<RunWarning>) {
        self.runs += 1;
        match (warning, self.cut.last_mut()) {
            (None, _) => {}
            (Some(RunWarning::NobodyPlayed), _) => self.unplayed += 1,
            (Some(RunWarning::Cut(_)), Some((last, _, count))) if *last == row => *count += 1,
            (Some(RunWarning::Cut(limit)), _) => self.cut.push((row, limit, 1)),
        }
    }

    pub(super) fn add_memory_problems(&mut self, problems: &[String]) {
        for problem in problems {
            let known = &mut self.memory_problems;
            if known.len() < MAX_MEMORY_PROBLEMS && !known.contains(problem) {
                known.push(problem.clone());
            }
        }
    }

    /// Prints the warnings. In a sweep, `label` returns the name of a row.
    pub(super) fn report(&self, settings: &Settings, label: Option<&dyn Fn(usize) -> String>) {
        self.memory_problems.iter().for_each(warn);
        let runs = self.runs;
        if self.unplayed > 0 {
            let (unplayed, advice) = (self.unplayed, computer_advice(settings));
            warn(format_args!(
                "nobody was playing in {unplayed} of {runs} runs, which wait for a person's keys{advice}"
            ));
        }
        let Some(limit) = self.cut.iter().map(|&(_, limit, _)| limit).min() else { return };
        let cut: u64 = self.cut.iter().map(|&(.., count)| count).sum();
        let or_more = if self.cut.iter().all(|it| it.1 == limit) { "" } else { " or more" };
        let rows = label.map(|label| {
            let named = self.cut.iter().take(MAX_NAMED_ROWS);
            let named: Vec<_> =
                named.map(|&(row, _, count)| format!("{count} with {}", label(row))).collect();
            let more = if self.cut.len() > MAX_NAMED_ROWS { ", ..." } else { "" };
            format!(" ({}{more})", named.join(", "))
        });
        warn(format_args!(
            "{cut} of {runs} runs were cut at {limit} steps{or_more}, before their end{}; \
             they count as they stood then, and --steps N sets another limit",
            rows.unwrap_or_default()
        ));
    }
}

/// Suggests the `--set` options that make the computer play every human side, if the game has a
/// computer player.
fn computer_advice(settings: &Settings) -> String {
    let people = settings.iter().filter(|(_, value)| value.to_string() == "human");
    let option = |(setting, _)| {
        let choices = settings.allowed(setting).choices;
        let level =
            ["auto", "medium"].into_iter().find(|&it| choices.iter().any(|word| word == it))?;
        Some(format!(" --set {}={level}", setting.name))
    };
    let options: String = people.filter_map(option).collect();
    if options.is_empty() { options } else { format!("; with{options} the computer plays") }
}
