//! Every step of seeded games, against `trajectories.txt`. The same file holds on every platform.

use dot64_games::platform::{CATALOGUE, Limits};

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

/// The list comes from the catalogue, so a new game or setting fails here until it is pinned.
#[test]
fn every_game_is_pinned_with_another_value_of_every_setting() {
    for entry in CATALOGUE {
        let own = || cases().filter(|(case, _)| case.split(' ').next() == Some(entry.name));
        assert!(own().next().is_some(), "{} has no line in trajectories.txt", entry.name);
        // A player's name has no bearing on what happens.
        for (setting, _) in entry.settings().iter().filter(|(it, _)| !it.name.starts_with("name-"))
        {
            let change = format!(" {}=", setting.name);
            assert!(own().any(|(case, _)| case.contains(&change)), "no {}{change}", entry.name);
        }
    }
}
