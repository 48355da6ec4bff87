//! `settings.toml` as people type it.

use super::*;

fn settings(text: &str) -> State {
    State::with(&[(SETTINGS, text.as_bytes())])
}

/// The warnings, without the path.
fn notices(state: &State) -> Vec<String> {
    let path = state.0.path().join(SETTINGS).display().to_string();
    state.load().2.iter().map(|warning| warning.replace(&path, "")).collect()
}

#[test]
fn a_decimal_comma_costs_nothing() {
    let state = settings("version = 1\n\n[snake]\nspeed = 7\n\n[maze]\nobstacles = 0,5\n");
    let (saved, _, warnings) = state.load();
    assert_eq!((warnings, state.files("")), (vec![], vec![SETTINGS.into()]));
    let mut console = Console::new(Config { saved, ..Config::built_in(0) });
    for (game, name, expected) in [("snake", "speed", "7"), ("maze", "obstacles", "0.5")] {
        let settings = console.settings_mut(dot64_games::platform::Entry::find(game).unwrap());
        let (_, value) = settings.iter().find(|(setting, _)| setting.name == name).unwrap();
        assert_eq!(value.to_string(), expected);
    }
}

#[test]
fn what_is_plainly_meant_is_read() {
    let clean =
        "[pente]\nname-a = \"L'été #1\"\nb = \"hard\"\nsize = 9\n[keys]\nup = [\"z\", \"8\"]\n";
    let forms = [
        ("\"hard\"", "hard"),
        ("\"hard\"", "hard # no quotes"),
        ("\"hard\"", "“hard”"),
        ("\"hard\"", "« hard »;"),
        ("\"L'été #1\"", "‘L'été #1’ # curly"),
        ("= 9", ": 9"),
        ("= 9", "= 9,"),
        ("size", "SIZE"),
        ("size", "[pente]\nsize"),
        ("size", "; a comment\n// another\nsize"),
        ("size = 9", "size = 9\nsize = 9"),
        ("[pente]", "[[Pente]]"),
        ("[pente]", "[ “pente” # five in a line"),
        ("[pente]", "version = \"1\"\n[pente]"),
        ("[pente]\nname-a", "pente.b = 'hard'\n[pente]\nname-a"),
        ("[\"z\", \"8\"]", "[z, 8]"),
        ("[\"z\", \"8\"]", "[“z”, “8”]"),
        ("[\"z\", \"8\"]", "\"z\", \"8\""),
        ("[\"z\", \"8\"]", "z, 8"),
        ("[\"z\", \"8\"]", "[\n  \"z\", # AZERTY\n  8,\n]"),
    ];
    let expected = settings(clean).load();
    assert_eq!(expected.0.settings["pente"].len(), 3);
    for (from, to) in forms {
        assert_eq!(settings(&clean.replace(from, to)).load(), expected, "{to}");
    }
}

#[test]
fn a_line_that_cannot_be_read_costs_only_itself_and_stays_in_the_file() {
    let slips =
        ["edges walls", "edges =", "edges = \"walls", "edges = [", "= 3", "edges = {", "???"];
    for slip in slips {
        let text = format!("version = 1\n[snake]\nspeed = 7\n{slip}\nlength = 02 # two\n");
        let state = settings(&text);
        let notice = format!(":4: '{slip}' is skipped; a line is [NAME] or NAME = VALUE");
        assert_eq!(notices(&state), [notice]);
        assert_eq!(listed(&state.load().0.settings), ["snake length: 02", "snake speed: 7"]);
        state.run(|saved| insert(&mut saved.settings, "snake", "length", "4".into()));
        assert_eq!(state.text(SETTINGS), text.replace("02", "4"));
    }
}

#[test]
fn a_table_that_names_no_game_is_reported_with_the_one_that_was_meant() {
    let text =
        "version = 1\n\n[snake]\nspeed = 70\nedgs = \"walls\"\n\n[pac-man]\nmap = \"classic\"\n";
    assert_eq!(notices(&settings(text)), [":7: [pac-man] is not a game; did you mean [pacman]?"]);
    for (table, said) in
        [("Connect 4", "[connect4]?"), ("key", "[keys]?"), ("tetris", "are snake, ")]
    {
        assert!(notices(&settings(&format!("[{table}]")))[0].contains(said), "{table}");
    }
}

#[test]
fn of_a_setting_given_twice_the_last_counts_and_is_the_one_changed() {
    let state = settings("version = 1\n[snake]\nspeed = 2\n[maze]\n[snake]\nSpeed = 3\n");
    assert_eq!(notices(&state), [":6: 'Speed' is given twice; the last counts"]);
    state.run(|saved| {
        assert_eq!(listed(&saved.settings), ["snake speed: 3"]);
        insert(&mut saved.settings, "snake", "speed", "4".into());
    });
    assert_eq!(
        state.text(SETTINGS),
        "version = 1\n[snake]\nspeed = 2\n[maze]\n[snake]\nSpeed = 4\n"
    );
}

#[test]
fn a_reset_removes_its_settings_and_no_comment() {
    let state = settings(SETTINGS_V1);
    state.run(|saved| _ = saved.settings.remove("snake"));
    let expected = SETTINGS_V1.replace("speed = 7 # brisk\nedges = \"walls\"\n", "# brisk\n");
    assert_ne!(expected, SETTINGS_V1);
    assert_eq!(state.text(SETTINGS), expected);
}

#[test]
fn every_way_to_write_a_table_is_still_toml_after_a_change() {
    let tables = [
        "[snake]\nspeed = 7\nlength = 2",
        "snake.speed = 7\nsnake.length = 2 # short\n[maze]\n",
        "snake = { speed = 7, length = 2 }\n",
        "[\"snake\"]\n'speed' = 7\nlength = 2\n\n# Next\n[maze]\n",
    ];
    for text in tables {
        let state = settings(text);
        let warnings = state.run(|saved| {
            saved.settings.get_mut("snake").unwrap().remove("length").unwrap();
            insert(&mut saved.settings, "snake", "speed", "8".into());
            insert(&mut saved.settings, "snake", "edges", "walls".into());
            insert(&mut saved.settings, "drop", "rows", "9".into());
        });
        assert_eq!(warnings, [""; 0]);
        let expected = ["drop rows: 9", "snake edges: walls", "snake speed: 8"];
        assert_eq!(listed(&state.load().0.settings), expected);
        assert!(state.text(SETTINGS).parse::<toml_edit::DocumentMut>().is_ok(), "{text}");
    }
}

#[test]
fn a_slip_anywhere_loses_no_other_line_when_the_file_is_next_written() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let marks: Vec<_> = "[]{}\"'“=,.#:\n x".chars().collect();
    for _ in 0..150 {
        let mut text: Vec<_> = SETTINGS_V1.chars().collect();
        for _ in 0..3 {
            // Leave the version alone, because a change could make it a newer one.
            let at = rng.random_range(12..text.len() - 1);
            text[at] = marks[rng.random_range(0..marks.len())];
        }
        let text: String = text.into_iter().collect();
        let state = settings(&text);
        state.run(|saved| insert(&mut saved.settings, "wator", "fish", "5".into()));
        assert!(state.text(SETTINGS).starts_with(&text), "{text}");
        assert_eq!(state.load().0.settings["wator"]["fish"], "5", "{text}");
    }
}

#[test]
fn the_table_of_an_own_game_is_no_slip_to_a_console_that_lacks_the_game() {
    #[derive(Default)]
    struct Own;
    impl dot64_games::Sketch for Own {
        fn update(&mut self, _: &mut dot64_games::Play) {}
        fn draw(&self, _: &mut dot64_games::Canvas) {}
    }
    let state = tempfile::tempdir().unwrap();
    std::fs::write(state.path().join("settings.toml"), "version = 1\n[snakes]\nspeed = 3\n")
        .unwrap();
    let mut games = dot64_games::platform::Catalogue::empty();
    let mut warnings_with = |name: Option<&'static str>| {
        let mut warnings = Vec::new();
        name.into_iter().for_each(|name| games.add::<Own>(name).unwrap());
        let folder = StateFolder::new(Some(state.path().into()));
        if name.is_some() { folder.with_games(&games) } else { folder }.load(&mut warnings);
        warnings.len()
    };
    assert_eq!([None, Some("snakes"), None].map(&mut warnings_with), [1, 0, 0]);
}
