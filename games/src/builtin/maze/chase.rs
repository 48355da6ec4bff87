//! How a chaser picks its step. Among equals it takes the first of up, down, left and right.

use super::rules::Maze;
use dot64_core::{Dir, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chase {
    Greedy,
    Lookahead,
    Astar,
}

impl Chase {
    pub(super) fn named(word: &str) -> Self {
        match word {
            "lookahead" => Self::Lookahead,
            "astar" => Self::Astar,
            _ => Self::Greedy,
        }
    }

    pub(super) fn sharper(self) -> Option<Self> {
        match self {
            Self::Greedy => Some(Self::Lookahead),
            Self::Lookahead => Some(Self::Astar),
            Self::Astar => None,
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Greedy => "head straight for you",
            Self::Lookahead => "look two steps ahead",
            Self::Astar => "take a shortest path",
        }
    }

    /// `None` to stay.
    pub(super) fn step(self, maze: &Maze, from: Pos) -> Option<(Dir, Pos)> {
        let gap = |at| squared_distance(at, maze.player.at);
        let steps = |from| {
            let exits = maze.topology().exits(from);
            exits.filter(|&(_, to)| maze.is_floor(to) && maze.chaser_at(to).is_none())
        };
        match self {
            Self::Astar => {
                let mut blocked = maze.obstacles.clone();
                maze.exits.iter().for_each(|&exit| blocked.insert(exit));
                let Some(nearer) = blocked.nearer_than(from, maze.player.at, maze.size) else {
                    return Self::Greedy.step(maze, from);
                };
                steps(from).filter(|&(_, to)| nearer.contains(to)).min_by_key(|&(_, to)| gap(to))
            }
            Self::Lookahead => {
                let best_after = |at| steps(at).map(|(_, to)| gap(to)).fold(gap(at), usize::min);
                steps(from)
                    .min_by_key(|&(_, to)| (best_after(to), gap(to)))
                    .filter(|&(_, to)| best_after(to) < gap(from))
            }
            Self::Greedy => {
                steps(from).min_by_key(|&(_, to)| gap(to)).filter(|&(_, to)| gap(to) < gap(from))
            }
        }
    }
}

pub(super) fn squared_distance(from: Pos, to: Pos) -> usize {
    from.row.abs_diff(to.row).pow(2) + from.col.abs_diff(to.col).pow(2)
}
