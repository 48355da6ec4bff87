//! The robots that take part in a league. Each one is read, checked and named once.

use std::path::{Path, PathBuf};

use dot64_games::platform::{Entry, MAX_FILE_BYTES, Settings, normalise};
use dot64_host::{Failure, decode, level_text, read_limited};

use super::folders::Candidate;
use super::names;
use crate::batch::output::warn;

/// The settings that hold a fight's robots.
pub(super) const SLOTS: [&str; 6] =
    ["robot-1", "robot-2", "robot-3", "robot-4", "robot-5", "robot-6"];
/// A league's size is limited because the number of fights grows with the square of it.
const MAX_ENTRANTS: usize = 500;

pub(super) struct Entrant {
    /// A printable name, which no other entrant has.
    pub(super) name: String,
    /// The robot's file, or `None` for a built-in robot.
    pub(super) path: Option<PathBuf>,
    code: RobotCode,
}

enum RobotCode {
    BuiltIn(String),
    File(String),
}

enum Rejection {
    /// The file is a robot, but has a mistake in it.
    Broken(String),
    Terrain,
    /// The file may never have been meant as a robot.
    Other(String),
}

pub(super) fn built_in(entry: &Entry) -> Vec<String> {
    let settings = entry.settings();
    let slot = settings.iter().filter(|(setting, _)| setting.name == SLOTS[0]);
    slot.flat_map(|(setting, _)| settings.allowed(setting).choices)
        .filter(|it| it != "none")
        .collect()
}

/// Returns the robots that can fight, sorted by name, and the number of files that were left out.
/// Each file that is left out gets a warning.
pub(super) fn admit(
    entry: &Entry,
    sources: &[Candidate],
) -> Result<(Vec<Entrant>, usize), Failure> {
    // A broken robot is given a name too, so that fixing it does not rename any other.
    let (mut robots, mut others) = (Vec::new(), 0);
    for source in sources {
        match source {
            Candidate::BuiltIn(name) => {
                robots.push((source, Some(RobotCode::BuiltIn(name.clone()))))
            }
            Candidate::File { path, is_meant_as_robot } => {
                match read(entry, path, *is_meant_as_robot) {
                    Ok(text) => robots.push((source, Some(RobotCode::File(text)))),
                    Err(Rejection::Terrain) => warn(format_args!(
                        "{}: a terrain, not a robot; --file has the league fight on it",
                        path.display()
                    )),
                    Err(Rejection::Broken(why)) => {
                        warn(format_args!("{why}. It is left out"));
                        robots.push((source, None));
                    }
                    Err(Rejection::Other(why)) => {
                        warn(format_args!("{why}. It is left out"));
                        others += 1;
                    }
                }
            }
        }
        if robots.len() > MAX_ENTRANTS {
            return Err(Failure::Input(format!("a league takes at most {MAX_ENTRANTS} robots")));
        }
    }
    let names = names::distinct(&robots.iter().map(|(it, _)| full_path(it)).collect::<Vec<_>>());
    let handed_in = robots.len() + others;
    let entrant = |((source, code), name): ((&Candidate, Option<RobotCode>), String)| {
        Some(Entrant { name, path: source.path().cloned(), code: code? })
    };
    let mut entrants: Vec<_> = robots.into_iter().zip(names).filter_map(entrant).collect();
    entrants.sort_by(|a, b| a.name.cmp(&b.name));
    let count = entrants.len();
    if count < 2 {
        return Err(Failure::Input(format!(
            "a league takes at least 2 robots that can fight, not {count}; give more .rbt files, or some of {}",
            built_in(entry).join(", ")
        )));
    }
    Ok((entrants, handed_in - count))
}

fn read(entry: &Entry, path: &Path, is_meant_as_robot: bool) -> Result<String, Rejection> {
    // A folder may contain a named pipe, and reading that would block.
    if !is_meant_as_robot && !path.is_file() {
        return Err(Rejection::Other(format!("{}: not a plain file", path.display())));
    }
    let bytes = read_limited(path, MAX_FILE_BYTES)
        .map_err(|error| Rejection::Broken(format!("cannot read {}: {error}", path.display())))?;
    let mut settings = entry.settings();
    let before = value(&settings, SLOTS[0]);
    let name = path.display().to_string();
    let loaded = level_text(&name, &bytes)
        .and_then(|text| settings.load(&[(name, text.clone())]).map(|()| text));
    let text = loaded.map_err(|error| {
        let has_description = normalise(&decode(&bytes)).trim_start().starts_with(';');
        if is_meant_as_robot || has_description {
            Rejection::Broken(error.to_string())
        } else if path.extension().is_none_or(|it| it.eq_ignore_ascii_case("txt")) {
            Rejection::Other(error.to_string())
        } else {
            let rule = "a robot is plain text, saved as .rbt, that starts with a ; line";
            Rejection::Other(format!("{}: not a robot; {rule}", path.display()))
        }
    })?;
    if value(&settings, SLOTS[0]) == before {
        return Err(Rejection::Terrain);
    }
    settings.warnings().into_iter().for_each(warn);
    Ok(text)
}

/// Returns the absolute path of a robot, in which `.` and `..` are replaced by the folders' names.
fn full_path(source: &Candidate) -> PathBuf {
    match source {
        Candidate::BuiltIn(name) => name.into(),
        Candidate::File { path, .. } => {
            let folder = Path::new(".").join(path).parent().and_then(|it| it.canonicalize().ok());
            folder.zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name))
        }
    }
}

/// Returns the settings for a fight between these two robots.
pub(super) fn fight_settings(arena: &Settings, pair: [&Entrant; 2]) -> Result<Settings, Failure> {
    let mut settings = arena.clone();
    let mut chosen = Vec::new();
    for (slot, entrant) in SLOTS.into_iter().zip(pair) {
        chosen.push(match &entrant.code {
            RobotCode::BuiltIn(name) => name.clone(),
            RobotCode::File(text) => {
                // Loading a single file puts it in the first slot. It is named after its final
                // slot, so that its name clashes with no other choice.
                settings.load(&[(format!("{slot}.rbt"), text.clone())])?;
                value(&settings, SLOTS[0])
            }
        });
    }
    SLOTS.iter().zip(chosen).try_for_each(|(slot, name)| settings.set(slot, &name))?;
    Ok(settings)
}

pub(super) fn value(settings: &Settings, name: &str) -> String {
    let found = settings.iter().find(|(setting, _)| setting.name == name);
    found.map(|(_, value)| value.to_string()).unwrap_or_default()
}
