//! What must hold for every game, built in or not.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use rand::{RngExt, SeedableRng};

use crate::TICKS_PER_SECOND;
use crate::engine::action::{Action, Buttons};
use crate::engine::entry::Entry;
use crate::engine::run::Run;
use crate::engine::settings::{SettingKind, Settings};
use crate::engine::{Pace, Progress, Rng, Work};
use crate::render::look::Level;
use dot64_core::Dir;
use dot64_core::PanelSpec;

/// Says what is wrong. A game that panics does so here.
type Checked = Result<(), String>;

const SIZES: [&str; 5] = ["8x8", "16x16", "32x8", "8x32", "32x32"];

pub(crate) fn all(entry: &Entry) -> Checked {
    survives_random_input(entry)?;
    repeats_exactly(entry)?;
    is_easy_on_the_eyes(entry)
}

/// Plays as the console does, with random keys, and has `watch` look after each advance.
pub(crate) fn monkey(run: &mut Run, keys: &mut Rng, advances: usize, mut watch: impl FnMut(&Run)) {
    let (size, mut down) = (run.game().status().size, [Buttons::NONE; 2]);
    for _ in 0..advances {
        let progress = run.game_mut().advance(&mut Work::slice());
        let status = run.game().status();
        assert_eq!(status.size, size);
        assert!(status.cursor.into_iter().chain(status.focus).all(|at| size.contains(at)));
        size.positions().step_by(size.area().div_ceil(300)).for_each(|at| _ = run.game().cell(at));
        run.tip();
        watch(run);
        if progress == Progress::Over {
            return assert!(status.outcome.is_some());
        }
        // In a game that steps at every tick, a key stays down for a while.
        let waits = status.pace == Pace::EVERY_TICK && !keys.random_ratio(1, 8);
        if !waits && (progress == Progress::NeedsInput || status.pace != Pace::Turns) {
            let action = match keys.random_range(0..12) {
                n @ 0..4 => Action::Move(Dir::FOUR[n]),
                4 | 5 => Action::A,
                6 => Action::B,
                7 => Action::Step,
                _ => Action::Click(size.position(keys.random_range(0..size.area()))),
            };
            let side = keys.random_range(0..status.scores.len().clamp(1, 2));
            down[side] = Buttons::for_action(action);
            run.game_mut().hold(down);
            run.game_mut().press(side, action);
        }
    }
}

/// Each setting at one of its ends, or any of its words.
fn extreme(entry: &Entry, round: usize, keys: &mut Rng) -> Result<Settings, String> {
    let mut settings = entry.settings_on(SIZES[round % SIZES.len()].parse().unwrap_or_default());
    for setting in
        entry.settings.iter().filter(|setting| setting.name != super::settings::LEDS.name)
    {
        let is_high = if round < 2 { round == 1 } else { keys.random() };
        let choices = settings.allowed(setting).choices;
        let value = match setting.kind {
            SettingKind::Number { min, max } => if is_high { max } else { min }.to_string(),
            SettingKind::Fraction => u8::from(is_high).to_string(),
            SettingKind::Choice | SettingKind::Text if round < 2 => continue,
            SettingKind::Choice | SettingKind::Text => {
                choices[keys.random_range(0..choices.len())].clone()
            }
        };
        settings.set(setting.name, &value).map_err(|error| error.to_string())?;
    }
    Ok(settings)
}

pub(super) fn survives_random_input(entry: &Entry) -> Checked {
    let (mut keys, mut started) = (Rng::seed_from_u64(3), 0);
    for round in 0..24 {
        if let Ok(mut run) = Run::new(entry, &extreme(entry, round, &mut keys)?, round as u64) {
            let advances = if run.game().status().pace == Pace::EVERY_TICK { 1200 } else { 300 };
            monkey(&mut run, &mut keys, advances, |_| {});
            run.frame();
            run.game().notes();
            started += 1;
        }
    }
    if started < 4 { Err(format!("it started with {started} of 24 settings")) } else { Ok(()) }
}

fn started(entry: &Entry) -> Result<Run, String> {
    Run::new(entry, &entry.offered(PanelSpec::BARE), 5).map_err(|error| error.to_string())
}

pub(super) fn repeats_exactly(entry: &Entry) -> Checked {
    let history = || {
        let (mut run, mut boards) = (started(entry)?, Vec::new());
        let watch = |run: &Run| boards.push((run.board().symbols(), run.game().status()));
        monkey(&mut run, &mut Rng::seed_from_u64(5), 200, watch);
        Ok::<_, String>(boards)
    };
    if history()? == history()? {
        return Ok(());
    }
    Err("one seed gave two games; use Play::random and Play::ticks, not a clock or a static".into())
}

/// Only a game that steps at every tick can flash faster than the rhythms do.
pub(super) fn is_easy_on_the_eyes(entry: &Entry) -> Checked {
    let (mut run, mut shares) = (started(entry)?, Vec::new());
    let size = run.game().status().size;
    monkey(&mut run, &mut Rng::seed_from_u64(6), 600, |run| {
        let level = |at| run.game().cell(at).look.level() as usize;
        shares.push(size.positions().map(level).sum::<usize>());
    });
    if shares.iter().all(|&light| light == 0) {
        return Err("it lit nothing in its first ten seconds".into());
    }
    let quarter = size.area() * Level::Full as usize / 4;
    let rises: Vec<_> = shares.windows(2).map(|pair| pair[1] >= pair[0] + quarter.max(1)).collect();
    let mut seconds = rises.windows(rises.len().clamp(1, TICKS_PER_SECOND as usize));
    let is_fast = run.game().status().pace == Pace::EVERY_TICK;
    if is_fast && seconds.any(|second| second.iter().filter(|&&rises| rises).count() > 3) {
        return Err(
            "a quarter of the panel flashes more than three times a second; use Rhythm::Flash"
                .into(),
        );
    }
    Ok(())
}
