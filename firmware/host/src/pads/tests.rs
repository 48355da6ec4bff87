use std::sync::mpsc::{Receiver, Sender, channel};

use dot64_core::{Button, Input};
use dot64_games::platform::Event;

use super::{Motion, Pad, Pads};

#[derive(Default)]
struct Rig(Pads<Receiver<Motion>>);

/// A pad that is unplugged when it is dropped.
struct Player(Sender<Motion>);

impl Rig {
    fn plug(&mut self, name: &str) -> Player {
        let (sender, motions) = channel();
        self.0.add(Pad::new(name.into(), motions, true));
        Player(sender)
    }

    fn poll(&mut self) -> String {
        described(|events| self.0.poll(events))
    }
}

impl Player {
    fn set(&self, button: Button, is_down: bool) {
        self.0.send(Motion::Key { code: button as u16, button, is_down }).unwrap();
    }
}

/// Writes a press as `+a` and a release as `-a`, followed by the side if it is for only one.
fn described(poll: impl FnOnce(&mut Vec<Event>)) -> String {
    let mut events = Vec::new();
    poll(&mut events);
    let side_name = |side: Option<usize>| side.map(|side| side.to_string()).unwrap_or_default();
    let word = |event| match event {
        Event::Input { input: Input::Press(button), side } => {
            format!("+{}{}", button.name(), side_name(side))
        }
        Event::Input { input: Input::Release(button), side } => {
            format!("-{}{}", button.name(), side_name(side))
        }
        Event::Warning(warning) => warning,
        other => panic!("{other:?}"),
    };
    events.into_iter().map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn one_pad_plays_both_sides_and_a_tap_between_two_polls_counts() {
    let mut rig = Rig::default();
    let pad = rig.plug("pad");
    [true, false, true].into_iter().for_each(|is_down| pad.set(Button::A, is_down));
    assert_eq!(rig.poll(), "+a -a +a");
    assert_eq!(rig.poll(), "");
}

#[test]
fn a_pad_that_is_unplugged_lets_go_and_gets_its_side_back() {
    let mut rig = Rig::default();
    let (first, second) = (rig.plug("first"), rig.plug("second"));
    first.set(Button::A, true);
    second.set(Button::B, true);
    second.set(Button::B, false);
    assert_eq!(rig.poll(), "+a0 +b1 -b1");
    drop(first);
    assert_eq!(rig.poll(), "-a0 first was unplugged");

    let first = rig.plug("first");
    [&first, &second].into_iter().for_each(|pad| pad.set(Button::A, true));
    assert_eq!(rig.poll(), "+a0 +a1");
}

#[test]
fn a_button_is_released_for_the_side_that_pressed_it() {
    let mut rig = Rig::default();
    let first = rig.plug("first");
    first.set(Button::A, true);
    assert_eq!(rig.poll(), "+a");
    let second = rig.plug("second");
    first.set(Button::B, true);
    assert_eq!(rig.poll(), "-a +b0");
    drop(second);
    assert_eq!([rig.poll(), rig.poll()], ["second was unplugged", "-b0"]);
}

#[test]
fn what_is_pressed_for_another_program_never_arrives() {
    let mut rig = Rig::default();
    let pad = rig.plug("pad");
    pad.set(Button::A, true);
    assert_eq!(rig.poll(), "+a");
    pad.set(Button::B, true);
    assert_eq!(described(|events| rig.0.ignore(events)), "-a");
    assert_eq!(rig.poll(), "");
    [false, true].into_iter().for_each(|is_down| pad.set(Button::B, is_down));
    assert_eq!(rig.poll(), "+b");
}

#[test]
fn a_button_with_two_keys_is_held_until_both_are_up() {
    let mut rig = Rig::default();
    let pad = rig.plug("pad");
    let polls = [(1, true), (2, true), (1, false), (2, false)].map(|(code, is_down)| {
        pad.0.send(Motion::Key { code, button: Button::A, is_down }).unwrap();
        rig.poll()
    });
    assert_eq!(polls, ["+a", "", "", "-a"]);
}
