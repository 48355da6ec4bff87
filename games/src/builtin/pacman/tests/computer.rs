//! The two computer players, and the distances that they use.

use super::*;

#[test]
fn the_three_tables_of_the_report_come_out_exactly() {
    let run = played(&ENTRY, "map=classic mode=survival maps=on", 1, "");
    for (name, table) in [
        ("ghost_map", include_str!("../tables/ghost-distances.txt")),
        ("pacman_map", include_str!("../tables/pacman-distances.txt")),
        ("difference_map", include_str!("../tables/difference.txt")),
    ] {
        let row = |line: &str| line.split_whitespace().map(|word| word.parse().ok()).collect();
        let rows: Vec<Vec<_>> = table.lines().map(row).collect();
        assert_eq!(rows.iter().flatten().flatten().count(), 296);
        assert_eq!(stat(&run, name), Measure::Map(rows), "{name}");
    }
}

#[test]
fn maps_tint_the_cells_by_who_gets_there_first() {
    let ground = |changes, at| played(&ENTRY, changes, 1, "").board().cell(at).ground;
    let (his, theirs, wall) = (Pos::new(7, 3), Pos::new(1, 2), Pos::new(0, 0));
    assert!(ground("maps=on", his).unwrap() != ground("maps=on", theirs).unwrap());
    assert_eq!([ground("maps=on", wall), ground("", his)], [None; 2]);
}

#[test]
fn classic_makes_for_the_safe_cell_farthest_from_the_ghosts() {
    // In the report's tables that cell is 25,15, which is to Pac-Man's left.
    let run = stepped(&ENTRY, &settings(&ENTRY, "map=classic mode=survival player=classic"), 1, 1);
    assert_eq!(run.board().focus(), Some(Pos::new(28, 21)));
}

#[test]
fn auto_outlives_classic_and_clears_levels() {
    let deaths = |player| {
        let settings = settings(&ENTRY, &format!("map=classic mode=survival player={player}"));
        count(&stepped(&ENTRY, &settings, 1, 2000), "deaths")
    };
    assert_eq!((deaths("auto"), deaths("classic") > 0), (0, true));
    for (name, _) in &FORMAT.built_in[..5] {
        let run = stepped(&ENTRY, &settings(&ENTRY, &format!("map={name} player=auto")), 1, 1500);
        assert!(count(&run, "level") > 2, "{name}");
    }
}

#[test]
fn the_mazes_for_larger_panels_can_be_cleared() {
    for (name, _) in &FORMAT.built_in[5..] {
        let settings = settings(&ENTRY, &format!("map={name} dots=spaced player=auto"));
        assert!(count(&stepped(&ENTRY, &settings, 1, 250), "level") > 1, "{name}");
    }
}
