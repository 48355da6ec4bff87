//! Random mazes. Distances here ignore obstacles, since those can be destroyed: what is promised
//! holds for a player who digs, too.

use rand::RngExt;

use super::chase::{Chase, squared_distance};
use super::rows::Rows;
use super::rules::{MAX_CHASERS, Maze, Walker};
use crate::builtin::kit::grid::{choose, choose_cell};
use crate::engine::Rng;
use dot64_core::{Pos, Size};

/// No chaser starts next to the player.
const MIN_HEAD_START: usize = 2;
/// Blind draws of a cell before the whole board is looked through.
const PROBES: usize = 64;

/// What a maze is made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Recipe {
    pub(super) side: usize,
    /// Columns beyond a square.
    pub(super) wider: usize,
    pub(super) obstacles: f64,
    pub(super) exits: usize,
    pub(super) chasers: usize,
    pub(super) chase: Chase,
    pub(super) breakout: usize,
}

impl Recipe {
    /// For the maze after `escapes` escapes: sharper chasers and more chasers in turn, and when
    /// both are at their limit, less patient ones.
    pub(super) fn harder(self, escapes: usize) -> Self {
        let sharper = self.chase.sharper().map(|chase| Self { chase, ..self });
        let more = (self.chasers < MAX_CHASERS).then(|| Self { chasers: self.chasers + 1, ..self });
        let next = if escapes % 2 == 1 { sharper.or(more) } else { more.or(sharper) };
        next.unwrap_or(Self { breakout: self.breakout - usize::from(self.breakout > 1), ..self })
    }

    pub(super) fn size(self) -> Size {
        Size::new(self.side, self.side + self.wider)
    }

    /// The mean of the two sides.
    pub(super) fn span(self) -> usize {
        self.side + self.wider / 2
    }

    /// A maze whose exits are a span of steps or more from the player, with the chasers nearer.
    pub(super) fn draw(self, rng: &mut Rng) -> Maze {
        self.draw_guarded(self.chasers, rng)
    }

    /// The same, but only `guards` chasers are nearer, as far as there is room for the rest behind.
    pub(super) fn draw_guarded(self, guards: usize, rng: &mut Rng) -> Maze {
        let mut maze = self.draw_ends(rng);
        for index in 0..self.chasers {
            let behind = if index < guards { None } else { rear_post(&maze, rng) };
            let post = behind.or_else(|| guard_post(&maze, rng));
            maze.chasers.extend(post.map(|at| facing(&maze, at, maze.player.at)));
        }
        self.scatter(&mut maze, &Rows::EMPTY, rng);
        maze
    }

    /// A maze with a clear and straight way out, whose last cell before the exit no chaser can reach
    /// in time. None can then reach an earlier cell in time either. `None` if this draw left no room
    /// for such chasers; every recipe has draws that do.
    pub(super) fn draw_race(self, rng: &mut Rng) -> Option<Maze> {
        let mut maze = self.draw_ends(rng);
        let (topology, player) = (maze.topology(), maze.player.at);
        let (mut way, mut last) = (Rows::EMPTY, player);
        while maze.beeline(last) > 1 {
            let nearer =
                topology.neighbours(last).filter(|&to| maze.beeline(to) < maze.beeline(last));
            last = choose(nearer, rng)?;
            way.insert(last);
        }
        for _ in 0..self.chasers {
            let is_late = |at| topology.distance(at, last) >= maze.beeline(player);
            let post =
                pick(maze.size, rng, |at| is_late(at) && is_clear(&maze, at, MIN_HEAD_START))?;
            maze.chasers.push(facing(&maze, post, player));
        }
        self.scatter(&mut maze, &way, rng);
        Some(maze)
    }

    /// The player and the exits.
    fn draw_ends(self, rng: &mut Rng) -> Maze {
        let size @ Size { rows, cols } = self.size();
        // One cell is as far as the far corner, three are within a step of that, six within two.
        let far_corner = |at: Pos| at.row.max(rows - 1 - at.row) + at.col.max(cols - 1 - at.col);
        let start = pick(size, rng, |at| far_corner(at) >= self.span() + self.exits / 2);
        let mut maze = Maze::new(size, start.unwrap_or_default(), self.chase, self.breakout);
        for _ in 0..self.exits {
            let is_far = |at| maze.topology().distance(maze.player.at, at) >= self.span();
            let exit = pick(size, rng, |at| is_far(at) && maze.is_free(at));
            maze.exits.extend(exit);
        }
        maze.player = facing(&maze, maze.player.at, size.centre());
        maze
    }

    /// Blocks exactly the recipe's share of the board, as far as there is room.
    fn scatter(self, maze: &mut Maze, spared: &Rows, rng: &mut Rng) {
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

/// Nearer than the player to every exit; on a crowded board, to the nearest.
fn guard_post(maze: &Maze, rng: &mut Rng) -> Option<Pos> {
    let (topology, player) = (maze.topology(), maze.player.at);
    let guards = |at, &exit| topology.distance(at, exit) < topology.distance(player, exit);
    let guards_all = |at| maze.exits.iter().all(|exit| guards(at, exit));
    let guards_one = |at| maze.beeline(at) < maze.beeline(player);
    pick(maze.size, rng, |at| is_clear(maze, at, maze.size.rows / 2) && guards_all(at))
        .or_else(|| pick(maze.size, rng, |at| is_clear(maze, at, MIN_HEAD_START) && guards_one(at)))
}

/// No nearer than the player to an exit.
fn rear_post(maze: &Maze, rng: &mut Rng) -> Option<Pos> {
    let is_behind = |at| maze.beeline(at) >= maze.beeline(maze.player.at);
    pick(maze.size, rng, |at| is_clear(maze, at, MIN_HEAD_START) && is_behind(at))
}

fn is_clear(maze: &Maze, at: Pos, head_start: usize) -> bool {
    maze.topology().distance(at, maze.player.at) >= head_start && maze.is_free(at)
}

/// As [`Size::choose`], but quick on a large board where many cells match.
fn pick(size: Size, rng: &mut Rng, matches: impl Fn(Pos) -> bool) -> Option<Pos> {
    let mut probes = (0..PROBES).map(|_| size.position(rng.random_range(0..size.area())));
    probes.find(|&at| matches(at)).or_else(|| choose_cell(size, rng, matches))
}

fn facing(maze: &Maze, at: Pos, target: Pos) -> Walker {
    let towards = maze.topology().exits(at).min_by_key(|&(_, to)| squared_distance(to, target));
    towards.map_or(Walker::new(at), |(facing, _)| Walker { facing, ..Walker::new(at) })
}
