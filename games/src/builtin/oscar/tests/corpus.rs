//! Other people's worlds do what their headers say.

use alloc::format;
use alloc::vec::Vec;

use super::{alike, cells, count, go_to, run};
use crate::platform::{Pos, Run};
use crate::testing::corpus;

fn started(number: u32, seed: u64) -> Run {
    run(corpus(&format!("oscar/oscar{number}.txt")), seed, 0)
}

fn distance(a: Pos, b: Pos) -> usize {
    a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
}

#[test]
#[ignore = "needs DOT64_CORPUS"]
fn a_tree_beside_two_fires_burns_and_fire_becomes_ash() {
    let mut most_ash = 0;
    for seed in 0..20 {
        let mut run = started(1, seed);
        assert!((700..830).contains(&count(&run, "tree")));
        for step in 1..80 {
            let (mut trees, fires, ash) = (cells(&run, 'a'), cells(&run, 'b'), count(&run, "ash"));
            trees.retain(|&tree| fires.iter().filter(|&&at| distance(tree, at) == 1).count() >= 2);
            assert_eq!(cells(go_to(&mut run, step), 'b'), trees);
            assert_eq!(count(&run, "ash"), ash + fires.len() as u64);
        }
        most_ash = most_ash.max(count(&run, "ash"));
    }
    assert!(most_ash > 2 * 3, "the three first fires never spread");
}

#[test]
#[ignore = "needs DOT64_CORPUS"]
fn no_line_of_these_worlds_is_said_never_to_fire() {
    for number in [1, 3, 4, 5, 6] {
        let warnings = super::warnings::warnings(corpus(&format!("oscar/oscar{number}.txt")));
        assert_eq!(warnings, [""; 0]);
    }
}

#[test]
#[ignore = "needs DOT64_CORPUS"]
fn the_pentadecathlon_has_period_15() {
    let mut run = started(3, 1);
    let first = cells(&run, 'b');
    let returns: Vec<_> = (1..=45).filter(|&n| cells(go_to(&mut run, n), 'b') == first).collect();
    assert_eq!(returns, [15, 30, 45]);
}

#[test]
#[ignore = "needs DOT64_CORPUS"]
fn plants_grow_towards_the_light_and_away_from_it() {
    for seed in 0..10 {
        let mut run = started(4, seed);
        let from_sun = |run: &Run, symbol| -> Vec<_> {
            cells(run, symbol).into_iter().map(|at| distance(at, Pos::new(0, 16))).collect()
        };
        assert_eq!(count(go_to(&mut run, 1), "photophobia"), 4);
        assert_eq!(count(go_to(&mut run, 2), "photophobia"), 8);
        assert_eq!(count(go_to(&mut run, 3), "photophilia"), 4);
        assert_eq!(count(go_to(&mut run, 4), "photophilia"), 8);
        assert!(from_sun(&run, 'c').iter().all(|&far| far >= 30));
        let seekers = from_sun(go_to(&mut run, 20), 'b');
        assert_eq!(seekers.iter().min(), Some(&26));
        assert!(seekers.len() <= 24);
    }
}

#[test]
#[ignore = "needs DOT64_CORPUS"]
fn like_neighbours_rise_from_a_half_to_nine_tenths() {
    for seed in 0..10 {
        let mut run = started(5, seed);
        let (before, census) = (alike(&run), run.board().stats());
        let after = alike(go_to(&mut run, 100));
        assert!((46..=53).contains(&before) && (85..=96).contains(&after), "{before} {after}");
        assert_eq!(run.board().stats(), census);
    }
}

#[test]
#[ignore = "needs DOT64_CORPUS"]
fn the_sheep_get_hungry_eat_and_outlive_their_first_food() {
    for seed in 0..10 {
        let mut run = started(6, seed);
        assert_eq!(count(go_to(&mut run, 15), "sheep"), 8);
        assert_eq!(count(go_to(&mut run, 16), "hungry"), 8);
        assert!((17..100).any(|step| count(go_to(&mut run, step), "sheep") > 0));
        go_to(&mut run, 200);
        assert!(count(&run, "sheep") + count(&run, "hungry") >= 4, "seed {seed}");
        assert!(count(&run, "grass") > 64);
    }
}
