//! Tests a live session between a sender and a console, through the frames.

use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{Image, PanelSpec, Rgb888};
use dot64_games::platform::{Button, Canvas, Event, Input, Key, Keymap, Scene, TICKS_PER_SECOND};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::*;

const LIVE: SenderId = 1;

struct Rig {
    sender: LiveSender,
    queue: MessageQueue,
    /// The console's own picture, which is dark.
    own: Canvas,
    /// What the sender has received.
    events: Vec<Event>,
}

impl Rig {
    fn new(panel: &str) -> Self {
        let panel = panel.parse().unwrap();
        let (sender, queue) = (LiveSender::new(panel), MessageQueue::default());
        Self { sender, queue, own: Canvas::new(panel), events: Vec::new() }
    }

    /// Sends a picture, and returns whether the console would show it before its next tick.
    fn send(&mut self, picture: Picture) -> bool {
        let mut is_new = false;
        self.sender.show(picture, |bytes| {
            for frame in FrameDecoder::default().frames(&bytes) {
                is_new |=
                    self.queue.receive(LIVE, Request::read(&frame).unwrap(), self.own.panel());
            }
            true
        });
        is_new
    }

    fn run(&mut self, ticks: u32) -> Result<(), String> {
        (0..ticks).for_each(|_| self.queue.tick(self.own.panel()));
        let replies = self.queue.take_replies().into_iter().filter(|(to, _)| *to == LIVE);
        let bytes: Vec<u8> = replies.flat_map(|(_, reply)| reply.encode()).collect();
        FrameDecoder::default().frames(&bytes).try_for_each(|frame| {
            self.sender.receive(Reply::read(&frame).unwrap(), &mut self.events)
        })
    }

    fn press(&mut self, event: impl Into<Event>) -> Option<Event> {
        self.queue.filter(event.into(), &Keymap::default())
    }

    fn scene(&self) -> Scene<'_> {
        self.queue.over(Scene::bare(&self.own))
    }
}

/// A bare matrix with every LED at one level, which sounds a note.
fn lit(level: u8) -> Picture {
    let image = Image::from_fn(PanelSpec::BARE, |_| dot64_core::grey(level));
    Picture { tone: Some(440), ..Picture::new(&image) }
}

#[test]
fn every_kind_of_panel_shows_the_senders_scene_at_once() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for panel in PanelSpec::USUAL {
        let mut rig = Rig::new(panel);
        rig.send(Picture::new(rig.own.image()));
        rig.run(1).unwrap();
        let mut canvas = rig.own.clone();
        for at in canvas.panel().size().positions() {
            let colour = Rgb888::new(rng.random(), rng.random(), rng.random());
            canvas.dot((at.col as i32, at.row as i32), colour);
        }
        let picture =
            Picture { tone: Some(440), ..Picture::of(&Scene::bare(&canvas).with_brightness(7)) };
        assert!(rig.send(picture.clone()) && !rig.send(picture));
        let scene = rig.scene();
        assert_eq!((scene.canvas(), scene.brightness(), scene.tone()), (&canvas, 7, Some(440)));
    }
}

#[test]
fn a_silent_sender_loses_the_panel_within_two_seconds_and_can_take_it_again() {
    let mut rig = Rig::new("8x8");
    rig.send(lit(9));
    rig.run(1).unwrap();
    rig.press(Input::Press(Button::Left));
    rig.run(TICKS_PER_SECOND / 2).unwrap();
    assert_eq!(
        (rig.scene().canvas().frame().rows()[0].as_str(), rig.scene().tone()),
        ("99999999", None)
    );
    rig.run(TICKS_PER_SECOND * 4 / 3).unwrap();
    assert!(!rig.queue.is_covering());
    assert_eq!(
        rig.events,
        [Input::Press, Input::Release].map(|motion| motion(Button::Left).into())
    );

    rig.send(lit(9));
    rig.run(1).unwrap();
    assert_eq!(rig.scene().canvas().frame().rows(), ["99999999"; 8]);
}

#[test]
fn every_key_goes_to_the_sender_and_neither_back_nor_off_ends_the_session() {
    let mut rig = Rig::new("8x8");
    rig.send(lit(1));
    rig.run(IGNORE_KEYS_TICKS + 1).unwrap();
    let pressed =
        [Event::Key(Key::Esc), Event::Input { input: Input::Press(Button::Pause), side: Some(1) }];
    assert!(pressed.iter().all(|event| rig.press(event.clone()).is_none()));
    rig.queue.receive(2, Request::Off, PanelSpec::BARE);
    rig.run(1).unwrap();
    assert_eq!((&rig.events[..], rig.queue.has(LIVE)), (&pressed[..], true));
}

#[test]
fn a_message_interrupts_a_session_which_then_gets_only_releases() {
    let mut rig = Rig::new("8x8");
    rig.send(lit(1));
    rig.run(1).unwrap();
    for request in [Request::Show(MessageFlags::default()), Request::Picture(lit(2))] {
        rig.queue.receive(2, request, PanelSpec::BARE);
    }
    rig.press(Event::Key(Key::Up));
    rig.press(Event::KeyRelease(Key::Left));
    rig.run(1).unwrap();
    assert_eq!(rig.scene().canvas().frame().rows(), ["22222222"; 8]);
    assert_eq!(rig.events, [Event::KeyRelease(Key::Left)]);
    rig.queue.disconnect(2);
    assert_eq!(rig.scene().canvas().frame().rows(), ["11111111"; 8]);
}

#[test]
fn a_picture_that_found_no_room_is_sent_again() {
    let mut rig = Rig::new("8x8");
    rig.sender.show(lit(3), |_| false);
    rig.send(lit(3));
    rig.run(1).unwrap();
    assert_eq!(rig.scene().canvas().frame().rows(), ["33333333"; 8]);
}

#[test]
fn another_panel_with_as_many_leds_is_an_error() {
    let mut rig = Rig { sender: LiveSender::new("32x8".parse().unwrap()), ..Rig::new("16x16") };
    rig.send(Picture::new(&Image::new(rig.sender.panel())));
    assert_eq!(rig.run(1), Err("its panel is now 16x16, and no longer 32x8".into()));
}
