//! Each phase of a step, on the smallest world that shows it.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{board, count, history, run};

/// How often each board comes up after one step, over 800 seeds.
fn outcomes(file: &str) -> BTreeMap<String, u32> {
    let mut times = BTreeMap::new();
    for seed in 0..800 {
        *times.entry(run(file, seed, 1).board().symbols().join("/")).or_default() += 1;
    }
    times
}

fn assert_even(file: &str, boards: &[&str]) {
    let times = outcomes(file);
    assert_eq!(times.keys().collect::<Vec<_>>(), boards);
    let fair = 800 / boards.len() as u32;
    assert!(times.values().all(|times| times.abs_diff(fair) < 45), "{times:?}");
}

#[test]
fn agents_are_placed_by_ranges_and_later_lines_overwrite() {
    let file = "agent a (0:3,0:5)\nagent b (0:4:2,1:5:3) (1,2)\nagent void (1,0)\n\
                world 3 5 000\nmineral a F00\nmineral b 0F0";
    assert_eq!(board(file, 0), ["abaab", ".abaa", "abaab"]);
}

#[test]
fn a_list_is_an_even_draw_for_each_cell() {
    let file = "world 1 2 000\nmineral a F00\nagent (void,a) (0,0:2)";
    assert_even(file, &["..", ".a", "a.", "aa"]);
}

#[test]
fn the_first_matching_status_wins_and_time_comes_before_it() {
    let file = "world 1 1 000\nmineral a F00\nvar t 0 0.1\nstatus t > 0.3 b\nstatus t > 0.35 void\n\
                mineral b 0F0\nstatus void\nagent a (0,0)";
    assert_eq!(history(file, 5), ["a", "a", "a", "a", "b", "."]);
}

#[test]
fn entering_even_the_same_state_resets_its_variables() {
    let file = "world 1 1 000\nmineral a F00\nvar t 0 1\nstatus t > 2 void\nstatus t > 1 a\n\
                agent a (0,0)";
    assert_eq!(board(file, 20), ["a"]);
}

#[test]
fn a_variable_is_inherited_by_name_and_is_zero_where_there_was_none() {
    let file = "world 1 2 000\nmineral a F00\nvar x 1\nvar y 5\nstatus b\n\
                mineral b 0F0\nvar y x\nvar x y -1\nstatus y > 1 void\nstatus x < 3 c\n\
                mineral c 00F\nagent a (0,0)\nagent b (0,1)";
    assert_eq!(history(file, 4), ["ab", "bc", "bc", "bc", "cc"]);
}

#[test]
fn a_child_inherits_from_its_parent_and_waits_a_step() {
    let file = "world 1 2 000\nvegetal a F00\nvar x 7\nbirth b\n\
                mineral b 0F0\nvar x x\nstatus x > 6 c\nmineral c 00F\nagent a (0,0)";
    assert_eq!(history(file, 2), ["a.", "ab", "ac"]);
}

#[test]
fn a_birth_fires_once_and_again_when_the_state_is_entered_anew() {
    let births = |status: &str| {
        let file = format!(
            "world 3 3 000\nvegetal a F00\nvar t 2 -1\nbirth t < 1 b\n{status}\n\
             mineral b 0F0\nagent a (1,1)"
        );
        (1..7).map(|steps| count(&run(&file, 1, steps), "b")).collect::<Vec<_>>()
    };
    assert_eq!(births(""), [0, 1, 1, 1, 1, 1]);
    assert_eq!(births("status t < 1 a"), [0, 1, 1, 2, 2, 3]);
    assert_eq!(births("birth t < -1 b"), [0, 1, 1, 2, 2, 2]);
}

#[test]
fn a_birth_fires_again_after_its_condition_was_false() {
    let file = "world 3 5 000\nvegetal a F00\nvar s\nsensor s f 1\nbirth s > 0 b\nmineral b 0F0\n\
                mineral on FFF\nvar f 9\nfield f -1\nvar t 0 1\nstatus t > 1 off\n\
                mineral off 888\nstatus on\nagent a (1,1)\nagent on (1,4)";
    let births: Vec<_> = (1..8).map(|steps| count(&run(file, 1, steps), "b")).collect();
    assert_eq!(births, [1, 1, 1, 2, 2, 2, 3]);
}

#[test]
fn a_birth_waits_for_a_free_cell() {
    let file = "world 1 2 000\nvegetal a F00\nbirth b\nmineral b 0F0\n\
                mineral ice 00F\nvar t 0 1\nstatus t > 1 void\nagent a (0,0)\nagent ice (0,1)";
    assert_eq!(history(file, 3), ["ac", "ac", "a.", "ab"]);
}

#[test]
fn an_animal_climbs_or_flees_a_field_and_moves_whenever_it_can() {
    let file = |weight| {
        format!(
            "world 1 5 000\nanimal a F00\nvar s\nsensor s f {weight}\n\
             mineral b 0F0\nvar f 9\nfield f -1\nagent a (0,2)\nagent b (0,4)"
        )
    };
    assert_eq!(history(&file("1/2"), 3), ["..a.b", "...ab", "..a.b", "...ab"]);
    assert_eq!(history(&file("-0.5"), 3), ["..a.b", ".a..b", "a...b", ".a..b"]);
}

#[test]
fn ties_and_the_order_of_turns_are_drawn_evenly() {
    let states = "animal a F00\nanimal b 0F0\n";
    let alone = format!("world 2 2 000\n{states}agent a (0,0)");
    assert_even(&alone, &["../.a", "../a.", ".a/.."]);
    assert_even(&format!("world 1 3 000\n{states}agent a (0,0)\nagent b (0,2)"), &[".ab", "ab."]);
}

#[test]
fn birth_comes_before_movement() {
    let file = "world 1 2 000\nanimal a F00\nbirth b\nmineral b 0F0\nagent a (0,0)";
    assert_eq!(board(file, 1), ["ab"]);
}

#[test]
fn the_first_matching_trace_fills_the_cell_that_was_left() {
    let file = "world 1 5 000\nanimal a F00\nvar t 0 1\ntrace t > 2 b\ntrace trace\n\
                mineral b 0F0\nagent a (0,0)";
    assert_eq!(history(file, 5), ["a....", "ca...", "cca..", "ccba.", "ccbba", "ccbba"]);
    assert_eq!(count(&run(file, 1, 5), "trace"), 2);
}

#[test]
fn a_defined_trace_follows_its_own_rules_from_the_next_step() {
    let file = "world 1 4 000\nanimal a F00\ntrace trace\nmineral trace 0F0\nstatus void\n\
                agent a (0,0)";
    assert_eq!(history(file, 3), ["a...", "ba..", ".ba.", "..ba"]);
}

const MEAL: &str = "world 1 3 000\nmineral grass 0F0\nvar food 3\nfield food -1\n\
                    status food < 1 void\nmineral full 00F\n\
                    mineral cow F00\nvar food 1\nvar s\nsensor s food 1\n";

#[test]
fn all_of_a_field_is_absorbed_from_every_neighbour() {
    let file = format!(
        "{MEAL}status food > 7 void\nstatus food > 6.9 full\nagent grass (0,0:3)\nagent cow (0,1)"
    );
    assert_eq!(board(&file, 1), [".b."]);
}

#[test]
fn two_who_reach_one_meal_have_the_same_chance() {
    let file = format!("{MEAL}status food > 3 full\nagent cow (0,0:3)\nagent grass (0,1)");
    assert_even(&file, &["b.c", "c.b"]);
}

#[test]
fn nothing_is_absorbed_from_afar_or_by_one_who_emits_or_does_not_hold_it() {
    let beside = "agent grass (0,0)\nagent cow (0,1)";
    assert_eq!(board(&format!("{MEAL}agent grass (0,0)\nagent cow (0,2)"), 1), ["a.c"]);
    assert_eq!(board(&format!("{MEAL}field food -1\n{beside}"), 1), ["ac."]);
    assert_eq!(board(&format!("{}{beside}", MEAL.replace("var food 1\n", "")), 1), ["ac."]);
}

#[test]
fn end_stops_the_run_after_its_step() {
    for definition in ["", "mineral End 00F"] {
        let file = format!(
            "world 1 2 000\nmineral a F00\nvar t 0 1\nstatus t > 2 end\n{definition}\nagent a (0,0)"
        );
        let run = run(file, 1, 100);
        assert_eq!((run.board().steps(), run.board().symbols()), (3, ["b.".into()].into()));
        assert!(run.board().ending().is_some());
    }
}
