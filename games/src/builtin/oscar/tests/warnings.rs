//! Worlds that are read, and do not do what their writer meant.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rand::RngExt;

use super::{ENTRY, FORMAT, history, refusal};
use crate::testing::{loaded, rng};

pub(super) fn warnings(file: impl AsRef<[u8]>) -> Vec<String> {
    let settings = loaded(&ENTRY, "w.txt", file.as_ref()).unwrap();
    settings.warnings().iter().map(ToString::to_string).collect()
}

fn lines_warned_of(file: &str) -> Vec<usize> {
    warnings(file).iter().map(|said| said.split(':').nth(1).unwrap().parse().unwrap()).collect()
}

#[test]
fn a_status_in_the_shadow_of_another_is_reported() {
    let file = "world 1 1 000\nmineral egg FFF\nvar age 0 1\nstatus age < 9 bird\n\
        status age < 3 egg\nmineral bird F80\nagent egg (0,0)\n";
    let expected = "w.txt:5: this 'status' can never fire: line 4 or one above it always matches \
        first, and the first match wins";
    assert_eq!(warnings(file), [expected]);
}

#[test]
fn each_way_of_never_firing_is_found_and_no_other_line() {
    let start =
        "world 2 2 000\nanimal a F00\nvar n\nsensor n f 1\nvar f 2\nfield f -1\nvar age 0 1\n\n\n";
    let cases: [(&str, &[usize]); 23] = [
        ("status a; status n > 1 a; status a", &[11, 12]),
        ("status n > 1 a; status n > 1 a; status n > 0 a; status n > 5 a", &[11, 13]),
        ("status n < 2 a; status n > 1 a; status age > 7 a", &[12]),
        ("status n < 2 a; status n > 2 a; status a", &[]),
        ("status n < 3 a; status n < 4 a; status n > 3 a", &[]),
        ("status age < 1 a; status age < 1.5 a", &[10]),
        ("status age > 0 a; status n > 1 a", &[11]),
        ("status f < 1 a", &[]),
        ("trace n > 1 a; status n > 2 a; trace n > 3 a", &[12]),
        ("birth a; birth n > 1 a; birth age < 0 a", &[12]),
        ("status a; animal b F00; status a", &[]),
        ("var old age; status old < 0 a", &[]),
        (
            "status n <= 2 a; status n = 2 a; status n < 2 a; status n >= 2 a; status a",
            &[11, 12, 14],
        ),
        ("status n < 2 a; status n > 2 a; status n = 2 a; status a", &[13]),
        ("status n = 2 a; status n < 2 a; status n > 2 a; status a", &[13]),
        ("status n = 2 a; status n = 3 a; status n = 2 a; status n >= 2 a", &[12]),
        (
            "status age = 0 a; status age = 2.5 a; status age = 1 a; status age <= 1 a",
            &[10, 11, 13],
        ),
        ("status a chance 1/2; status n > 1 a chance 1/2; status n > 1 a; status a", &[]),
        ("status a chance 0; status a chance 1; status a chance 1/2", &[10, 12]),
        ("status n > 1 a; status n > 2 a chance 1/2", &[11]),
        ("param p 0 0 9; status age < p a; status age > p a; status a chance p; status a", &[]),
        ("param p 0 0 9; var t 0 p; status t > 5 a", &[]),
        ("param p 0 0 9; status a; status n > p a", &[12]),
    ];
    for (rules, lines) in cases {
        assert_eq!(
            lines_warned_of(&format!("{start}{}", rules.replace("; ", "\n"))),
            lines,
            "{rules}"
        );
    }
}

#[test]
fn a_world_runs_the_same_without_the_lines_that_are_reported() {
    let (mut rng, mut reported) = (rng(3), 0);
    for _ in 0..200 {
        let mut file = String::from("world 3 4 000\nagent (void,a,b) (0:3,0:4)\n");
        for state in ["a", "b"] {
            let step = rng.random_range(-1..3);
            file += &format!(
                "animal {state} F00\nvar f 2\nfield f -1\nvar n\nsensor n f 1\nvar t 2 {step}\n"
            );
            for _ in 0..4 {
                let mut any = |words: &[&'static str]| words[rng.random_range(0..words.len())];
                let [keyword, name, next] =
                    [["status", "trace"], ["n", "t"], ["a", "b"]].map(|words| any(&words));
                let sign = any(&["<", "<=", "=", ">=", ">"]);
                file += &format!("{keyword} {name} {sign} {} {next}\n", rng.random_range(0..5));
            }
        }
        let useless = lines_warned_of(&file);
        let kept =
            (1..).zip(file.split_inclusive('\n')).filter(|(line, _)| !useless.contains(line));
        let shorter: String = kept.map(|(_, text)| text).collect();
        assert_eq!(history(&file, 6), history(&shorter, 6), "{file}");
        reported += useless.len();
    }
    assert!(reported > 200, "{reported}");
}

#[test]
fn no_built_in_world_has_a_warning() {
    for (name, text) in FORMAT.built_in {
        assert_eq!(warnings(text), [""; 0], "{name}");
    }
}

#[test]
fn the_2016_dialect_is_named_with_its_order_of_statuses() {
    let said = refusal("world 3 5 #000\nmineral rock #888\nagent rock (1,1:4)\n");
    assert!(said.starts_with("w.txt:1: expected a colour such as F80 (without #"), "{said}");
    assert!(said.contains("2016 dialect") && said.contains("the last matching 'status' wins"));

    let start = "world 3 5 000 #000\nmineral rock 888 # 50 % of choice(s)\n";
    for line in ["% Rocks", "var n % none", "agent choice(rock,rock) (0,0)", "END", "animal a #F80"]
    {
        assert!(
            refusal(&format!("{start}{line}")).contains("2016 dialect of OSCAR (line 3"),
            "{line}"
        );
    }
    assert!(!refusal(&format!("{start}agent rok (0,0)")).contains("2016"));
}
