use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::ENTRY;
use super::ghost::Gait;
use super::map::{FORMAT, Map};
use super::rules::{Mode, World};
use crate::PanelSpec;
use crate::engine::Work;
use crate::engine::action::Action;
use crate::engine::cue::Cue;
use crate::platform::{Error, Measure, Run};
use crate::render::look::Look;
use crate::testing::{
    assert_told_apart, cues_heard, every_panel, hues, loaded, mutated, offered_on, played, rng,
    saved_forms, settings, sketch, stepped,
};
use dot64_core::{Dir, Pos, Size};

fn read(bytes: &[u8]) -> Result<Map, Error> {
    let settings = loaded(&ENTRY, "a.map", bytes)?;
    Map::read(settings.level(&super::MAP).unwrap().source)
}

/// A map with `/` between its rows, after a script.
fn on(map: &str, mode: &str, script: &str) -> Run {
    let mut settings = loaded(&ENTRY, "a.map", map.replace('/', "\n").as_bytes()).unwrap();
    settings.set("mode", mode).unwrap();
    let mut run = Run::new(&ENTRY, &settings, 1).unwrap();
    run.play(Some(&script.parse().unwrap()), None, &mut |_, _| {});
    run
}

fn drawn(run: &Run) -> String {
    run.board().symbols().join("/")
}

fn stat(run: &Run, name: &str) -> Measure {
    run.board().stats().into_iter().find(|stat| stat.name == name).unwrap().measure
}

fn count(run: &Run, name: &str) -> u64 {
    let Measure::Count(count) = stat(run, name) else { panic!("{name} is not a count") };
    count
}

#[test]
fn the_three_tables_of_the_report_come_out_exactly() {
    let run = played(&ENTRY, "map=classic mode=survival maps=on", 1, "");
    for (name, table) in [
        ("ghost_map", include_str!("tables/ghost-distances.txt")),
        ("pacman_map", include_str!("tables/pacman-distances.txt")),
        ("difference_map", include_str!("tables/difference.txt")),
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
    let speeds = core::iter::successors(Some(Gait::HALF), |gait| Some(gait.faster()));
    let steps = speeds.take(10).map(|mut gait| (0..16).filter(|_| gait.tick()).count());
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
fn a_cross_flashes_around_a_death() {
    let (mut run, mut pictures) = (on("#####/#.PG#/#####", "survival", ""), Vec::new());
    run.play(Some(&"right".parse().unwrap()), None, &mut |run, _| {
        let board = run.board();
        let sign = |at| if board.cell(at).is_flashing() { '*' } else { '.' };
        pictures.push(board.size().positions().map(sign).collect::<String>());
    });
    assert_eq!(pictures[1], ["...*.", "..***", "...*."].concat());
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
    let mut world = World::new(read(corridor.as_bytes()).unwrap(), Mode::Survival, rng(1));
    let (mut moods, mut retreats) = ([String::new(), String::new()], 0);
    for _ in 0..30 {
        let before = world.ghosts.clone();
        world.step(None);
        for ((before, after), moods) in before.iter().zip(&world.ghosts).zip(&mut moods) {
            assert_eq!(before.at.col.abs_diff(after.at.col), 1);
            assert!(after.at < before.at || !before.mood.attacks());
            retreats += usize::from(after.at > before.at);
            moods.push(if before.mood.attacks() { 'A' } else { '-' });
        }
    }
    assert_eq!(moods, ["AAAAAAAAAAAAAAAAAAAA------AAAA", "AAAAAAA------AAAAAAAAAAAAAAAAA"]);
    assert!(retreats > 0);
}

#[test]
fn he_the_ghosts_dots_walls_and_floor_are_told_apart() {
    let classic = Run::new(&ENTRY, &settings(&ENTRY, "player=auto map=classic"), 1).unwrap();
    let offered = every_panel().map(|panel| offered_on(&ENTRY, panel, "player=auto", 1));
    for run in offered.into_iter().chain([classic]) {
        let steps = if run.panel().is_small() { 200 } else { 4 };
        assert_told_apart(run, "", steps, &["P", "G", ".", "#", " "], |run, led| {
            let at = run.cell_at(led)?;
            let ink = run.game().cell(at);
            // A hint or a flash is no piece.
            let is_hint =
                run.panel().is_small() && matches!(run.lights()[led].look, Look::Cursor(..));
            let is_piece = !is_hint && !ink.is_flashing();
            "PG.# ".find(ink.symbol).filter(|_| is_piece)
        });
    }
}

#[test]
fn the_offered_game_opens_on_dark_corridors() {
    let mut run = Run::new(&ENTRY, &ENTRY.offered(PanelSpec::BARE), 1).unwrap();
    #[rustfmt::skip]
    assert_eq!(
        sketch(&run.frame()),
        [",,,,,,,,", ",+..-..+", ",.,,.,,.", ",.,,.,,.", ",-.....-", ",.,,-,,.", ",.,,.,,.", ",.-.#.-."]
    );
}

#[test]
fn with_one_colour_the_dots_blink_together_and_leave_only_walls_ghosts_and_him() {
    let mut run = Run::new(&ENTRY, &ENTRY.offered(PanelSpec::BARE), 1).unwrap();
    let [lit, dark] = [0, 30].map(|ticks| sketch(&run.frame_at(ticks)).concat());
    assert_eq!((lit.matches('-').count(), dark), (6, lit.replace('-', ".")));
    let mut in_colour = run.on_panel("8x8-rgb".parse().unwrap());
    assert_eq!(hues(&in_colour.canvas_at(0)), hues(&in_colour.canvas_at(30)));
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
        run.game_mut().press(Action::Move(Dir::RIGHT));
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
        let World { map, to_pacman, .. } =
            World::new(read(text.as_bytes()).unwrap(), Mode::Arcade { spacing: 1 }, rng(1));
        let sizes = [Size::square(8), Size::new(15, 16), Size::new(8, 16)];
        assert!(name == "classic" || sizes.contains(&map.size()));
        for at in map.size().positions().filter(|&at| map.is_open(at)) {
            assert!(to_pacman.get(at).is_some() && map.exits(at).count() > 1, "{name} {at:?}");
        }
    }
}

#[test]
fn classic_makes_for_the_safe_cell_farthest_from_the_ghosts() {
    // In the report's tables that cell is 25,15, to his left.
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

#[test]
fn on_16x16_the_lives_stand_below_the_maze() {
    let mut run = offered_on(&ENTRY, "16x16-rgb".parse().unwrap(), "", 1);
    #[rustfmt::skip]
    let expected = [
        "bbbbbbbbbbbbbbbb",
        "bR.w.w.bb..w..Vb",
        "b.bb.bwbb.b.bb.b",
        "bw.....w.w...w.b",
        "b.bbwbbbbbb.bbwb",
        "b..w.b.CO.bw...b",
        "bbbb.bwbb.b.bbbb",
        ".w.....bbw...w..",
        "bbbbwbwbb.b.bbbb",
        "b..w.b....bw...b",
        "b.bb.bbbbbb.bb.b",
        "bw...w.Y.w...w.b",
        "b.bb.bwbb.b.bb.b",
        "b..w...bb..w...b",
        "bbbbbbbbbbbbbbbb",
        ".....R.R.R......",
    ];
    assert_eq!(hues(&run.canvas_at(0)), expected);
}

#[test]
fn in_colour_each_ghost_is_told_from_the_others() {
    let run = offered_on(&ENTRY, "16x16-rgb".parse().unwrap(), "", 1);
    assert_told_apart(run, "", 0, &["first", "second", "third", "fourth"], |run, led| {
        let at = run.cell_at(led)?;
        let board = run.board();
        board.size().positions().filter(|&at| board.cell(at).symbol == 'G').position(|g| g == at)
    });
}

#[test]
fn a_death_and_a_level_are_heard() {
    let heard = |map: &str| {
        let mut settings = loaded(&ENTRY, "a.map", map.as_bytes()).unwrap();
        settings.set("player", "auto").unwrap();
        cues_heard(&ENTRY, &settings, 6)
    };
    assert_eq!(heard("P..#")[..2], [(Cue::Point, 1), (Cue::LevelUp, 2)]);
    assert_eq!(heard("PG#")[0], (Cue::Hurt, 0));
}

#[test]
fn every_saved_form_reads_as_the_clean_file() {
    for clean in ["## ##\n P é\n# G #\n", "#P###\n     \n##G\n", FORMAT.built_in[0].1] {
        let map = read(clean.as_bytes()).unwrap();
        for (form, bytes) in saved_forms(clean) {
            assert_eq!(read(&bytes).unwrap(), map, "{form}");
        }
        assert_eq!(read(clean.replace('\n', "\n \n").as_bytes()).unwrap(), map);
        assert_eq!(read(clean.to_lowercase().as_bytes()).unwrap(), map);
    }
}

#[test]
fn spaces_and_other_letters_are_cells_and_short_rows_are_padded() {
    assert_eq!(drawn(&on("####/ Ppg/    /#", "arcade", "")), "####/.P../..../#...");
}

/// A user's map as it is played, and its warnings.
fn opened(text: &str) -> (String, Vec<String>) {
    let settings = loaded(&ENTRY, "a.map", text.as_bytes()).unwrap();
    let warnings = settings.warnings().iter().map(Error::to_string).collect();
    (drawn(&Run::new(&ENTRY, &settings, 1).unwrap()), warnings)
}

#[test]
fn percent_signs_are_walls() {
    let (map, warnings) = opened("%%%%%%%%%\n%P..%..o%\n%.%...%.%\n%o..%..G%\n%%%%%%%%%\n");
    assert_eq!(map, "#########/#P..#...#/#.#...#.#/#...#..G#/#########");
    assert!(
        matches!(&warnings[..], [only] if only.starts_with("a.map:2: 'o' is read as one free"))
    );
}

#[test]
fn tabs_between_or_before_the_cells_are_not_cells() {
    let clean = FORMAT.built_in[0].1;
    let each =
        |change: &dyn Fn(&str) -> String| clean.lines().map(|row| change(row) + "\n").collect();
    let sheet = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join("\t");
    let empty_row = "\t".repeat(9) + "\n";
    let forms: [String; 7] = [
        each(&sheet),
        each(&|row| sheet(row).replace('.', "")),
        each(&|row| sheet(row).replace('\t', " \t") + "\r"),
        each(&|row| format!("\t{row}")),
        each(&|row| format!("\t\t{row}\t\n\t")),
        each(&|row| sheet(row) + "\n"),
        format!("{empty_row}{}{empty_row}", each(&|row| format!("\t{}\t", sheet(row)))),
    ];
    for form in forms {
        assert_eq!(opened(&form), (clean.trim_end().replace('\n', "/"), Vec::new()), "{form:?}");
    }
    assert_eq!(opened("#\tP\n\t\n\t#\n").0, "#P/../.#");
}

#[test]
fn each_unknown_symbol_is_warned_of_once_with_its_line() {
    let starts = |text| {
        let start = |warning: &String| warning.split(" is read").next().unwrap().into();
        opened(text).1.iter().map(start).collect::<Vec<String>>()
    };
    assert_eq!(starts("XXX\n\nXPg\n"), ["a.map:1: 'X'", "a.map:3: 'g'"]);
    assert_eq!(starts("####\n#\tP#\n"), ["a.map:2: a tab"]);
    assert_eq!(starts("Pabcdef").len(), 4);
    assert!(starts("%#pg. ").is_empty());
    assert!(FORMAT.built_in.iter().all(|(_, text)| starts(text).is_empty()));
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (text, message) in [
        (String::new(), "a.map:1: no P for Pac-Man"),
        ("##\n\n#G\n".into(), "a.map:3: no P for Pac-Man"),
        ("\nP#\n#P".into(), "a.map:3: a second P; Pac-Man is already on line 2"),
        (format!("P\n{}", "#".repeat(65)), "a.map:2: this row has 65 cells; a map is at most 64"),
        (format!("P\n{}", "#\n".repeat(64)), "a.map:65: a map has at most 64 rows"),
        (format!("PG\n{}", "G".repeat(64)), "a.map:2: a map has at most 64 ghosts"),
        ("\n".repeat(70_000), "a.map: too large"),
    ] {
        let error = loaded(&ENTRY, "a.map", text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn odd_and_mutated_maps_never_panic() {
    let largest = format!("{}\nP{}", "G".repeat(64), "\n.".repeat(62));
    let odd = ["P", "PG", "P\nG", "P#G#", "P.\n.G", &largest].map(Vec::from);
    let mut rng = rng(7);
    let mutants = (0..400).map(|round| mutated(FORMAT.built_in[round % 5].1, &mut rng));
    let mut started = 0;
    for bytes in odd.into_iter().chain(mutants) {
        let Ok(mut settings) = loaded(&ENTRY, "a.map", &bytes) else { continue };
        settings.set("maps", "on").unwrap();
        for (mode, player) in [("arcade", "auto"), ("survival", "auto"), ("arcade", "classic")] {
            settings.set("mode", mode).unwrap();
            settings.set("player", player).unwrap();
            let mut run = stepped(&ENTRY, &settings, 1, 6);
            run.frame();
            run.board().stats();
            assert!(run.board().steps() == 6 || run.board().ending().is_some());
        }
        started += 1;
    }
    assert!(started > 100);
}
