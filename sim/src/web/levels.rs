//! Tells the editor which kinds of file the games read, and which settings choose such a file.

use dot64_games::platform::{Catalogue, Console, Entry, LevelFile, LevelFormat, Setting, Settings};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{games, json};

/// Returns the game and the format of every setting that chooses a level file.
fn formats(games: &Catalogue) -> Vec<(&'static Entry, &'static LevelFormat)> {
    let of = |&entry: &&'static Entry| -> Vec<_> {
        let settings = entry.settings();
        settings.iter().filter_map(|(setting, _)| Some((entry, setting.format()?))).collect()
    };
    games.entries().iter().flat_map(of).collect()
}

/// The name of a kind of file in the page, its links and its storage. Users' games all have the
/// same noun for their files, so their kinds begin with the game's name.
pub(super) fn kind(game: &str, format: &LevelFormat) -> String {
    if format.is_numbered() { format!("{game} {}", format.noun()) } else { format.noun().into() }
}

pub(super) fn find(
    games: &Catalogue,
    wanted: &str,
) -> Result<(&'static Entry, &'static LevelFormat), JsError> {
    let found =
        formats(games).into_iter().find(|(entry, format)| kind(entry.name, format) == wanted);
    found.ok_or_else(|| JsError::new("no game here reads that kind of file"))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FileKind {
    noun: String,
    game: &'static str,
    title: &'static str,
    extension: &'static str,
    max_bytes: usize,
    built_in: Vec<(&'static str, String)>,
    has_fights: bool,
    help: &'static str,
    /// The characters of the built-in levels, if the files are the levels of a user's game.
    characters: Option<String>,
}

/// Returns a JSON list of `FileKind`s.
#[wasm_bindgen(js_name = fileKinds)]
pub fn file_kinds() -> Result<String, JsError> {
    let all = formats(&games()?);
    let alike = all.chunk_by(|a, b| (a.0.name, a.1.noun()) == (b.0.name, b.1.noun()));
    // A game has fights if it takes several files of one kind at once.
    let with_fights: Vec<_> =
        alike.clone().filter(|alike| alike.len() > 1).map(|alike| alike[0].0.name).collect();
    let kinds = alike.map(|alike| alike[0]).map(|(entry, format)| FileKind {
        noun: kind(entry.name, format),
        game: entry.name,
        title: entry.title,
        extension: format.extension(),
        max_bytes: format.max_bytes(),
        built_in: format.built_in(),
        has_fights: with_fights.contains(&entry.name),
        help: entry.help,
        characters: format.characters(),
    });
    Ok(json(&kinds.collect::<Vec<_>>()))
}

/// Returns which of `kinds`, given by their nouns, a file most likely is. If several fit equally
/// well, the first of them wins.
#[wasm_bindgen(js_name = guessKind)]
pub fn guess_kind(kinds: Vec<String>, name: &str, text: &str) -> Result<Option<String>, JsError> {
    let games = games()?;
    let formats = kinds.iter().map(|kind| Ok(find(&games, kind)?.1));
    let formats = formats.collect::<Result<Vec<_>, JsError>>()?;
    Ok(LevelFormat::guess(&formats, name, text).map(|index| kinds[index].clone()))
}

/// The text of a file of this kind, with plain line ends and spaces.
#[wasm_bindgen(js_name = normaliseFile)]
pub fn normalise_file(kind: &str, text: &str) -> Result<String, JsError> {
    Ok(find(&games()?, kind)?.1.normalise(text))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LevelSetting {
    name: &'static str,
    label: String,
    is_numbered: bool,
    value: String,
    choices: Vec<String>,
    /// The path of the draft that `value` refers to, or `None` for a built-in level.
    path: Option<String>,
}

/// Returns the user's file that a setting refers to, if any.
pub(super) fn chosen_file<'a>(settings: &'a Settings, setting: &Setting) -> Option<&'a LevelFile> {
    let (_, value) = settings.iter().find(|(each, _)| each.name == setting.name)?;
    let (noun, level) = (setting.format()?.noun(), value.to_string());
    (settings.files_in_use())
        .find(|file| file.format().noun() == noun && file.name() == LevelFile::name_in(&level))
}

pub(super) fn settings(console: &mut Console, game: &str) -> Result<Vec<LevelSetting>, JsError> {
    let settings = console.settings_mut(console.games().find(game)?);
    let of_levels = settings.iter().filter_map(|(setting, value)| {
        Some(LevelSetting {
            name: setting.name,
            label: setting.label(),
            is_numbered: setting.format()?.is_numbered(),
            value: value.to_string(),
            choices: settings.allowed(setting).choices,
            path: chosen_file(settings, setting).map(|file| file.path().into()),
        })
    });
    Ok(of_levels.collect())
}
