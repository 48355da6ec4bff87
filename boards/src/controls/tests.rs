use alloc::rc::Rc;
use alloc::vec;
use core::cell::Cell;
use core::convert::Infallible;

use dot64_core::Button::{self, *};
use dot64_core::Input::{self, Press, Release, Repeat};
use embedded_hal::digital;
use embedded_hal::spi::{self, ErrorKind, Operation};

use super::*;
use crate::{Joystick, MILLISECOND, Nanos, SAMPLE_PERIOD, StickError, WiredPad};

/// An MCP3008, simulated clock by clock from its datasheet, with a stick on channels 0 and 5.
#[derive(Clone)]
struct FakeMcp3008(Rc<Cell<Plug>>);

#[derive(Clone, Copy)]
enum Plug {
    At(u16, u16),
    Floating,
    Broken,
}

impl spi::ErrorType for FakeMcp3008 {
    type Error = ErrorKind;
}

impl spi::SpiDevice for FakeMcp3008 {
    fn transaction(&mut self, operations: &mut [Operation<u8>]) -> Result<(), ErrorKind> {
        let [Operation::Transfer(read, write)] = operations else { panic!("one transfer") };
        read.fill(0xFF);
        let (x, y) = match self.0.get() {
            Plug::At(x, y) => (x, y),
            Plug::Floating => return Ok(()),
            Plug::Broken => return Err(ErrorKind::Other),
        };
        let bit = |clock: usize| write[clock / 8] >> (7 - clock % 8) & 1;
        let start = (0..).find(|&clock| bit(clock) == 1).unwrap();
        let value = match [1, 2, 3, 4].map(|after| bit(start + after)) {
            [1, 0, 0, 0] => x,
            [1, 1, 0, 1] => y,
            other => panic!("not a single-ended channel of the stick: {other:?}"),
        };
        // One more clock ends the sampling. Then come a null bit and ten of data, highest first.
        for (clock, place) in (start + 6..).zip((0..=10).rev()) {
            read[clock / 8] &= !(u8::from(value >> place & 1 == 0) << (7 - clock % 8));
        }
        Ok(())
    }
}

#[derive(Clone, Default)]
struct Contact(Rc<Cell<bool>>);

impl digital::ErrorType for Contact {
    type Error = Infallible;
}

impl InputPin for Contact {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(!self.0.get())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.get())
    }
}

struct Rig {
    pad: WiredPad<FakeMcp3008, Contact>,
    converter: FakeMcp3008,
    contact: Contact,
    now: Nanos,
    error: Option<StickError<ErrorKind>>,
}

impl Rig {
    /// Starts with a stick that rests off the exact middle. Only the first of `buttons` can be
    /// pressed.
    fn new(buttons: &[Button], invert_y: bool) -> Self {
        let (converter, contact) =
            (FakeMcp3008(Rc::new(Cell::new(Plug::Broken))), Contact::default());
        let joystick = Joystick { y_channel: 5, invert_y, ..Joystick::default() };
        let contacts =
            core::iter::once(contact.clone()).chain(core::iter::repeat_with(Contact::default));
        let pad = WiredPad::new(
            Some((converter.clone(), joystick)),
            buttons.iter().copied().zip(contacts).collect(),
        );
        let mut rig = Self { pad, converter, contact, now: 0, error: None };
        assert_eq!(rig.stick(Plug::At(600, 500), 40), []);
        rig
    }

    /// Samples for a while, and returns the buttons that were pressed or repeated.
    fn wait(&mut self, milliseconds: Nanos) -> Vec<Button> {
        let pressed = |input| match input {
            Press(button) | Repeat(button) => Some(button),
            _ => None,
        };
        self.inputs(milliseconds).into_iter().filter_map(pressed).collect()
    }

    fn inputs(&mut self, milliseconds: Nanos) -> Vec<Input> {
        let mut seen = vec![];
        for _ in 0..milliseconds * MILLISECOND / SAMPLE_PERIOD {
            self.now += SAMPLE_PERIOD;
            self.error = self.pad.poll(self.now, |input| seen.push(input)).err();
        }
        seen
    }

    fn stick(&mut self, plug: Plug, milliseconds: Nanos) -> Vec<Button> {
        self.converter.0.set(plug);
        self.wait(milliseconds)
    }

    /// Holds the contact closed and open in turn, for each of these times.
    fn contact(&mut self, milliseconds: &[Nanos]) -> Vec<Button> {
        let spell = |(index, &time): (usize, _)| {
            self.contact.0.set(index % 2 == 0);
            self.wait(time)
        };
        milliseconds.iter().enumerate().flat_map(spell).collect()
    }
}

#[test]
fn the_stick_gives_four_directions_around_its_own_centre() {
    let mut rig = Rig::new(&[], false);
    for (x, y, way) in [(1023, 500, Right), (290, 500, Left), (600, 0, Up), (600, 770, Down)] {
        assert_eq!(rig.stick(Plug::At(x, y), 8), [way]);
    }
    assert_eq!(rig.stick(Plug::At(800, 300), 500), [], "inside the dead zone");
    assert_eq!(Rig::new(&[], true).stick(Plug::At(600, 0), 8), [Down]);
}

#[test]
fn a_trembling_stick_does_not_chatter() {
    for (one, other) in
        [(Plug::At(600, 240), Plug::At(600, 280)), (Plug::At(100, 50), Plug::At(50, 100))]
    {
        let mut rig = Rig::new(&[], false);
        let presses: Vec<_> =
            (0..20).flat_map(|turn| rig.stick([one, other][turn % 2], 12)).collect();
        assert_eq!(presses, [Up]);
    }
}

#[test]
fn a_held_direction_repeats_after_a_while() {
    let mut rig = Rig::new(&[Left], false);
    assert_eq!(rig.stick(Plug::At(600, 0), 340), [Up]);
    assert_eq!(rig.wait(360), [Up, Up, Up]);
    assert_eq!(rig.stick(Plug::At(600, 500), 500), []);
    assert_eq!(rig.contact(&[500, 500]), [Left, Left, Left]);
}

#[test]
fn the_stick_presses_repeats_and_releases_even_when_it_fails() {
    let mut rig = Rig::new(&[], false);
    let mut hold = |plug, milliseconds| {
        rig.converter.0.set(plug);
        rig.inputs(milliseconds)
    };
    assert_eq!(hold(Plug::At(600, 0), 400), [Press(Up), Repeat(Up)]);
    assert_eq!(hold(Plug::At(1023, 500), 100), [Release(Up), Press(Right)]);
    assert_eq!(hold(Plug::Broken, 1000), [Release(Right)]);
}

#[test]
fn every_press_of_a_button_has_its_release() {
    for (wired, milliseconds, given) in [(B, 2000, B), (A, 100, A), (A, 2000, Pause)] {
        let mut rig = Rig::new(&[wired], false);
        let seen = [true, false].map(|is_closed| {
            rig.contact.0.set(is_closed);
            rig.inputs(milliseconds)
        });
        assert_eq!(seen.concat(), [Press(given), Release(given)]);
    }
}

#[test]
fn a_bouncing_button_counts_once_and_a_spike_not_at_all() {
    let mut rig = Rig::new(&[B], false);
    assert_eq!(rig.contact(&[4, 100]), []);
    assert_eq!(rig.contact(&[4, 4, 8, 8, 1000, 8, 8, 100]), [B]);
    assert_eq!(rig.contact(&[40, 40, 40, 40]), [B, B]);
}

#[test]
fn a_long_press_pauses_only_where_no_button_does() {
    let mut rig = Rig::new(&[A], false);
    assert_eq!(rig.contact(&[100, 100]), [A]);
    assert_eq!(rig.contact(&[2000, 100]), [Pause]);
    let mut rig = Rig::new(&[A, Pause], false);
    assert_eq!(rig.contact(&[8]), [A]);
    assert_eq!(rig.contact(&[2000, 100]), []);
}

#[test]
fn a_failing_stick_is_reported_presses_nothing_and_comes_back() {
    let mut rig = Rig::new(&[B], false);
    for (plug, error) in [
        (Plug::Broken, StickError::Bus(ErrorKind::Other)),
        (Plug::Floating, StickError::NoAnswer),
        (Plug::At(0, 0), StickError::NoAnswer),
        (Plug::At(0, 500), StickError::OffCentre),
    ] {
        assert_eq!((rig.stick(plug, 100), rig.error), (vec![], Some(error)));
        assert_eq!(rig.contact(&[40, 40]), [B]);
    }
    assert_eq!((rig.stick(Plug::At(400, 500), 100), rig.error), (vec![], None));
    assert_eq!(rig.stick(Plug::At(750, 500), 8), [Right]);
}

#[test]
fn the_zeros_of_an_unplugged_converter_are_no_direction() {
    let mut rig = Rig::new(&[], false);
    for _ in 0..3 {
        assert_eq!((rig.stick(Plug::At(0, 0), 1900), rig.error), (vec![], None));
        assert_eq!(rig.stick(Plug::At(0, 500), 8), [Left]);
    }
    assert_eq!((rig.stick(Plug::At(0, 0), 2100), rig.error), (vec![], Some(StickError::NoAnswer)));
}
