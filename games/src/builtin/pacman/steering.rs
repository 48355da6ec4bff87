//! Steering by a person. Pac-Man keeps moving, and a turn that is pressed early is taken at the
//! next opening.

use dot64_core::{Dir, Pos};

use super::rules::PacmanWorld;

/// With the default value, Pac-Man stands still until the first key.
#[derive(Default)]
pub(super) struct Steering {
    heading: Option<Dir>,
    wanted: Option<Dir>,
}

impl Steering {
    pub(super) fn is_untouched(&self) -> bool {
        self.heading.or(self.wanted).is_none()
    }

    pub(super) fn turn(&mut self, dir: Dir) {
        self.wanted = Some(dir);
    }

    /// Turns towards `target`, along the axis on which it is farther from Pac-Man on the screen.
    pub(super) fn turn_towards(&mut self, target: Pos, world: &PacmanWorld) {
        let from = world.pacman;
        let sign = |from: usize, to: usize| to.cmp(&from) as i8;
        if from.row.abs_diff(target.row) > from.col.abs_diff(target.col) {
            self.turn(Dir::new(sign(from.row, target.row), 0));
        } else if from != target {
            self.turn(Dir::new(0, sign(from.col, target.col)));
        }
    }

    pub(super) fn next(&mut self, world: &PacmanWorld) -> Option<Dir> {
        let turn = self.wanted.take_if(|dir| world.map.step(world.pacman, *dir).is_some());
        self.heading = turn.or(self.heading);
        self.heading
    }
}
