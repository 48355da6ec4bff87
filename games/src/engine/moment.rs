//! Everything that is needed to reach one moment of a game again, as a command line or as a test.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::entry::{Entry, NAME_A, NAME_B};
use super::script::Script;
use super::settings::Settings;

/// The most columns of a script on one line of a test.
const SCRIPT_COLUMNS: usize = 80;

/// One moment of a game: how it began, and what has reached it since.
#[derive(Clone, Debug)]
pub struct Moment {
    /// The game.
    pub entry: &'static Entry,
    /// The settings that the game began with.
    pub settings: Settings,
    /// The seed that the game began with.
    pub seed: u64,
    /// The input up to the step on show, or up to and including the step that has panicked.
    pub script: Script,
    /// Whether the game was called and has not returned, so that the script leads to its panic.
    pub has_panicked: bool,
}

impl Moment {
    /// The moment that a script reaches.
    pub fn new(entry: &'static Entry, settings: &Settings, seed: u64, script: Script) -> Self {
        Self { entry, settings: settings.snapshot(), seed, script, has_panicked: false }
    }

    /// The arguments that make `dot64-sim` or `dot64-sim run` reach this moment. They give every
    /// setting, so that neither saved settings nor the panel can change the game.
    pub fn arguments(&self) -> Vec<String> {
        let option = |name: &str, value: String| [name.into(), value];
        let files = self.settings.files_in_use().map(|file| option("--file", file.path().into()));
        let changes =
            changes(&self.settings, true).into_iter().map(|change| option("--set", change));
        let options = [option("--seed", self.seed.to_string())].into_iter().chain(files);
        let options = options.chain(changes).chain([option("--keys", self.script.to_string())]);
        [self.entry.name.into()].into_iter().chain(options.flatten()).collect()
    }

    /// A test that reaches this moment, to paste into the crate of a user's game. It is `None` for
    /// a built-in game.
    pub fn test(&self) -> Option<String> {
        replaying_test(self.entry, &self.settings, self.seed, &self.script)
    }
}

/// See [`Moment::test`].
pub(crate) fn replaying_test(
    entry: &Entry,
    settings: &Settings,
    seed: u64,
    script: &Script,
) -> Option<String> {
    let sketch = path_within_crate(entry.own_type?());
    let (mut changes, script) = (changes(settings, false), wrapped(script));
    let (mut constructor, mut levels) = ("new", String::new());
    if let Some((setting, level)) = settings.numbered_level().filter(|it| !it.1.is_built_in) {
        // The test holds the file's text. A leading line break would mark it as indented.
        constructor = "with_level";
        levels = format!(", {:?}", level.source.text.trim_start_matches('\n'));
        changes.retain(|change| !change.starts_with(&format!("{}=", setting.name)));
        changes.push(format!("{}={}", setting.name, level.index + 1));
    }
    let changes = changes.join(" ");
    Some(format!(
        "#[test]\nfn replays_seed_{seed}() {{\n    \
         let mut game = Tester::{constructor}::<{sketch}>({seed}, {changes:?}{levels});\n    \
         game.play(\"{script}\");\n}}\n"
    ))
}

/// The settings and the memory, as `NAME=VALUE`. The players' names cannot affect the game.
fn changes(settings: &Settings, with_defaults: bool) -> Vec<String> {
    let values = settings.iter().filter(|(setting, value)| {
        ![NAME_A.name, NAME_B.name].contains(&setting.name)
            && (with_defaults || **value != setting.default)
    });
    let mut memory = settings.memory_words();
    if with_defaults && memory.is_empty() && settings.has_memory {
        memory.push("memory=none".into());
    }
    let parameters = settings.parameters().into_iter();
    (values.map(|(setting, value)| format!("{}={value}", setting.name)))
        .chain(parameters.map(|parameter| format!("{}={}", parameter.name(), parameter.value())))
        .chain(memory)
        .collect()
}

/// How a test in the same crate names a type. One at the crate's root needs no path, since tests
/// import that.
fn path_within_crate(type_name: &str) -> String {
    let Some((own_crate, path)) = type_name.split_once("::") else { return type_name.into() };
    let is_at_root = path.split('<').next().is_some_and(|name| !name.contains("::"));
    (if is_at_root { path } else { type_name }).replace(&format!("{own_crate}::"), "crate::")
}

/// The script as the contents of a string literal, continued over as many lines as it needs.
fn wrapped(script: &Script) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in script.to_string().split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < SCRIPT_COLUMNS => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines.join(" \\\n        ")
}
