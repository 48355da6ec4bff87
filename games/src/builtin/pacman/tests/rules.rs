//! Movement, dots, ghosts and lives.

use super::*;

#[test]
fn he_keeps_going_and_takes_an_early_turn_at_the_next_opening() {
    let map = "######/#P...#/###.##/###.##/###.##/######";
    assert_eq!(drawn(&on(map, "arcade", ". .")), map);
    let run = on(map, "arcade", "right down . .");
    assert_eq!(drawn(&run), "######/#   .#/### ##/###P##/###.##/######");
    assert_eq!(run.board().scores(), [4]);
}

#[test]
fn edges_wrap_and_a_click_steers() {
    assert_eq!(drawn(&on("P...", "arcade", "left")), " ..P");
    assert_eq!(drawn(&on("P../.../...", "arcade", "2,1")), " ../P../...");
}

#[test]
fn only_cells_that_he_can_reach_have_dots() {
    assert_eq!(drawn(&on("P.#..#", "arcade", "")), "P.#  #");
    assert_eq!(drawn(&on("P.#..#", "survival", "")), "P #  #");
}

#[test]
fn ghosts_start_at_half_speed_and_gain_with_each_level() {
    assert_eq!(drawn(&on("P......G#", "arcade", ". . . .")), "P....G..#");
    assert_eq!(drawn(&on("P......G#", "survival", ". . . .")), "P  G    #");
    let speeds =
        core::iter::successors(Some(GhostSpeed::HALF), |ghost_speed| Some(ghost_speed.faster()));
    let steps =
        speeds.take(10).map(|mut ghost_speed| (0..16).filter(|_| ghost_speed.tick()).count());
    assert_eq!(steps.collect::<Vec<_>>(), [8, 9, 10, 11, 12, 13, 14, 15, 16, 16]);
}

#[test]
fn the_last_dot_starts_the_next_level() {
    let run = on("P..#", "arcade", "right .");
    assert_eq!((&*drawn(&run), count(&run, "level"), run.board().scores()), ("P..#", 2, &[2][..]));
}

#[test]
fn meeting_or_passing_a_ghost_is_a_death_and_all_return() {
    for (map, start) in [("P..G#", "P  G#"), ("P...G#", "P   G#")] {
        let run = on(map, "survival", "right .");
        assert_eq!((&*drawn(&run), count(&run, "deaths")), (start, 1));
    }
}

#[test]
fn arcade_has_three_lives_and_survival_no_end() {
    let run = on("PG#", "arcade", &"right ".repeat(9));
    assert_eq!((run.board().steps(), run.board().ending()), (3, Some("No lives left")));
    let run = on("PG#", "survival", &"right ".repeat(9));
    assert_eq!((count(&run, "deaths"), run.board().ending()), (9, None));
}

#[test]
fn ghosts_attack_for_twenty_steps_and_rest_for_six_out_of_phase() {
    let corridor = format!("P{}GG.......#", ".".repeat(53));
    let mut world =
        PacmanWorld::new(read(corridor.as_bytes()).unwrap(), PacmanMode::Survival, rng(1));
    let (mut phases, mut retreats) = ([String::new(), String::new()], 0);
    for _ in 0..30 {
        let before = world.ghosts.clone();
        world.step(None);
        for ((before, after), phases) in before.iter().zip(&world.ghosts).zip(&mut phases) {
            assert_eq!(before.at.col.abs_diff(after.at.col), 1);
            assert!(after.at < before.at || !before.phase.attacks());
            retreats += usize::from(after.at > before.at);
            phases.push(if before.phase.attacks() { 'A' } else { '-' });
        }
    }
    assert_eq!(phases, ["AAAAAAAAAAAAAAAAAAAA------AAAA", "AAAAAAA------AAAAAAAAAAAAAAAAA"]);
    assert!(retreats > 0);
}

#[test]
fn the_lives_are_shown_and_a_key_is_awaited_at_the_start_and_after_a_death() {
    let mut run = on("P.G#", "arcade", "");
    for lives in ["##.##.##", "##.##.,,", "##.,,.,,"] {
        let mut pictures = Vec::new();
        for _ in 0..20 {
            if !run.game().status().awaits_key {
                run.game_mut().advance(&mut Work::slice());
                pictures.push(sketch(&run.frame()));
            }
        }
        let hearts = pictures.iter().filter(|picture| picture[0] == ".++..++.");
        assert_eq!(hearts.map(|picture| &picture[7]).collect::<Vec<_>>(), [lives]);
        assert!(run.game().status().awaits_key && drawn(&run).starts_with('P'));
        run.game_mut().press(0, Action::Move(Dir::RIGHT));
    }
}

#[test]
fn endless_lives_await_a_key_too_but_the_computer_does_not() {
    let awaits = |changes| played(&ENTRY, changes, 1, "").game().status().awaits_key;
    assert_eq!(["mode=survival", "mode=survival player=auto"].map(awaits), [true, false]);
}

#[test]
fn built_in_mazes_are_in_one_piece_without_dead_ends() {
    for &(name, text) in FORMAT.built_in {
        let PacmanWorld { map, to_pacman, .. } = PacmanWorld::new(
            read(text.as_bytes()).unwrap(),
            PacmanMode::Arcade { spacing: 1 },
            rng(1),
        );
        let sizes = [Size::square(8), Size::new(15, 16), Size::new(8, 16)];
        assert!(name == "classic" || sizes.contains(&map.size()));
        for at in map.size().positions().filter(|&at| map.is_open(at)) {
            assert!(to_pacman.get(at).is_some() && map.exits(at).count() > 1, "{name} {at:?}");
        }
    }
}
