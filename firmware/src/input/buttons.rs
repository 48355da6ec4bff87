//! From what a button of a pad or of the board did to an event of the run loop.

use dot64_boards::{self as boards, Transition};
use dot64_games::platform::{Button, Event, Input};

/// With no `side`, the button plays for everybody.
pub(super) fn event(side: Option<usize>, button: boards::Button, did: Transition) -> Event {
    let button = Button::named(button.name()).expect("every button of a board is the console's");
    let input = match did {
        Transition::Press => Input::Press,
        Transition::Repeat => Input::Repeat,
        _ => Input::Release,
    };
    Event::Input { input: input(button), side }
}
