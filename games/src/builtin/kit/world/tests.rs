use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::{MATRIX, Pos, Size};
use rand::RngExt;

use super::*;
use crate::Frame;
use crate::builtin::kit::grid::{Grid, Topology};
use crate::engine::{Reply, Rng, Work};
use crate::render::area::Area;
use crate::render::look::{Level, Look};
use crate::render::text::caption;
use crate::testing::{rng, sketch};

/// Notes who acts. Agent 9 is dead, and agent 8 bears a 9 at every turn.
#[derive(Default)]
struct Roll(Vec<u8>);

impl AgentRules for Roll {
    type Agent = u8;
    const TURN_COST: u32 = 1;

    fn is_alive(&self, &agent: &u8) -> bool {
        agent != 9
    }

    fn act(&mut self, &mut agent: &mut u8, _: &mut Rng) -> Option<u8> {
        self.0.push(agent);
        (agent == 8).then_some(9)
    }
}

#[test]
fn the_living_act_once_a_round_and_every_order_is_as_likely() {
    let (mut scheduler, mut rng) = (Scheduler::new([1, 9, 2, 8].into(), 3), rng(1));
    let mut orders = BTreeMap::new();
    for _ in 0..6000 {
        let mut roll = Roll::default();
        while !scheduler.round(&mut roll, &mut rng, &mut Work::new(1)) {}
        *orders.entry(roll.0).or_insert(0) += 1;
        assert_eq!(scheduler.agents().len(), 4);
    }
    assert_eq!(orders.len(), 6);
    assert!(orders.values().all(|times| (900..1100).contains(times)), "{orders:?}");
}

#[test]
fn a_habitat_agrees_with_a_plain_grid() {
    let mut rng = rng(2);
    for wraps in [false, true].repeat(40) {
        let size = Size::new(rng.random_range(4..12), rng.random_range(4..12));
        let mut agent_grid = if wraps { AgentGrid::torus(size) } else { AgentGrid::bounded(size) };
        let topology = if wraps { Topology::torus(size) } else { Topology::bounded(size) };
        let mut plain = Grid::new(size, None);
        for at in size.positions().chain(size.positions()) {
            plain[at] = AgentKind::BOTH.get(rng.random_range(0..3)).copied();
            agent_grid.set(at.into(), plain[at]);
        }
        for (at, kind) in plain.iter() {
            assert_eq!(agent_grid.get(at.into()), kind);
            let around = agent_grid.around(at.into());
            let holding = |kind| -> Vec<Pos> {
                topology.with_diagonals().neighbours(at).filter(|&to| plain[to] == kind).collect()
            };
            for kind in AgentKind::BOTH {
                assert_eq!(around.of(kind).count(), holding(Some(kind)).len());
            }
            if wraps {
                let picks =
                    (0..150).filter_map(|_| agent_grid.pick(at.into(), around.free(), &mut rng));
                let (mut picked, mut free) =
                    (picks.map(Pos::from).collect::<Vec<_>>(), holding(None));
                picked.sort();
                picked.dedup();
                free.sort();
                assert_eq!(picked, free);
            }
        }
    }
}

#[test]
fn settlers_are_all_placed_and_favour_no_cell() {
    let (initial, mut rng) = (Population { size: Size::square(4), counts: [4, 9] }, rng(3));
    let mut firsts = Grid::new(initial.size, 0);
    for _ in 0..4000 {
        let cells: Vec<_> = initial.scatter(&mut rng).collect();
        let of = |kind| cells.iter().filter(move |cell| cell.1 == Some(kind));
        assert_eq!(AgentKind::BOTH.map(|kind| of(kind).count()), initial.counts);
        of(AgentKind::First).for_each(|&(at, _)| firsts[at.into()] += 1);
    }
    assert!(firsts.iter().all(|(_, times)| (900..1100).contains(&times)), "{firsts:?}");
}

fn picture(graph: &Graph, levels: [Level; 2]) -> [String; 8] {
    let look =
        |led| graph.light(MATRIX, led, |curve| Look::Steady(levels[curve]).white()).unwrap().look;
    sketch(&Frame::from_fn(|led| look(led).level().gray()))
}

#[test]
fn a_graph_scrolls_left_with_bars_for_the_dimmer_curve_and_a_scale_for_each() {
    let mut graph = Graph::new(&[100, 0], 1);
    assert_eq!(graph.light(MATRIX, Pos::new(7, 7), |_| Look::FULL.white()), None);
    assert_eq!(graph.toggle(caption("numbers")), Reply::Done);
    for values in [[400, 1], [800, 2], [600, 4], [200, 3], [1, 0]] {
        graph.record(&values);
    }
    #[rustfmt::skip]
    assert_eq!(picture(&graph, [Level::Dim, Level::Full]), [
        "....-#..",
        "....-...",
        "....--#.",
        "....--..",
        "...-#-..",
        "...---..",
        "...#---.",
        "..------",
    ]);
    assert_eq!(picture(&graph, [Level::Off, Level::Full])[7], "...####.");
    assert_eq!(graph.toggle(caption("numbers")), Reply::Say(caption("numbers")));
    assert_eq!(graph.light(MATRIX, Pos::new(7, 7), |_| Look::FULL.white()), None);
}

#[test]
fn a_graph_forgets_an_old_peak_and_its_newest_column_follows_every_step() {
    let mut graph = Graph::new(&[1000, 0], 3);
    graph.toggle(caption(""));
    (0..200).for_each(|_| graph.record(&[8, 0]));
    let top = |graph: &Graph| picture(graph, [Level::Dim; 2])[0].clone();
    assert_eq!(top(&graph), "--------");
    let tops = [4, 8, 4, 4].map(|value| {
        graph.record(&[value, 0]);
        top(&graph)
    });
    assert_eq!(tops, ["-------.", "--------", "-------.", "------.."]);
}

#[test]
fn the_overview_shows_a_few_of_one_kind_among_many_of_the_other() {
    let (size, looks) = (Size::new(32, 32), [Look::DIM, Look::FULL]);
    let mut agent_grid = AgentGrid::torus(size);
    for at in size.positions().filter(|at| at.col < 20) {
        let is_rare = at == Pos::new(1, 5);
        agent_grid.set(at.into(), Some(if is_rare { AgentKind::Second } else { AgentKind::First }));
    }
    let look = |led| {
        overview::overview_light(
            &agent_grid,
            [639, 1],
            looks.map(Look::white),
            Area::whole(MATRIX),
            led,
        )
        .unwrap()
        .look
    };
    let rows = sketch(&Frame::from_fn(|led| look(led).level().gray()));
    assert_eq!(rows[..2], ["-#---...", "-----..."]);
}

#[test]
fn a_graph_fills_any_panel_and_on_a_tall_one_its_lines_are_joined() {
    let mut graph = Graph::new(&[1, 64], 1);
    graph.toggle(caption(""));
    (1..64).for_each(|step| graph.record(&[1, if step < 62 { 8 } else { 24 }]));
    let column = |leds: Size, col| -> String {
        let light =
            |row| graph.light(leds, Pos::new(row, col), |n| [Look::DIM, Look::FULL][n].white());
        (0..leds.rows)
            .map(|row| if light(row).unwrap().look == Look::FULL { '#' } else { '-' })
            .collect()
    };
    assert_eq!(
        [0, 61, 62, 63].map(|col| column(Size::new(16, 64), col)),
        ["#---------------", "--------------#-", "----------####--", "----------#-----"]
    );
    assert_eq!([5, 6].map(|col| column(MATRIX, col)), ["-----#--", "#-------"]);
}
