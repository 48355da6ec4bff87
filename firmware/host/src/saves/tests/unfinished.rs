use super::*;

fn play(saved: &mut Saved, game: &str, journal: &str) {
    saved.unfinished.insert(game.into(), journal.into());
}

fn journals(state: &State) -> Vec<String> {
    state.load().0.unfinished.iter().map(|(game, journal)| format!("{game}: {journal}")).collect()
}

#[test]
fn a_journal_comes_back_exactly_and_its_file_goes_with_it() {
    let (state, journal) = (State::with(&[]), "1\r\n\tZoé\u{a0}\n");
    assert_eq!(state.run(|saved| play(saved, "pente", journal)), [""; 0]);
    assert_eq!(state.files("unfinished"), ["pente.journal"]);
    assert_eq!(state.load().0.unfinished["pente"], journal);
    assert_eq!(state.run(|saved| saved.unfinished.clear()), [""; 0]);
    assert_eq!(state.files("unfinished"), [""; 0]);
}

#[test]
fn a_console_touches_only_the_games_that_it_played() {
    let state = State::with(&[]);
    state.run(|saved| {
        ["drop", "maze", "pente"].into_iter().for_each(|game| play(saved, game, "old"))
    });
    state.run(|saved| {
        state.run(|other| {
            ["drop", "lines", "maze"].into_iter().for_each(|it| play(other, it, "other"))
        });
        saved.unfinished.remove("maze");
        play(saved, "pente", "mine");
    });
    assert_eq!(journals(&state), ["drop: other", "lines: other", "maze: other", "pente: mine"]);
}

#[test]
fn a_journal_that_cannot_be_read_costs_that_game_alone() {
    let state = State::with(&[
        ("unfinished/drop.journal", &vec![b'x'; MAX_FILE_BYTES + 1]),
        ("unfinished/maze.journal/file", b""),
        ("unfinished/pente.journal", b"whole"),
    ]);
    let warnings = state.load().2;
    assert!(warnings[0].contains("of Drop") && warnings[0].contains("larger than"), "{warnings:?}");
    assert!(warnings[1].contains("of Maze") && warnings.len() == 2, "{warnings:?}");
    assert_eq!(journals(&state), ["pente: whole"]);
}

#[test]
fn what_cannot_be_written_holds_up_nothing_else() {
    let state = State::with(&[("settings.toml/file", b"")]);
    let (mut store, mut wanted) =
        (FolderWriter::new(state.folder(), Saved::default()), Saved::default());
    insert(&mut wanted.settings, "snake", "speed", "9".into());
    play(&mut wanted, "drop", &"x".repeat(MAX_FILE_BYTES + 1));
    play(&mut wanted, "pente", "1");
    record(&mut wanted, 3);
    let failure = store.save(&wanted, &mut Vec::new()).unwrap_err();
    assert!(failure.contains("drop.journal: it is larger than"), "{failure}");
    assert_eq!((journals(&state), state.load().0.records.len()), (vec!["pente: 1".into()], 1));

    wanted.unfinished.clear();
    assert!(store.save(&wanted, &mut Vec::new()).is_err());
    assert_eq!(journals(&state), [""; 0]);
}
