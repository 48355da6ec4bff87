use alloc::collections::BTreeSet;
use alloc::string::ToString;
use alloc::vec::Vec;

use dot64_core::Pos;
use rand::RngExt;

use super::super::ENTRY;
use super::super::rules::Fight;
use super::super::settings::{PROGRAMS, TERRAINS};
use super::super::terrain::ARENA;
use super::lineup;
use crate::platform::Settings;
use crate::testing::{rng, settings};

fn begun(settings: &Settings, seed: u64) -> Fight {
    super::super::lineup::fight(settings, rng(seed)).unwrap()
}

fn after(steps: usize, mut fight: Fight) -> Fight {
    (0..steps).for_each(|_| fight.step());
    fight
}

fn fought(programs: &[&str], positions: &str, steps: usize) -> Fight {
    after(steps, begun(&lineup(programs, positions), 1))
}

fn to_the_end(mut fight: Fight) -> Fight {
    while fight.winners.is_empty() {
        fight.step();
    }
    fight
}

fn places(fight: &Fight) -> Vec<(usize, usize)> {
    fight.robots.iter().map(|robot| (robot.at.row, robot.at.col)).collect()
}

fn losses(fight: &Fight) -> Vec<u32> {
    fight.robots.iter().map(|robot| 1000 - robot.energy).collect()
}

/// Returns the distinct outcomes of one step over many seeds, after `prepare` has changed the
/// arena.
fn outcomes<T: Ord>(
    settings: &Settings,
    prepare: impl Fn(&mut Fight),
    look: impl Fn(&Fight) -> T,
) -> Vec<T> {
    let outcome = |seed| {
        let mut fight = begun(settings, seed);
        prepare(&mut fight);
        look(&after(1, fight))
    };
    (0..64).map(outcome).collect::<BTreeSet<_>>().into_iter().collect()
}

fn mines(fight: &Fight) -> Vec<(usize, usize)> {
    fight.mines.iter().filter_map(|(at, owner)| owner.map(|_| (at.row, at.col))).collect()
}

#[test]
fn every_step_has_its_cost() {
    let costs = [
        ("DD H", 5),
        ("AL", 1),
        ("PS", 4),
        ("FT", 4),
        ("MI", 10),
        ("IN", 20),
        ("TH", 3),
        ("TV", 3),
        ("TT MI AL", 5),
    ];
    for (step, cost) in costs {
        assert_eq!(losses(&fought(&[step, "AL"], "0,0;9,9", 1))[0], cost, "{step}");
    }
}

#[test]
fn a_program_runs_in_a_loop_and_walls_block() {
    let path =
        |steps| places(&fought(&["DD H, DD D, DD B, DD B, DD G", "IN"], "0,0;9,9", steps))[0];
    assert_eq!([1, 2, 3, 4, 5, 6].map(path), [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0), (1, 0)]);
    let wall = |fight: &mut Fight| fight.terrain[Pos::new(4, 5)] = true;
    let wandered = outcomes(&lineup(&["AL", "IN"], "5,5;5,6"), wall, |fight| places(fight)[0]);
    assert_eq!(wandered, [(5, 4), (5, 5), (6, 5)]);
}

#[test]
fn pursuit_and_flight_go_diagonally_and_draw_lots_between_equals() {
    assert_eq!(places(&fought(&["PS", "FT", "IN"], "5,5;8,9;19,0", 1))[..2], [(6, 6), (9, 10)]);
    let torn = lineup(&["PS", "IN", "IN"], "5,5;5,8;2,2");
    assert_eq!(outcomes(&torn, |_| {}, |fight| places(fight)[0]), [(4, 4), (5, 6)]);
}

#[test]
fn moves_are_decided_on_the_same_state() {
    assert_eq!(places(&fought(&["DD D", "DD G"], "5,5;5,7", 1)), [(5, 5), (5, 7)], "one cell");
    assert_eq!(places(&fought(&["DD D", "DD G"], "5,5;5,6", 1)), [(5, 5), (5, 6)], "a swap");
    assert_eq!(places(&fought(&["DD D", "DD D"], "5,5;5,6", 1)), [(5, 5), (5, 7)], "in file");
    assert_eq!(places(&fought(&["DD D", "DD D"], "5,6;5,5", 1)), [(5, 7), (5, 5)], "in file");
}

#[test]
fn a_test_looks_as_far_as_detection() {
    assert_eq!(losses(&fought(&["TT MI AL", "IN"], "5,5;9,9", 1))[0], 14);
    assert_eq!(losses(&fought(&["TT MI AL", "IN"], "5,5;9,10", 1))[0], 5);
    assert_eq!(losses(&fought(&["TT IN AL", "IN"], "5,5;6,7", 2))[0], 24 + 5, "then it hides");
}

#[test]
fn hiding_lasts_for_the_next_step_and_stops_no_shot() {
    let column = |steps| places(&fought(&["IN, MI, MI, MI, MI", "PS"], "5,0;5,20", steps))[1].1;
    assert_eq!([1, 2, 3].map(column), [19, 19, 18]);
    let under_fire = fought(&["IN", "TH", "IN"], "5,0;5,9;5,20", 10);
    assert_eq!(losses(&under_fire)[0] + losses(&under_fire)[2], 2 * 200 + 10 * 20);
}

#[test]
fn a_mine_goes_on_a_free_neighbour_that_nobody_else_wants() {
    let taken = |fight: &mut Fight| fight.mines[Pos::new(4, 5)] = Some(1);
    let laid = outcomes(&lineup(&["MI", "DD G"], "5,5;5,7"), taken, mines);
    assert_eq!(laid, [[(4, 5), (5, 4)], [(4, 5), (6, 5)]]);
    let corridor = |fight: &mut Fight| {
        [(1, 0), (1, 2), (0, 3)]
            .iter()
            .for_each(|&(row, col)| fight.terrain[Pos::new(row, col)] = true)
    };
    assert_eq!(
        outcomes(&lineup(&["MI", "MI"], "0,0;0,2"), corridor, |fight| mines(fight).len()),
        [0]
    );
}

#[test]
fn only_an_enemy_mine_hurts_and_it_replaces_the_step_for_good() {
    for (owner, loss, second, col) in [(0, 35, "DD D", 7), (1, 250, "IN", 6)] {
        let mut fight = begun(&lineup(&["DD D", "IN"], "5,0;9,9"), 1);
        fight.mines[Pos::new(5, 2)] = Some(owner);
        let fight = after(7, fight);
        assert_eq!(
            (losses(&fight)[0], places(&fight)[0], mines(&fight).len()),
            (loss, (5, col), 0)
        );
        assert_eq!(fight.robots[0].program.steps[1].to_string(), second);
    }
}

#[test]
fn a_shot_goes_either_way_and_stops_at_the_first_thing() {
    let column = lineup(&["TV", "DD G", "DD G"], "9,0;12,0;15,0");
    assert_eq!(outcomes(&column, |_| {}, losses), [[3, 5, 5], [3, 25, 5]]);
    let between = Pos::new(10, 0);
    assert_eq!(outcomes(&column, |fight| fight.terrain[between] = true, losses), [[3, 5, 5]]);
    let result = |fight: &Fight| (losses(fight)[1], mines(fight).len());
    assert_eq!(outcomes(&column, |fight| fight.mines[between] = Some(0), result), [(5, 1)]);
    assert_eq!(outcomes(&column, |fight| fight.mines[between] = Some(1), result), [(5, 0), (5, 1)]);
}

#[test]
fn shots_come_after_moves_and_one_mine_stops_two() {
    assert_eq!(outcomes(&lineup(&["TH", "DD B"], "5,0;5,9"), |_| {}, losses), [[3, 5]]);
    assert_eq!(outcomes(&lineup(&["TH", "DD B"], "5,0;4,9"), |_| {}, losses), [[3, 5], [3, 25]]);
    let shield = |fight: &mut Fight| fight.mines[Pos::new(5, 5)] = Some(2);
    assert_eq!(outcomes(&lineup(&["TH", "TH", "IN"], "5,0;5,9;0,0"), shield, losses), [[3, 3, 20]]);
}

#[test]
fn the_last_running_wins_or_the_last_to_stop_all_do() {
    let end = |programs| to_the_end(begun(&lineup(programs, "0,0;5,5;9,9"), 1));
    let alone = end(&["IN", "DD H", "MI"]);
    assert_eq!((&alone.winners[..], losses(&alone)), (&[1][..], [1000, 500, 1000].into()));
    assert_eq!(end(&["DD H", "IN", "DD H"]).winners[..], [0, 2]);
}

#[test]
fn a_robot_still_shoots_in_the_step_that_stops_it() {
    let spent = |fight: &mut Fight| fight.robots.iter_mut().for_each(|robot| robot.energy = 20);
    let winners =
        outcomes(&lineup(&["TH", "TH"], "5,0;5,9"), spent, |fight| fight.winners.to_vec());
    assert_eq!(winners, [&[][..], &[0], &[0, 1], &[1]]);
}

#[test]
fn no_place_wins_more_than_chance_allows() {
    const FIGHTS: u64 = 1000;
    let brawler = "PS, TT MI PS, TH, AL, TV, PS, TT TH PS, FT, TT IN AL, PS";
    let mirrors = ["10,10;10,19", "6,14;13,14", "7,12;12,17", "8,13;8,16;11,13;11,16", "random"];
    for positions in mirrors {
        let count = positions.split(';').count().max(2);
        let mut settings = lineup(&[brawler; 4][..count], positions);
        settings.set("energy", "500").unwrap();
        let mut wins = [0.0_f64; 4];
        for seed in 0..FIGHTS {
            if let [winner] = to_the_end(begun(&settings, seed)).winners[..] {
                wins[winner] += 1.0;
            }
        }
        let (decided, share) = (wins.iter().sum::<f64>(), 1.0 / count as f64);
        let deviation = (decided * share * (1.0 - share)).sqrt();
        let is_fair = |wins: &f64| (wins - decided * share).abs() < 3.0 * deviation;
        assert!(decided > 500.0 && wins[..count].iter().all(is_fair), "{positions}: {wins:?}");
    }
}

#[test]
fn nothing_ever_shares_a_cell_and_energy_only_falls() {
    let mut random = rng(2);
    for seed in 0..60 {
        let mut settings = settings(&ENTRY, "robot-5=ghost robot-6=patrol");
        settings.set("terrain", TERRAINS.built_in[seed % TERRAINS.built_in.len()].0).unwrap();
        for slot in ["robot-1", "robot-2", "robot-3"] {
            let (name, _) = PROGRAMS.built_in[random.random_range(0..PROGRAMS.built_in.len())];
            settings.set(slot, name).unwrap();
        }
        let mut fight = begun(&settings, seed as u64);
        while fight.winners.is_empty() {
            let (before, running) = (losses(&fight), fight.running());
            fight.step();
            assert!(running.iter().all(|&side| losses(&fight)[side] > before[side]));
            for side in fight.running() {
                let at = fight.robots[side].at;
                assert!(fight.robot_at(at) == Some(side) && fight.mines[at].is_none());
                assert!(!fight.terrain[at]);
            }
        }
        assert!(ARENA.positions().all(|at| !fight.terrain[at] || fight.mines[at].is_none()));
    }
}

#[test]
fn a_random_start_is_never_walled_in() {
    let mut settings = ENTRY.settings();
    let wall: Vec<_> = (0..20).map(|row| (row, 10)).collect();
    settings.load(&[("split.txt".into(), super::terrain(&wall))]).unwrap();
    assert!((0..50).all(|seed| places(&begun(&settings, seed)).iter().all(|&(_, col)| col > 10)));
}
