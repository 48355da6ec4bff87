use rand::RngExt;

use super::*;
use crate::platform::{CATALOGUE, Pos, Saved};
use crate::testing::{mutated, rng};

const TURN_BASED: [(&str, &str); 9] = [
    ("connect4", "b=easy"),
    ("connect4", "a=random b=human size=8x7"),
    ("pente", "b=random"),
    ("pente", "b=human size=9"),
    ("combocolor", "b=random board=random rule=adjacent"),
    ("drop", "mode=timed"),
    ("drop", "rows=12"),
    ("maze", "size=6"),
    ("lines", ""),
];

impl Console {
    /// Ticks until the game waits for a person, or is over.
    fn settle(&mut self) {
        let is_settled = |_| {
            self.tick();
            let Some(session) = self.session() else { return true };
            session.playfield.pacer.is_listening() || session.playfield.pacer.is_over()
        };
        assert!((0..100_000).any(is_settled));
    }

    fn position(&self) -> (Vec<String>, Vec<i64>, u64) {
        (self.symbols(), self.board().unwrap().scores().into(), self.steps())
    }
}

#[test]
fn every_position_of_random_play_is_resumed_and_is_returned_to_by_undoing() {
    for (seed, (game, changes)) in (0..).zip(TURN_BASED) {
        let (mut console, mut keys) = (playing(game, changes, seed), rng(seed));
        console.settle();
        let mut positions = Vec::from([console.position()]);
        while positions.len() < 12 && console.board().unwrap().ending().is_none() {
            console.handle(match keys.random_range(0..9) {
                index @ 0..6 => Input::Press(BUTTONS[index]),
                _ => Input::Click(Pos::new(keys.random_range(0..9), keys.random_range(0..9))),
            });
            console.settle();
            if positions.last().unwrap().2 == console.steps() {
                continue;
            }
            positions.push(console.position());
            if console.board().unwrap().ending().is_none() {
                let mut next = restarted(&console, game);
                next.script("a");
                next.choose("Go on");
                next.settle();
                assert_eq!(next.position(), console.position(), "{game} {changes}");
            }
        }
        assert!(positions.len() > 2, "{game} {changes}");
        console.script("110");
        for position in positions.iter().rev().skip(1) {
            console.script("undo");
            console.settle();
            assert_eq!(&console.position(), position, "{game} {changes}");
        }
        console.script("undo");
        assert_eq!(console.page().notices, ["There is no move to take back"]);
    }
}

#[test]
fn undo_takes_back_a_move_that_is_still_falling_or_being_answered() {
    for ticks in [3, 30, 50] {
        let mut console = playing("connect4", "b=hard", 1);
        console.script("a");
        console.settle();
        let before = console.position();
        console.script(&alloc::format!("a {ticks} undo 200"));
        assert_eq!(console.position(), before, "after {ticks} ticks");
    }
}

#[test]
fn a_script_can_undo() {
    let connect4 = Entry::find("connect4").unwrap();
    let board =
        |changes, script: &str| testing::played(connect4, changes, 1, script).board().symbols();
    assert_eq!(board("b=easy", "0,0 0,1 undo"), board("b=easy", "0,0"));
    assert_eq!(board("b=human", "undo 0,0 0,1 UNDO+0,2")[5], "A.B....");
    assert_eq!(board("b=human", &[FOUR_ACROSS, "undo"].concat())[5], ".AAABBB");
}

#[test]
fn leaving_keeps_any_game_and_a_real_time_one_goes_on_with_its_countdown() {
    let mut console = playing("snake", "", 1);
    console.script("200");
    let position = console.position();
    console.script("back down a a a 100 back up");
    assert!(console.says("Snake unfinished"));
    console.script("a");
    assert_eq!(console.script("a 110")[0], Marquee::label("3").frame());
    assert_eq!(console.position(), position);
    console.script("back a");
    console.choose("New game");
    assert_eq!(console.steps(), 0);
}

#[test]
fn a_game_named_at_the_start_is_new_and_replaces_the_old_only_with_its_first_move() {
    let mut console = playing("connect4", "b=human", 1);
    console.script("a 100");
    let (mut next, journals) = (restarted(&console, "connect4"), &console.saved().unfinished);
    next.play(Entry::find("connect4").unwrap()).unwrap();
    next.script("left 100");
    assert_eq!((next.steps(), &next.saved().unfinished), (0, journals));
    next.script("a 100");
    assert_ne!(&next.saved().unfinished, journals);
    next.script(&"a 200 ".repeat(3));
    while next.board().unwrap().ending().is_none() {
        next.script("a 100 right a 100 left left");
    }
    assert!(next.saved().unfinished.is_empty());
}

#[test]
fn a_game_on_a_users_board_resumes_without_the_file() {
    let (mut console, entry) =
        (Console::new(Config::built_in(1)), Entry::find("combocolor").unwrap());
    let boards = [
        include_str!("../../builtin/combocolor/boards/heart.txt"),
        include_str!("../../builtin/combocolor/boards/moat.txt"),
    ];
    let settings = console.settings_mut(entry);
    settings.load(&[("my boards.v2.txt".into(), boards.join("\n"))]).unwrap();
    settings.set("board", "2").unwrap();
    console.play(entry).unwrap();
    console.script("a");
    console.settle();
    let mut next = restarted(&console, "combocolor");
    next.script("a a");
    next.settle();
    assert_eq!((next.position(), next.files_in_play().count()), (console.position(), 0));
}

/// A journal as the first release with journals wrote it. Every later release must open it.
const VERSION_1: &str = "dot64 journal 1\ngame connect4\nseed 1\nset b human\nset name-a Ada L\n\
                         wins 0 0\nstreak 0\nundone false\nmoves 0,3 0,4\ncheck 196ae5c8\n";

fn with_journal(text: &str) -> Console {
    let mut saved = playing("lines", "", 1).tap("b 200").saved().clone();
    saved.unfinished.insert("connect4".into(), text.into());
    Console::new(Config { saved, ..Config::built_in(1) })
}

impl Console {
    fn tap(mut self, script: &str) -> Self {
        self.script(script);
        self
    }
}

#[test]
fn a_stored_journal_opens_as_an_editor_may_have_saved_it() {
    for text in [VERSION_1, &["\u{feff}", &VERSION_1.replace('\n', "  \r\n")].concat()] {
        let console = with_journal(text).tap("down a a 5");
        assert_eq!(console.symbols()[5], "...AB..");
        assert!(console.says("Ada L"));
    }
}

#[test]
fn a_damaged_journal_costs_that_game_alone_and_a_newer_one_is_kept() {
    let games = |saved: &Saved| saved.unfinished.keys().cloned().collect::<Vec<_>>();
    let damaged = with_journal(&VERSION_1.replace("0,4", "0,5"));
    assert_eq!(
        damaged.page().notices,
        ["The unfinished game of Connect-4 is damaged, and cannot go on."]
    );
    assert_eq!(games(damaged.saved()), ["lines"]);

    let newer = with_journal("dot64 journal 3\n");
    assert!(newer.page().notices[0].contains("newer dot64") && newer.says("Connect-4"));
    assert_eq!(games(newer.saved()), ["connect4", "lines"]);
}

#[test]
fn no_journal_panics_even_with_a_good_checksum() {
    let (mut keys, mut resumed) = (rng(1), 0);
    for (game, changes) in TURN_BASED {
        let console = playing(game, changes, 1).tap("b 200 a 200 left a 200 right right a 200");
        let Some(text) = console.saved().unfinished.get(game) else { continue };
        let (start, moves) = text.rsplit_once("\ncheck").unwrap().0.split_once("moves").unwrap();
        for round in 0..40 {
            let body = if round % 2 == 0 {
                [start, "moves", &moves.repeat(keys.random_range(1..20))].concat()
            } else {
                String::from_utf8_lossy(&mutated(&[start, "moves", moves].concat(), &mut keys))
                    .into()
            };
            let check = crate::engine::digest::digest(body.lines());
            let mut saved = Saved::default();
            saved.unfinished.insert(game.into(), alloc::format!("{body}\ncheck {check:08x}\n"));
            let mut next = Console::new(Config { saved, ..Config::built_in(1) });
            let line = CATALOGUE.iter().position(|entry| entry.name == game).unwrap();
            next.script(&["down ".repeat(line), "a a 20 undo 5".into()].concat());
            resumed += usize::from(next.board().is_some_and(|board| board.steps() > 0));
        }
    }
    assert!(resumed > 50, "{resumed}");
}
