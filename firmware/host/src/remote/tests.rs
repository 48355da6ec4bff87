//! The console and its clients take turns on one thread, over real sockets, so that all time is
//! counted in ticks.

use std::collections::BTreeSet;
use std::io::Write;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::SyncSender;

use dot64_games::platform::{Button, Catalogue, Event, Frame, Input, Key, PanelSpec};
use dot64_games::prelude::{Canvas, Play, Rgb888, RgbColor, Sketch};
use dot64_link::{
    ANSWER_TIMEOUT_TICKS, ButtonChange, GAP_TICKS, IGNORE_KEYS_TICKS, MAX_MESSAGES,
    MAX_PRIORITY_TICKS, MessageFlags, Picture, Reply, Request,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::Listener;
use super::connection::Connection;
use super::sender::Turn;
use super::server::MAX_IDLE;
use crate::message::tests::{live_player, number_on, picture, player, wake};
use crate::message::{MessagePlayer, MessageState};
use crate::{ConsoleProgram, PanelSource, PlayOptions, Program};

const COUNTDOWN: u32 = 91;

/// Shows how often it has been updated, and below that whether Left is held.
#[derive(Default)]
struct Counter(i32, bool);

impl Sketch for Counter {
    fn update(&mut self, play: &mut Play) {
        *self = Self(self.0 + 1, play.held(Button::Left));
    }

    fn draw(&self, canvas: &mut Canvas) {
        (0..8).filter(|bit| self.0 >> bit & 1 == 1).for_each(|x| canvas.dot((x, 0), Rgb888::RED));
        canvas.dot((i32::from(self.1), 1), Rgb888::RED);
    }
}

struct Client {
    turn: Turn,
    connection: Connection,
    player: MessagePlayer,
    /// A second handle to the socket, for breaking the protocol.
    stream: UnixStream,
    is_stalled: bool,
    buttons: Vec<String>,
    ending: Option<Result<MessageState, String>>,
}

impl Client {
    fn answer(&mut self) {
        while !self.is_stalled
            && self.ending.is_none()
            && let Some(frame) = self.connection.receive().expect("it is told before it is dropped")
        {
            let reply = Reply::read(&frame).unwrap();
            if let Reply::Event(event) = &reply {
                self.buttons.push(ButtonChange::of(event).unwrap().to_string());
            }
            let send = |request: Request| drop(self.connection.send(&request.encode()));
            match self.turn.answer(reply, &mut self.player, None, send) {
                Ok(MessageState::Showing) => {}
                ending => {
                    self.ending = Some(ending.map_err(|failure| failure.to_string()));
                    self.stream.shutdown(std::net::Shutdown::Both).ok();
                }
            }
        }
    }
}

struct Rig {
    console: ConsoleProgram,
    callers: SyncSender<Connection>,
    clients: Vec<Client>,
    _state: TempDir,
}

impl Rig {
    /// Starts the game `Counter`, and runs past its countdown.
    fn new() -> Self {
        let (state, mut games) = (tempfile::tempdir().unwrap(), Catalogue::empty());
        games.add::<Counter>("counter").unwrap();
        let (game, path) = (Some("counter".into()), Some(state.path().into()));
        let options = PlayOptions { game, state: path, ..Default::default() };
        let panel = PanelSource::Hardware(PanelSpec::default());
        let mut console = ConsoleProgram::open(panel, games, &options).unwrap();
        let (callers, listener) = Listener::by_hand();
        console.listen(|| Ok(listener));
        let mut rig = Self { console, callers, clients: Vec::new(), _state: state };
        rig.run(COUNTDOWN + 40);
        rig
    }

    fn call(&self, opening: &[u8]) -> UnixStream {
        let (mut ours, theirs) = UnixStream::pair().unwrap();
        theirs.set_nonblocking(true).unwrap();
        ours.write_all(opening).unwrap();
        self.callers.send(Connection::new(theirs)).unwrap();
        ours
    }

    fn client(&self, mut player: MessagePlayer, flags: MessageFlags) -> Client {
        wake(&mut player);
        let flags = MessageFlags { is_endless: player.is_endless(), ..flags };
        let stream = self.call(&Request::Show(flags).encode());
        stream.set_nonblocking(true).unwrap();
        let (turn, connection) = (Turn::default(), Connection::new(stream.try_clone().unwrap()));
        Client {
            turn,
            connection,
            player,
            stream,
            is_stalled: false,
            buttons: Vec::new(),
            ending: None,
        }
    }

    fn add(&mut self, player: MessagePlayer, flags: MessageFlags) {
        self.clients.push(self.client(player, flags));
    }

    fn show(&mut self, number: u32, options: &str) {
        let line = format!("show {} {options}", picture(number));
        self.add(player(line.trim_end(), ""), MessageFlags::default());
    }

    /// Returns the numbered pictures that were shown, each with its number of ticks.
    fn run(&mut self, ticks: u32) -> Vec<(u32, usize)> {
        let mut shown = Vec::new();
        for _ in 0..ticks {
            self.console.tick().unwrap();
            let scene = self.console.scene();
            let [_, middle @ .., last] = scene.canvas().frame().levels();
            let is_numbered = middle == [[0; 8]; 6] && last == [15; 8];
            shown.extend(is_numbered.then(|| number_on(scene.canvas())));
            self.clients.iter_mut().for_each(Client::answer);
        }
        shown.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect()
    }

    fn numbers(&mut self, ticks: u32) -> Vec<u32> {
        self.run(ticks).into_iter().map(|(number, _)| number).collect()
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| self.console.handle(event));
    }

    fn frame(&self) -> Frame {
        self.console.scene().canvas().frame()
    }

    fn is_covered(&self) -> bool {
        let notices = self.console.scene().page().unwrap().notices;
        notices.iter().any(|notice| notice.contains("has the panel"))
    }

    /// Runs until the game is back, and its countdown over.
    fn resume(&mut self) {
        assert!((0..200).any(|_| (self.run(1), !self.is_covered()).1));
        self.run(COUNTDOWN - 1);
    }

    fn endings(&self) -> Vec<Option<Result<MessageState, String>>> {
        self.clients.iter().map(|client| client.ending.clone()).collect()
    }
}

/// The last reply that has come, and whether the console has closed the connection since.
fn last_reply(stream: &UnixStream) -> (Option<Reply>, bool) {
    stream.set_nonblocking(true).unwrap();
    let (mut connection, mut last) = (Connection::new(stream.try_clone().unwrap()), None);
    loop {
        match connection.receive() {
            Ok(Some(frame)) => last = Some(Reply::read(&frame).unwrap()),
            end => return (last, end.is_err()),
        }
    }
}

fn refusal(why: &str) -> Option<Reply> {
    Some(Reply::Refused(why.into()))
}

const DONE: Option<Result<MessageState, String>> = Some(Ok(MessageState::Done));

#[test]
fn messages_show_in_order_and_the_game_goes_on_where_it_was() {
    let mut rig = Rig::new();
    let before = rig.frame();
    rig.show(1, "--for 0.5");
    rig.show(2, "--for 0.1");
    assert_eq!(rig.run(40), [(1, 30), (2, 6)]);
    rig.resume();
    assert_eq!((rig.frame(), rig.endings()), (before, vec![DONE; 2]));
    rig.run(40);
    assert_ne!(rig.frame(), before);
}

#[test]
fn a_text_is_the_same_inside_the_console_as_alone() {
    let (mut rig, mut alone) = (Rig::new(), player("say Hi --speed 40", ""));
    rig.add(player("say Hi --speed 40 --brightness 9", ""), MessageFlags::default());
    rig.run(1);
    while alone.tick() == Ok(MessageState::Showing) {
        rig.run(1);
        let scene = rig.console.scene();
        assert_eq!((scene.canvas(), scene.brightness()), (alone.canvas(), 9));
    }
    rig.run(1);
    assert_eq!((rig.endings(), rig.console.scene().brightness()), (vec![DONE], 100));
}

#[test]
fn a_key_skips_one_message_and_does_nothing_else() {
    let mut rig = Rig::new();
    let before = rig.frame();
    rig.show(1, "--for 9");
    rig.show(2, "--for 9");
    rig.run(2);
    rig.send([Event::Key(Key::Up)]);
    assert_eq!(rig.numbers(IGNORE_KEYS_TICKS), [1], "that key was meant for the game");
    rig.send([Event::Key(Key::Esc), Event::KeyRepeat(Key::Esc)]);
    assert_eq!(rig.numbers(5), [2]);
    rig.send([Event::Key(Key::Left)]);
    rig.resume();
    assert_eq!((rig.frame(), rig.endings()), (before, vec![DONE; 2]));
    rig.send([Event::KeyRepeat(Key::Left)]);
    rig.run(40);
    assert_eq!(rig.frame().rows()[1], "f0000000", "the game has not seen Left");
}

#[test]
fn a_button_that_comes_up_under_a_message_does_not_stick() {
    let mut rig = Rig::new();
    rig.send([Event::Key(Key::Left)]);
    rig.run(2);
    assert_eq!(rig.frame().rows()[1], "0f000000");
    rig.show(1, "--for 1");
    rig.run(30);
    rig.send([Event::KeyRepeat(Key::Left), Event::KeyRelease(Key::Left)]);
    assert_eq!(rig.numbers(5), [1]);
    rig.resume();
    rig.run(40);
    assert_eq!(rig.frame().rows()[1], "f0000000");
}

#[test]
fn what_is_endless_or_very_long_gives_way_and_comes_back() {
    let mut rig = Rig::new();
    rig.show(1, "");
    assert_eq!(rig.numbers(10), [1]);
    rig.show(2, "--for 0.1");
    assert_eq!(rig.numbers(20), [2, 1]);
    rig.show(3, "--for 999");
    rig.show(4, "--for 0.1");
    assert_eq!(rig.numbers(MAX_PRIORITY_TICKS - 5), [3]);
    assert_eq!(rig.numbers(20), [3, 4, 3]);
}

#[test]
fn off_clears_all_and_tells_those_that_were_not_shown() {
    let mut rig = Rig::new();
    rig.show(1, "--for 9");
    rig.show(2, "--for 9");
    rig.run(5);
    let off = rig.call(&Request::Off.encode());
    assert_eq!(rig.run(GAP_TICKS + 1), []);
    let removed = Some(Err("the message was removed before its turn".into()));
    assert_eq!((last_reply(&off).0, rig.endings()), (Some(Reply::Cleared), vec![DONE, removed]));
    assert!(!rig.is_covered());
}

#[test]
fn a_client_that_stalls_loses_the_panel_and_is_told() {
    let mut rig = Rig::new();
    rig.show(1, "");
    rig.run(5);
    rig.clients[0].is_stalled = true;
    assert_eq!(rig.run(2 * ANSWER_TIMEOUT_TICKS), [(1, ANSWER_TIMEOUT_TICKS as usize + 1)]);
    rig.clients[0].is_stalled = false;
    rig.run(1);
    assert!(!rig.is_covered());
    assert!(rig.endings().remove(0).unwrap().unwrap_err().contains("stood still"));
}

#[test]
fn a_silent_stream_gives_the_panel_back_and_a_key_drops_only_one_line() {
    let mut rig = Rig::new();
    let (pictures, mut stdin) = live_player("show -");
    stdin.write_all(picture(1).as_bytes()).unwrap();
    rig.add(pictures, MessageFlags::default());
    assert_eq!(rig.run(700), [(1, 601)]);

    let (lines, mut stdin) = live_player("say -");
    stdin.write_all(b"A long line\n").unwrap();
    rig.add(lines, MessageFlags::default());
    rig.run(IGNORE_KEYS_TICKS + 1);
    rig.send([Event::Input { input: Input::Press(Button::A), side: Some(0) }]);
    rig.run(1);
    assert_eq!(rig.endings(), vec![Some(Ok(MessageState::Idle)); 2]);
}

#[test]
fn a_program_gets_the_buttons_until_pause_and_none_stays_down() {
    let mut rig = Rig::new();
    let before = rig.frame();
    let flags = MessageFlags { takes_keys: true, ..MessageFlags::default() };
    rig.add(player(&format!("show {}", picture(1)), ""), flags);
    rig.run(IGNORE_KEYS_TICKS + 1);
    rig.send([
        Event::Key(Key::Left),
        Event::KeyRelease(Key::Left),
        Event::Input { input: Input::Press(Button::A), side: Some(1) },
    ]);
    rig.show(2, "--for 0.1");
    assert_eq!(rig.numbers(20), [2, 1]);
    assert_eq!(rig.clients[0].buttons, ["left down", "left up", "a down", "a up"]);
    rig.send([
        Event::Key(Key::Up),
        Event::Input { input: Input::Press(Button::Pause), side: Some(0) },
    ]);
    rig.resume();
    assert_eq!(rig.clients[0].buttons[4..], ["up down", "up up"]);
    assert_eq!((rig.frame(), rig.endings()), (before, vec![DONE; 2]));
}

#[test]
fn what_is_past_a_limit_or_malformed_is_refused_at_once() {
    let mut rig = Rig::new();
    let other_panel = Picture::new(Canvas::new("16x8".parse().unwrap()).image());
    let wrong_picture =
        rig.call(&[Request::Play.encode(), Request::Picture(other_panel).encode()].concat());
    let board = rig.call(&Request::Board.encode());
    rig.run(1);
    assert_eq!(last_reply(&wrong_picture).0, refusal("that is not a picture of 8x8"));
    assert_eq!(last_reply(&board).0, refusal("only a Pico stores its board"));
    drop((wrong_picture, board));

    (0..=MAX_MESSAGES).for_each(|_| rig.show(1, ""));
    rig.run(1);
    let endings: Vec<_> = rig.endings().into_iter().flatten().collect();
    assert_eq!(endings, [Err("the console has 16 messages already; try again later".into())]);

    let silent: Vec<_> =
        (0..=MAX_IDLE).map(|_| (rig.call("é".repeat(4096).as_bytes()), rig.run(1)).0).collect();
    let busy = refusal("the console has too many callers; try again later");
    assert_eq!(
        [0, MAX_IDLE].map(|index| last_reply(&silent[index])),
        [(None, false), (busy, true)]
    );
    rig.run(ANSWER_TIMEOUT_TICKS);
    assert_eq!(last_reply(&silent[0]), (None, true));
}

#[test]
fn a_live_picture_is_shown_between_two_ticks() {
    let mut rig = Rig::new();
    let mut stream = rig.call(&Request::Play.encode());
    rig.run(1);
    assert!(!rig.console.poll());
    let mut canvas = Canvas::default();
    canvas.dot((7, 7), Rgb888::RED);
    stream.write_all(&Request::Picture(Picture::new(canvas.image())).encode()).unwrap();
    assert!(rig.console.poll());
    assert_eq!(rig.frame(), canvas.frame());
}

#[test]
fn of_a_thousand_messages_from_twenty_clients_each_is_shown_or_refused_aloud() {
    let (mut rig, mut rng) = (Rig::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let (before, mut unsent) = (rig.frame(), 1..=1000);
    let (mut seen, mut ended_well, mut refused, mut killed) = (BTreeSet::new(), Vec::new(), 0, 0);
    let (mut clients, mut numbers) = ([const { None::<Client> }; 20], [None; 20]);
    for tick in 0.. {
        assert!(tick < 10_000, "the queue is stuck");
        for (slot, number) in clients.iter_mut().zip(&mut numbers) {
            let Some(client) = slot else {
                *number = rng.random_ratio(1, 12).then(|| unsent.next()).flatten();
                let line = number.map(|number| format!("show {} --for 0.03", picture(number)));
                *slot = line.map(|line| rig.client(player(&line, ""), MessageFlags::default()));
                continue;
            };
            client.answer();
            match &client.ending {
                Some(Ok(_)) => ended_well.extend(*number),
                Some(Err(why)) => refused += u32::from(why.contains("16 messages already")),
                None if rng.random_ratio(1, 200) => {
                    // The client stops halfway through a picture.
                    client.stream.write_all(&Request::Same.encode()[..5]).ok();
                    killed += 1;
                }
                None => continue,
            }
            *slot = None;
        }
        seen.extend(rig.numbers(1));
        if unsent.is_empty() && clients.iter().all(Option::is_none) {
            break;
        }
    }
    assert!(ended_well.iter().all(|number| seen.contains(number)));
    let counts = [ended_well.len() as u32, refused, killed];
    assert!(counts.iter().sum::<u32>() == 1000 && counts.iter().all(|&it| it > 50), "{counts:?}");
    rig.resume();
    assert_eq!(rig.frame(), before);
}
