//! A game's numeric stats, as they go into a CSV file or a plot.

use dot64_games::platform::{BoardView, Entry, Measure};
use embedded_graphics::pixelcolor::Rgb888;

#[derive(Clone)]
pub(super) struct StatColumn {
    pub(super) name: String,
    pub(super) colour: Option<Rgb888>,
    /// Whether the values are fractions from 0 to 1. Those are not plotted on the same axis as
    /// counts.
    pub(super) is_share: bool,
}

impl StatColumn {
    pub(super) fn all(board: &BoardView<'_>) -> Vec<Self> {
        numbers(board).into_iter().map(|(column, _)| column).collect()
    }
}

pub(super) struct StatRow {
    pub(super) seed: u64,
    pub(super) step: u64,
    pub(super) values: Vec<f64>,
}

impl StatRow {
    pub(super) fn new(seed: u64, board: &BoardView<'_>) -> Self {
        Self {
            seed,
            step: board.steps(),
            values: numbers(board).into_iter().map(|(_, value)| value).collect(),
        }
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = String> {
        let values = self.values.iter().map(f64::to_string);
        [self.seed.to_string(), self.step.to_string()].into_iter().chain(values)
    }
}

/// Returns the numbers to average over finished games. Where the fewest wins, an early loss would
/// look like a good result. So only a win has a score, and `won` says how often that happens.
pub(super) fn final_numbers(
    entry: &Entry,
    board: &BoardView<'_>,
) -> Vec<(StatColumn, Option<f64>)> {
    let is_won = !board.winners().is_empty();
    let counts = is_won || !entry.fewest_wins;
    let won = entry.fewest_wins.then(|| {
        (StatColumn { name: "won".into(), colour: None, is_share: true }, Some(f64::from(is_won)))
    });
    let numbers = numbers(board).into_iter();
    numbers.map(|(column, value)| (column, counts.then_some(value))).chain(won).collect()
}

/// Returns the numeric stats of a game, or its scores if it has no such stats.
fn numbers(board: &BoardView<'_>) -> Vec<(StatColumn, f64)> {
    let stats = board.stats().into_iter().filter_map(|stat| {
        let (value, is_share) = (stat.number()?, matches!(stat.measure, Measure::Share(_)));
        Some((StatColumn { name: stat.name, colour: stat.colour, is_share }, value))
    });
    let score = |(side, &score): (usize, &i64)| {
        (StatColumn { name: format!("score-{side}"), colour: None, is_share: false }, score as f64)
    };
    let stats: Vec<_> = stats.collect();
    if stats.is_empty() { board.scores().iter().enumerate().map(score).collect() } else { stats }
}
