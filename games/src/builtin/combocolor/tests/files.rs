//! Reading board files.

use super::*;

#[test]
fn every_saved_form_reads_as_the_clean_file() {
    let expected = rows(&ENTRY.settings());
    let spaced =
        |by: &str| PINWHEEL.split_inclusive(char::is_uppercase).collect::<Vec<_>>().join(by);
    for clean in [PINWHEEL.into(), PINWHEEL.to_lowercase(), spaced(" "), spaced(";")] {
        for (form, bytes) in saved_forms(&format!("# Un modèle\n{clean}")) {
            assert_eq!(rows(&loaded(&ENTRY, "my.txt", &bytes).unwrap()), expected, "{form}");
        }
    }
}

#[test]
fn a_file_may_hold_several_boards() {
    let both = format!("{}{PINWHEEL}", FORMAT.built_in[1].1);
    let mut settings = loaded(&ENTRY, "two.txt", both.as_bytes()).unwrap();
    assert_eq!(rows(&settings)[0], "UKKKILLLWWW");
    settings.set("board", "2").unwrap();
    assert_eq!(rows(&settings)[0], "SSQQQUUKKKK");
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    let changed = |from, to| PINWHEEL.replacen(from, to, 1);
    let cases = [
        ("# nothing\n".into(), "1: no board"),
        (changed("SCCAU", "SCYAU"), "4: 'Y' is not a zone"),
        (changed("SCCAU", "SCAU"), "4: a row has 11 letters, not 10"),
        (changed("SCCAUNNGGLL\n", ""), "11: a board has 11 rows; the one from line 2 has 10"),
        (changed("SCCAU", "SCZAU"), "4: Z is the sixth letter"),
        (changed("FZE", "FAE"), "7: Z is the sixth letter"),
        (changed("PPPPV", "PPPAV"), "12: every zone has 5 cells, but A has 6 and P has 4"),
        (changed("SSQQQUUKKKK", "KSQQQUUKKKS"), "2: zone K is in pieces"),
        (PINWHEEL.repeat(MAX_BOARDS + 1), "1202: a file holds at most 100 boards"),
        ("#".repeat(70_000), " too large"),
    ];
    for (text, expected) in cases {
        let error = loaded(&ENTRY, "my.txt", text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("my.txt:{expected}")), "{error}");
    }
}

#[test]
fn a_mutated_file_is_played_or_refused_by_line() {
    let mut rng = rng(5);
    for _ in 0..3000 {
        match loaded(&ENTRY, "my.txt", &mutated(PINWHEEL, &mut rng)) {
            Ok(settings) => assert_eq!(rows(&settings).len(), 11),
            Err(error) => {
                assert!(error.to_string().split(':').nth(1).unwrap().parse::<u8>().is_ok());
            }
        }
    }
}
