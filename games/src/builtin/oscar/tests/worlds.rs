//! The built-in worlds, and published patterns under their rules.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use super::{alike, board, built_in, cells, count, go_to, rules_of, run};
use crate::platform::Pos;
use crate::testing::{loaded, sketch, stepped};

#[test]
fn a_glider_moves_one_cell_diagonally_in_four_steps() {
    let file = rules_of("life", "5 5", "agent dead (0:5,0:5)\nagent live (0,1) (1,2) (2,0:3)");
    assert_eq!(board(&file, 1), ["aaaaa", "babaa", "abbaa", "abaaa", "aaaaa"]);
    assert_eq!(board(&file, 4), ["aaaaa", "aabaa", "aaaba", "abbba", "aaaaa"]);
}

#[test]
fn gospers_gun_returns_every_30_steps_with_one_more_glider() {
    let (_, life) = super::FORMAT.built_in.iter().find(|(name, _)| *name == "life").unwrap();
    let gun: Vec<_> = life.lines().filter(|line| line.starts_with("agent live")).collect();
    let agents = format!("agent dead (0:80,0:80)\n{}", gun.join("\n"));
    let mut run = run(rules_of("life", "80 80", &agents), 1, 0);
    let gun = cells(&run, 'b');
    for period in 0..6 {
        let live = cells(go_to(&mut run, 30 * period), 'b');
        assert_eq!(live.len() as u64, 36 + 5 * period);
        assert_eq!(live[..36], gun);
    }
}

#[test]
fn a_wireworld_diode_conducts_one_way() {
    let mut run = built_in("wireworld", 1);
    let mut arrivals = [Vec::new(), Vec::new(), Vec::new(), Vec::new()];
    for step in 0..100 {
        let heads = cells(go_to(&mut run, step), 'a');
        for (at, steps) in [(2, 13), (2, 22), (8, 13), (8, 22)].iter().zip(&mut arrivals) {
            steps.extend(heads.contains(&Pos::new(at.0, at.1)).then_some(step));
        }
    }
    let [forward_in, forward_out, backward_in, backward_out] = arrivals;
    assert!(forward_in.len() >= 5 && forward_in == backward_in, "{forward_in:?} {backward_in:?}");
    let nine_cells_on = forward_in.iter().map(|step| step + 9).filter(|&step| step < 100);
    assert_eq!(forward_out, nine_cells_on.collect::<Vec<_>>());
    assert_eq!(backward_out, []);
}

#[test]
fn the_small_worlds_keep_moving_in_several_levels() {
    for name in ["comets", "rain", "spiral"] {
        for seed in 0..4 {
            let mut run = built_in(name, seed);
            let frames: BTreeSet<_> =
                (5000..5030).map(|step| sketch(&go_to(&mut run, step).frame()).concat()).collect();
            assert!(frames.len() >= 6, "{name}");
            assert!(frames.iter().any(|frame| ".-#".chars().all(|level| frame.contains(level))));
        }
    }
}

#[test]
fn the_forest_burns_and_grows_back() {
    for seed in 0..5 {
        let mut run = built_in("forest-fire", seed);
        let trees = count(&run, "tree");
        assert!(count(go_to(&mut run, 30), "ash") > trees / 2 && count(&run, "tree") < trees);
        assert!((31..300).any(|step| count(go_to(&mut run, step), "tree") > trees));
    }
}

#[test]
fn the_smallest_panel_opens_on_fires_that_start_at_the_camp_and_spread_from_tree_to_tree() {
    let touches = |a: Pos, b: &Pos| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) <= 1;
    for seed in 0..10 {
        let offered = super::ENTRY.offered(crate::PanelSpec::BARE);
        let mut run = crate::platform::Run::new(&super::ENTRY, &offered, seed).unwrap();
        let (mut large_fires, mut was_large) = (0, false);
        for step in 1..900 {
            let (sources, trees) =
                ([cells(&run, 'a'), cells(&run, 'c')].concat(), cells(&run, 'b'));
            for fire in cells(go_to(&mut run, step), 'c') {
                assert!(sources.contains(&fire) || trees.contains(&fire));
                assert!(sources.iter().any(|source| touches(fire, source)), "{seed} {step}");
            }
            let is_large = count(&run, "ash") >= 10;
            large_fires += usize::from(is_large && !was_large);
            was_large = is_large;
        }
        assert!(large_fires >= 6, "seed {seed}: {large_fires} in two minutes");
    }
}

#[test]
fn shoots_climb_to_the_lamp_and_roots_dig_away() {
    let mut run = built_in("phototropism", 1);
    go_to(&mut run, 40);
    assert!(cells(&run, 'b').iter().all(|at| at.row < 14) && count(&run, "shoot") == 4);
    assert!(cells(&run, 'c').iter().all(|at| at.row > 26) && count(&run, "tip") > 0);
}

#[test]
fn the_town_splits_into_quarters() {
    let mut run = built_in("segregation", 1);
    assert!(alike(&run) < 60 && alike(go_to(&mut run, 100)) > 90);
}

#[test]
fn sheep_and_grass_both_last() {
    for seed in 0..4 {
        let mut run = built_in("sheep", seed);
        go_to(&mut run, 1500);
        assert!(count(&run, "sheep") > 0 && count(&run, "grass") > 0, "seed {seed}");
    }
}

#[test]
fn the_world_that_a_larger_panel_is_offered_fills_it_and_keeps_moving() {
    for panel in ["16x16", "32x8", "32x32"].map(|panel| panel.parse::<crate::PanelSpec>().unwrap())
    {
        let mut run =
            crate::platform::Run::new(&super::ENTRY, &super::ENTRY.offered(panel), 1).unwrap();
        assert_eq!(run.board().size(), panel.size());
        let boards: BTreeSet<_> =
            (300..312).map(|step| go_to(&mut run, step).board().symbols()).collect();
        assert!(boards.len() >= 6, "{panel}");
    }
}

#[test]
fn the_manuals_rabbits_live_with_their_clover_unless_they_need_too_little() {
    let page = include_str!("../../../../../docs/oscar.md");
    let (_, rest) = page.split_once("`rabbits.txt`:\n\n```text").unwrap();
    let (file, _) = rest.split_once("```").unwrap();
    let mut settings = loaded(&super::ENTRY, "rabbits.txt", file.as_bytes()).unwrap();
    assert_eq!(settings.warnings(), []);
    let balanced = stepped(&super::ENTRY, &settings, 1, 120);
    assert!(count(&balanced, "rabbit") > 0 && count(&balanced, "clover") > 300);

    settings.set("hunger", "2").unwrap();
    let mut run = stepped(&super::ENTRY, &settings, 1, 40);
    assert!(count(&run, "rabbit") > 20);
    go_to(&mut run, 120);
    assert_eq!([count(&run, "rabbit"), count(&run, "clover")], [0, 0]);
}
