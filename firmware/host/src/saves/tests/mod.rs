mod memory;
mod settings;
mod sharing;
mod unfinished;

use std::fmt::Display;
use std::fs;

use dot64_games::platform::{Button, Config, Console, MAX_FILE_BYTES, Slot};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::store::FolderWriter;
use super::*;

const SETTINGS: &str = super::SETTINGS.name;
const RECORDS: &str = super::RECORDS.name;

/// The files as release 0.1.0 wrote them. They must open in every later release, so never edit
/// them.
const SETTINGS_V1: &str = include_str!("released/settings.toml");
const RECORDS_V1: &str = include_str!("released/records.toml");

struct State(TempDir);

impl State {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let state = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            let path = state.0.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        state
    }

    fn folder(&self) -> StateFolder {
        StateFolder::new(Some(self.0.path().into()))
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The names in a folder below this one, in order.
    fn files(&self, folder: &str) -> Vec<String> {
        let listing = fs::read_dir(self.0.path().join(folder)).unwrap();
        let mut names: Vec<_> =
            listing.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        // Windows cannot lock a folder, so there it has a file for that.
        names.retain(|name| !(cfg!(windows) && name == "lock"));
        names.sort();
        names
    }

    fn load(&self) -> (Saved, Keymap, Vec<String>) {
        let mut warnings = Vec::new();
        let (saved, keymap) = self.folder().load(&mut warnings);
        (saved, keymap, warnings)
    }

    /// Loads, changes and saves, as one run of the console does.
    fn run(&self, change: impl FnOnce(&mut Saved)) -> Vec<String> {
        let (mut saved, _, warnings) = self.load();
        let mut saver = Saver::spawn(self.folder(), saved.clone());
        change(&mut saved);
        saver.save(&saved);
        [warnings, saver.finish()].concat()
    }
}

fn insert<T>(by_game: &mut ByGame<T>, game: &str, key: &str, value: T) {
    by_game.entry(game.into()).or_default().insert(key.into(), value);
}

fn record(saved: &mut Saved, score: i64) {
    saved.insert(Slot::Record("snake", "standard"), &score.to_string());
}

fn snake(state: &State) -> String {
    state.load().0.records["snake"]["standard"].to_string()
}

/// Each value as `GAME KEY: VALUE`.
fn listed<T: Display>(by_game: &ByGame<T>) -> Vec<String> {
    let all = by_game.iter().flat_map(|(game, values)| values.iter().map(move |pair| (game, pair)));
    all.map(|(game, (key, value))| format!("{game} {key}: {value}")).collect()
}

#[test]
fn version_1_opens_whole() {
    let state = State::with(&[
        (SETTINGS, SETTINGS_V1.as_bytes()),
        (RECORDS, RECORDS_V1.as_bytes()),
        ("levels/pacman/mine.map", b"#####\n#P.G#\n#####\n"),
    ]);
    let (saved, keymap, warnings) = state.load();
    assert_eq!(warnings, [""; 0]);
    let settings = [
        "connect4 b: hard",
        "connect4 name-a: Zoé \"Z\" #1",
        "connect4 name-b: 007",
        "connect4 size: 8x7",
        "console attract: off",
        "console brightness: 90",
        "maze chase: astar",
        "maze obstacles: 0.5",
        "pacman map: mine",
        "pacman maps: on",
        "robots positions: 0,0;5,5;10,10;19,29",
        "snake edges: walls",
        "snake speed: 7",
    ];
    assert_eq!(listed(&saved.settings), settings);
    let records = [
        "drop colours=1: 10",
        "pacman map=classic: 8",
        "pacman map=mine: 2",
        "snake edges=walls speed=7: 1",
        "snake standard: 1",
    ];
    assert_eq!(listed(&saved.records), records);
    assert_eq!(keymap.label(&[Button::Up, Button::Left, Button::Pause], false), "Z/Q/F2");

    let mut config = Config { saved: saved.clone(), ..Config::built_in(0) };
    assert_eq!(state.folder().offer_levels(&mut config), [""; 0]);
    let console = Console::new(config);
    assert_eq!(console.page().notices, [""; 0], "every value is still one that its game takes");
    assert_eq!((console.brightness(), console.saved()), (90, &saved));
}

#[test]
fn a_change_leaves_the_rest_of_the_file_as_it_was_written() {
    let state = State::with(&[(SETTINGS, SETTINGS_V1.as_bytes())]);
    state.run(|saved| insert(&mut saved.settings, "snake", "speed", "9".into()));
    assert_eq!(state.text(SETTINGS), SETTINGS_V1.replace("= 7", "= 9"));
}

#[test]
fn awkward_values_come_back_as_they_were() {
    let state = State::with(&[]);
    for value in
        ["007", "0.35", "1.0", "true", "\"q\"", "Zoé # 1", "1_0", "nan", "[1]", "2020-01-01"]
    {
        assert_eq!(
            state.run(|saved| insert(&mut saved.settings, "pente", "name-a", value.into())),
            [""; 0]
        );
        assert_eq!(state.load().0.settings["pente"]["name-a"], value);
    }
    assert!(state.text(SETTINGS).starts_with("version = 1\n"));
}

#[test]
fn a_better_record_from_another_console_is_not_lost() {
    let state = State::with(&[]);
    state.run(|saved| {
        state.run(|other| record(other, 30));
        record(saved, 20);
    });
    assert_eq!(state.text(RECORDS), "version = 2\n\n[snake]\nstandard = \"30; 20\"\n");
}

#[test]
fn a_released_record_stays_in_first_place_and_the_rest_of_its_file_as_it_was() {
    let released = RECORDS_V1.replace("version = 1", "version = 1 # mine");
    let state = State::with(&[(RECORDS, released.as_bytes())]);
    assert_eq!(state.run(|_| {}), [""; 0]);
    assert_eq!(state.text(RECORDS), released);
    let warnings =
        state.run(|saved| saved.insert(Slot::Record("pacman", "map=classic"), "8; ZOÉ 5"));
    assert_eq!(warnings, [""; 0]);
    let expected = released.replace("version = 1", "version = 2").replace("= 8", "= \"8; ZOÉ 5\"");
    assert_eq!(state.text(RECORDS), expected);
}

#[test]
fn a_mistyped_score_is_reported_and_survives_the_next_save() {
    let text = "[snake]\nstandard = ada 12; BO 1,200\nstandard = 7\nstandard = \"7; x\"\n";
    let state = State::with(&[(RECORDS, text.as_bytes())]);
    let warnings =
        state.run(|saved| saved.insert(Slot::Record("snake", "standard"), "ADA 12; 9; 7"));
    assert!(warnings[0].contains("records.toml:2: 'BO 1,200' is skipped"), "{warnings:?}");
    assert_eq!(snake(&state), "ADA 12; 9; 7");
    assert!(state.text(RECORDS).ends_with("BO 1,200\nstandard = 7\nstandard = \"9; 7; x\"\n"));
}

#[test]
fn damaged_and_newer_files_are_kept_aside() {
    let state = State::with(&[]);
    let noise = format!("[snake]\n{}", "?\n".repeat(101));
    let faults = [
        ("\nPK\x03\x04\n", "damaged from line 2"),
        (&noise, "damaged from line 2"),
        ("version = 3\n", "newer"),
        ("\0\0\0", "zeros"),
    ];
    for (number, (text, said)) in (1..).zip(faults) {
        fs::write(state.0.path().join(RECORDS), text).unwrap();
        let warnings = state.run(|saved| record(saved, 3));
        assert!(matches!(&warnings[..], [only] if only.contains(said)), "{warnings:?}");
        assert_eq!(state.text(&format!("{RECORDS}.kept-{number}")), text);
        assert_eq!(snake(&state), "3");
    }
}

#[test]
fn a_folder_that_cannot_be_written_warns_once() {
    let state = State::with(&[("file", b"")]);
    let mut saver =
        Saver::spawn(StateFolder::new(Some(state.0.path().join("file/below"))), Saved::default());
    let mut saved = Saved::default();
    for score in 1..4 {
        record(&mut saved, score);
        saver.save(&saved);
    }
    let warnings = saver.finish();
    assert!(matches!(&warnings[..], [only] if only.starts_with("Cannot save")), "{warnings:?}");
}

#[test]
fn one_bad_line_costs_only_itself() {
    let text = "\u{feff}[Keys]\r\nup = \"z\"\r\ndown = \"shift\"\r\n";
    let (_, keymap, warnings) = State::with(&[(SETTINGS, text.as_bytes())]).load();
    assert!(warnings[0].contains("settings.toml:3: there is no key 'shift'"), "{warnings:?}");
    assert_eq!(keymap.label(&[Button::Up, Button::Down], false), "Z/Down");
}

#[test]
fn no_mutation_of_a_file_panics_or_stops_saving() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..150 {
        let mut bytes = Vec::from(RECORDS_V1);
        for _ in 0..2 {
            let [at, from] = [(); 2].map(|()| rng.random_range(0..bytes.len()));
            bytes[at] = if rng.random() { bytes[from] } else { rng.random() };
        }
        let state = State::with(&[(RECORDS, &bytes)]);
        state.run(|saved| record(saved, 1_000_000));
        assert_eq!(
            state.load().0.records["snake"]["standard"].best(),
            Some(1_000_000),
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn a_users_levels_join_the_choices_and_a_bad_one_is_reported() {
    let state = State::with(&[
        ("levels/pacman/mine.map", b"#####\n#P.G#\n#####\n"),
        ("levels/pacman/broken.map", b"#####\n"),
        ("levels/pacman/.DS_Store", b"\0"),
    ]);
    let mut config = Config::built_in(0);
    let warnings = state.folder().offer_levels(&mut config);
    let mut console = Console::new(config);
    assert!(matches!(&warnings[..], [only] if only.contains("broken.map:1")), "{warnings:?}");
    let settings = console.settings_mut(dot64_games::platform::Entry::find("pacman").unwrap());
    assert!(settings.set("map", "mine").is_ok() && settings.set("map", "broken").is_err());
}
