//! Runs whose figures are not those of a game that was played to its end, and what to say of them.

use dot64_games::platform::{Run, Settings};

use crate::output::warn;

/// A warning names no more rows of a sweep than this.
const MAX_NAMED_ROWS: usize = 5;

/// Why a run's figures may mislead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RunWarning {
    /// The game is for a person, and no script gave it keys.
    NobodyPlayed,
    /// It had not ended at this step, which was the limit.
    Cut(u64),
}

impl RunWarning {
    /// Of a run with no script, which was to go on for `steps` if the user gave any.
    pub(super) fn of(run: &Run, steps: Option<u64>) -> Option<Self> {
        let (board, limit) = (run.board(), steps.unwrap_or(run.step_limit()));
        let is_unfinished = board.ending().is_none();
        // A world has no scores. Its state after the steps that the user chose is a whole result.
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

/// Counts the warnings of a batch, to give each kind once.
#[derive(Default)]
pub(super) struct RunWarnings {
    runs: u64,
    unplayed: u64,
    /// Each row that has cut runs, their limit and their number. Rows arrive in order.
    cut: Vec<(usize, u64, u64)>,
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

    /// `label` names a row of a sweep.
    pub(super) fn report(&self, settings: &Settings, label: Option<&dyn Fn(usize) -> String>) {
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

/// The `--set` options that give every person's side to the computer, if the game has one.
fn computer_advice(settings: &Settings) -> String {
    let people = settings.iter().filter(|(_, value)| value.to_string() == "human");
    let option = |(setting, _)| {
        let choices = settings.choices(setting);
        let level =
            ["auto", "medium"].into_iter().find(|&it| choices.iter().any(|word| word == it))?;
        Some(format!(" --set {}={level}", setting.name))
    };
    let options: String = people.filter_map(option).collect();
    if options.is_empty() { options } else { format!("; with{options} the computer plays") }
}
