//! What scripts written for a release rely on. These lists may grow, and never shrink.

use std::fs;

use dot64_games::platform::CATALOGUE;
use serde_json::Value;

use crate::simulator;

/// A command, and its options as its help shows them.
const OPTIONS: [(&str, &str); 11] = [
    (
        "",
        "[GAME],--seed <N>,--set <NAME=VALUE>,--file <PATH>,--state <DIR>,--terminal,-V, --version,\
         --panel <WxH[-rgb]>",
    ),
    (
        "say",
        "<TEXT>...,--terminal,--speed,--still,--repeat,--for,--latest,--brightness,--colour,--gif,--send",
    ),
    (
        "show",
        "<PICTURE>...,--terminal,--fps,--keys,--repeat,--for,--latest,--brightness,--colour,--gif,--send",
    ),
    ("list", "--json"),
    (
        "run",
        "<GAME>,--seed <N>,--set <NAME=VALUE>,--file <PATH>,--keys <SCRIPT>,--steps <N>,--runs <N>,\
         --csv <FILE>,--plot <FILE.svg>,--gif <FILE>,--board-gif <FILE>,--board-png <FILE>,--preset",
    ),
    (
        "league",
        "<PATH>...,--runs <N>,--seed <N>,--set <NAME=VALUE>,--file <PATH>,--json,--csv <FILE>",
    ),
    ("sweep", "<GAME>,--vary <NAME=VALUES>,--runs <N>,--steps <N>,--plot <FILE.svg>,--preset"),
    ("new", "<FOLDER>,--git <URL>"),
    ("off", "--help"),
    ("solve", "--help"),
    ("book", "--help"),
];

/// A game, its stats in JSON, and the heading of its CSV.
const SERIES: [(&str, &str, &str); 16] = [
    ("snake", "length", "seed,step,length"),
    ("connect4", "discs", "seed,step,discs"),
    ("pente", "", "seed,step,score-0,score-1"),
    ("drop", "highest", "seed,step,highest"),
    ("combocolor", "", "seed,step,score-0,score-1"),
    ("maze", "maze chasers", "seed,step,maze,chasers"),
    ("lines", "", "seed,step,score-0"),
    ("pacman", "deaths lives level dots", "seed,step,deaths,lives,level,dots"),
    (
        "robots",
        "energy-1 energy-2 energy-3 energy-4 running",
        "seed,step,energy-1,energy-2,energy-3,energy-4,running",
    ),
    ("oscar", "comet tail dust", "seed,step,comet,tail,dust"),
    ("balls", "balls bounces", "seed,step,balls,bounces"),
    ("schelling", "unhappy similarity", "seed,step,unhappy,similarity"),
    ("wator", "fish sharks", "seed,step,fish,sharks"),
    ("blocks", "", "seed,step,score-0"),
    ("bricks", "", "seed,step,score-0"),
    ("cycles", "", "seed,step,score-0,score-1"),
];

fn printed(arguments: &[&str]) -> String {
    let output = simulator(arguments).output().expect("the simulator starts");
    assert!(output.status.success(), "{arguments:?}: {output:?}");
    String::from_utf8(output.stdout).expect("UTF-8")
}

#[test]
fn every_command_keeps_its_options() {
    for (command, options) in OPTIONS {
        let arguments: Vec<_> = command.split_whitespace().chain(["--help"]).collect();
        let help = printed(&arguments);
        for option in options.split(',') {
            assert!(help.contains(option), "'{command}' has lost {option}");
        }
    }
    let ignored = printed(&["run", "balls", "--steps", "1", "--state", "unused", "--terminal"]);
    assert_eq!(ignored, printed(&["run", "balls", "--steps", "1"]));
}

#[test]
fn a_run_keeps_its_json_fields_and_csv_columns() {
    let folder = tempfile::tempdir().unwrap();
    let csv = folder.path().join("a.csv");
    assert!(SERIES.iter().map(|(game, ..)| *game).eq(CATALOGUE.iter().map(|entry| entry.name)));
    for (game, stats, heading) in SERIES {
        let line = printed(&["run", game, "--steps", "0", "--csv", csv.to_str().unwrap()]);
        let json: Value = serde_json::from_str(&line).unwrap();
        let all = |field: &str, is_kind: fn(&Value) -> bool| {
            json[field].as_array().is_some_and(|items| items.iter().all(is_kind))
        };
        assert!(json["game"] == game && json["seed"] == 1 && json["steps"] == 0, "{line}");
        assert!(json["over"] == false && json.get("ending") == Some(&Value::Null), "{line}");
        assert!(all("winners", Value::is_u64) && all("scores", Value::is_i64), "{line}");
        assert!(all("board", Value::is_string) && all("frame", Value::is_string), "{line}");
        assert!(stats.split_whitespace().all(|stat| json["stats"][stat].is_number()), "{line}");

        // New columns may follow these.
        let table = fs::read_to_string(&csv).unwrap().replace('\n', ",");
        assert!(table.starts_with(&format!("{heading},")), "{game}: {table}");
    }
}

#[test]
fn the_list_keeps_its_json_fields() {
    let games: Value = serde_json::from_str(&printed(&["list", "--json"])).unwrap();
    let snake = &games[0];
    assert!(snake["name"] == "snake" && snake["title"] == "Snake" && snake["help"].is_string());
    let setting = |name: &str, fields: [&str; 5]| {
        let mut settings = snake["settings"].as_array().unwrap().iter();
        let setting = settings.find(|setting| setting["name"] == name).unwrap();
        fields.map(|field| setting[field].to_string().replace('"', "")).join(" ")
    };
    assert_eq!(setting("speed", ["kind", "default", "allowed", "min", "max"]), "number 5 1-9 1 9");
    assert_eq!(
        setting("edges", ["name", "kind", "default", "allowed", "choices"]),
        "edges choice wrap wrap|walls [wrap,walls]"
    );
}
