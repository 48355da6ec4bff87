//! Every step of seeded games, against `trajectories.txt`. The same file holds on every platform.

use dot64_games::Limits;

use crate::case::{cases, result};

#[test]
fn seeded_games_go_as_they_did() {
    let changed: Vec<_> = cases()
        .map(|(case, pinned)| {
            (case, pinned, result(case, Limits::default()).expect("a released setting stays"))
        })
        .filter(|(_, pinned, now)| pinned != now)
        .map(|(case, _, now)| format!("{case} => {now}"))
        .collect();
    assert!(changed.is_empty(), "these now give:\n{}", changed.join("\n"));
}

#[test]
fn every_released_game_is_pinned() {
    let game = |line: &'static str| line.split(' ').next();
    for line in include_str!("settings.txt").lines().filter(|line| !line.starts_with('#')) {
        assert!(cases().any(|(case, _)| game(case) == game(line)), "{line}");
    }
}
