use std::fs;

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::simulator;

/// Returns a command's exit status, stdout and stderr. The line is split at spaces, and `_` stands
/// for a space within an argument.
fn call(line: &str) -> (Option<i32>, String, String) {
    let arguments: Vec<_> = line
        .split(' ')
        .map(|word| if word.contains('/') { word.into() } else { word.replace('_', " ") })
        .collect();
    let output = simulator(&[]).args(arguments).output().expect("the simulator starts");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn results(line: &str) -> Vec<Value> {
    let (status, stdout, stderr) = call(line);
    assert_eq!(status, Some(0), "{stderr}");
    stdout.lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
}

/// This also checks that a seed gives the same game in every release and on every machine.
#[test]
fn a_run_prints_the_documented_json() {
    let expected = json!({
        "game": "snake", "seed": 1, "steps": 2, "over": false, "winners": [], "scores": [0],
        "board": ["........", "........", "........", "..Ho....", "...o....", "........", "....*...", "........"],
        "frame": ["00000000", "00000000", "00000000", "00f60000", "00060000", "00000000", "0000b000", "00000000"],
        "stats": { "length": 3 }, "ending": null, "names": ["A"],
    });
    let mut result = results("run snake --seed 1 --keys up+left_.").remove(0);
    assert_eq!(result.as_object_mut().unwrap().remove("settings").unwrap()["speed"], 5);
    assert_eq!(result, expected);
}

#[test]
fn a_run_names_its_sides_and_its_settings_play_it_again() {
    for (game, names) in [
        ("connect4 --set a=random --set b=random --set name-b=Ada", json!(["A", "Ada"])),
        ("robots --set robot-1=none --set robot-2=ghost", json!(["ghost", "turret", "hare"])),
        ("oscar --set world=wildfire --set size=9 --set density=0.7", json!([])),
    ] {
        let first = results(&format!("run {game} --steps 5")).remove(0);
        assert_eq!(first["names"], names);
        let settings = first["settings"].as_object().unwrap().iter();
        let changes: String =
            settings.map(|(name, value)| format!(" --set {name}={value}")).collect();
        let again = format!("run {} --steps 5{changes}", first["game"]).replace('"', "");
        assert_eq!(results(&again), [first]);
    }
}

#[test]
fn a_panel_adds_its_pixels_and_changes_nothing_else() {
    for game in dot64_games::platform::CATALOGUE {
        let plain = format!("run {} --keys a_right_a --steps 4", game.name);
        for (panel, size) in [("16x16-rgb", (16, 16)), ("32x8", (32, 8))] {
            // A sketch takes its size from the panel, as it would from this setting.
            let leds =
                game.settings_on(panel.parse().unwrap()).iter().find_map(|(setting, value)| {
                    (setting.name == "leds").then(|| format!(" --set leds={value}"))
                });
            let without = results(&(plain.clone() + &leds.unwrap_or_default())).remove(0);
            let mut with = results(&format!("{plain} --panel {panel}")).remove(0);
            let pixels = with.as_object_mut().unwrap().remove("pixels").unwrap();
            let pixels: Vec<Vec<String>> = serde_json::from_value(pixels).unwrap();
            assert_eq!(((pixels[0].len(), pixels.len()), &with), (size, &without));
            let is_red = pixels.iter().flatten().all(|pixel| pixel.ends_with("0000"));
            assert!(is_red || panel.ends_with("rgb"), "{}", game.name);
        }
    }
}

#[test]
fn the_pixels_of_the_bare_matrix_are_its_frame_in_red() {
    let result = results("--panel 8x8 run snake --keys up+left_.").remove(0);
    let red = |digit: char| format!("{digit}{digit}0000");
    let rows = result["frame"].as_array().unwrap().iter();
    let rows = rows.map(|row| row.as_str().unwrap().chars().map(red).collect::<Value>());
    assert_eq!(result["pixels"], rows.collect::<Value>());
}

#[test]
fn a_preset_is_what_the_console_offers_and_set_changes_one_value_of_it() {
    let rows = |options: &str| {
        results(&format!("run wator --steps 0 {options}"))[0]["board"].as_array().unwrap().len()
    };
    assert_eq!(rows("--preset"), 8);
    assert_eq!(rows("--preset --set rows=12"), 12);
    assert_ne!(rows("--panel 8x8"), 8);
    assert_eq!(results("run wator --preset --set starve=2"), results("run wator --preset"));
    let drop = &results("run drop --preset --panel 16x16 --set rows=9")[0]["settings"];
    assert!(drop["rows"] == 9 && drop["cols"] == 10 && drop["top"] == 4, "{drop}");
}

#[test]
fn a_preset_that_has_to_give_way_says_so() {
    let (folder, said) =
        (Folder::with(&[]), "the preset's rows=8 cols=8, so it has rows=30 cols=30\n");
    let (json, warning) = folder.prints("run wator --preset --set fish=500 --steps 0");
    assert!(json.contains(r#""rows":30,"cols":30,"fish":500,"sharks":2,"#), "{json}");
    assert_eq!(warning, format!("warning: The game cannot start with {said}"));
    let (_, warning) = folder.prints("sweep wator --preset --vary fish=5,500 --steps 0");
    assert_eq!(warning, format!("warning: with fish=500: The game cannot start with {said}"));
}

#[test]
fn steps_are_counted_as_documented() {
    let steps = |options: &str| results(&format!("run {options}"))[0]["steps"].clone();
    assert_eq!(
        steps("connect4 --keys left_left_a"),
        2,
        "a cursor move is no step, and the computer answers"
    );
    assert_eq!(steps("connect4 --set b=human --keys 0,0_0,0_0,0_0,0_0,0_0,0_0,0_0,99"), 6);
    assert_eq!(steps("connect4 --steps 5"), 0, "it waits for a person");
    assert_eq!(steps("connect4 --set a=easy --steps 0"), 0);
    assert_eq!(steps("connect4 --set a=easy --steps 5"), 5);
    assert_eq!(steps("snake --keys up_up --steps 7"), 7);
    assert_eq!(steps("robots --set positions=pick --keys 0,0_0,5_5,0_5,5 --steps 3"), 3);
    assert_eq!(steps("drop --set mode=timed --steps 2"), 2, "a turn with a time limit runs out");
    assert_eq!(steps("balls"), 10_000);
}

#[test]
fn many_runs_come_in_seed_order_with_a_table_of_wins() {
    let game = "run connect4 --set a=random --set b=random";
    let all = results(&format!("{game} --seed 10 --runs 25"));
    assert!(all.iter().map(|result| result["seed"].as_u64()).eq((10..35).map(Some)));
    assert_eq!(all[13], results(&format!("{game} --seed 23"))[0]);

    let wins = all.iter().filter(|result| result["winners"] == json!([1])).count().to_string();
    let (_, _, table) = call(&format!("{game} --seed 10 --runs 25"));
    assert!(
        table.lines().any(|line| line.split_whitespace().take(3).eq(["2", "B", &wins])),
        "{table}"
    );
}

#[test]
fn files_hold_every_step_and_change_no_result() {
    let folder = tempfile::tempdir().unwrap();
    let [csv, svg, gif] =
        ["a.csv", "a.svg", "a.gif"].map(|name| folder.path().join(name).display().to_string());
    let last =
        results(&format!("run wator --steps 9 --runs 3 --csv {csv} --plot {svg} --gif {gif}"));
    assert_eq!(last, results("run wator --steps 9 --runs 3"));

    let table = fs::read_to_string(csv).unwrap();
    let rows: Vec<_> = table.lines().collect();
    assert_eq!((rows.len(), rows[0], rows[1]), (31, "seed,step,fish,sharks", "1,0,100,80"));
    assert_eq!(
        rows[30],
        format!("3,9,{},{}", last[2]["stats"]["fish"], last[2]["stats"]["sharks"])
    );
    assert!(fs::read_to_string(svg).unwrap().contains("sharks"));
    assert!(
        gif::DecodeOptions::new()
            .read_info(fs::File::open(gif).unwrap())
            .unwrap()
            .into_iter()
            .count()
            > 5
    );
}

#[test]
fn every_listed_default_is_accepted() {
    let games: Value = serde_json::from_str(&call("list --json").1).unwrap();
    assert_eq!(games.as_array().unwrap().len(), dot64_games::platform::CATALOGUE.len());
    for game in games.as_array().unwrap() {
        let plain = format!("run {} --steps 0", game["name"].as_str().unwrap());
        let set = |setting: &Value| {
            format!(" --set {}={}", setting["name"], setting["default"]).replace('"', "")
        };
        let changes: String = game["settings"].as_array().unwrap().iter().map(set).collect();
        assert_eq!(results(&(plain.clone() + &changes)), results(&plain));
    }
}

#[test]
fn bad_input_is_status_2_and_names_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.map").display().to_string();
    fs::write(&path, "P.G\n.P.\n").unwrap();
    for (line, said) in [
        ("run tetris", "the games are snake, connect4"),
        ("tetris", "the games are snake, connect4"),
        ("run snake --set speed=0", "it takes 1-9"),
        ("run snake --set speed", "NAME=VALUE"),
        ("run snake --set \x1b[2J=1", "no setting '\u{fffd}[2J'"),
        ("run snake --keys up_jump", "word 2 is 'jump'"),
        ("run snake --runs 0", "--runs"),
        ("run snake --csv - --gif -", "only one of"),
        ("run snake --seed 18446744073709551615 --runs 2", "past the last seed"),
        ("--set speed=1", "<GAME>"),
        ("--seed 4 run snake", "before a command"),
        ("run snake --panel 12x8", "sides of 8, 16, 24"),
        ("--panel 64x64 say hello", "at most 1024 LEDs"),
        ("snake --panel big", "WxH, WxH-rgb or WxH-onoff"),
        ("show 123", "8 rows of 8 hex digits"),
        ("run pacman --file no/such.map", "cannot read no/such.map"),
        (&format!("run snake --file {path}"), "reads no files"),
        (&format!("run pacman --file {path}"), "bad.map:2: "),
        (&format!("run balls --csv {path}.new --plot {path}.new"), "named twice"),
        (&format!("run balls --set count=99 --csv {path}"), "count"),
    ] {
        let (status, stdout, stderr) = call(line);
        assert_eq!((status, &*stdout), (Some(2), ""), "{line}: {stderr}");
        assert!(stderr.contains(said), "{line}: {stderr}");
    }
    assert_eq!(fs::read_to_string(path).unwrap(), "P.G\n.P.\n");
}

#[test]
fn other_failures_are_status_1_with_advice() {
    for (line, said) in [
        ("say hello --terminal", "dot64-sim run"),
        ("run balls --csv no/such/a.csv", "Choose a folder"),
    ] {
        let (status, _, stderr) = call(line);
        assert!(status == Some(1) && stderr.contains(said), "{line}: {stderr}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_largest_worlds_run_and_endless_files_are_refused_under_a_256_mb_cap() {
    let folder = tempfile::tempdir().unwrap();
    let capped = |arguments: &str, world: &str| {
        fs::write(folder.path().join("w"), world).unwrap();
        let script = format!("ulimit -v 262144; exec \"$0\" run {arguments} --steps 1");
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_dot64-sim")])
            .current_dir(&folder)
            .output()
            .unwrap()
            .status
            .code()
    };
    let world =
        "mineral a F00\nvar f 2\nfield f -1\nvar n\nsensor n f 1\nagent a (0:1024,0:1024)\n";
    assert_eq!(capped("oscar --file w", &format!("world 1024 1024 000\n{world}")), Some(0));
    let variables: String = (0..8).map(|number| format!("var v{number}\n")).collect();
    let heaviest = format!("world 1024 1024 000\nanimal a F00\n{variables}agent a (0:99,0:99)\n");
    assert_eq!(capped("oscar --file w --runs 3", &heaviest), Some(0));
    assert_eq!(capped("oscar --file w", "world 100000 100000 000\n"), Some(2));
    assert_eq!(
        capped("oscar --file w", "world 8 8 000\nmineral a F00\nagent a (0:9999999999,0)\n"),
        Some(2)
    );
    assert_eq!(capped("wator --set rows=1024 --set cols=1024", ""), Some(0));
    for game in ["oscar", "robots", "pacman", "combocolor"] {
        assert_eq!(capped(&format!("{game} --file /dev/zero"), ""), Some(2));
    }
}
