//! A property of every game: after any play through the console, going back shows the pictures that
//! were seen, and the recorded script leads to the same board.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rand::RngExt;

use super::session::Session;
use crate::console::screens::ActiveScreen;
use crate::engine::{Pace, Rng};
use crate::platform::{
    BoardView, CATALOGUE, Catalogue, Cell, Config, Console, Entry, Event, Input, Pos, Run, Script,
    TimeControl,
};
use crate::prelude::{Button, Canvas, Computer, Play, Point, Rgb888, RgbColor, Size, Sketch};
use crate::render::light::Light;
use crate::testing;

/// The buttons that are pressed at random. Some are here twice, so that they come more often.
const BUTTONS: [Button; 12] = {
    use Button::*;
    [Up, Down, Left, Right, Left, Right, Down, A, A, B, Step, Faster]
};

/// Folds everything that it can see of its buttons into a number and draws that, so that any
/// difference in the input shows in every later picture. It wanders through a world.
#[derive(Default)]
struct Witness<const PLAYERS: usize, const TURNS: bool> {
    digest: u64,
    at: Point,
}

impl<const PLAYERS: usize, const TURNS: bool> Sketch for Witness<PLAYERS, TURNS> {
    const PLAYERS: usize = PLAYERS;
    const TURNS: bool = TURNS;
    const COMPUTER: Option<Computer<Self>> =
        Some(|_, play, _| Some(play.pick(&[Button::Left, Button::Right, Button::Down, Button::A])));

    fn start(&mut self, play: &mut Play) {
        play.set_world(Size::new(16, 12));
        play.beep(440, 3);
    }

    fn update(&mut self, play: &mut Play) {
        for (pad, button) in (0..PLAYERS).flat_map(|pad| BUTTONS.map(|button| (pad, button))) {
            let pad = play.pad(pad);
            let seen = [pad.pressed(button), pad.held(button), pad.released(button)];
            for bit in seen.into_iter().chain([pad.repeated(button, 3, 2)]) {
                self.digest = (self.digest ^ u64::from(bit)).wrapping_mul(0x100_0000_01b3);
            }
        }
        self.at.x = (self.at.x + play.random(-3..4)).clamp(0, 15);
        self.at.y = (self.at.y + play.random(-3..4)).clamp(0, 11);
        if play.random(0..100) == 0 {
            play.say("Hi");
        }
        if TURNS && play.random(0..2) == 0 {
            play.end_turn();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let bits = (0..64).filter(|bit| self.digest >> bit & 1 == 1);
        canvas.dots(bits.map(|bit| Point::new(bit % 8 * 2, bit / 8)), Rgb888::RED);
        canvas.dot(self.at, Rgb888::GREEN);
        canvas.follow(self.at);
    }
}

/// Each game is played with its usual settings, and with these.
const OTHER_SETTINGS: &[(&str, &str)] = &[
    ("snake", "rows=20 cols=20 edges=wrap speed=9"),
    ("snake", "player=auto"),
    ("connect4", "a=human b=human"),
    ("connect4", "a=easy b=human"),
    ("connect4", "a=easy b=random"),
    ("pente", "a=human b=human size=12"),
    ("pente", "a=random b=easy"),
    ("combocolor", "a=human b=human"),
    ("combocolor", "a=easy b=random"),
    ("drop", "mode=timed"),
    ("drop", "player=auto"),
    ("maze", "player=auto"),
    ("lines", "player=auto"),
    ("pacman", "map=classic"),
    ("robots", "positions=pick"),
    ("schelling", "moves=one-by-one"),
    ("balls", "add=on"),
    ("cycles", "a=human b=human"),
    ("cycles", "a=easy b=human"),
    ("one", "player=auto"),
    ("two", "a=human b=human"),
    ("two", "a=auto b=human"),
    ("turns-for-one", "player=auto"),
    ("turns-for-two", "a=human b=human"),
    ("turns-for-two", "a=auto b=auto"),
];

fn games() -> Catalogue {
    let mut games = Catalogue::built_in();
    games.add::<Witness<1, false>>("one").unwrap();
    games.add::<Witness<2, false>>("two").unwrap();
    games.add::<Witness<1, true>>("turns-for-one").unwrap();
    games.add::<Witness<2, true>>("turns-for-two").unwrap();
    games
}

/// Every cell of a board, its scores and its step.
fn contents(board: &BoardView<'_>) -> (Vec<Cell>, Vec<i64>, u64) {
    let cells = board.size().positions().map(|at| board.cell(at)).collect();
    (cells, board.scores().into(), board.steps())
}

#[derive(PartialEq)]
struct Picture {
    board: (Vec<Cell>, Vec<i64>, u64),
    /// The panel, without scroll bars. It is empty where the camera is the spectator's to pan.
    lights: Vec<Light>,
}

/// Somebody who presses buttons at random, and remembers the first picture of each step.
struct Player {
    console: Console,
    entry: &'static Entry,
    case: String,
    rng: Rng,
    seed: u64,
    seen: BTreeMap<u64, Picture>,
    compared: usize,
}

impl Player {
    fn new(entry: &'static Entry, changes: &str, seed: u64) -> Self {
        let mut console =
            Console::new(Config { records_input: true, ..Config::new(games(), seed) });
        for change in changes.split_whitespace() {
            let (name, value) = change.split_once('=').unwrap();
            console.settings_mut(entry).set(name, value).unwrap();
        }
        let (case, rng) = (alloc::format!("{} {changes}", entry.name), testing::rng(seed));
        let mut player =
            Self { console, entry, case, rng, seed: 0, seen: BTreeMap::new(), compared: 0 };
        player.look();
        player
    }

    fn session(&mut self) -> &mut Session {
        let ActiveScreen::Game(session) = &mut self.console.screen else { unreachable!() };
        session
    }

    fn picture(&mut self) -> Picture {
        let playfield = &mut self.session().playfield;
        let (game, camera) = (playfield.runner.game(), &mut playfield.camera);
        let leds =
            crate::PanelSpec::BARE.size().positions().filter(|_| !camera.pans(&game.status()));
        let leds: Vec<_> = leds.collect();
        let lights = camera.still(game);
        let lights = leds.into_iter().map(|led| lights[led]).collect();
        Picture { board: contents(&playfield.runner.board()), lights }
    }

    /// Notes the picture if its step is new, and forgets the steps that are gone.
    fn look(&mut self) {
        if self.console.game_in_play().is_none() {
            self.console.play(self.entry).unwrap();
        }
        let seed = self.console.game_in_play().unwrap().2;
        if core::mem::replace(&mut self.seed, seed) != seed {
            self.seen.clear();
        }
        let last_step = self.console.timeline().unwrap().last_step;
        let is_shorter = !self.seen.split_off(&(last_step + 1)).is_empty();
        // An undo replays only the moves, and a pass in Lines does not say where the cursor was.
        if is_shorter && self.entry.name == "lines" {
            self.seen.clear();
        }
        let runner = self.session().runner();
        if runner.is_prepared() && !runner.is_replaying() && !self.seen.contains_key(&last_step) {
            let picture = self.picture();
            self.seen.insert(last_step, picture);
        }
    }

    fn send(&mut self, event: impl Into<Event>) {
        self.console.handle(event);
        self.look();
    }

    fn tick(&mut self) {
        self.console.tick();
        self.look();
    }

    fn act(&mut self) {
        let button = BUTTONS[self.rng.random_range(0..BUTTONS.len())];
        let side = [None, Some(0), Some(1)][self.rng.random_range(0..3)];
        let on_pad = |input| Event::Input { input, side };
        match self.rng.random_range(0..200) {
            0..30 => {
                [Input::Press, Input::Release].iter().for_each(|it| self.send(on_pad(it(button))))
            }
            30..45 => self.send(on_pad(Input::Press(button))),
            45..75 => self.send(on_pad(Input::Release(button))),
            75..80 => self.send(on_pad(Input::Repeat(button))),
            80..90 => {
                let size = self.console.board().unwrap().size();
                let [row, col] = [size.rows, size.cols].map(|max| self.rng.random_range(0..max));
                self.send(Input::Click(Pos::new(row, col)));
            }
            90 => self.send(Input::Press(Button::Undo)),
            91 if self.rng.random_ratio(1, 4) => self.send(Input::Press(Button::Pause)),
            92 => self.send(Event::Time(TimeControl::ToggleFreeze)),
            93..96 if self.console.timeline().unwrap().is_frozen => self.console.step_by(1),
            96..99 => self.console.freeze(false),
            _ => {}
        }
    }

    /// Visits some earlier steps, and then goes on from the last of them or from the newest.
    fn look_back(&mut self) {
        let (newest, last_step) = (self.picture(), self.console.timeline().unwrap().last_step);
        let steps: Vec<_> = self.seen.keys().copied().filter(|&step| step < last_step).collect();
        if steps.is_empty() || self.session().runner().is_replaying() {
            return;
        }
        for _ in 0..4 {
            let step = steps[self.rng.random_range(0..steps.len())];
            self.seek(step);
            let (is_same, script) = (self.picture() == self.seen[&step], self.live_script());
            assert!(is_same, "{}: step {step} of {script}", self.case);
            self.compared += 1;
        }
        self.check_script();
        if self.rng.random_ratio(2, 3) {
            self.seek(last_step);
            assert!(self.picture() == newest, "{}: the newest step has changed", self.case);
        }
        self.console.freeze(false);
        self.look();
    }

    fn live_script(&mut self) -> Script {
        self.session().live().recorded_script().unwrap()
    }

    fn seek(&mut self, step: u64) {
        self.console.seek(step);
        finish_replay(&mut self.console);
    }

    /// Plays the moment's own arguments in a batch run and in a new console.
    fn check_script(&mut self) {
        let runner = self.session().runner();
        // A script cannot stop within a turn.
        let is_mid_turn = runner.is_mid_step() && runner.game().status().pace == Pace::Turns;
        if is_mid_turn || runner.is_replaying() || !runner.is_prepared() {
            return;
        }
        let (expected, moment) = (contents(&runner.board()), self.console.moment().unwrap());
        let (arguments, mut settings) = (moment.arguments(), self.entry.settings());
        for pair in arguments[1..].chunks(2).filter(|pair| pair[0] == "--set") {
            let (name, value) = pair[1].split_once('=').unwrap();
            settings.set(name, value).unwrap();
        }
        let script: Script = arguments.last().unwrap().parse().unwrap();
        assert_eq!(script, moment.script);
        let mut run = Run::new(self.entry, &settings, moment.seed).unwrap();
        run.play(Some(&script), None, &mut |_, _| {});
        assert!(contents(&run.board()) == expected, "run {}", arguments.join(" "));

        let mut other =
            Console::new(Config { records_input: true, ..Config::new(games(), moment.seed) });
        *other.settings_mut(self.entry) = settings;
        other.play_script(self.entry, &script).unwrap();
        other.freeze(true);
        finish_replay(&mut other);
        assert!(contents(&other.board().unwrap()) == expected, "{}", arguments.join(" "));
        assert_eq!(other.moment().unwrap().script.to_string(), script.to_string(), "{}", self.case);
    }

    /// Switches the console off and on, and resumes the game if it has a journal.
    fn resume_from_journal(&mut self) {
        let saved = self.console.saved().clone();
        let mut next =
            Console::new(Config { saved, records_input: true, ..Config::new(games(), 77) });
        if next.has_unfinished(self.entry) {
            *next.settings_mut(self.entry) = self.console.settings_mut(self.entry).clone();
            next.menu.select(next.line_of(self.entry).unwrap());
            next.resume(self.entry).unwrap();
            // The first ticks replay the moves, and may already go beyond them.
            next.freeze(true);
            (0..10).for_each(|_| next.tick());
            self.console = next;
            self.seen.clear();
            self.look();
            self.check_script();
            self.console.freeze(false);
        }
    }

    fn play(&mut self, ticks: u32) {
        for tick in 1..=ticks {
            (0..self.rng.random_range(0..3)).for_each(|_| self.act());
            self.tick();
            match self.rng.random_range(0..150) {
                0 => self.look_back(),
                1 => self.check_script(),
                _ if tick == ticks / 2 => self.resume_from_journal(),
                _ => {}
            }
        }
    }
}

fn finish_replay(console: &mut Console) {
    assert!((0..1000).any(|_| (console.tick(), !console.is_replaying()).1));
}

#[test]
fn going_back_and_replaying_give_the_same_pictures_in_every_game() {
    let games = games();
    assert_eq!(games.entries().len(), CATALOGUE.len() + 4);
    let usual = games.entries().iter().map(|entry| (entry.name, ""));
    let seeds = std::env::var("DOT64_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    for (game, changes) in usual.chain(OTHER_SETTINGS.iter().copied()) {
        let mut compared = 0;
        for seed in 1..=seeds {
            let mut player = Player::new(games.find(game).unwrap(), changes, seed);
            player.play(1200);
            compared += player.compared;
        }
        assert!(compared >= 8, "{game} {changes}: only {compared} pictures were compared");
    }
}
