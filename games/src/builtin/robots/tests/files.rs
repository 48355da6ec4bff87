use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::text::{decode, normalise};

use super::super::ENTRY;
use super::super::settings::TERRAINS;
use super::{lineup, program, terrain};
use crate::engine::settings::source::Source;
use crate::testing::{corpus, loaded, mutated, rng, saved_forms, stepped};

const EVERY_STEP: &str = "; Zoé à l'affût\nFT\nDD H\nDD B\nDD G\nDD D\nAL\nPS\nFT\nMI\nIN\nTH\nTV\nTT TH PS\n\
    DD UP\nDD DOWN\nDD LEFT\nDD RIGHT\n";

fn error(path: &str, text: &str) -> String {
    loaded(&ENTRY, path, text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_program_reads_back_as_it_was_written_in_every_saved_form() {
    let read = |bytes: &[u8]| {
        super::super::program::read(Source { path: "", text: &normalise(&decode(bytes)) })
    };
    let clean = read(EVERY_STEP.as_bytes()).unwrap();
    let steps: String = clean.steps.iter().map(|step| format!("{step}\n")).collect();
    assert_eq!(format!("; {}\n{}\n{steps}", clean.description, clean.emergency), EVERY_STEP);

    let mut forms = saved_forms(EVERY_STEP);
    forms.push(("lower case", EVERY_STEP.to_lowercase().replace('z', "Z").into()));
    forms.push(("comments", EVERY_STEP.replace("PS\n", "PS ; chase\n  ; more\n").into()));
    for (form, bytes) in forms {
        assert_eq!(read(&bytes).as_ref(), Ok(&clean), "{form}");
        assert!(loaded(&ENTRY, "robot.txt", &bytes).is_ok(), "{form}");
    }
}

#[test]
fn an_english_direction_goes_where_the_french_one_does() {
    let after_a_step = |direction| {
        let settings = lineup(&[&format!("DD {direction}"), "IN"], "5,5;15,15");
        let rows = stepped(&ENTRY, &settings, 1, 1).board().symbols();
        rows.iter().enumerate().find_map(|(row, cells)| Some((row, cells.find('1')?))).unwrap()
    };
    for directions in [["UP", "down", "Left", "RIGHT"], ["H", "B", "G", "D"]] {
        assert_eq!(directions.map(after_a_step), [(4, 5), (6, 5), (5, 4), (5, 6)]);
    }
}

#[test]
fn d_among_english_directions_gets_a_warning() {
    let warnings = |steps| {
        let said = lineup(&[steps, "AL"], "random").warnings();
        said.iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    let expected = "r1.rbt:4: DD D goes right, as D is for droite; write DD RIGHT or DD DOWN";
    assert_eq!(warnings("DD UP, DD D, DD RIGHT, DD B, AL"), [expected]);
    assert_eq!(warnings("DD H, DD D"), [""; 0]);
}

#[test]
fn a_terrain_reads_the_same_in_every_saved_form() {
    let (_, clean) = TERRAINS.built_in[3];
    for (form, bytes) in saved_forms(clean) {
        let board =
            stepped(&ENTRY, &loaded(&ENTRY, "mine", &bytes).unwrap(), 1, 0).board().symbols();
        let walls: Vec<_> = board.iter().map(|row| row.replace(|c| c != '#', "_")).collect();
        assert_eq!(walls, clean.lines().collect::<Vec<_>>(), "{form}");
    }
}

#[test]
fn a_faulty_program_is_told_where_and_why() {
    let faults = [
        ("", "1: a program starts with a description, such as '; My first robot'; found an empty"),
        (
            "\nAL\nAL",
            "2: a program starts with a description, such as '; My first robot'; found 'AL'",
        ),
        (";\n", "1: the emergency instruction is missing: AL, MI, IN, PS or FT"),
        (";\nTH", "2: 'TH' cannot be the emergency instruction; it is one of AL, MI, IN, PS or FT"),
        (";\nAL\n\nPX", "4: unknown instruction 'PX'; the instructions are DD, AL, PS, FT, MI"),
        (";\nAL\nDD", "3: DD needs a direction: UP, DOWN, LEFT or RIGHT, or in French H (up)"),
        (";\nAL\nDD U", "3: unknown direction 'U'; DD takes UP, DOWN, LEFT or RIGHT"),
        (";\nAL\nTT MI", "3: TT needs two instructions"),
        (";\nAL\nTT DD H AL", "3: 'DD' cannot follow TT; it takes two of AL"),
        (";\nAL\nTT AL TT", "3: 'TT' cannot follow TT"),
        (";\nAL\nPS PS", "3: unexpected 'PS' after PS; write one step a line"),
        (";\nAL\nAL\nAL\nAL\nAL\n", "6: too few steps; a program has 5 to 20 after its emergency"),
        (&program(&["AL"; 21].join(", ")), "23: too many steps; a program has 5 to 20"),
        (&";".repeat(20_000), " too large; the limit for program files is 16384 bytes"),
    ];
    for (text, message) in faults {
        let error = error("my.rbt", text);
        assert!(error.starts_with(&format!("my.rbt:{message}")), "{error}");
    }
    assert!(loaded(&ENTRY, "my.rbt", program(&["AL"; 20].join(", ")).as_bytes()).is_ok());
}

#[test]
fn a_faulty_terrain_is_told_where_and_why() {
    let filled = |count| terrain(&(0..count).map(|n| (n / 30, n % 30)).collect::<Vec<_>>());
    let open = terrain(&[]);
    let faults = [
        (open.replace('_', "."), "1: '.' in column 1; a terrain holds only # (obstacle) and _"),
        (format!("\n_{open}"), "2: a row has 30 cells, and this one has 31"),
        (open[31..].into(), "19: a terrain has 20 rows, and this one has 19"),
        (open.repeat(2), "21: too many rows; a terrain has 20 rows"),
        (filled(121), "5: 121 obstacles; the limit is 120, 20% of the terrain"),
        (terrain(&[(3, 3), (3, 4), (4, 5)]), "5: the obstacle in column 6 touches others only by"),
    ];
    for (text, message) in faults {
        let error = error("my.txt", &text);
        assert!(error.starts_with(&format!("my.txt:{message}")), "{error}");
    }
    for allowed in [filled(120), terrain(&[(9, 9), (3, 3), (3, 4), (4, 5), (4, 6)])] {
        assert!(loaded(&ENTRY, "my.txt", allowed.as_bytes()).is_ok());
    }
}

#[test]
fn mutated_files_are_refused_by_line_or_fight() {
    let mut rng = rng(1);
    let mut accepted = 0;
    for clean in [EVERY_STEP, TERRAINS.built_in[2].1].repeat(1500) {
        match loaded(&ENTRY, "file", &mutated(clean, &mut rng)) {
            Ok(mut settings) => {
                settings.set("robot-2", "hunter").unwrap();
                stepped(&ENTRY, &settings, 1, 30).game().notes();
                accepted += 1;
            }
            Err(error) => {
                let error = error.to_string();
                assert!(error.split(':').nth(1).unwrap().parse::<usize>().is_ok(), "{error}");
            }
        }
    }
    assert!((50..2500).contains(&accepted), "{accepted}: both cases must be common");
}

#[test]
#[ignore = "needs DOT64_CORPUS"]
fn the_corpus_loads_and_fights() {
    let names = [
        "Hellboy.rbt",
        "Insomniabot.rbt",
        "terrain.txt",
        "Ketbot.rbt",
        "Monique.rbt",
        "Notrock.rbt",
    ];
    let mut settings = ENTRY.settings();
    settings
        .load(&names.map(|name| (name.into(), decode(&corpus(&format!("robots/{name}"))))))
        .unwrap();
    for seed in 0..50 {
        let run = stepped(&ENTRY, &settings, seed, 1000);
        let board = run.board();
        assert_eq!((board.scores().len(), board.side_name(2)), (5, Some("Ketbot")));
        assert!(!board.winners().is_empty() && board.steps() > 20);
        assert_eq!(&board.symbols()[18][14..26], "############");
    }
}
