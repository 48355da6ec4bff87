//! The result of a finished game: as a picture, as a score, in words and as a sound.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use embedded_graphics::pixelcolor::Rgb888;

use crate::console::widgets::icons;
use crate::engine::Pace;
use crate::engine::board::BoardView;
use crate::engine::cue::Cue;
use crate::engine::players::Players;
use crate::engine::runner::GameRunner;
use crate::render::icon::Icon;
use crate::render::text::Caption;

pub(super) struct GameResult {
    pub(super) picture: Option<Icon>,
    pub(super) score: Option<Score>,
    /// Whether the last position shows how one side has won a turn-based game.
    pub(super) has_winning_line: bool,
    /// The result in words, such as "You win".
    pub(super) words: String,
    /// What the game said as it ended.
    pub(super) last_words: Option<Caption>,
    pub(super) is_record: bool,
    pub(super) cue: Option<Cue>,
}

#[derive(Clone, Copy)]
pub(super) enum Score {
    One(i64),
    /// Each side's score and colour. A person who plays against the computer comes first.
    Two([(i64, Rgb888); 2]),
}

impl Score {
    /// The score so far, or `None` for a simulation. If a game's scores say only who won, this is
    /// `wins`, the number of games that each side has won.
    pub(super) fn of(runner: &GameRunner, wins: [u32; 2]) -> Option<Self> {
        let (board, players) = (runner.board(), runner.players());
        match (players, board.scores()) {
            (Players::One(_), &[score, ..]) => Some(Self::One(score)),
            (Players::Two(_), &[a, b, ..]) => {
                let has_won = [0, 1].map(|side| board.winners().contains(&side).into());
                let is_only_the_winner =
                    board.ending().is_some() && [has_won, [0, 0]].contains(&[a, b]);
                let has_points = runner.game().status().has_points && !is_only_the_winner;
                let scores = if has_points { [a, b] } else { wins.map(i64::from) };
                let [a, b] =
                    [0, 1].map(|side| (scores[side], runner.game().side_light(side).colour));
                Some(Self::Two(if players.only_human() == Some(1) { [b, a] } else { [a, b] }))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(score) => write!(f, "{score}"),
            Self::Two([(a, _), (b, _)]) => write!(f, "{a} - {b}"),
        }
    }
}

impl GameResult {
    /// `wins` is the number of games that each side has won in the series, including this one.
    pub(super) fn of(runner: &GameRunner, wins: [u32; 2], is_record: bool) -> Self {
        let (board, players) = (&runner.board(), runner.players());
        let colours = [0, 1].map(|side| runner.game().side_light(side).colour);
        let reason = board.ending().unwrap_or_default();
        let (picture, words) = match (players, board.winners()) {
            (Players::None, []) => (None, reason.into()),
            (Players::None, winners) => {
                let names: Vec<_> =
                    winners.iter().filter_map(|&side| board.side_name(side)).collect();
                (
                    Some(icons::SMILE),
                    format!("{} win{}", names.join(" and "), verb_ending(names.len() == 1)),
                )
            }
            (Players::One(_), []) => (Some(icons::FROWN), "Game over".into()),
            (Players::Two(_), [] | [_, _, ..]) => (Some(icons::DRAW), "Draw".into()),
            (_, &[side, ..]) => {
                let picture = match players.only_human() {
                    Some(person) if person != side => icons::FROWN,
                    None if matches!(players, Players::Two(_)) => {
                        let [winner, loser] = [side, side + 1].map(|side| colours[side % 2]);
                        icons::SIDE_WINS[side % 2].tinted("#", winner).tinted("-", loser)
                    }
                    _ => icons::SMILE,
                };
                let name = players.name(side);
                (Some(picture), format!("{name} win{}", verb_ending(!players.is_you(side))))
            }
        };
        let picture = if is_record { Some(icons::CUP) } else { picture };
        let has_own_tune = matches!(runner.game().cue(), Some(Cue::Tune(_)));
        Self {
            picture,
            score: Score::of(runner, wins),
            has_winning_line: has_winning_line(runner),
            words,
            last_words: runner.game().last_words(),
            is_record,
            cue: cue(board, players, is_record).filter(|_| !has_own_tune),
        }
    }

    /// Adds the console's words after the game's last ones. If there is no room for both, the
    /// game's own are kept.
    pub(super) fn add_words(&mut self, words: &str) {
        let before = self.last_words.map(|own| format!("{own} - ")).unwrap_or_default();
        self.last_words = Caption::from(&(before + words)).ok().or(self.last_words);
    }
}

fn cue(board: &BoardView<'_>, players: &Players, is_record: bool) -> Option<Cue> {
    Some(match (players, board.winners()) {
        _ if is_record => Cue::Record,
        (Players::None, []) => return None,
        (Players::One(_), []) => Cue::Loss,
        (Players::Two(_), [] | [_, _, ..]) => Cue::Draw,
        (_, &[side, ..]) if players.only_human().is_some_and(|person| person != side) => Cue::Loss,
        _ => Cue::Win,
    })
}

fn verb_ending(is_third_person: bool) -> &'static str {
    if is_third_person { "s" } else { "" }
}

fn has_winning_line(runner: &GameRunner) -> bool {
    let status = runner.game().status();
    status.pace == Pace::Turns
        && matches!(runner.players(), Players::Two(_))
        && status.size.positions().any(|at| runner.game().cell(at).is_flashing())
}
