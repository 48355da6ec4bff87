//! Checks which built-in robots beat which. `docs/robots.md` gives figures from larger samples.

use alloc::format;

use super::super::ENTRY;
use super::super::settings::TERRAINS;
use crate::testing::{rng, settings};

/// Returns the percentage of fights that `robot` wins outright, over every terrain and from both
/// sides.
fn percent_won(robot: &str, rival: &str) -> usize {
    const SEEDS: usize = 8;
    let (mut wins, mut seeds) = (0, 0..);
    for (terrain, _) in TERRAINS.built_in {
        for (side, [first, second]) in [[robot, rival], [rival, robot]].into_iter().enumerate() {
            let lineup = format!("robot-1={first} robot-2={second} robot-3=none robot-4=none");
            let settings = settings(&ENTRY, &format!("terrain={terrain} {lineup}"));
            for seed in seeds.by_ref().take(SEEDS) {
                let mut fight = super::super::lineup::fight(&settings, rng(seed)).unwrap();
                while fight.winners.is_empty() {
                    fight.step();
                }
                wins += usize::from(fight.winners[..] == [side]);
            }
        }
    }
    100 * wins / (2 * SEEDS * TERRAINS.built_in.len())
}

#[test]
fn each_of_the_ladder_beats_the_wanderer() {
    for robot in ["bronze", "silver", "gold"] {
        let won = percent_won(robot, "wanderer");
        assert!(won >= 80, "{robot}: {won}");
    }
}

#[test]
fn each_of_the_ladder_beats_those_below() {
    for (robot, rival) in [("silver", "bronze"), ("gold", "silver"), ("gold", "bronze")] {
        let won = percent_won(robot, rival);
        assert!(won >= 66, "{robot} against {rival}: {won}");
    }
}
