use alloc::format;
use alloc::vec::Vec;

use dot64_core::{Pos, Size};
use rand::RngExt;

use super::ENTRY;
use super::rules::{FISH, Lifecycle, SHARK, Wator};
use crate::PanelSpec;
use crate::engine::Work;
use crate::platform::{BoardView, Run};
use crate::testing::{
    assert_symbols_told_apart, every_panel, played, rng, settings, sketch, stepped,
};

fn counts(board: &BoardView<'_>) -> [usize; 2] {
    [0, 1].map(|index| board.stats()[index].number().unwrap() as usize)
}

/// The fish and the sharks at each step.
fn history(changes: &str, seed: u64, steps: u64) -> (Vec<[usize; 2]>, Option<&'static str>) {
    let (mut run, mut history) =
        (Run::new(&ENTRY, &settings(&ENTRY, changes), seed).unwrap(), Vec::new());
    run.play(None, Some(steps), &mut |run, moment| {
        history.extend(moment.is_step.then(|| counts(&run.board())));
    });
    (history, run.board().ending())
}

#[test]
fn fish_breed_at_their_age_and_newborns_wait() {
    let (history, ending) = history("fish=1 sharks=0 fish-breed=3", 1, 6);
    assert_eq!(history.iter().map(|[fish, _]| *fish).collect::<Vec<_>>(), [1, 1, 1, 2, 2, 2, 4]);
    assert_eq!(ending, None);
}

#[test]
fn a_shark_dies_on_its_last_hungry_step_and_that_is_said() {
    let (history, ending) = history("fish=0 sharks=5", 1, 10);
    assert_eq!(history, [[0, 5], [0, 5], [0, 5], [0, 0]]);
    assert_eq!(ending, Some("The sharks have died out"));
}

#[test]
fn sharks_that_eat_live_and_breed_until_the_fish_are_gone() {
    let (history, ending) = history("rows=4 cols=4 fish=8 sharks=8 shark-breed=1 starve=99", 1, 20);
    assert_eq!((history.last(), ending), (Some(&[0, 16]), Some("The fish have died out")));
}

#[test]
fn a_shark_hunts_across_the_corner_of_the_torus() {
    let (size, prey) = (Size::square(5), Pos::new(4, 4));
    let lifecycle = Lifecycle { fish_breed: 9, shark_breed: 9, starve: 1 };
    let mut caught_in_place = 0;
    for seed in 0..40 {
        let animals = [(Pos::new(0, 0).into(), SHARK), (prey.into(), FISH)];
        let mut model = Wator::new(size, lifecycle, animals.into_iter());
        assert!(model.step(&mut rng(seed), &mut Work::new(u32::MAX)));
        assert!(model.counts == [0, 1] || model.counts == [1, 0], "it eats or it starves");
        caught_in_place += usize::from(model.sea.cells.get(prey.into()) == Some(SHARK));
    }
    assert!((10..=30).contains(&caught_in_place), "the shark goes first half of the time");
}

#[test]
fn the_counters_are_those_of_the_board() {
    let mut random = rng(1);
    for seed in 0..200 {
        let [rows, cols] = [(); 2].map(|()| random.random_range(4..14));
        let [fish, sharks] = [(); 2].map(|()| random.random_range(0..=rows * cols / 2));
        let [a, b, c] = [(); 3].map(|()| random.random_range(1..6));
        let restock = ["off", "on"][seed as usize % 2];
        let changes = format!(
            "rows={rows} cols={cols} fish={fish} sharks={sharks} \
             fish-breed={a} shark-breed={b} starve={c} restock={restock}"
        );
        let mut run = Run::new(&ENTRY, &settings(&ENTRY, &changes), seed).unwrap().sliced(30);
        run.play(None, Some(30), &mut |run, moment| {
            // Halfway through a step, a small sea still shows the fish that have been eaten.
            if !moment.is_step {
                return;
            }
            let cells = run.board().symbols().concat();
            assert_eq!(['f', 'S'].map(|kind| cells.matches(kind).count()), counts(&run.board()));
        });
    }
}

#[test]
fn a_large_sea_cycles_for_600_steps() {
    for seed in 1..=3 {
        let (history, ending) = history("rows=100 cols=100 fish=1111 sharks=889", seed, 600);
        assert_eq!((history.len(), ending), (601, None));
        let late: Vec<_> = history[100..].iter().map(|[_, sharks]| *sharks).collect();
        let mean = late.iter().sum::<usize>() / late.len();
        let far = late.iter().filter(|sharks| sharks.abs_diff(mean) > mean / 10);
        let mut swings: Vec<_> = far.map(|&sharks| sharks > mean).collect();
        swings.dedup();
        assert!(swings.len() >= 8, "seed {seed}: {} swings", swings.len());
    }
}

#[test]
fn sharks_are_bright_and_fish_dim() {
    let mut run = stepped(&ENTRY, &settings(&ENTRY, "rows=8 cols=8 fish=20 sharks=5"), 1, 1);
    let expected = run.board().symbols().concat().replace('S', "#").replace('f', "-");
    assert_eq!(sketch(&run.frame()).concat(), expected);
}

#[test]
fn in_a_small_sea_the_fish_swim_first_and_each_meal_lights_up_before_the_shark_takes_it() {
    let changes = "rows=8 cols=8 fish=20 sharks=3 fish-breed=99 shark-breed=99 starve=99";
    let (mut run, mut pictures) =
        (Run::new(&ENTRY, &settings(&ENTRY, changes), 1).unwrap(), Vec::new());
    run.play(None, Some(10), &mut |run, _| {
        pictures.push((sketch(&run.frame()).concat(), counts(&run.board())[0]));
    });
    let places =
        |picture: &str, sign| picture.match_indices(sign).map(|(at, _)| at).collect::<Vec<_>>();
    assert_eq!(pictures.len(), 21);
    for step in pictures.windows(3).step_by(2) {
        let [(before, fish_before), (halfway, _), (after, fish_after)] = step else {
            unreachable!()
        };
        assert_eq!(places(halfway, '#'), places(before, '#'));
        let prey = places(halfway, '+');
        assert_eq!(prey.len(), fish_before - fish_after);
        assert!(prey.iter().all(|at| places(after, '#').contains(at)), "{halfway} {after}");
    }
    assert!(pictures[20].1 < 15, "some fish were eaten");
}

#[test]
fn sharks_fish_and_water_are_told_apart() {
    let kinds = [".", "f", "S"];
    for panel in every_panel() {
        let run = Run::new(&ENTRY, &ENTRY.offered(panel), 1).unwrap().on_panel(panel);
        assert_eq!(run.board().size(), panel.size());
        assert_symbols_told_apart(run, "", if panel.is_small() { 200 } else { 4 }, &kinds);
    }
    let mut large = Run::new(&ENTRY, &ENTRY.settings(), 1).unwrap();
    large.camera().toggle();
    assert_symbols_told_apart(large, "", 40, &kinds);
}

#[test]
fn the_offered_sea_rises_and_falls_for_ever_and_is_seldom_crowded() {
    let (mut steps, mut crowded, mut hunted) = (0, 0, 0);
    for seed in 0..20 {
        let (mut run, mut swings) =
            (Run::new(&ENTRY, &ENTRY.offered(PanelSpec::BARE), seed).unwrap(), Vec::new());
        run.play(None, Some(500), &mut |run, _| {
            let [fish, sharks] = counts(&run.board());
            steps += 1;
            crowded += usize::from(fish + sharks >= 48);
            hunted += usize::from(sharks > 0);
            swings.extend((!(8..16).contains(&fish)).then_some(fish < 8));
        });
        swings.dedup();
        assert_eq!(run.board().ending(), None);
        assert!(swings.len() >= 8, "seed {seed}: {} swings", swings.len());
    }
    assert!(crowded < steps / 6 && hunted > steps * 2 / 3, "{crowded}, {hunted} of {steps}");
}

#[test]
fn restocking_changes_nothing_until_a_kind_has_died_out() {
    let (plain, ending) = history("rows=8 cols=8 fish=20 sharks=6", 1, 500);
    let (restocked, _) = history("rows=8 cols=8 fish=20 sharks=6 restock=on", 1, 500);
    let last = plain.len() - 1;
    assert!(ending.is_some() && restocked.len() == 501);
    assert_eq!(plain[..last], restocked[..last]);
}

#[test]
fn b_shows_the_graph_in_place_of_the_sea_and_then_the_sea_again() {
    let picture = |script| sketch(&played(&ENTRY, "", 1, script).frame());
    let graph = picture("b . . .");
    assert!(graph.iter().all(|row| row.starts_with("......")), "{graph:?}");
    assert_eq!(graph[7], "......--");
    assert_eq!(picture("b . b ."), picture(". . . ."));
}

#[test]
fn in_a_larger_sea_the_sharks_are_nearly_always_there_and_the_fish_leave_room() {
    for panel in ["16x16", "32x8", "32x32"].map(|panel| panel.parse::<PanelSpec>().unwrap()) {
        let (mut run, mut seen) = (Run::new(&ENTRY, &ENTRY.offered(panel), 1).unwrap(), Vec::new());
        run.play(None, Some(300), &mut |run, _| seen.push(counts(&run.board())));
        let hunted = seen.iter().filter(|[_, sharks]| *sharks > 0).count();
        let fish = seen.iter().map(|[fish, _]| fish).sum::<usize>() / seen.len();
        assert!(hunted > 270 && fish < panel.size().area() * 2 / 3, "{panel}: {hunted}, {fish}");
    }
}
