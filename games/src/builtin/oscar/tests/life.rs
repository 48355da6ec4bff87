//! Life patterns as RLE and as `.cells`.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rand::RngExt;

use super::warnings::warnings;
use super::{ENTRY, board, count, history, refusal, run};
use crate::testing::{loaded, mutated, rng, saved_forms, stepped};

const GLIDER: &str = "#N Glider\n#C Trouvé en 1969.\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n";
const GLIDER_CELLS: &str = "!Name: Glider\n!\n.O\n..O\nOOO\n";

#[test]
fn three_live_cells_blink_in_the_middle_of_a_world_with_room() {
    let row = "x = 3, y = 1, rule = B3/S23\n3o!\n";
    let middle = |steps| -> Vec<String> {
        board(row, steps)[15..18].iter().map(|row| row[16..19].into()).collect()
    };
    assert_eq!([middle(0), middle(1)], [["aaa", "bbb", "aaa"], ["aba", "aba", "aba"]]);
    let after = run(row, 1, 7);
    assert_eq!((count(&after, "live"), count(&after, "dead")), (3, 33 * 35 - 3));
}

#[test]
fn every_way_to_write_a_glider_gives_the_same_world() {
    let expected = history(GLIDER, 2);
    let typed = [
        GLIDER_CELLS,
        ".*.\n..*\n***",
        "! rule = 23/3\n. O .\n. . O\nO O O\n\n",
        "bob$2bo$3o!",
        "X=3,Y=3,RULE=b3s23\nBO$2B\nO$3\nO! and a remark\nof two lines",
        "#r 23/3\nx = 0, y = 0\n.A$2.A$3A!",
        "x = 3, y = 3, rule = Life\nb o $ 2b o $ 3o $ !",
        "x = 3, y = 3, rule = S23/B3 # Conway\nbo$2bo$3o!",
    ];
    for file in typed {
        assert_eq!((history(file, 2), warnings(file)), (expected.clone(), Vec::new()), "{file}");
    }
    // An empty line of `.cells` is an empty row.
    let of_cells =
        saved_forms(GLIDER_CELLS).into_iter().filter(|(form, _)| !form.ends_with("inside"));
    for (form, bytes) in saved_forms(GLIDER).into_iter().chain(of_cells) {
        assert_eq!(run(bytes, 1, 2).board().symbols().join("/"), expected[2], "{form}");
    }
    assert_eq!(board("O\n\n\nO", 0), board("o3$o!", 0));
}

#[test]
fn any_rule_gives_what_counting_neighbours_gives() {
    const ROWS: usize = 6;
    const COLS: usize = 9;
    let mut rng = rng(4);
    for _ in 0..100 {
        let [born, survives] =
            [(); 2].map(|()| ('0'..='8').filter(|_| rng.random()).collect::<String>());
        let density = rng.random_range(0.1..0.9);
        let live = [[(); COLS]; ROWS].map(|row| row.map(|()| rng.random_bool(density)));
        let draw = |cell: &dyn Fn(usize, usize) -> char| -> Vec<String> {
            (0..ROWS).map(|row| (0..COLS).map(|col| cell(row, col)).collect()).collect()
        };
        let next = draw(&|row, col| {
            let near = |at: usize, length: usize| at.saturating_sub(1)..length.min(at + 2);
            let block = live[near(row, ROWS)].iter().flat_map(|cells| &cells[near(col, COLS)]);
            let crowd = block.filter(|&&cell| cell).count() - usize::from(live[row][col]);
            let counts = if live[row][col] { &survives } else { &born };
            if counts.contains(&crowd.to_string()) { 'b' } else { 'a' }
        });
        let cells = draw(&|row, col| if live[row][col] { 'O' } else { '.' }).join("\n");
        let file = format!("!Rule: B{born}/S{survives}:P{COLS},{ROWS}\n{cells}");
        assert_eq!(board(&file, 1), next, "{file}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let cases = [
        ("x = 1, y = 1, rule = WireWorld\no!", "1: the rule 'wireworld' cannot be played"),
        ("x = 1, y = 1, rule = 345/2/4\no!", "1: the rule '345/2/4' cannot"),
        ("x = 1, y = 1, rule = B2/S34H\no!", "1: the rule 'b2/s34h' cannot"),
        ("x = 1, y = 1, rule = B2-a/S12\no!", "1: the rule 'b2-a/s12' cannot"),
        ("x = 1, y = 1, rule = B9/S\no!", "1: the rule 'b9/s' cannot"),
        ("x = 1, y = 1, rule = B3/S23:T8,8\no!", "1: the grid 'T8,8' cannot be played"),
        ("x = 9, y = 1, rule = B3/S23:P8,8\no!", "1: the pattern needs a plane of :P9,1"),
        ("x = 1025, y = 1\no!", "1: the pattern is too large; the limit is 1024x1024"),
        ("x = 1, y = 1\n99999999999999999999999o!", "2: the pattern is too large"),
        ("x = 1, y = 1\n99999999999999999999999$9$o!", "2: the pattern is too large"),
        ("x = 1\no!", "1: write the header as"),
        ("x = 1, y = 1\n\n2z!", "3: 'z' is not a cell"),
        ("!Name\n.O\n.X", "3: 'X' is not a cell"),
        ("!Name\n O\nOOO", "2: ' ' is not a cell"),
        ("#Life 1.05\n#P 0 0\n.*", "1: this format is not read"),
        ("#Life 1.06\n0 -1\n1 0", "1: this format is not read"),
    ];
    for (file, message) in cases {
        assert!(refusal(file).starts_with(&format!("w.txt:{message}")), "{}", refusal(file));
    }
    assert_eq!(count(&run("x = 1024, y = 1\n1024o!", 1, 0), "live"), 1024);
}

#[test]
fn a_pattern_that_may_not_be_what_was_meant_has_a_warning() {
    assert!(warnings("x = 3, y = 2\n3o$")[0].starts_with("w.txt:2: the pattern has no final '!'"));
    assert!(warnings("!It grows in B36/S23.\nOOO")[0].ends_with("add the line: !Rule: B36/S23"));
}

#[test]
fn mutated_patterns_are_refused_by_line_or_run() {
    let (mut rng, mut ran) = (rng(6), 0);
    for clean in [GLIDER, GLIDER_CELLS].repeat(400) {
        match loaded(&ENTRY, "w.rle", &mutated(clean, &mut rng)) {
            Ok(settings) => ran += stepped(&ENTRY, &settings, 1, 1).board().steps(),
            Err(error) => assert!(error.to_string().starts_with("w.rle:"), "{error}"),
        }
    }
    assert!((100..700).contains(&ran), "{ran}");
}
