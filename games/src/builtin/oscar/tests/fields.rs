use alloc::format;
use alloc::vec::Vec;

use dot64_core::{Pos, Size};
use rand::RngExt;

use super::super::field::{FieldSummer, MAX_RISE, MAX_STRENGTH};
use super::super::fixed::Fixed;
use super::{board, run};
use crate::engine::{Progress, Work};
use crate::testing::rng;

fn spread(summer: &mut FieldSummer, size: Size, sources: &[(Pos, i64, i64)]) -> Vec<i64> {
    for &(at, value, slope) in sources {
        summer.emit(at, Fixed::from_millionths(value), Fixed::from_millionths(slope));
    }
    let mut field = alloc::vec![Fixed::ZERO; size.area()];
    (0..size.rows).for_each(|row| summer.sum_row(row, &mut field));
    field.into_iter().map(Fixed::millionths).collect()
}

fn by_definition(at: Pos, sources: &[(Pos, i64, i64)]) -> i64 {
    let distance = |from: Pos| from.row.abs_diff(at.row).max(from.col.abs_diff(at.col)) as i64;
    sources.iter().map(|&(from, value, slope)| (value + slope * distance(from)).max(0)).sum()
}

#[test]
fn any_values_and_slopes_sum_exactly_as_defined() {
    let mut rng = rng(1);
    for _ in 0..1000 {
        let size = Size::new(rng.random_range(1..14), rng.random_range(1..14));
        let mut summer = FieldSummer::new(size).unwrap();
        for grain in [1, 7, 333_333] {
            let source = |_| {
                let at = size.position(rng.random_range(0..size.area()));
                (at, rng.random_range(-40..60) * grain, rng.random_range(-9..6) * grain)
            };
            let sources: Vec<_> = (0..5).map(source).collect();
            let expected: Vec<_> = size.positions().map(|at| by_definition(at, &sources)).collect();
            assert_eq!(spread(&mut summer, size, &sources), expected, "{size:?} {sources:?}");
        }
    }
}

#[test]
fn the_strongest_field_on_every_cell_of_the_largest_world_does_not_overflow() {
    let size = Size::square(1024);
    let [value, slope] = [MAX_STRENGTH, MAX_RISE].map(|limit| Fixed::whole(limit).millionths());
    let sources: Vec<_> = size.positions().map(|at| (at, value, slope)).collect();
    let field = spread(&mut FieldSummer::new(size).unwrap(), size, &sources);
    for at in [Pos::new(0, 0), size.centre(), Pos::new(1023, 1023)] {
        assert_eq!(field[size.index(at)], by_definition(at, &sources));
    }
}

#[test]
fn a_field_reaches_in_squares_and_thresholds_are_exact() {
    let file = "world 5 7 000\nmineral lamp F00\nvar glow 0.3\nfield glow -0.1\n\
                mineral eye 0F0\nvar seen\nsensor seen glow 10\n\
                status seen > 2 void\nstatus seen > 1 two\nstatus seen > 0 one\n\
                mineral two 00F\nmineral one 0FF\nagent eye (0:5,0:7)\nagent lamp (1,2)";
    assert_eq!(board(file, 1), ["dcccdbb", "dcacdbb", "dcccdbb", "dddddbb", "bbbbbbb"]);
}

#[test]
fn an_agent_senses_the_fields_of_its_kind_but_not_its_own() {
    for (slope, one_other) in [("-1", 3), ("0", 5), ("0.5", 6)] {
        let file = |agents| {
            format!(
                "world 1 3 000\nmineral a F00\nvar f 5\nfield f {slope}\nvar s\nsensor s f 1\n\
                 status s > {one_other} void\n\
                 status s < 0.000001 alone\nstatus s < {one_other} void\n\
                 mineral alone 0F0\nagent a {agents}"
            )
        };
        assert_eq!(board(&file("(0,0)"), 1), ["b.."]);
        assert_eq!(board(&file("(0,0) (0,2)"), 1), ["a.a"]);
    }
}

#[test]
fn a_sensor_that_feeds_an_emitted_variable_does_not_disturb_the_next() {
    let file = "world 1 1 000\nmineral a F00\nvar f 5\nfield f -1\nvar s\n\
                sensor f f 1\nsensor s f 1\nstatus s > 0 void\nagent a (0,0)";
    assert_eq!(board(file, 1), ["a"]);
}

#[test]
fn a_step_takes_the_same_work_whatever_the_reach() {
    let slices = |reach| {
        let file = format!(
            "world 99 99 000\nmineral a F00\nvar f {reach}\nfield f -1\nvar s\nsensor s f 1\n\
             agent a (0:99,0:99)"
        );
        let mut run = run(file, 1, 0);
        (1..).find(|_| run.game_mut().advance(&mut Work::new(500)) == Progress::Stepped).unwrap()
    };
    assert!(slices(2) > 20);
    assert_eq!(slices(2), slices(2000));
}
