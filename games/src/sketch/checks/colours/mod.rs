//! Finds things that differ only in colour, which a red panel shows alike.
//!
//! Many games have two colours at one level and are still clear, because shape, place or motion
//! tells the things apart, or because the colours are decoration. So this reports only the cases
//! that [`Confusion`] lists, and prefers missing one to a false alarm. It is stricter with a game
//! that takes turns, because nothing moves there while the player thinks.
//!
//! A panel whose LEDs are only on or off is not judged: it shows even different levels alike
//! unless the game chooses otherwise.

mod history;
mod picture;
mod survey;
#[cfg(test)]
mod tests;

use alloc::format;
use alloc::string::String;

use dot64_core::PanelSpec;
use embedded_graphics::pixelcolor::RgbColor;
use picture::{Dot, Picture};
use survey::{Confusion, Sighting, Survey};

use super::{RandomPlayer, panels, start};
use crate::TICKS_PER_SECOND;
use crate::engine::entry::Entry;
use crate::engine::settings::Settings;
use crate::engine::{Pace, Progress, Work};
use crate::render::sprite::COLOUR_NAMES;

/// The fewest games that are watched on each panel. Each has its own seed, and the next level.
const MIN_ROUNDS: usize = 6;
const ADVANCES_PER_ROUND: u32 = 8 * TICKS_PER_SECOND;
const TICKS_PER_PICTURE: u32 = 4;

/// Checks a sketch. `alike` is its [`Sketch::ALIKE`](crate::Sketch::ALIKE).
pub(crate) fn tells_things_apart(entry: &Entry, alike: &str) -> Result<(), String> {
    let alike = alike.to_uppercase();
    if let Some(wrong) = alike.chars().find(|&c| c != ' ' && colour_name(c).is_none()) {
        return Err(format!("ALIKE has {wrong:?}; it takes the letters ROYGCBMW, and spaces"));
    }
    let is_meant = |sighting: &Sighting| {
        alike.split(' ').any(|group| sighting.dots.iter().all(|it| group.contains(it.kind.letter)))
    };
    let is_red = |panel: &PanelSpec| *panel == panel.grey();
    for panel in panels().filter(is_red).take(3) {
        let survey = survey(entry, panel)?;
        if let Some((confusion, sighting)) = survey.confusions().find(|it| !is_meant(it.1)) {
            return Err(message(panel, confusion, sighting, &alike));
        }
    }
    Ok(())
}

fn survey(entry: &Entry, panel: PanelSpec) -> Result<Survey, String> {
    let level = entry.settings.iter().find(|setting| setting.numbered().is_some());
    let levels = level.map(|it| entry.settings().allowed(it).choices).unwrap_or_default();
    let mut survey =
        Survey::new(panel, start(entry, &entry.offered(panel), panel, 0)?.game().status().pace);
    // Levels rarely depend on the panel, so only the bare matrix plays all of them.
    for round in 0..MIN_ROUNDS.max(if panel.is_small() { levels.len() } else { 0 }) {
        let is_automated = entry.plays_itself() && round % 2 == 1;
        let mut settings = if is_automated { entry.automated(panel) } else { entry.offered(panel) };
        if let Some(setting) = level {
            settings.choose(setting, &levels[round % levels.len()]);
        }
        watch(entry, &settings, panel, round as u64, &mut survey)?;
    }
    Ok(survey)
}

/// Plays one game with random keys, and adds its pictures to the survey.
fn watch(
    entry: &Entry,
    settings: &Settings,
    panel: PanelSpec,
    seed: u64,
    survey: &mut Survey,
) -> Result<(), String> {
    let (mut run, mut player) = (start(entry, settings, panel, seed)?, RandomPlayer::new(seed));
    survey.begin_game();
    for advance in 0..ADVANCES_PER_ROUND {
        let progress = run.runner_mut().advance(&mut Work::slice());
        let status = run.game().status();
        // The last picture often shows a crash or a win by colour, but the console says so too.
        if status.outcome.is_some() {
            break;
        }
        let is_due = match status.pace {
            Pace::Turns => progress == Progress::Stepped,
            _ => advance % TICKS_PER_PICTURE == 0,
        };
        if is_due {
            survey.add(Picture::of(&run));
        }
        player.press(&mut run, progress, &status);
    }
    Ok(())
}

fn colour_name(letter: char) -> Option<&'static str> {
    COLOUR_NAMES.into_iter().find(|name| name.starts_with(letter.to_ascii_lowercase()))
}

fn message(panel: PanelSpec, confusion: Confusion, sighting: &Sighting, alike: &str) -> String {
    let Sighting { dots, picture, .. } = sighting;
    let [first, second] = dots.map(|Dot { kind, colour, .. }| {
        let name = colour_name(kind.letter).unwrap_or_default();
        format!("{name} ({}, {}, {})", colour.r(), colour.g(), colour.b())
    });
    let [here, there] = dots.map(|dot| format!("x={} y={}", dot.at.col, dot.at.row));
    let what = match confusion {
        Confusion::LikeScenery => {
            format!("the {first} thing at {here} looks like a piece of the {second} at {there}")
        }
        Confusion::SameShape => {
            format!("the {first} thing at {here} looks like the {second} one at {there}")
        }
        Confusion::UnseenChange => {
            format!("nothing shows that the dot at {here} turns from {second} to {first}")
        }
    };
    let level = format!("{:?}", dots[0].kind.level).to_lowercase();
    let groups = format!("{alike} {}{}", dots[0].kind.letter, dots[1].kind.letter);
    format!(
        "on a red {panel} panel, {what}. Both colours have the level {level} and the same rhythm. \
         This is the picture in colour, and in red:\n\n{}\n\
         Give one of them another level: full, .medium(), .dim() or .faint(). Or draw it inside \
         canvas.with(Rhythm::Goal, ...) or Rhythm::Threat.\n\
         If a player need not tell them apart, put `const ALIKE: &str = {:?};` in `impl Sketch`.",
        picture.around(dots[0].at),
        groups.trim_start(),
    )
}
