use serde_json::{Value, json};

use crate::folder::Folder;

const WANDERER: &str = "; Wanders\nAL\nAL\nAL\nAL\nAL\nAL\n";
/// A robot that spends twenty times the energy that the wanderer does, and harms nobody.
const HIDER: &str = "; Hides\nIN\nIN\nIN\nIN\nIN\nIN\n";
const SHOOTER: &str = "; Shoots\nPS\nPS\nTH\nTV\nMI\nTT TH PS\n";

fn table(folder: &Folder, line: &str) -> Vec<Value> {
    serde_json::from_str(&folder.prints(&format!("league {line} --json")).0).expect("an array")
}

#[test]
fn a_class_is_ranked_and_its_broken_robot_is_reported() {
    let folder = Folder::with(&[
        ("c/team1/program.rbt", HIDER),
        ("c/team1/program.rbt~", WANDERER),
        ("c/team1/notes.txt", "Dear teacher"),
        ("c/team2/program.rbt", "; Broken\nAL\nJUMP\n"),
        ("c/team3/robot.docx", ""),
        ("c/__MACOSX/team1/._program.rbt", "\0\x05"),
        ("c/.#ada.rbt", ""),
        ("c/ada.RBT", WANDERER),
        ("c/bo.rbt.txt", HIDER),
    ]);
    let (text, stderr) = folder.prints("league c c/ada.RBT --runs 3");
    let rows: Vec<_> = text.lines().take(6).collect();
    assert_eq!(
        rows,
        [
            "rank  robot  win rate   95% interval     wins   draws  losses",
            "   1  ada      100.0%   67.6 - 100.0%       8       0       0",
            "   2  bo        25.0%    7.1 -  59.1%       0       4       4",
            "   2  team1     25.0%    7.1 -  59.1%       0       4       4",
            "",
            "3 robots (3 left out), 4 fights a pair, on the terrain 'open'.",
        ]
    );
    let said = [
        "c/team3/robot.docx: not a robot",
        "c/team1/notes.txt:1: a program starts with",
        "c/team2/program.rbt:3: unknown instruction 'JUMP'",
    ];
    let stderr = stderr.replace('\\', "/");
    assert!(said.iter().all(|it| stderr.contains(it)) && stderr.lines().count() == 3, "{stderr}");
}

#[test]
fn every_file_that_was_handed_in_fights_or_is_named() {
    let folder = Folder::with(&[
        ("c/ada.rbt", WANDERER),
        ("c/fay.txt", WANDERER.trim_start_matches("; Wanders\n")),
        ("c/gus", HIDER),
        ("c/hal.rtb", HIDER),
        ("c/ivy/homework/week 2/robot.docx", "PK\x03\x04"),
        ("c/jo.zip", "PK\x03\x04"),
        ("c/kit.rbt.pdf", "%PDF-1.7"),
        ("c/Thumbs.db", "\0"),
    ]);
    // The second time, the first table lies in the folder.
    for _ in 0..2 {
        let (text, stderr) = folder.prints("league c --runs 2 --csv c/table.csv");
        let names = text.lines().skip(1).take(3).filter_map(|row| row.split_whitespace().nth(1));
        assert_eq!(names.collect::<Vec<_>>(), ["ada", "gus", "hal"]);
        assert!(text.contains("3 robots (4 left out)"), "{text}");
        let stderr = stderr.replace('\\', "/");
        let named: Vec<_> = stderr.lines().filter_map(|line| line.split(": ").nth(1)).collect();
        assert_eq!(
            named,
            ["c/fay.txt:1", "c/ivy/homework/week 2/robot.docx", "c/jo.zip", "c/kit.rbt.pdf"]
        );
    }
}

#[test]
fn the_fights_are_those_of_run_from_both_sides_in_whatever_order_the_robots_are_given() {
    let folder = Folder::with(&[("a.rbt", SHOOTER)]);
    let wins = |robots: &str, seed: u64, side: usize| {
        let others = "--set terrain=fort --set energy=500 --runs 10";
        let (lines, _) =
            folder.prints(&format!("run robots --file a.rbt {robots} {others} --seed {seed}"));
        let results = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        results.filter(|result| result["winners"] == json!([side])).count()
    };
    let wins =
        wins("--set robot-2=sapper", 7, 0) + wins("--set robot-1=sapper --set robot-2=a", 17, 1);
    let options = "--runs 20 --seed 7 --set terrain=fort --set energy=500";
    let ranked = table(&folder, &format!("a.rbt sapper {options}"));
    assert_eq!(ranked.iter().find(|row| row["name"] == "a").unwrap()["wins"], wins);
    assert!((1..20).contains(&wins), "{wins}");
    assert_eq!(ranked, table(&folder, &format!("sapper a.rbt {options}")));
}

#[test]
fn a_name_is_text_in_a_spreadsheet_and_may_be_that_of_a_built_in_robot() {
    let folder =
        Folder::with(&[("=1+1,x.rbt", WANDERER), ("none.rbt", HIDER), ("hare.rbt", HIDER)]);
    let (csv, _) = folder.prints("league . --runs 2 --csv -");
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows[0], "rank,name,win_rate,low,high,wins,draws,losses,file");
    assert!(rows[1].starts_with("1,\"'=1+1,x\",1.0,0.51"), "{csv}");
    assert!(rows[2].starts_with("2,hare,0.25,") && rows[3].starts_with("2,none,0.25,"), "{csv}");
    assert_eq!(table(&folder, ". --runs 2 --csv a.csv")[0]["name"], "=1+1,x");
    assert_eq!(folder.read("a.csv"), csv.as_bytes());
}

#[test]
fn a_terrain_in_the_folder_is_used_only_when_it_is_asked_for() {
    let terrain = format!("{}\n", "_".repeat(30)).repeat(20);
    let folder = Folder::with(&[("a.rbt", HIDER), ("b.txt", HIDER), ("yard.txt", &terrain)]);
    let (text, stderr) = folder.prints("league . --runs 2");
    assert!(text.contains("2 robots, ") && text.contains("'open'") && stderr.contains("--file"));
    let (text, stderr) = folder.prints("league . --runs 2 --file yard.txt");
    assert!(text.contains("'yard'") && stderr.is_empty(), "{stderr}");
}

#[test]
fn a_league_that_cannot_be_held_is_refused_and_no_file_is_lost() {
    let folder = Folder::with(&[("a.rbt", HIDER), ("b.rbt", HIDER)]);
    for (line, said) in [
        ("a.rbt ./a.rbt", "at least 2 robots"),
        (". typo", "cannot read typo"),
        (". --set energy=1", "it takes 500-3000"),
        (". --set robot-3=hare", "give each as a PATH"),
        (". --set positions=pick", "it takes random"),
        (". --set positions=1,1", "positions has 1 for 2"),
        (". --csv a.rbt", "would be overwritten"),
        (". --csv - --json", "only one of"),
        (". --runs 0", "--runs"),
        (". --seed 18446744073709551615", "past the last seed"),
    ] {
        folder.assert_refuses(&format!("league {line}"), said);
    }
    assert_eq!(folder.read("a.rbt"), HIDER.as_bytes());
}

#[cfg(unix)]
#[test]
fn neither_a_pipe_in_the_folder_nor_a_limit_on_open_files_holds_up_a_league() {
    let names: Vec<_> = (0..40).map(|number| format!("c/{number}.rbt")).collect();
    let folder = Folder::with(&names.iter().map(|name| (&**name, HIDER)).collect::<Vec<_>>());
    let line = r#"mkdir d; mkfifo d/pipe.rbt; ulimit -n 30; exec "$0" league c/*.rbt d --runs 2 --csv a.csv"#;
    let mut shell = std::process::Command::new("sh");
    let shell = shell.args(["-c", line, env!("CARGO_BIN_EXE_dot64-sim")]).current_dir(&folder.0);
    let output = shell.output().unwrap();
    let [text, said] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(text.contains("40 robots (1 left out)"), "{text}{said}");
    assert_eq!(said, "warning: d/pipe.rbt: not a plain file. It is left out\n");
}
