use std::fs;
use std::path::Path;

use crate::simulator;

/// Runs `new`, and returns its exit status and stderr.
fn new(parent: &Path, arguments: &[&str]) -> (Option<i32>, String) {
    let output = simulator(&["new"]).args(arguments).current_dir(parent).output().expect("it runs");
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into())
}

#[test]
fn a_new_crate_has_the_name_of_its_folder() {
    let parent = tempfile::tempdir().unwrap();
    assert_eq!(
        new(parent.path(), &["games/my-pong/", "--git", "file:///a \"b\""]),
        (Some(0), String::new())
    );
    let read = |path| fs::read_to_string(parent.path().join("games/my-pong").join(path)).unwrap();
    assert!(read("src/main.rs").contains("game::<Catch>(\"my-pong\")"));
    assert!(read("Cargo.toml").contains("name = \"my-pong\""));
    assert!(
        read("Cargo.toml")
            .contains(r#"dot64-sim = { git = "file:///a \"b\"", default-features = false }"#)
    );
    assert!(read(".cargo/config.toml").contains("run-pi"));
}

#[test]
fn a_new_crate_may_have_the_name_of_a_built_in_game_or_a_later_command() {
    let parent = tempfile::tempdir().unwrap();
    for name in ["snake", "scores"] {
        assert_eq!(new(parent.path(), &[name]), (Some(0), String::new()));
    }
}

#[test]
fn a_bad_name_or_a_used_folder_is_refused_and_nothing_is_touched() {
    let parent = tempfile::tempdir().unwrap();
    fs::create_dir(parent.path().join("mine")).unwrap();
    fs::write(parent.path().join("mine/Cargo.toml"), "precious").unwrap();
    let refusals = [
        ("mine", "is there already"),
        ("run", "is a command"),
        ("My Game", "small letters"),
        ("deps", "Cargo"),
    ];
    for (folder, why) in refusals {
        let (status, complaint) = new(parent.path(), &[folder]);
        assert!(status == Some(2) && complaint.contains(why), "{folder}: {complaint}");
    }
    assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(parent.path().join("mine/Cargo.toml")).unwrap(), "precious");
}

#[test]
fn the_lessons_code_is_that_of_the_examples() {
    let read = |path| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    let lines = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let sources = [
        "examples/catch.rs",
        "examples/lander.rs",
        "examples/clock.rs",
        "examples/sokoban.rs",
        "examples/tune.rs",
        "starter/tests.rs",
    ];
    let (lesson, sources) =
        (lines(&read("../docs/your-own-game.md")), sources.map(|path| lines(&read(path))));
    let blocks: Vec<_> =
        lesson.split("```rust\n").skip(1).filter_map(|rest| rest.split("\n```").next()).collect();
    assert!(blocks[0] == sources[0] && blocks[0].lines().count() < 50);
    for block in blocks {
        assert!(sources.iter().any(|source| source.contains(block)), "no example has\n{block}");
    }
}
