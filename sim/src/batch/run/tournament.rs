//! The table of wins that `--runs` prints for a game with two or more sides.

use std::fmt;

use dot64_games::platform::printable;

use super::job::RunReport;

#[derive(Default)]
pub(super) struct Tournament {
    sides: Vec<SideWins>,
    runs: u64,
    undecided: u64,
}

struct SideWins {
    name: String,
    wins: u64,
    shared: u64,
}

impl Tournament {
    pub(super) fn add(&mut self, report: &RunReport) {
        if self.runs == 0 {
            self.sides = report
                .sides
                .iter()
                .map(|name| SideWins { name: printable(name), wins: 0, shared: 0 })
                .collect();
        }
        self.runs += 1;
        self.undecided += u64::from(report.winners.is_empty());
        for (_, side) in
            self.sides.iter_mut().enumerate().filter(|(index, _)| report.winners.contains(index))
        {
            side.wins += 1;
            side.shared += u64::from(report.winners.len() > 1);
        }
    }
}

impl fmt::Display for Tournament {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.sides.len() < 2 {
            return Ok(());
        }
        let width = self.sides.iter().map(|side| side.name.chars().count()).fold(4, usize::max);
        writeln!(f, "   {:width$}    wins    rate  shared", "side")?;
        for (number, SideWins { name, wins, shared }) in (1..).zip(&self.sides) {
            let rate = 100.0 * *wins as f64 / self.runs as f64;
            writeln!(f, "{number}  {name:width$} {wins:7} {rate:6.1}% {shared:7}")?;
        }
        writeln!(f, "{} runs, {} without a winner", self.runs, self.undecided)
    }
}
