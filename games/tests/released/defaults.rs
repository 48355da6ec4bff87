//! The settings of every game, against `settings.txt`.

use dot64_games::platform::{CATALOGUE, Entry};

/// The game, the setting, the default and the values on each line of `settings.txt`.
fn pinned() -> impl Iterator<Item = [&'static str; 4]> {
    let lines = include_str!("settings.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(' ').collect::<Vec<_>>().try_into().expect("four words"))
}

/// A record is filed under the settings that differ from their defaults, so a default can never change.
#[test]
fn settings_keep_their_defaults_and_all_their_values() {
    for [game, name, default, values] in pinned() {
        let mut settings = Entry::find(game).unwrap().settings();
        let (_, value) = settings.iter().find(|(setting, _)| setting.name == name).unwrap();
        assert_eq!(value.to_string(), default, "{game} {name}");
        values.split('|').for_each(|value| settings.set(name, value).unwrap());
    }
}

#[test]
fn every_setting_of_every_game_is_pinned() {
    for entry in CATALOGUE {
        for (setting, _) in entry.settings().iter() {
            let is_pinned =
                pinned().any(|[game, name, ..]| (game, name) == (entry.name, setting.name));
            assert!(is_pinned, "settings.txt lacks {} {}", entry.name, setting.name);
        }
    }
}
