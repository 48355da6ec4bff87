//! The parameters of a maze, and the random placement of its pieces.
//!
//! Distances in this file ignore obstacles, so that its guarantees also hold for a player who
//! destroys them.

use dot64_core::{Pos, Size};
use rand::RngExt;

use super::bit_rows::BitRows;
use super::chase::Chase;
use super::rules::{MAX_CHASERS, Maze, Walker, squared_distance};
use crate::builtin::kit::grid::{choose, choose_cell};
use crate::engine::Rng;

/// The least distance between the player and a chaser at the start.
const MIN_HEAD_START: usize = 2;
/// The number of random cells that `pick` tries before it scans the whole board.
const PROBES: usize = 64;

/// The parameters from which a maze is generated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MazeSpec {
    pub(super) side: usize,
    /// The number of columns that are added to a square of `side` cells.
    pub(super) wider: usize,
    pub(super) obstacles: f64,
    pub(super) exits: usize,
    pub(super) chasers: usize,
    pub(super) chase: Chase,
    pub(super) breakout: usize,
}

impl MazeSpec {
    /// Returns the parameters of the maze that follows escape number `escapes`. The chasers
    /// alternately get smarter and more numerous. Once both are at their limit, they break out
    /// sooner.
    pub(super) fn harder(self, escapes: usize) -> Self {
        let smarter = self.chase.smarter().map(|chase| Self { chase, ..self });
        let more = (self.chasers < MAX_CHASERS).then(|| Self { chasers: self.chasers + 1, ..self });
        let next = if escapes % 2 == 1 { smarter.or(more) } else { more.or(smarter) };
        next.unwrap_or(Self { breakout: self.breakout - usize::from(self.breakout > 1), ..self })
    }

    pub(super) fn size(self) -> Size {
        Size::new(self.side, self.side + self.wider)
    }

    /// Returns the mean of the height and the width.
    pub(super) fn mean_side(self) -> usize {
        self.side + self.wider / 2
    }

    /// Generates a maze whose exits are at least `mean_side` steps from the player. Every chaser is
    /// nearer to an exit than the player is.
    pub(super) fn generate(self, rng: &mut Rng) -> Maze {
        self.generate_guarded(self.chasers, rng)
    }

    /// Like [`Self::generate`], but only the first `guards` chasers are nearer to an exit than the
    /// player. The others start no nearer than the player, if there is room.
    pub(super) fn generate_guarded(self, guards: usize, rng: &mut Rng) -> Maze {
        let mut maze = self.place_player_and_exits(rng);
        for index in 0..self.chasers {
            let behind = if index < guards { None } else { rear_cell(&maze, rng) };
            let start = behind.or_else(|| guard_cell(&maze, rng));
            maze.chasers.extend(start.map(|at| facing(&maze, at, maze.player.at)));
        }
        self.place_obstacles(&mut maze, &BitRows::EMPTY, rng);
        maze
    }

    /// Generates a maze that is won by running straight for the exit.
    ///
    /// The path is clear, and no chaser can reach its last cell before the exit in time, so none
    /// can reach an earlier cell in time either. Returns `None` if this attempt left no room for
    /// such chasers. With any parameters, some attempts succeed.
    pub(super) fn generate_race(self, rng: &mut Rng) -> Option<Maze> {
        let mut maze = self.place_player_and_exits(rng);
        let (topology, player) = (maze.topology(), maze.player.at);
        let (mut way, mut last) = (BitRows::EMPTY, player);
        while maze.exit_distance(last) > 1 {
            let nearer = topology
                .neighbours(last)
                .filter(|&to| maze.exit_distance(to) < maze.exit_distance(last));
            last = choose(nearer, rng)?;
            way.insert(last);
        }
        for _ in 0..self.chasers {
            let is_late = |at| topology.distance(at, last) >= maze.exit_distance(player);
            let start =
                pick(maze.size, rng, |at| is_late(at) && is_clear(&maze, at, MIN_HEAD_START))?;
            maze.chasers.push(facing(&maze, start, player));
        }
        self.place_obstacles(&mut maze, &way, rng);
        Some(maze)
    }

    /// Generates a maze that holds only the player and the exits.
    fn place_player_and_exits(self, rng: &mut Rng) -> Maze {
        let size @ Size { rows, cols } = self.size();
        // The start must have enough distant cells for the exits. One cell is as far away as the
        // farthest corner, three are within one step of that distance, and six are within two.
        let far_corner = |at: Pos| at.row.max(rows - 1 - at.row) + at.col.max(cols - 1 - at.col);
        let start = pick(size, rng, |at| far_corner(at) >= self.mean_side() + self.exits / 2);
        let mut maze = Maze::new(size, start.unwrap_or_default(), self.chase, self.breakout);
        for _ in 0..self.exits {
            let is_far = |at| maze.topology().distance(maze.player.at, at) >= self.mean_side();
            let exit = pick(size, rng, |at| is_far(at) && maze.is_free(at));
            maze.exits.extend(exit);
        }
        maze.player = facing(&maze, maze.player.at, size.centre());
        maze
    }

    /// Places obstacles on exactly the given share of the board, or on all the free cells if there
    /// are fewer. The cells in `spared` stay clear.
    fn place_obstacles(self, maze: &mut Maze, spared: &BitRows, rng: &mut Rng) {
        let mut free = maze.size.area() - 1 - maze.exits.len() - maze.chasers.len() - spared.len();
        let mut wanted = (self.obstacles * maze.size.area() as f64 + 0.5) as usize;
        for at in maze.size.positions() {
            if maze.is_free(at) && !spared.contains(at) {
                if rng.random_range(0..free) < wanted {
                    maze.obstacles.insert(at);
                    wanted -= 1;
                }
                free -= 1;
            }
        }
    }
}

/// Picks a cell for a chaser that is nearer to every exit than the player is. On a crowded board it
/// may only be nearer to the nearest exit.
fn guard_cell(maze: &Maze, rng: &mut Rng) -> Option<Pos> {
    let (topology, player) = (maze.topology(), maze.player.at);
    let guards = |at, &exit| topology.distance(at, exit) < topology.distance(player, exit);
    let guards_all = |at| maze.exits.iter().all(|exit| guards(at, exit));
    let guards_one = |at| maze.exit_distance(at) < maze.exit_distance(player);
    pick(maze.size, rng, |at| is_clear(maze, at, maze.size.rows / 2) && guards_all(at))
        .or_else(|| pick(maze.size, rng, |at| is_clear(maze, at, MIN_HEAD_START) && guards_one(at)))
}

/// Picks a cell for a chaser that is no nearer to an exit than the player is.
fn rear_cell(maze: &Maze, rng: &mut Rng) -> Option<Pos> {
    let is_behind = |at| maze.exit_distance(at) >= maze.exit_distance(maze.player.at);
    pick(maze.size, rng, |at| is_clear(maze, at, MIN_HEAD_START) && is_behind(at))
}

fn is_clear(maze: &Maze, at: Pos, head_start: usize) -> bool {
    maze.topology().distance(at, maze.player.at) >= head_start && maze.is_free(at)
}

/// Like [`choose_cell`], but faster on a large board where many cells match.
fn pick(size: Size, rng: &mut Rng, matches: impl Fn(Pos) -> bool) -> Option<Pos> {
    let mut probes = (0..PROBES).map(|_| size.position(rng.random_range(0..size.area())));
    probes.find(|&at| matches(at)).or_else(|| choose_cell(size, rng, matches))
}

fn facing(maze: &Maze, at: Pos, target: Pos) -> Walker {
    let towards = maze.topology().exits(at).min_by_key(|&(_, to)| squared_distance(to, target));
    towards.map_or(Walker::new(at), |(facing, _)| Walker { facing, ..Walker::new(at) })
}
