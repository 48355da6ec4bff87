//! One player's buttons, as a sketch sees them.

use dot64_core::Button;

use crate::engine::action::Buttons;

/// One player's buttons during one update.
///
/// Pause, Back and Help belong to the console. Asking for one of them panics, and names your line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pad {
    pressed: Buttons,
    held: Buttons,
    released: Buttons,
    /// For each button, the number of updates since it went down.
    ages: [u32; Button::ALL.len()],
    skill: Option<u32>,
}

impl Pad {
    pub(super) fn new(skill: Option<u32>) -> Self {
        Self { skill, ..Self::default() }
    }

    /// The pad's state for the next update. A tap between two updates counts as held for one, so it
    /// is never missed.
    pub(super) fn next(self, pressed: Buttons, down: Buttons) -> Self {
        let held = down | pressed;
        let mut ages = self.ages;
        for (age, button) in ages.iter_mut().zip(Button::ALL) {
            let is_old = self.held.has(button) && !pressed.has(button);
            *age = if is_old { age.saturating_add(1) } else { 0 };
        }
        Self { pressed, held, released: self.held.without(held), ages, ..self }
    }

    /// The pad's state for the next update, when a computer holds this button. A button that it did
    /// not hold before counts as pressed.
    pub(super) fn next_holding(self, button: Option<Button>) -> Self {
        let down = button.map_or(Buttons::NONE, Buttons::of);
        self.next(down.without(self.held), down)
    }

    /// Whether the button has just gone down.
    #[track_caller]
    pub fn pressed(self, button: Button) -> bool {
        self.pressed.has(checked(button))
    }

    /// Whether the button is down.
    #[track_caller]
    pub fn held(self, button: Button) -> bool {
        self.held.has(checked(button))
    }

    /// Whether the button has just come up.
    #[track_caller]
    pub fn released(self, button: Button) -> bool {
        self.released.has(checked(button))
    }

    /// True when the button goes down. If it stays down for `delay` updates it is true again, and
    /// from then on once in each `period`, as a key repeats.
    #[track_caller]
    pub fn repeated(self, button: Button, delay: u32, period: u32) -> bool {
        let late = self.age(button).and_then(|age| age.checked_sub(delay));
        self.pressed(button) || late.is_some_and(|late| late.is_multiple_of(period.max(1)))
    }

    /// Returns whichever of two opposite buttons is down. If both are down, it returns the one that
    /// was pressed later, or neither if they were pressed in the same update.
    #[track_caller]
    pub fn newer(self, one: Button, other: Button) -> Option<Button> {
        match (self.age(one), self.age(other)) {
            (a, b) if a == b => None,
            (Some(a), Some(b)) => Some(if a < b { one } else { other }),
            (Some(_), None) => Some(one),
            (None, _) => Some(other),
        }
    }

    /// Updates since the button went down, if it is down.
    #[track_caller]
    fn age(self, button: Button) -> Option<u32> {
        self.held(button).then_some(self.ages[button as usize])
    }

    /// The computer's skill: 1 for easy, 2 for medium, and 3 for hard or for a computer that has
    /// only one skill. It is `None` for a person.
    pub fn skill(self) -> Option<u32> {
        self.skill
    }
}

#[track_caller]
fn checked(button: Button) -> Button {
    let reaches_games = Buttons::of(button) != Buttons::NONE;
    assert!(
        reaches_games,
        "the {} button belongs to the console, and never reaches a game",
        button.name()
    );
    button
}
