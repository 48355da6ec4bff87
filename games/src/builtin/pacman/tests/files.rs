//! Reading map files.

use super::*;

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

/// Loads a user's map, and returns its picture and its warnings.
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
