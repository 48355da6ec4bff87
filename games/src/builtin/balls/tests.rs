use alloc::string::ToString;
use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};
use rand::RngExt;

use super::ENTRY;
use super::floor::{Ball, COLOURS, Floor};
use super::rules::BallSimulation;
use crate::PanelSpec;
use crate::builtin::kit::world::Population;
use crate::engine::action::Action;
use crate::engine::{Reply, Work};
use crate::platform::{Run, Shape};
use crate::testing::{assert_told_apart, every_panel, played, rng, settings, sketch, stepped};

type Flight = ((usize, usize), (i8, i8));

/// Plays one step in a 4x6 box. Returns its balls in reading order, and the number of bounces.
fn after_a_step(balls: &[Flight], seed: u64) -> (Vec<Flight>, u64) {
    let ball =
        |&((row, col), (down, right)): &Flight| (Pos::new(row, col).into(), Dir::new(down, right));
    let mut balls = BallSimulation::new(
        Size::new(4, 6),
        &balls.iter().map(ball).collect::<Vec<_>>(),
        0,
        rng(seed),
    );
    assert!(balls.step(&mut Work::new(u32::MAX)));
    let flights = Size::new(4, 6).positions().filter_map(|at| {
        balls
            .container
            .floor
            .get(at)
            .map(|ball| ((at.row, at.col), (ball.heading.down, ball.heading.right)))
    });
    (flights.collect(), balls.container.bounces)
}

#[test]
fn a_wall_reverses_only_the_part_that_would_cross_it() {
    assert_eq!(after_a_step(&[((1, 1), (1, 1))], 1), ([((2, 2), (1, 1))].into(), 0));
    assert_eq!(after_a_step(&[((0, 2), (-1, 1))], 1), ([((1, 3), (1, 1))].into(), 1));
    assert_eq!(after_a_step(&[((3, 5), (1, 1))], 1), ([((2, 4), (-1, -1))].into(), 1));
}

#[test]
fn a_ball_that_meets_another_stays_and_they_exchange_directions() {
    let left_first = ([((1, 2), (0, -1)), ((1, 4), (0, 1))].into(), 1);
    let right_first = ([((1, 1), (0, -1)), ((1, 3), (0, 1))].into(), 1);
    for seed in 0..8 {
        let after = after_a_step(&[((1, 2), (0, 1)), ((1, 3), (0, -1))], seed);
        assert!(after == left_first || after == right_first, "{after:?}");
    }
}

#[test]
fn a_floor_gives_back_every_ball_that_it_was_given() {
    let size = Size::new(13, 21);
    let ball = |at| {
        let index = size.index(at);
        let colour = (index / 9 % COLOURS) as u8;
        Dir::EIGHT.get(index % 9).map(|&heading| Ball { heading, colour })
    };
    let mut floor = Floor::new(size);
    size.positions().for_each(|at| floor.set(at, ball(at)));
    assert!(size.positions().all(|at| floor.get(at) == ball(at)));
}

#[test]
fn no_ball_is_lost_shares_a_cell_or_jumps() {
    let mut random = rng(1);
    for seed in 0..150 {
        let size = Size::new(random.random_range(4..14), random.random_range(4..14));
        let max_balls = if seed % 2 == 1 { COLOURS } else { size.area() };
        let count = if seed % 10 == 0 { max_balls } else { random.random_range(0..max_balls) };
        let mut balls =
            BallSimulation::scattered(Population { size, counts: [count, 0] }, 0, rng(seed));
        let places = |balls: &BallSimulation| -> Vec<_> {
            let ball = |at| Some((balls.container.floor.get(at)?.colour, at));
            size.positions().filter_map(ball).collect()
        };
        for _ in 0..20 {
            let before = places(&balls);
            while !balls.step(&mut Work::new(50)) {}
            let after = places(&balls);
            assert_eq!(after.len(), count);
            for (colour, from) in before {
                let is_near =
                    |to: Pos| from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)) < 2;
                assert!(after.iter().any(|&(same, to)| same == colour && is_near(to)));
            }
        }
    }
}

#[test]
fn a_ball_added_at_any_point_of_a_step_joins_in() {
    let initial = Population { size: Size::new(9, 11), counts: [3, 0] };
    for work in 1..40 {
        let mut balls = BallSimulation::scattered(initial, 1000, rng(1));
        while balls.add(None).is_some() {
            balls.step(&mut Work::new(work));
        }
        while !balls.step(&mut Work::new(work)) {}
        let mut places: Vec<_> = balls.places().collect();
        places.sort();
        assert_eq!(places, initial.size.positions().collect::<Vec<_>>());
    }
}

#[test]
fn a_adds_a_ball_on_the_console_and_in_no_plain_script() {
    let symbols = |changes, script| played(&ENTRY, changes, 1, script).board().symbols().concat();
    assert_eq!(symbols("", "a a 3,3"), symbols("", ". . ."));
    assert_eq!(symbols("add=on", "a a 3,3").matches('o').count(), 7);

    let mut run = Run::new(&ENTRY, &ENTRY.offered(PanelSpec::BARE), 1).unwrap();
    assert_eq!([Action::A; 62].map(|a| run.game_mut().press(0, a)), [Reply::Done; 62]);
    assert_eq!(run.game_mut().press(0, Action::A), Reply::Refused("No more balls fit"));
}

#[test]
fn a_click_puts_the_ball_where_the_preview_showed_it() {
    let (mut run, at) = (played(&ENTRY, "add=on count=0", 1, ""), Pos::new(2, 5));
    let preview = run.game().preview(at);
    run.game_mut().press(0, Action::Click(at));
    assert_eq!(preview, Some((at, run.board().cell(at))));
    assert_eq!(run.game().preview(at), None);
    assert_eq!(played(&ENTRY, "count=0", 1, "").game().preview(at), None);
}

#[test]
fn a_cross_marks_the_place_of_a_new_ball_for_a_moment() {
    let mut run = played(&ENTRY, "add=on count=0", 1, "");
    run.game_mut().press(0, Action::Click(Pos::new(3, 3)));
    assert_eq!(sketch(&run.frame())[2..5], ["...+....", "..+#+...", "...+...."]);
    run.play(None, Some(3), &mut |_, _| {});
    assert!(!sketch(&run.frame()).concat().contains('+'));
}

#[test]
fn a_trail_fades_along_the_last_two_cells_and_shortens_in_a_crowd() {
    let place = |steps| {
        let run = stepped(&ENTRY, &settings(&ENTRY, "count=1"), 1, steps);
        run.board().symbols().concat().find('o').unwrap()
    };
    for step in 2..20 {
        let mut expected = [b'.'; 64];
        for (back, level) in [(2, b','), (1, b'-'), (0, b'#')] {
            expected[place(step - back)] = level;
        }
        let mut run = stepped(&ENTRY, &settings(&ENTRY, "count=1"), 1, step);
        assert_eq!(sketch(&run.frame()).concat().as_bytes(), expected);
    }
    let lights = |count| {
        let picture = sketch(&played(&ENTRY, count, 1, ". . .").frame()).concat();
        ['-', ','].map(|level| picture.contains(level))
    };
    assert_eq!(["count=16", "count=17"].map(lights), [[false, true], [false, false]]);
}

#[test]
fn balls_their_trails_and_the_floor_are_told_apart() {
    for panel in every_panel() {
        let run = Run::new(&ENTRY, &ENTRY.offered(panel), 1).unwrap().on_panel(panel);
        assert_eq!(run.board().size(), panel.size());
        let steps = if panel.is_small() { 100 } else { 8 };
        assert_told_apart(run, "a . . a", steps, &["floor", "trail", "ball"], |run, led| {
            let shape = run.board().cell(led).shape;
            [Shape::Empty, Shape::Dot, Shape::Disc].iter().position(|&each| each == shape)
        });
    }
}

#[test]
fn one_ball_in_a_huge_box_shows_in_the_overview() {
    let mut run = stepped(&ENTRY, &settings(&ENTRY, "rows=1024 cols=300 count=1"), 1, 3);
    assert_eq!(sketch(&run.frame()).concat().replace('.', ""), "#");
}

#[test]
fn too_many_balls_are_refused_with_a_count_that_fits() {
    let error = Run::new(&ENTRY, &settings(&ENTRY, "count=65"), 1).err().unwrap();
    assert_eq!(
        error.to_string(),
        "a grid of 8x8 has 64 cells, too few for count=65; raise rows and cols, \
         or set count=4 for the usual density"
    );
}

#[test]
fn trails_show_only_on_a_panel_that_holds_the_whole_box() {
    let lit = |panel: &str| {
        let mut run =
            played(&ENTRY, "rows=16 cols=16 count=1", 1, ". . .").on_panel(panel.parse().unwrap());
        run.canvas_at(0).levels().filter(|&level| level > 0).count()
    };
    assert_eq!(["8x8", "16x16"].map(lit), [1, 3]);
}
