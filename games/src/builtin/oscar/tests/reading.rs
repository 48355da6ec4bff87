use alloc::format;
use alloc::string::{String, ToString};

use dot64_core::text::{decode, normalise};

use super::super::program::Program;
use super::super::reader::read;
use super::{ENTRY, FORMAT, refusal};
use crate::engine::settings::source::Source;
use crate::testing::{loaded, mutated, rng, saved_forms, stepped};

const CLEAN: &str = "world 6 8 FFF # forêt\nvegetal chêne 00aa00\nvar chaleur 0.5 -0.25\n\
    sensor chaleur flamme 0.7\nstatus chaleur > 2 brûlé\nbirth chaleur < -1.5 chêne\n\
    animal brûlé red\nvar flamme chaleur\nfield flamme -1\ntrace trace\nstatus flamme < 0 end\n\
    agent (void,chêne) (0:6,0:8:2) (1,1)\nagent brûlé (2,3)\n";

fn program(bytes: &[u8]) -> Program {
    read(Source { path: "w.txt", text: &normalise(&decode(bytes)) }).unwrap()
}

#[test]
fn every_saved_form_reads_as_the_clean_file() {
    for (form, bytes) in saved_forms(CLEAN) {
        assert_eq!(program(&bytes), program(CLEAN.as_bytes()), "{form}");
    }
}

#[test]
fn every_typed_form_reads_as_the_clean_file() {
    let replaced = |pairs: &[(&str, &str)]| {
        pairs.iter().fold(CLEAN.to_string(), |text, (from, to)| text.replace(from, to))
    };
    let keywords = "world vegetal animal var sensor status birth field trace agent void end red";
    let shouted = |text: String, word: &str| text.replace(word, &word.to_uppercase());
    let forms = [
        keywords.split(' ').fold(CLEAN.to_string(), shouted),
        replaced(&[(".", ",")]),
        replaced(&[("(", "( "), (")", " )"), (",", " , "), (":", " : ")]),
        replaced(&[(" (", "("), (" > ", ">"), (" < ", "<")]),
        replaced(&[(" > ", " >"), (" < ", "< "), (") (1,1)", "), (1,1)")]),
        replaced(&[("\n", "#\n    "), (" -", " −")]),
        replaced(&[("0.5", ".5"), ("-0.25", "-1/4"), ("> 2", "> +2"), ("FFF", "White")]),
        replaced(&[("00aa00", "0A0"), ("agent brûlé", "agent (BRÛLÉ)"), ("0:8:2", "0:7:2")]),
    ];
    for form in forms {
        assert_ne!(form, CLEAN);
        assert_eq!(program(form.as_bytes()), program(CLEAN.as_bytes()), "{form}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_word() {
    let start = "world 4 9 000\nmineral tree 0F0\nvar heat\nvar flame\nfield flame -1\n\n";
    let cases = [
        ("staus tree", "'staus' is not a keyword; did you mean 'status'?"),
        ("végétal a 0F0", "'végétal' is not a keyword; did you mean 'vegetal'?"),
        ("status tere", "'tere' is not a state; did you mean 'tree'?"),
        ("status viod", "'viod' is not a state; did you mean 'void'?"),
        ("status ash", "'ash' is not a state; choose from void, tree, trace, end"),
        ("agent (tree,tre) (0,0)", "'tre' is not a state; did you mean 'tree'?"),
        ("status haet < 2 tree", "'haet' is not a 'var' of 'tree'; did you mean 'heat'?"),
        ("sensor heat flam 1", "'flam' is not a field that a state emits; did you mean 'flame'?"),
        ("field smoke -1", "'smoke' is not a 'var' of 'tree'; choose from heat, flame"),
        ("var x heet", "'heet' is not a number or a variable; did you mean 'heat'?"),
        ("mineral a gren", "'gren' is not a colour; did you mean 'green'?"),
        ("mineral a FF00", "'FF00' is not a colour; write 3 or 6 hex digits"),
        ("mineral a #F00", "expected a colour such as F80 (without #, which starts a comment)"),
        ("mineral Tree F00", "'Tree' is already a state"),
        ("mineral void F00", "'void' is an empty cell"),
        ("mineral 12 F00", "expected a name for the state, not '12'"),
        ("var heat", "'heat' is already a variable of 'tree'"),
        ("field flame -2", "'flame' is already a field of 'tree'"),
        ("var x 1 2 3", "unexpected '3'; write: var NAME [INITIAL [PER_STEP]]"),
        ("var x 1..5", "expected a number, not '1..5'"),
        ("field heat", "expected a number after 'heat'; write: field NAME PER_CELL"),
        ("status heat =< 2 tree", "expected <, <=, =, >= or >, not '=<'"),
        ("status heat == 2 tree", "expected <, <=, =, >= or >, not '=='"),
        ("status heat 2 tree", "expected <, <=, =, >= or >, not '2'"),
        ("status tree chance 10", "'10' cannot be a chance; it takes 0 to 1, such as 1/10"),
        ("status tree chance -1/2", "'-1/2' cannot be a chance"),
        ("status tree chance", "expected a number after 'chance'"),
        ("agent tree (0,0) chance 1 (1,1)", "unexpected '('"),
        (
            "param p 2 0 1",
            "the default, 2, is not within 0 to 1; write: param NAME DEFAULT MIN MAX",
        ),
        ("param p 2", "expected a number after '2'; write: param NAME DEFAULT MIN MAX"),
        ("param World 1 1 1", "'World' is the setting that chooses a world"),
        ("param -p 1 1 1", "'-p' cannot name a parameter; start it with a letter"),
        ("status heat < nan tree", "expected a number, not 'nan'"),
        ("status heat < 2", "expected a state after '2'"),
        ("birth tree", "'birth' is for a vegetal or an animal, which 'tree' is not"),
        ("trace tree", "'trace' is for an animal, which 'tree' is not"),
        ("WORLD 4 4 000", "'WORLD' was already given on line 1"),
        ("agent tree", "expected '(' after 'tree'"),
        ("agent tree (1,2", "expected ')' after '2'"),
        ("agent tree (4,0)", "'4' is outside the world, whose rows are 0 to 3"),
        ("agent tree (0,0:10)", "'10' is outside the world, whose columns are 0 to 8"),
        ("agent tree (-1,0)", "expected a whole number from 0, not '-1'"),
        ("agent tree (2:2,0)", "'2' must be above 2"),
        ("agent tree (0:4:0,0)", "'0' cannot be a step"),
        ("\x1b[2J", "'\u{fffd}[2J' is not a keyword"),
    ];
    for (line, message) in cases {
        let refusal = refusal(&format!("{start}{line}\n# the end\n"));
        assert!(refusal.starts_with(&format!("w.txt:7: {message}")), "{refusal}");
    }
    assert!(refusal("").starts_with("w.txt:1: there is no 'world' line"));
    assert!(refusal("world 1 1 000\nvar x").starts_with("w.txt:2: 'var' needs a mineral"));
}

#[test]
fn mutated_files_are_refused_by_line_or_run() {
    let mut rng = rng(1);
    let (mut refused, mut ran) = (0, 0);
    for clean in FORMAT.built_in.iter().map(|(_, text)| *text).chain([CLEAN]) {
        for seed in 0..600 {
            match loaded(&ENTRY, "w.txt", &mutated(clean, &mut rng)) {
                Ok(settings) => {
                    stepped(&ENTRY, &settings, seed, 3).frame();
                    ran += 1;
                }
                Err(error) => {
                    let message = error.to_string();
                    assert!(message.split(':').nth(1).unwrap().parse::<u32>().is_ok(), "{message}");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 500 && ran > 500, "{refused} refused, {ran} ran");
}
