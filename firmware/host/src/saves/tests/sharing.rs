//! Several consoles on one folder, and consoles that were killed.

use std::sync::Barrier;
use std::thread;

use super::*;

#[test]
fn consoles_that_save_at_the_same_moment_lose_nothing() {
    let (state, together) = (State::with(&[]), Barrier::new(2));
    thread::scope(|scope| {
        for game in ["snake", "maze"] {
            let (state, together) = (&state, &together);
            scope.spawn(move || {
                for round in 0..100 {
                    state.run(|saved| {
                        saved.insert(Slot::Record(game, &format!("size={round}")), "1");
                        together.wait();
                    });
                }
            });
        }
    });
    assert_eq!(listed(&state.load().0.records).len(), 200);
    assert_eq!(state.files(""), [RECORDS]);
}

#[test]
fn consoles_that_add_to_one_table_at_the_same_moment_lose_no_entry() {
    for _ in 0..20 {
        let (state, together) = (State::with(&[(RECORDS, RECORDS_V1.as_bytes())]), Barrier::new(4));
        thread::scope(|scope| {
            for table in ["ADA 4; 1", "BO 3; 1", "2; 1", "2; 1"] {
                let (state, together) = (&state, &together);
                scope.spawn(move || {
                    state.run(|saved| {
                        saved.insert(Slot::Record("snake", "standard"), table);
                        together.wait();
                    })
                });
            }
        });
        assert_eq!(snake(&state), "ADA 4; BO 3; 2; 2; 1");
    }
}

#[test]
fn a_growing_score_is_one_entry_beside_what_another_console_set() {
    let state = State::with(&[]);
    let (mut store, mut growing) =
        (FolderWriter::new(state.folder(), Saved::default()), Saved::default());
    state.run(|saved| record(saved, 25));
    for (score, stored) in [(20, "25; 20"), (25, "25; 25"), (30, "30; 25")] {
        record(&mut growing, score);
        store.save(&growing, &mut Vec::new()).unwrap();
        assert_eq!(snake(&state), stored);
    }
}

#[test]
fn records_of_levels_whose_names_differ_in_case_stay_apart() {
    let state = State::with(&[]);
    for (key, score) in [("map=Mine", "9"), ("map=mine", "2")] {
        state.run(|saved| saved.insert(Slot::Record("pacman", key), score));
    }
    assert_eq!(listed(&state.load().0.records), ["pacman map=Mine: 9", "pacman map=mine: 2"]);
}

#[test]
fn starting_removes_the_temporary_files_of_killed_consoles_and_nothing_else() {
    let state = State::with(&[(".tmpOthers", b"another program's"), ("notes.tmp", b"")]);
    for (folder, file) in [("", RECORDS), ("unfinished", "pente.journal")] {
        // A killed console's temporary file stays, but is no longer open.
        let path = state.0.path().join(folder);
        let write = files::AtomicWrite::new(&path.join(file)).unwrap();
        let temporary = path.join(&state.files(folder)[0]);
        drop(write);
        std::fs::write(temporary, "").unwrap();
    }
    assert_eq!((state.files("").len(), state.files("unfinished").len()), (4, 1));
    state.load();
    assert_eq!(state.files(""), [".tmpOthers", "notes.tmp", "unfinished"]);
    assert_eq!(state.files("unfinished"), [""; 0]);
}

#[test]
fn a_tick_never_waits_for_the_folder() {
    let state = State::with(&[]);
    let turn = lock(state.0.path()).unwrap();
    let (mut saver, mut saved) = (Saver::spawn(state.folder(), Saved::default()), Saved::default());
    for score in 1..=50 {
        record(&mut saved, score);
        saver.save(&saved);
    }
    assert!(!state.0.path().join(RECORDS).exists());
    drop(turn);
    assert_eq!(saver.finish(), [""; 0]);
    assert_eq!(state.load().0.records, saved.records);
}
