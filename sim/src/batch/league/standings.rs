//! The ranked table, as text, JSON and CSV.

use std::cmp::Reverse;
use std::fmt;

use dot64_host::Failure;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::entrants::Entrant;
use crate::batch::csv_writer::{self, CsvWriter};

/// The keys of the JSON, and the columns of the CSV.
pub(super) const FIELDS: [&str; 9] =
    ["rank", "name", "win_rate", "low", "high", "wins", "draws", "losses", "file"];
/// The z-score of a 95% confidence interval.
const Z: f64 = 1.96;

pub(super) struct Standings<'a>(Vec<Standing<'a>>);

struct Standing<'a> {
    entrant: &'a Entrant,
    rank: usize,
    record: FightRecord,
}

#[derive(Clone, Copy, Default)]
struct FightRecord {
    wins: u64,
    draws: u64,
    losses: u64,
}

impl FightRecord {
    fn half_wins(self) -> u64 {
        2 * self.wins + self.draws
    }

    fn fights(self) -> f64 {
        (self.wins + self.draws + self.losses) as f64
    }

    fn rate(self) -> f64 {
        self.half_wins() as f64 / 2.0 / self.fights()
    }

    /// Returns Wilson's score interval of the win rate, which is valid even at 0% and 100%. Draws
    /// and opponents of unequal strength only lower the variance, so the interval errs on the wide
    /// side.
    fn interval(self) -> [f64; 2] {
        let (rate, share) = (self.rate(), Z * Z / self.fights());
        let middle = (rate + share / 2.0) / (1.0 + share);
        let reach = (share * rate * (1.0 - rate) + share * share / 4.0).sqrt() / (1.0 + share);
        [(middle - reach).clamp(0.0, rate), (middle + reach).clamp(rate, 1.0)]
    }
}

impl<'a> Standings<'a> {
    pub(super) fn new(entrants: &'a [Entrant]) -> Self {
        let standing = |entrant| Standing { entrant, rank: 0, record: FightRecord::default() };
        Self(entrants.iter().map(standing).collect())
    }

    pub(super) fn add(&mut self, pair: [usize; 2], has_won: [bool; 2]) {
        for (entrant, is_winner) in pair.into_iter().zip(has_won) {
            let record = &mut self.0[entrant].record;
            match is_winner {
                _ if has_won[0] == has_won[1] => record.draws += 1,
                true => record.wins += 1,
                false => record.losses += 1,
            }
        }
    }

    /// Sorts and ranks the robots. Call it after the last fight, when all have fought equally
    /// often. Robots with equal results share a rank.
    pub(super) fn rank(&mut self) {
        self.0.sort_by_key(|it| Reverse(it.record.half_wins()));
        let mut rank = 1;
        for equals in self.0.chunk_by_mut(|a, b| a.record.half_wins() == b.record.half_wins()) {
            equals.iter_mut().for_each(|standing| standing.rank = rank);
            rank += equals.len();
        }
    }

    fn rows(&self) -> impl Iterator<Item = [Value; FIELDS.len()]> {
        self.0.iter().map(|Standing { entrant, rank, record }| {
            let [low, high] = record.interval();
            [
                json!(rank),
                json!(entrant.name),
                json!(record.rate()),
                json!(low),
                json!(high),
                json!(record.wins),
                json!(record.draws),
                json!(record.losses),
                json!(entrant.path.as_ref().map(|path| path.display().to_string())),
            ]
        })
    }

    pub(super) fn json(&self) -> Value {
        self.rows().map(|row| FIELDS.into_iter().zip(row).collect::<Value>()).collect()
    }

    pub(super) fn write(&self, mut table: CsvWriter) -> Result<(), Failure> {
        let field = |value| match value {
            Value::String(name) => csv_writer::text(&name),
            Value::Null => String::new(),
            number => number.to_string(),
        };
        self.rows().try_for_each(|row| table.add(row.map(field)))?;
        table.finish()
    }
}

impl fmt::Display for Standings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(|it| it.entrant.name.width()).fold(5, usize::max);
        writeln!(f, "rank  {:width$}  win rate   95% interval     wins   draws  losses", "robot")?;
        for Standing { entrant: Entrant { name, .. }, rank, record } in &self.0 {
            let ([low, high], rate) =
                (record.interval().map(|it| 100.0 * it), 100.0 * record.rate());
            let (FightRecord { wins, draws, losses }, gap) =
                (record, " ".repeat(width - name.width()));
            writeln!(
                f,
                "{rank:4}  {name}{gap} {rate:8.1}% {low:6.1} - {high:5.1}% {wins:7} {draws:7} {losses:7}"
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons_and_a_draw_is_half_a_win() {
        let per_mille = |wins, draws, losses| {
            FightRecord { wins, draws, losses }.interval().map(|end| (1000.0 * end).round() as u32)
        };
        assert_eq!(per_mille(50, 0, 50), [404, 596]);
        assert_eq!(per_mille(40, 20, 40), [404, 596]);
        assert_eq!(per_mille(0, 0, 10), [0, 278]);
        assert_eq!(per_mille(10, 0, 0), [722, 1000]);
    }
}
