//! Makes the book, and in doing so proves it.
//!
//! It walks every reply of the second player. Where the player's own analysis finds a win in time,
//! the walk ends. Elsewhere an unlimited search supplies a winning move, and the walk goes on.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::format;
use alloc::string::String;

use super::analysis::Analysis;
use super::{ALLOWANCE, MAX_FREE_CELLS, Perfect, obvious_moves};
use crate::builtin::connect4::cells::{self, Cells};
use crate::builtin::connect4::rules::{Position, Size};
use crate::builtin::connect4::solver::score::DRAW;
use crate::builtin::connect4::solver::search::Search;
use crate::engine::Work;

const HEADER: &str = "# dot64 Connect-4 book, version 1, made by `dot64-sim book`";
const ORACLE_TABLE_BYTES: usize = 256 << 20;
const PLIES_OF_VARIETY: usize = 4;

/// Makes the opening book of the `perfect` player, and hands it to `write` line by line.
///
/// It takes about a minute and 300 MB, and gives the same text on every platform. The first error
/// from `write` ends it.
pub fn make_book<E>(mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
    write(HEADER)?;
    let mut player = Perfect::new();
    let mut oracle = Search::new(ORACLE_TABLE_BYTES);
    let mut queue = VecDeque::from([(String::new(), Position::empty(Size::SevenBySix))]);
    let mut seen = BTreeSet::new();
    let mut exits = 0;
    while let Some((moves, position)) = queue.pop_front() {
        let answers = if let Some(forced) = obvious_moves(position) {
            forced
        } else if player.proves_a_win(position) {
            exits += 1;
            continue;
        } else {
            let answers = wins_to_offer(&mut oracle, position);
            write(&format!("{moves}:{}", cells::each(answers).map(digit).collect::<String>()))?;
            answers
        };
        for answer in cells::each(answers) {
            let answered = position.after(answer);
            for reply in cells::each(answered.moves()) {
                let next = answered.after(reply);
                if next.winning_moves() == 0 && seen.insert(next.key()) {
                    queue.push_back((format!("{moves}{}{}", digit(answer), digit(reply)), next));
                }
            }
        }
    }
    write(&format!("# {exits} ways out of the book, each won in time"))
}

fn digit(cell: Cells) -> char {
    char::from(b'1' + cells::column_of(cell) as u8)
}

/// Every winning move at first, so that games vary; later only the quickest, so the book stays small.
fn wins_to_offer(oracle: &mut Search, position: Position) -> Cells {
    if position.played() < PLIES_OF_VARIETY {
        let wins = cells::each(position.moves()).filter(|&cell| {
            oracle.ask(position.after(cell), DRAW);
            oracle.finish().upper < DRAW
        });
        return wins.sum();
    }
    let mut analysis = Analysis::new(position, oracle, u64::MAX);
    while analysis.advance(oracle, &mut Work::new(u32::MAX), |_| {}).is_pending() {}
    assert!(analysis.bounds().lower > DRAW, "the book only leads to won positions");
    analysis.surest_of(position.moves())
}

impl Perfect {
    /// Whether a new player, leaving the book here, has the whole proof of a win in time.
    pub(super) fn proves_a_win(&mut self, position: Position) -> bool {
        if position.free_count() > MAX_FREE_CELLS {
            return false;
        }
        self.search.clear();
        self.proof.clear();
        let mut analysis = Analysis::new(position, &self.search, ALLOWANCE);
        loop {
            let tick = &mut Work::slice();
            let poll = analysis.advance(&mut self.search, tick, self.proof.recorder(position));
            if analysis.bounds().lower > DRAW && !self.proof.is_full() {
                return true;
            } else if poll.is_ready() {
                return false;
            }
        }
    }
}
