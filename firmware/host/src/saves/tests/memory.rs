use super::*;

const FILE: &str = "memory/maze.txt";

fn remember(saved: &mut Saved, lines: &str) {
    saved.insert(Slot::Memory("maze"), &format!("dot64 memory 1\n{lines}"));
}

#[test]
fn a_memory_comes_back_exactly_and_its_file_goes_with_it() {
    let state = State::with(&[]);
    assert_eq!(state.run(|saved| remember(saved, "name=Zoé%0A\n")), [""; 0]);
    assert_eq!(state.text(FILE), "dot64 memory 1\nname=Zoé%0A\n");
    assert_eq!(state.load().0.memory["maze"], state.text(FILE));
    assert_eq!(state.run(|saved| saved.memory.clear()), [""; 0]);
    assert_eq!(state.files("memory"), [""; 0]);
}

#[test]
fn two_consoles_keep_each_others_names() {
    let state = State::with(&[(FILE, b"dot64 memory 1\nboth=0\ngone=0\nmine=0\ntheirs=0\n")]);
    let warnings = state.run(|saved| {
        state.run(|other| remember(other, "both=2\ngone=0\nmine=0\nnew=2\ntheirs=2\n"));
        remember(saved, "both=1\nmine=1\ntheirs=0\n");
    });
    assert_eq!(warnings, [""; 0]);
    assert_eq!(state.text(FILE), "dot64 memory 1\nboth=1\nmine=1\nnew=2\ntheirs=2\n");
}

#[test]
fn a_damaged_file_is_named_with_its_line() {
    let state = State::with(&[(FILE, b"dot64 memory 1\nsolved 3\n")]);
    let warnings = state.load().2;
    assert!(warnings[0].ends_with("maze.txt is damaged in line 2: a line is NAME=VALUE."));
}

#[test]
fn a_file_that_cannot_be_understood_is_not_overwritten() {
    let large = "#".repeat(Memory::MAX_STORED_BYTES + 1);
    for (text, why) in [("?", "damaged"), ("dot64 memory 2", "newer"), (&large, "larger than")] {
        let state = State::with(&[(FILE, b"")]);
        let warnings = state.run(|saved| {
            fs::write(state.0.path().join(FILE), text).unwrap();
            remember(saved, "solved=1\n");
            record(saved, 3);
        });
        assert!(warnings[0].contains(why), "{warnings:?}");
        assert_eq!((state.text(FILE), snake(&state)), (text.into(), "3".into()));
    }
}
