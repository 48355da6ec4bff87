//! `list`: prints the games and their settings, as the games declare them.

use dot64_games::platform::{Catalogue, Entry, Setting, SettingKind, Settings, Value};
use dot64_host::Failure;
use serde_json::json;

use crate::batch::output::print;

pub(crate) fn run(games: &Catalogue, as_json: bool) -> Result<(), Failure> {
    let text = if as_json {
        format!(
            "{:#}",
            games.entries().iter().map(|entry| game_json(entry)).collect::<serde_json::Value>()
        )
    } else {
        games.entries().iter().map(|entry| game_text(entry)).collect::<Vec<_>>().join("\n\n")
    };
    print(text).map(|_| ())
}

fn game_text(entry: &Entry) -> String {
    let settings = entry.settings();
    let rows = settings.iter().map(|(setting, default)| {
        format!(
            "\n  {:12} {}: {} ({default})",
            setting.name,
            setting.help,
            settings.allowed(setting)
        )
    });
    format!("{} - {}{}", entry.name, entry.title, rows.collect::<String>())
}

fn game_json(entry: &Entry) -> serde_json::Value {
    let settings = entry.settings();
    let described: Vec<_> =
        settings.iter().map(|(setting, _)| setting_json(setting, &settings)).collect();
    json!({ "name": entry.name, "title": entry.title, "help": entry.help, "settings": described })
}

pub(crate) fn value_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Number(number) => json!(number),
        Value::Fraction(share) => json!(share),
        Value::Word(word) => json!(word),
    }
}

fn setting_json(setting: &Setting, settings: &Settings) -> serde_json::Value {
    let default = value_json(&setting.default);
    let Setting { name, help, .. } = setting;
    let mut described = json!({ "name": name, "help": help, "default": default, "allowed": settings.allowed(setting).to_string() });
    let particulars = match setting.kind {
        SettingKind::Number { min, max } => {
            vec![("kind", json!("number")), ("min", json!(min)), ("max", json!(max))]
        }
        SettingKind::Fraction => {
            vec![("kind", json!("fraction")), ("min", json!(0)), ("max", json!(1))]
        }
        SettingKind::Choice => {
            vec![("kind", json!("choice")), ("choices", json!(settings.allowed(setting).choices))]
        }
        _ => vec![("kind", json!("text"))],
    };
    for (key, value) in particulars {
        described[key] = value;
    }
    described
}
