use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};
use rand::RngExt;

use super::ENTRY;
use super::rules::LinesBoard;
use crate::builtin::kit::grid::{DistanceMap, Topology};
use crate::engine::Reply;
use crate::engine::action::Action;
use crate::engine::cue::Cue;
use crate::platform::Run;
use crate::testing::{
    assert_told_apart, cues_heard, every_panel, hues, offered_on, played, rng, settings, sketch,
    stepped,
};

const SIZE: Size = Size::square(8);

fn balls(run: &Run) -> Vec<Pos> {
    SIZE.positions().filter(|&at| run.board().cell(at).symbol != '.').collect()
}

fn clicks(cells: &[Pos]) -> String {
    cells.iter().fold("".into(), |script, at| format!("{script} {},{}", at.row, at.col))
}

#[test]
fn five_balls_start_and_three_arrive_after_a_pass() {
    assert_eq!(balls(&played(&ENTRY, "", 1, "")).len(), 5);
    let run = played(&ENTRY, "", 1, "b");
    assert_eq!((balls(&run).len(), run.board().steps()), (8, 1));
}

#[test]
fn a_ball_is_seen_on_each_cell_of_a_shortest_path() {
    let mut run = played(&ENTRY, "", 1, "");
    let start = balls(&run);
    let (from, topology) = (start[0], Topology::bounded(SIZE).with_diagonals());
    let mut map = DistanceMap::new(topology);
    map.fill([from], |at| !start.contains(&at));
    let (to, mut seen) = (*map.reached().last().unwrap(), Vec::new());
    run.play(Some(&clicks(&[from, to]).parse().unwrap()), None, &mut |run, _| {
        let now = balls(run);
        seen.extend(now.iter().filter(|at| now.len() == 5 && !start[1..].contains(at)));
    });
    seen.dedup();
    assert_eq!((seen.len() - 1, seen.last()), (map.get(to).unwrap(), Some(&to)));
    assert!(seen.windows(2).all(|pair: &[Pos]| topology.distance(pair[0], pair[1]) == 1));
    assert_eq!((balls(&run).len(), run.board().steps()), (8, 1));
}

#[test]
fn choosing_the_selected_ball_again_lets_it_go() {
    let shape = |run: &Run| run.board().cell(run.board().cursor().unwrap()).shape;
    let mut run = played(&ENTRY, "", 1, "a a");
    assert_ne!(shape(&run), shape(&played(&ENTRY, "", 1, "a")));
    let free = SIZE.positions().find(|at| !balls(&run).contains(at)).unwrap();
    assert_eq!(run.game_mut().press(0, Action::Click(free)), Reply::Refused("Choose a ball first"));
}

#[test]
fn a_move_without_a_free_path_is_refused_and_costs_no_turn() {
    let mut run = played(&ENTRY, "colours=7", 1, &"b ".repeat(18));
    let before = balls(&run);
    let free = SIZE.positions().find(|at| !before.contains(at)).unwrap();
    let around = |at| Topology::bounded(SIZE).with_diagonals().neighbours(at);
    let shut_in = before.iter().find(|&&at| around(at).all(|cell| before.contains(&cell)));
    run.game_mut().press(0, Action::Click(*shut_in.unwrap()));
    assert_eq!(
        run.game_mut().press(0, Action::Click(free)),
        Reply::Refused("There is no free path")
    );
    run.play(None, None, &mut |_, _| {});
    assert_eq!((balls(&run), run.board().steps()), (before, 18));
}

#[test]
fn crossing_lines_vanish_together_and_shorter_runs_stay() {
    let (mut rng, size, mut crossings) = (rng(1), Size::square(12), 0);
    for _ in 0..3000 {
        let mut field = LinesBoard::empty(size, 3);
        size.positions().for_each(|at| field.balls[at] = rng.random::<bool>().then_some(2));
        let at = size.position(rng.random_range(0..size.area()));
        let (mut vanishing, mut lines) = (Vec::new(), 0);
        for axis in Dir::AXES {
            let mut arm = |dir| size.ray(at, dir).take(rng.random_range(0..5)).collect::<Vec<_>>();
            let run = [arm(axis), Vec::from([at]), arm(axis.reversed())].concat();
            run.iter().for_each(|&cell| field.balls[cell] = Some(1));
            if run.len() >= 5 {
                vanishing.extend(run);
                lines += 1;
            }
        }
        let before = field.balls.clone();
        assert_eq!(field.mark_lines(at), lines > 0);
        field.clear_marked();
        for (cell, ball) in before.iter() {
            assert_eq!(field.balls[cell], ball.filter(|_| !vanishing.contains(&cell)));
        }
        assert_eq!(field.score(), size.positions().filter(|cell| vanishing.contains(cell)).count());
        crossings += usize::from(lines > 1);
    }
    assert!(crossings > 500);
}

#[test]
fn new_balls_make_lines_too_and_a_full_board_ends_the_game() {
    let mut cleared = 0;
    for seed in 0..20 {
        let run = played(&ENTRY, "colours=3", seed, &"b ".repeat(300));
        assert_eq!((run.board().ending(), balls(&run).len()), (Some("The board is full"), 64));
        let symbol = |at| run.board().cell(at).symbol;
        let line = |at, axis| SIZE.run(at, axis, |cell| symbol(cell) == symbol(at)).len();
        assert!(SIZE.positions().all(|at| Dir::AXES.iter().all(|&axis| line(at, axis) < 5)));
        cleared += run.board().scores()[0];
    }
    assert!(cleared > 0);
}

#[test]
fn the_offered_colours_free_cells_and_the_cursor_are_told_apart() {
    for panel in every_panel() {
        let (colours, passes) = if panel.is_colour() { (7, 9) } else { (3, 2) };
        let mut run = offered_on(&ENTRY, panel, &format!("colours={colours}"), 3);
        let script =
            "b ".repeat(passes) + "a up up left a right right down b left up a down down a";
        let kinds = &["the cursor", "free", "1", "2", "3", "4", "5", "6", "7"][..colours + 2];
        // Larger panels light their cells in the same way as small ones, so a few moves are enough.
        let script = if panel.is_small() {
            &script
        } else {
            run.play(Some(&"b ".repeat(passes).parse().unwrap()), None, &mut |_, _| {});
            "up up left"
        };
        assert_told_apart(run, script, 0, kinds, |run, led| {
            let at = run.cell_at(led)?;
            let (cursor, cell) = (run.board().cursor()?, run.board().cell(at));
            match ".1234567".find(cell.symbol)? {
                0 if at == cursor => Some(0),
                // The ball under the cursor and the held ball are recognised by their blinking.
                kind => (at != cursor && !cell.is_controlled()).then_some(kind + 1),
            }
        });
    }
}

#[test]
fn in_colour_the_balls_are_steady_and_the_cursor_is_white_in_turn_with_its_ball() {
    let mut run = offered_on(&ENTRY, "8x8-rgb".parse().unwrap(), "colours=7", 1);
    run.play(Some(&"b b b b b b".parse().unwrap()), None, &mut |_, _| {});
    let [first, later] = [0, 20].map(|ticks| hues(&run.canvas_at(ticks)).join("/"));
    assert_eq!(first, "....BRCC/G...VB.P/..VC..../..C...Y./.V..YV.V/C......./...W...V/..BBV..Y");
    assert_eq!(later, first.replace('W', "C"));
    assert!(
        (0..240).all(|ticks| [&first, &later].contains(&&hues(&run.canvas_at(ticks)).join("/")))
    );
}

#[test]
fn new_balls_and_vanishing_lines_are_heard() {
    let cues = cues_heard(&ENTRY, &settings(&ENTRY, "player=auto colours=3"), 200);
    let line = cues.iter().position(|&(cue, _)| cue != Cue::Place).unwrap();
    assert!(line >= 3);
    assert_eq!(cues[line..line + 2], [(Cue::Clear, 0), (Cue::Point, 5)]);
}

#[test]
fn seven_colours_keep_one_rhythm_each_until_they_are_pointed_at() {
    let (mut run, mut seen) = (played(&ENTRY, "colours=7", 3, &"b ".repeat(12)), BTreeSet::new());
    run.play(Some(&"up up left down a right down".parse().unwrap()), None, &mut |run, _| {
        let frames: Vec<_> = (0..60).map(|tick| run.frame_at(tick)).collect();
        let board = run.board();
        for at in balls(run).into_iter().filter(|&at| Some(at) != board.cursor()) {
            let rhythm: Vec<_> =
                frames.iter().map(|frame| frame.levels()[at.row][at.col]).collect();
            let cell = board.cell(at);
            // All balls of the colour that is held or under the cursor are highlighted, so skip
            // them.
            let held = SIZE.positions().find(|&at| board.cell(at).is_controlled());
            let chosen = held.or(board.cursor()).map(|at| board.cell(at).symbol);
            seen.extend((chosen != Some(cell.symbol)).then_some((rhythm, cell.symbol)));
        }
    });
    let rhythms: BTreeSet<_> = seen.iter().map(|(rhythm, _)| rhythm).collect();
    let colours: BTreeSet<_> = seen.iter().map(|(_, colour)| colour).collect();
    assert_eq!([seen.len(), rhythms.len(), colours.len()], [7; 3]);
}

#[test]
fn a_ball_pointed_at_turns_full_and_a_ball_held_flickers() {
    let rhythm = |script| {
        let mut run = played(&ENTRY, "colours=3", 1, script);
        let at = run.board().cursor().unwrap();
        let led = |beat: u32| sketch(&run.frame_at(4 * beat))[at.row].remove(at.col);
        (0..10).map(led).collect::<String>().replace([',', '-', '+'], "o")
    };
    assert_eq!([rhythm(""), rhythm("a")], ["#####ooooo", "oo.oo.oo.o"]);
}

#[test]
fn the_balls_that_match_the_one_pointed_at_or_held_take_turns_with_the_cursor() {
    let full = |keys: &str| {
        let mut run = played(&ENTRY, "colours=3", 3, &format!("b b b b {keys}"));
        [0, 20, 140].map(|tick| {
            let picture = sketch(&run.frame_at(tick)).concat();
            let symbols = picture.match_indices('#').map(|(index, _)| SIZE.position(index));
            symbols.map(|at| run.board().cell(at).symbol).collect::<String>()
        })
    };
    // The board has seven balls of colour 1, and seven of colour 2.
    assert_eq!(full(""), ["1", "111111", ""]);
    assert_eq!(full("up*3"), ["2", "222222", ""]);
    assert_eq!(full("up*3 a down"), [".", "222222", "."]);
    assert_eq!(full("up"), [".", ".", "."]);
}

#[test]
fn the_preview_is_the_held_ball_on_a_cell_that_it_can_reach() {
    let before = "b ".repeat(17);
    let start = played(&ENTRY, "colours=7", 1, &before);
    assert!(SIZE.positions().all(|at| start.board().preview(at).is_none()));
    let mut outcomes = BTreeSet::new();
    for from in balls(&start).into_iter().step_by(9) {
        for to in SIZE.positions().filter(|at| !balls(&start).contains(at)) {
            let mut run = played(&ENTRY, "colours=7", 1, &(before.clone() + &clicks(&[from])));
            let preview = run.board().preview(to).map(|(at, cell)| (at, cell.symbol));
            let is_taken = run.game_mut().press(0, Action::Click(to)) == Reply::Done;
            assert_eq!(preview, is_taken.then_some((to, start.board().cell(from).symbol)));
            outcomes.insert(is_taken);
        }
    }
    assert_eq!(outcomes.len(), 2);
}

#[test]
fn the_computer_clears_lines() {
    let settings = settings(&ENTRY, "player=auto");
    assert!((0..5).all(|seed| stepped(&ENTRY, &settings, seed, 30).board().scores()[0] >= 20));
}
