//! Comparisons, and lines that take effect only some of the time.

use alloc::format;

use super::{board, count, history, run};

#[test]
fn each_comparison_is_exact_to_the_last_decimal() {
    for (sign, expected) in [("<", "x.."), ("<=", "xx."), ("=", ".x."), (">=", ".xx"), (">", "..x")]
    {
        let outcome = |value| {
            let file = format!(
                "world 1 1 000\nmineral a F00\nvar n {value}\nstatus n{sign}0.3 a\nstatus void\n\
                 agent a (0,0)"
            );
            board(&file, 1).concat().replace('a', "x")
        };
        assert_eq!(["0.299999", "0.3", "0.300001"].map(outcome).concat(), expected, "{sign}");
    }
}

/// Each bound is more than three standard deviations from the mean.
#[test]
fn a_status_that_misses_its_chance_leaves_the_next_line_a_turn() {
    let file = "world 50 50 000\nmineral tree 0F0\nstatus fire chance 1/10\nstatus ash CHANCE 0,5\n\
        mineral fire F00\nmineral ash 888\nagent tree (0:50,0:50)";
    let run = run(file, 1, 1);
    assert!((200..300).contains(&count(&run, "fire")), "{}", count(&run, "fire"));
    assert!((1045..1205).contains(&count(&run, "ash")), "{}", count(&run, "ash"));
}

#[test]
fn a_chance_needs_its_condition_too() {
    let file =
        "world 1 1 000\nmineral a F00\nvar t 0 1\nstatus t >= 3 void chance 1\nagent a (0,0)";
    assert_eq!(history(file, 3), ["a", "a", "a", "."]);
}

#[test]
fn a_birth_with_a_chance_is_drawn_at_every_step() {
    let seeds = |chance: &str, steps| {
        let file = format!(
            "world 60 60 000\nvegetal a 0F0\nbirth b {chance}\nmineral b FFF\n\
             agent a (1:60:3,1:60:3)"
        );
        count(&run(file, 1, steps), "b")
    };
    assert_eq!([seeds("", 4), seeds("chance 1", 4), seeds("chance 0", 4)], [400, 1600, 0]);
    assert!((345..455).contains(&seeds("chance 1/4", 4)));
}

#[test]
fn a_trace_is_left_as_often_as_its_chance_says() {
    let file = "world 60 60 000\nanimal a F00\ntrace trace chance 1/4\nagent a (1:60:3,1:60:3)";
    assert!((72..128).contains(&count(&run(file, 1, 1), "trace")));
}

#[test]
fn a_cell_that_misses_the_chance_of_an_agent_line_keeps_what_it_had() {
    let file = "world 50 50 000\nmineral a F00\nmineral b 0F0\nagent a (0:50,0:50)\n\
        agent b (0:50,0:25), (0:50,25:50) chance 0,2";
    let run = run(file, 1, 0);
    assert!((435..565).contains(&count(&run, "b")));
    assert_eq!(count(&run, "a") + count(&run, "b"), 2500);
}

#[test]
fn states_and_variables_may_be_called_chance_and_param() {
    let file = "world 1 1 000\nmineral param F00\nvar chance 0 1\nstatus chance > 1 chance\n\
        mineral chance 0F0\nvar param\nstatus param chance 1\nagent param (0,0)";
    assert_eq!(history(file, 3), ["a", "a", "b", "a"]);
}
