//! Tests the frames and what they carry, among noise and text.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Image, Rgb888};
use dot64_games::platform::{Button, Event, Input, Key};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::*;

fn frames(stream: &[u8]) -> Vec<Frame> {
    FrameDecoder::default().frames(stream).collect()
}

fn requests() -> Vec<Request> {
    let colour = |at: dot64_core::Pos| Rgb888::new(at.row as u8, 0xff, b'\n');
    let largest = Picture::new(&Image::from_fn("32x32-rgb".parse().unwrap(), colour));
    vec![
        Request::Panel,
        Request::Off,
        Request::Show(MessageFlags { is_endless: true, takes_keys: false }),
        Request::Play,
        Request::Picture(Picture::new(&Image::new(Default::default()))),
        Request::Picture(Picture { brightness: Some(100), tone: Some(u16::MAX), ..largest }),
        Request::Same,
        Request::End,
        Request::Board,
        Request::TryBoard(vec![0, 0xfe, 0xff]),
        Request::KeepBoard,
    ]
}

fn replies() -> Vec<Reply> {
    let keys = [Key::Char('A'), Key::Char(' '), Key::at('ц', 'w'), Key::Esc, Key::Function(12)];
    let keys = keys.map(|key| [Event::Key(key), Event::KeyRepeat(key), Event::KeyRelease(key)]);
    let buttons = Button::ALL.map(|button| {
        [
            (Input::Press(button), None),
            (Input::Repeat(button), Some(0)),
            (Input::Release(button), Some(1)),
        ]
        .map(|(input, side)| Event::Input { input, side })
    });
    let mut all = vec![
        Reply::Panel("32x8-onoff".parse().unwrap()),
        Reply::Alive,
        Reply::Tick(4),
        Reply::Skipped,
        Reply::Cleared,
        Reply::TimedOut,
        Reply::Refused("two\nlinés".into()),
        Reply::Board(vec![1, 2]),
    ];
    all.extend(keys.into_iter().chain(buttons).flatten().map(Reply::Event));
    all
}

#[test]
fn everything_arrives_unchanged_and_no_echo_is_understood() {
    for request in requests() {
        let [frame] = &frames(&request.encode())[..] else { panic!("{request:?}") };
        assert_eq!(
            (Request::read(frame), Reply::read(frame)),
            (Ok(request), Err(ReadError::Unknown))
        );
    }
    for reply in replies() {
        let [frame] = &frames(&reply.encode())[..] else { panic!("{reply:?}") };
        assert_eq!(
            (Reply::read(frame), Request::read(frame)),
            (Ok(reply), Err(ReadError::Unknown))
        );
    }
    assert_eq!(ReadError::Unknown.reply(), None);
}

#[test]
fn a_frame_has_these_bytes_and_tells_its_version() {
    assert_eq!(Request::Off.encode(), b"\xfe\x80\xa6\xbd\xa6\x99\xa0\xaa\x85\xb4\x98\xbd\x80\xff");
    for (version, error) in [(1, ReadError::Older), (3, ReadError::Newer)] {
        let frame = &frames(&frame::encode(&[version, 0xff]))[0];
        assert_eq!((Request::read(frame), Reply::read(frame)), (Err(error), Err(error)));
        assert!(matches!(error.reply(), Some(Reply::Refused(_))));
    }
}

#[test]
fn no_part_of_a_frame_is_a_character() {
    let stream: Vec<u8> = requests().iter().flat_map(Request::encode).collect();
    assert!(String::from_utf8_lossy(&stream).chars().all(|c| c == char::REPLACEMENT_CHARACTER));
}

#[test]
fn text_and_frames_both_get_through_after_a_frame_that_was_cut_anywhere() {
    let whole = Request::Play.encode();
    for cut in 0..whole.len() {
        let (mut decoder, mut text, mut found) = (FrameDecoder::default(), Vec::new(), Vec::new());
        for byte in [&whole[..cut], "é\x1b[A".as_bytes(), &whole[..cut], &whole].concat() {
            match decoder.feed(byte) {
                Some(Decoded::Text(byte)) => text.push(byte),
                Some(Decoded::Frame(frame)) => found.push(Request::read(&frame)),
                None => {}
            }
        }
        assert_eq!((&text[..], found), ("é\x1b[A".as_bytes(), vec![Ok(Request::Play)]));
    }
}

#[test]
fn noise_and_damage_never_give_another_frame() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let noise: Vec<u8> = (0..1 << 20).map(|_| rng.random::<u8>() | 0x80).collect();
    assert_eq!(frames(&noise), []);
    for request in requests() {
        let whole = request.encode();
        for _ in 0..100 {
            let (mut damaged, at) = (whole.clone(), rng.random_range(0..whole.len()));
            match rng.random() {
                true => damaged[at] ^= rng.random_range(1..=u8::MAX),
                false => _ = damaged.remove(at),
            }
            assert!(
                frames(&damaged).iter().all(|frame| Request::read(frame) == Ok(request.clone()))
            );
        }
    }
    assert_eq!(frames(&frame::encode(&[0; 5000])), []);
}
