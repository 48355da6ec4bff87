use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};

use super::ENTRY;
use super::chase::Chase;
use super::generator::Generator;
use super::rules::{Maze, MazeEnd, MazeMove, Walker};
use super::search::{EscapeSearch, MoveSet, SearchResult};
use super::spec::MazeSpec;
use crate::PanelSpec;
use crate::builtin::kit::grid::{PathFinder, Topology};
use crate::engine::cue::Cue;
use crate::engine::{Progress, Work};
use crate::platform::{Run, Script};
use crate::render::cell::Shape;
use crate::render::text::caption;
use crate::testing::{
    assert_symbols_told_apart, cues_heard, every_panel, hues, offered_on, played, rng, settings,
    sketch, stepped,
};

const FIRST: MazeSpec = MazeSpec {
    side: 8,
    wider: 0,
    obstacles: 0.3,
    exits: 1,
    chasers: 1,
    chase: Chase::Greedy,
    breakout: 3,
};

/// Builds a maze from a picture whose rows are separated by spaces, and plays `moves` in it.
fn after(picture: &str, chase: Chase, breakout: usize, moves: &[MazeMove]) -> Maze {
    let rows: Vec<_> = picture.split(' ').map(str::as_bytes).collect();
    let size = Size::new(rows.len(), rows[0].len());
    let mut maze = Maze::new(size, Pos::default(), chase, breakout);
    for at in size.positions() {
        match rows[at.row][at.col] {
            b'P' => maze.player.at = at,
            b'C' => maze.chasers.push(Walker::new(at)),
            b'E' => maze.exits.push(at),
            b'#' => maze.obstacles.insert(at),
            _ => {}
        }
    }
    moves.iter().for_each(|&chosen| maze.turn(chosen));
    maze
}

fn drawn(maze: &Maze) -> String {
    let symbol = |at| match maze.chaser_at(at) {
        Some(_) => 'C',
        None if at == maze.player.at => 'P',
        None if maze.is_obstacle(at) => '#',
        None if maze.is_free(at) => '.',
        None => 'E',
    };
    let row = |row| (0..maze.size.cols).map(|col| symbol(Pos::new(row, col))).collect();
    (0..maze.size.rows).map(row).collect::<Vec<String>>().join(" ")
}

fn waited(picture: &str, chase: Chase, breakout: usize, turns: usize) -> String {
    drawn(&after(picture, chase, breakout, &[MazeMove::Wait].repeat(turns)))
}

fn find(run: &Run, symbol: char) -> Vec<Pos> {
    let board = run.board();
    board.size().positions().filter(|&at| board.cell(at).symbol == symbol).collect()
}

#[test]
fn the_player_steps_destroys_and_builds() {
    let moved = |picture, chosen| drawn(&after(picture, Chase::Greedy, 0, &[chosen]));
    assert_eq!(moved("P#..C", MazeMove::Step(Dir::RIGHT)), "P#.C.");
    assert_eq!(moved("P...C", MazeMove::Step(Dir::UP)), "P..C.");
    assert_eq!(moved("### #P# ###", MazeMove::Destroy), "#.# .P. #.#");
    assert_eq!(moved("... .PE ...", MazeMove::Build), ".#. #PE .#.");
}

#[test]
fn an_exit_is_reached_before_the_chasers_move() {
    let end = |picture| after(picture, Chase::Greedy, 0, &[MazeMove::Step(Dir::RIGHT)]).end();
    assert_eq!(end("PEC"), Some(MazeEnd::Escaped));
    assert_eq!([end("P.CE"), end("PC.E")], [Some(MazeEnd::Caught); 2]);
}

#[test]
fn each_kind_of_chaser_passes_what_stops_the_one_before() {
    let start = "..... P..#C .....";
    assert_eq!(waited(start, Chase::Greedy, 0, 2), start);
    assert_eq!(waited(start, Chase::Lookahead, 0, 2), "...C. P..#. .....");
    let wall = "...#. P..#C ...#. .....";
    assert_eq!(waited(wall, Chase::Lookahead, 0, 3), wall);
    assert_eq!(waited(wall, Chase::Astar, 0, 3), "...#. P..#. ...#. ...C.");
    assert_eq!(waited("P#..C", Chase::Astar, 0, 3), "P#C..");
}

#[test]
fn an_astar_chaser_arrives_in_as_few_steps_as_a_star_finds() {
    let (mut rng, mut paths_found) = (rng(2), 0);
    for side in [4, 8, 9, 63, 64].repeat(20) {
        let mut maze = MazeSpec { side, chase: Chase::Astar, ..FIRST }.generate(&mut rng);
        let mut finder = PathFinder::new(maze.topology());
        let path = finder.find(maze.chasers[0].at, maze.player.at, |at| maze.is_floor(at));
        let Some(path) = path else { continue };
        path.iter().for_each(|_| maze.turn(MazeMove::Wait));
        assert_eq!(maze.end(), Some(MazeEnd::Caught), "{}", drawn(&maze));
        paths_found += 1;
    }
    assert!(paths_found > 50);
}

#[test]
fn chasers_keep_off_exits_and_each_other() {
    for chase in [Chase::Greedy, Chase::Lookahead, Chase::Astar] {
        assert_eq!(waited("PE.C.C", chase, 1, 5), "PECC..");
    }
}

#[test]
fn a_stuck_chaser_breaks_out() {
    let turns = [2, 3, 4].map(|turns| waited("P.#C#", Chase::Greedy, 3, turns));
    assert_eq!(turns, ["P.#C#", "P..C.", "P.C.."]);
    assert_eq!(waited("P.#C#", Chase::Greedy, 0, 50), "P.#C#");
}

#[test]
fn every_spec_gives_its_pieces_at_their_distances() {
    let mut rng = rng(1);
    for (side, rounds) in [(4, 6000), (5, 2000), (8, 500), (64, 48)] {
        for round in 0..rounds {
            let (exits, chasers) = (round % 4 + 1, round / 4 % 4 + 1);
            let obstacles = [0.0, 0.25, 1.0][round % 3];
            let spec = MazeSpec { side, obstacles, exits, chasers, ..FIRST };
            let maze = spec.generate(&mut rng);
            let picture = drawn(&maze);
            let blocked = [0, side * side / 4, side * side - 1 - exits - chasers][round % 3];
            let counts = ['P', 'E', 'C', '#'].map(|symbol| picture.matches(symbol).count());
            assert_eq!(counts, [1, exits, chasers, blocked], "{picture}");
            let way = maze.exit_distance(maze.player.at);
            assert!(way >= side, "{picture}");
            for chaser in &maze.chasers {
                assert!(maze.exit_distance(chaser.at) < way, "{picture}");
                assert!(maze.topology().distance(chaser.at, maze.player.at) > 1, "{picture}");
            }
        }
    }
}

/// Whether any way of running straight for an exit escapes. It tries them all.
fn can_be_outrun(maze: &Maze) -> bool {
    let from = maze.player.at;
    let is_nearer = |to| !maze.is_obstacle(to) && maze.exit_distance(to) < maze.exit_distance(from);
    maze.topology().exits(from).filter(|&(_, to)| is_nearer(to)).any(|(dir, to)| {
        let mut next = maze.clone();
        next.turn(MazeMove::Step(dir));
        next.end().map_or_else(
            || next.player.at == to && can_be_outrun(&next),
            |end| end == MazeEnd::Escaped,
        )
    })
}

#[test]
fn every_spec_soon_gives_a_race_that_can_be_won() {
    let mut rng = rng(3);
    for side in [4, 5, 6, 8, 64] {
        for round in 0..if side < 64 { 160 } else { 16 } {
            let (exits, chasers) = (round % 4 + 1, round / 4 % 4 + 1);
            let obstacles = if side < 64 { [0.0, 0.3, 1.0][round % 3] } else { 1.0 };
            let spec = MazeSpec {
                side,
                wider: 0,
                obstacles,
                exits,
                chasers,
                chase: Chase::Astar,
                breakout: 1,
            };
            // In the worst case, 4x4 with four chasers, about one attempt in a hundred succeeds.
            let maze = (0..2000).find_map(|_| spec.generate_race(&mut rng)).unwrap();
            let picture = drawn(&maze);
            let counts = ['P', 'E', 'C'].map(|symbol| picture.matches(symbol).count());
            assert_eq!(counts, [1, exits, chasers], "{picture}");
            assert!(
                maze.exit_distance(maze.player.at) >= side && can_be_outrun(&maze),
                "{picture}"
            );
        }
    }
}

#[test]
fn a_maze_has_a_way_out_even_when_the_work_for_finding_one_runs_out() {
    let crowded = MazeSpec { chasers: 4, ..FIRST };
    let hardest = MazeSpec { chase: Chase::Astar, breakout: 1, ..crowded };
    for (spec, seeds) in [
        (crowded, 30),
        (hardest, 6),
        (MazeSpec { side: 4, obstacles: 0.0, ..hardest }, 3),
        (MazeSpec { side: 24, obstacles: 1.0, ..hardest }, 2),
    ] {
        let mut search = EscapeSearch::new(spec.size(), crate::platform::Limits::default());
        for mut rng in (0..seeds).map(rng) {
            let mut generator = Generator::new(spec, &mut rng);
            let mut maze =
                generator.advance(&mut search, &mut rng, &mut Work::new(u32::MAX)).unwrap();
            let picture = drawn(&maze);
            assert_eq!(maze.chasers.len(), 4, "{picture}");
            search.start(&maze, MoveSet::All);
            let result = core::iter::repeat_with(|| search.probe()).flatten().next();
            assert_eq!(result, Some(SearchResult::WayOut), "{picture}");
            search
                .best_moves()
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .for_each(|chosen| maze.turn(chosen));
            assert_eq!(maze.end(), Some(MazeEnd::Escaped), "{picture}");
        }
    }
}

#[test]
fn each_maze_is_harder_than_the_last() {
    use Chase::{Astar, Lookahead};
    let mut spec = FIRST;
    let ladder = [1, 2, 3, 4, 5, 6, 7, 8].map(|escapes| {
        spec = spec.harder(escapes);
        (spec.chasers, spec.chase, spec.breakout)
    });
    assert_eq!(ladder[..4], [(1, Lookahead, 3), (2, Lookahead, 3), (2, Astar, 3), (3, Astar, 3)]);
    assert_eq!(ladder[4..], [(4, Astar, 3), (4, Astar, 2), (4, Astar, 1), (4, Astar, 1)]);
}

#[test]
fn clicking_on_the_exit_walks_into_the_chaser_but_thinking_escapes() {
    for seed in 0..40 {
        let mut run = played(&ENTRY, "", seed, "");
        let exit = find(&run, 'E')[0];
        let click: Script = format!("{},{}", exit.row, exit.col).parse().unwrap();
        for _ in 0..40 {
            run.play(Some(&click), None, &mut |_, _| {});
        }
        assert_eq!((run.board().ending(), run.board().scores()), (Some("Caught"), &[0][..]));
        let thought = stepped(&ENTRY, &settings(&ENTRY, "player=auto"), seed, 40);
        assert!(thought.board().scores()[0] > 0, "seed {seed}");
    }
}

#[test]
fn a_click_waits_destroys_or_is_refused() {
    let start = played(&ENTRY, "obstacles=1", 1, "");
    let (player, exit) = (find(&start, 'P')[0], find(&start, 'E')[0]);
    let beside = Topology::bounded(start.board().size()).neighbours(player).next().unwrap();
    let outcome = |script: &str| {
        let run = played(&ENTRY, "obstacles=1", 1, script);
        (run.board().steps(), run.board().symbols())
    };
    let clicked = |at: Pos| outcome(&format!("{},{}", at.row, at.col));
    assert_eq!([player, beside, exit].map(clicked), [".", "a", ""].map(outcome));
    assert_ne!(outcome("."), outcome("a"));
}

#[test]
fn the_pieces_are_told_apart() {
    for panel in every_panel() {
        let run = offered_on(&ENTRY, panel, "", 8);
        assert_symbols_told_apart(run, "left b a", 3, &["P", "C", "E", "#", "."]);
    }
}

#[test]
fn the_exit_blinks_to_dark_with_one_colour_and_nothing_else_does() {
    let mut run = offered_on(&ENTRY, PanelSpec::BARE, "", 8);
    let [lit, dark] = [0, 30].map(|ticks| sketch(&run.frame_at(ticks)).concat());
    let changes = lit
        .chars()
        .zip(dark.chars())
        .zip(run.board().symbols().concat().chars().collect::<Vec<_>>());
    assert_eq!(
        changes.filter(|((lit, dark), _)| lit != dark).collect::<Vec<_>>(),
        [(('#', '.'), 'E')]
    );
}

#[test]
fn the_tutorial_destroys_builds_and_escapes_and_each_changed_cell_lights_up_first() {
    let tutorial = &ENTRY.tutorial;
    let (mut run, mut pictures) = (played(&ENTRY, "", tutorial.seed, tutorial.opening), Vec::new());
    for scene in tutorial.scenes {
        run.play(Some(&scene.moves.parse().unwrap()), None, &mut |run, _| {
            pictures.push(sketch(&run.frame()).map(|row| String::from(&row[1..5]))[1..4].join("/"));
        });
    }
    pictures.dedup();
    let destroying = ["..,,/#.,#/..,.", "..,#/#.##/..,.", "..,./#..#/..,."];
    let walking = ["..,./#.#./..,.", "..,./##../..,."];
    let building = [".-,./##-./.-,.", ".,,./##,./.,,."];
    assert_eq!(pictures, [&destroying[..], &walking, &building].concat());
    run.play(Some(&tutorial.moves.parse().unwrap()), None, &mut |_, _| {});
    assert_eq!(run.board().scores(), [1]);
}

#[test]
fn each_escape_is_counted_on_the_matrix() {
    let mut run = Run::new(&ENTRY, &ENTRY.automated(PanelSpec::BARE), 8).unwrap();
    let progress = core::iter::repeat_with(|| run.game_mut().advance(&mut Work::slice()));
    let counts = progress.take(500).filter_map(|progress| match progress {
        Progress::Announcing(words) => Some(words),
        _ => None,
    });
    assert_eq!(counts.take(3).collect::<Vec<_>>(), [1, 2, 3].map(caption));
}

#[test]
fn the_pieces_show_where_they_face() {
    let run = played(&ENTRY, "", 1, "left");
    let cell = |symbol| run.board().cell(find(&run, symbol)[0]);
    assert_eq!(cell('P').shape, Shape::Arrow(Dir::LEFT));
    assert_ne!(cell('P').label(), cell('C').label());
    let chaser =
        after("P.. ... C..", Chase::Greedy, 0, &[MazeMove::Step(Dir::RIGHT); 2]).chasers[0];
    assert_eq!((chaser.at, chaser.facing), (Pos::new(1, 1), Dir::RIGHT));
}

#[test]
fn a_wide_maze_stands_beside_its_score() {
    let mut run = offered_on(&ENTRY, "32x8-rgb".parse().unwrap(), "", 1);
    #[rustfmt::skip]
    let expected = [
        ".b.b...bb.b...bbw...............",
        ".....b.b.b..b.bbw......WWW......",
        "..b.bW..b.....R.w......W.W......",
        ".bb..bb.........w......W.W......",
        "...b..b.b...b..Gw......W.W......",
        ".b...b.........bw......WWW......",
        "....b.b.bbb.bb..w...............",
        ".bb......b...b..w...............",
    ];
    assert_eq!(hues(&run.canvas_at(0)), expected);
}

#[test]
fn a_wide_spec_gives_its_pieces_and_a_race_that_can_be_won() {
    let mut rng = rng(4);
    for (side, wider) in [(4, 1), (4, 60), (8, 8), (16, 31)].repeat(5) {
        let spec = MazeSpec { side, wider, obstacles: 1.0, exits: 4, chasers: 4, ..FIRST };
        let race = (0..2000).find_map(|_| spec.generate_race(&mut rng)).unwrap();
        assert!(can_be_outrun(&race), "{}", drawn(&race));
        for maze in [race, spec.generate(&mut rng)] {
            assert_eq!((maze.exits.len(), maze.chasers.len()), (4, 4), "{}", drawn(&maze));
            assert!(maze.exit_distance(maze.player.at) >= spec.mean_side());
        }
    }
    let error = Run::new(&ENTRY, &settings(&ENTRY, "size=60 wider=5"), 1).err().unwrap();
    assert_eq!(format!("{error}"), "size and wider make 65 columns; the limit is 64");
}

#[test]
fn digging_building_and_each_escape_are_heard() {
    let heard = ["a", "b", "up"].map(|script| played(&ENTRY, "", 1, script).game().cue());
    assert_eq!(heard, [Some(Cue::Clear), Some(Cue::Place), None]);
    let mut cues = cues_heard(&ENTRY, &settings(&ENTRY, "player=auto"), 100);
    cues.retain(|&(cue, _)| cue > Cue::Clear);
    assert_eq!(cues[..2], [(Cue::LevelUp, 1), (Cue::LevelUp, 2)]);
}
