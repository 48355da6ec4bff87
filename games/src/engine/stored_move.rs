//! The moves of a turn-based game, in four bytes each.

use dot64_core::{Button, Dir, Pos};

use crate::engine::action::{Action, Move};

/// A row number that marks an action as a key instead of a click. No turn-based board has so many
/// rows.
const NO_CELL: u8 = u8::MAX;
const NO_ACTION: [u8; 2] = [NO_CELL; 2];

const KEYS: [Action; 12] = [
    Action::Move(Dir::UP),
    Action::Move(Dir::DOWN),
    Action::Move(Dir::LEFT),
    Action::Move(Dir::RIGHT),
    Action::A,
    Action::B,
    Action::Step,
    Action::TimeUp,
    Action::Button(Button::View),
    Action::Button(Button::Faster),
    Action::Button(Button::Slower),
    Action::Button(Button::Step),
];

/// A [`Move`] packed for the history. Each action is a row and a column, or [`NO_CELL`] and an
/// index into [`KEYS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StoredMove([[u8; 2]; 2]);

impl StoredMove {
    pub(crate) fn new(actions: &Move) -> Self {
        let pack = |action: &Action| match *action {
            Action::Click(at) => [at.row, at.col].map(|at| at.min(usize::from(NO_CELL) - 1) as u8),
            key => {
                [NO_CELL, KEYS.iter().position(|&each| each == key).map_or(NO_CELL, |at| at as u8)]
            }
        };
        Self([0, 1].map(|index| actions.get(index).map_or(NO_ACTION, pack)))
    }

    pub(crate) fn actions(self) -> impl Iterator<Item = Action> {
        self.0.into_iter().filter_map(|[row, col]| match row {
            NO_CELL => KEYS.get(usize::from(col)).copied(),
            _ => Some(Action::Click(Pos::new(row.into(), col.into()))),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_move_comes_back() {
        let clicks =
            [(0, 0), (3, 254), (254, 3)].map(|(row, col)| Action::Click(Pos::new(row, col)));
        let any = || KEYS.into_iter().chain(clicks).map(Some).chain([None]);
        for (first, second) in any().flat_map(|first| any().map(move |second| (first, second))) {
            let actions: Move = first.into_iter().chain(second).collect();
            assert_eq!(StoredMove::new(&actions).actions().collect::<Move>(), actions);
        }
    }
}
