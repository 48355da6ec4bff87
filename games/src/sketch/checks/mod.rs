//! The checks that every game must pass, whether it is built in or a user's.
//!
//! Each check returns a message that says what is wrong. A game that panics does so here.

mod checked_run;
mod colours;
mod undo;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use checked_run::start;
pub(super) use colours::tells_things_apart;
use dot64_core::{Button, Dir, PanelSpec, RgbColor};
use embedded_graphics::pixelcolor::Gray4;
use rand::{RngExt, SeedableRng};
pub(super) use undo::undo_returns_to_the_same_game;

use super::memory::assert_memory_fits;
use super::settings::LEDS;
use crate::TICKS_PER_SECOND;
use crate::engine::action::{Action, Buttons};
use crate::engine::entry::Entry;
use crate::engine::run::Run;
use crate::engine::settings::{SettingKind, Settings};
use crate::engine::{Pace, Progress, Rng, Status, TURN_TICKS, Work};
use crate::render::canvas::Canvas;
use crate::render::look::{Level, Phase};

/// How many combinations of a panel and extreme settings get random input.
const ROUNDS: usize = 24;
const LONG_GAMES: u64 = 3;
/// Two minutes in real time, or over 3,000 presses in a game that takes turns.
const LONG_GAME_ADVANCES: usize = 120 * TICKS_PER_SECOND as usize;
/// How long a game is watched on each panel.
const WATCHED_TICKS: usize = 10 * TICKS_PER_SECOND as usize;
/// The average time between two random keys, which is about as fast as a person can press them.
const TICKS_PER_KEY: u32 = 8;
const MAX_FLASHES_PER_SECOND: usize = 3;
const EXTRA_BUTTONS: [Button; 5] =
    [Button::View, Button::Faster, Button::Slower, Button::Step, Button::Undo];

/// Runs every check. `may_conflict` names the settings that the game may refuse to start with at an
/// extreme value, because it does not fit the others, as a long snake does not fit a small board.
pub(crate) fn all(entry: &Entry, may_conflict: &[&str]) -> Result<(), String> {
    survives_random_input(entry, may_conflict)?;
    survives_every_level(entry)?;
    let mut is_lit = false;
    for panel in panels() {
        let by_computer = entry.plays_itself().then(|| entry.automated(panel));
        for settings in [entry.offered(panel)].into_iter().chain(by_computer) {
            let recording = record(entry, &settings, panel)?;
            if recording != record(entry, &settings, panel)? {
                return Err(format!(
                    "one seed gave two games on {panel}; use Play::random and Play::ticks, not a \
                     clock or a static"
                ));
            }
            if recording.iter().any(|stretch| flashes_too_fast(&stretch.brightness, panel)) {
                return Err(format!(
                    "on {panel}, a quarter of the panel flashes more than three times a second; \
                     use Rhythm::Flash"
                ));
            }
            // A larger panel may be lit only by the score that the console draws.
            let mut brightness = recording.iter().flat_map(|stretch| &stretch.brightness);
            is_lit |= panel.is_small() && brightness.any(|&sum| sum > 0);
        }
    }
    if is_lit { Ok(()) } else { Err("it lit nothing in its first ten seconds".into()) }
}

/// Square, wide and tall panels, each with red, colour and on/off LEDs.
fn panels() -> impl Iterator<Item = PanelSpec> + Clone {
    let sizes = [(8, 8), (16, 16), (32, 8), (8, 32), (32, 32)];
    [(false, false), (true, false), (false, true)].into_iter().flat_map(move |(colour, on_off)| {
        let panels = sizes.into_iter().filter_map(move |(x, y)| PanelSpec::new(x, y, colour));
        panels.map(move |panel| if on_off { panel.on_off() } else { panel })
    })
}

/// Presses random buttons and clicks on random cells.
pub(crate) struct RandomPlayer {
    rng: Rng,
    down: [Buttons; 2],
    /// How many times it has pressed one of the [`EXTRA_BUTTONS`], which it takes in turn.
    extra_presses: usize,
}

impl RandomPlayer {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::seed_from_u64(seed), down: [Buttons::NONE; 2], extra_presses: 0 }
    }

    /// Advances the game this many times, or until it is over.
    pub(crate) fn play(&mut self, run: &mut Run, advances: usize) {
        for _ in 0..advances {
            let progress = run.runner_mut().advance(&mut Work::slice());
            let status = run.game().status();
            let size = status.size;
            assert!(status.cursor.into_iter().chain(status.focus).all(|at| size.contains(at)));
            let sample = size.positions().step_by(size.area().div_ceil(300));
            sample.for_each(|at| _ = run.game().cell(at));
            run.tip();
            assert_memory_fits(run);
            if progress == Progress::Over {
                return assert!(status.outcome.is_some());
            }
            self.press(run, progress, &status);
        }
    }

    /// Presses a key, if the game takes one after this `progress`.
    fn press(&mut self, run: &mut Run, progress: Progress, status: &Status) {
        let is_due = match status.pace {
            Pace::Turns => progress == Progress::NeedsInput,
            Pace::EVERY_TICK => self.rng.random_ratio(1, TICKS_PER_KEY),
            Pace::RealTime(_) | Pace::Simulation(_) => true,
        };
        if !is_due {
            return;
        }
        let action = match self.rng.random_range(0..12) {
            n @ 0..4 => Action::Move(Dir::FOUR[n]),
            4 | 5 => Action::A,
            6 => Action::B,
            7 => Action::Step,
            _ => Action::Click(status.size.position(self.rng.random_range(0..status.size.area()))),
        };
        // A sketch takes no clicks, but it has more buttons than other games.
        let action = match action {
            Action::Click(_) if run.game().takes(Button::View) => {
                self.extra_presses += 1;
                Action::Button(EXTRA_BUTTONS[self.extra_presses % EXTRA_BUTTONS.len()])
            }
            _ => action,
        };
        let side = self.rng.random_range(0..status.scores.len().clamp(1, 2));
        self.down[side] = Buttons::for_action(action);
        run.runner_mut().hold(self.down);
        if !matches!(action, Action::Button(button) if !run.game().takes(button)) {
            run.runner_mut().press(side, action);
        }
    }
}

fn survives_random_input(entry: &Entry, may_conflict: &[&str]) -> Result<(), String> {
    let mut player = RandomPlayer::new(3);
    for (round, panel) in (0..ROUNDS as u64).zip(panels().cycle()) {
        let settings = extreme_settings(entry, panel, round, may_conflict, &mut player.rng)?;
        let mut run = start(entry, &settings, panel, round)?;
        let advances = if run.game().status().pace == Pace::EVERY_TICK { 1200 } else { 300 };
        player.play(&mut run, advances);
        run.canvas_at(0);
        run.game().notes();
    }
    Ok(())
}

/// Plays a few games with the default settings for long enough that most of them reach their end.
pub(super) fn survives_long_games(entry: &Entry) -> Result<(), String> {
    for seed in 1..=LONG_GAMES {
        let mut run = start(entry, &entry.offered(PanelSpec::BARE), PanelSpec::BARE, seed)?;
        RandomPlayer::new(seed).play(&mut run, LONG_GAME_ADVANCES);
    }
    Ok(())
}

/// Gives random input to each of a game's numbered levels, on the bare matrix and on one other panel.
fn survives_every_level(entry: &Entry) -> Result<(), String> {
    let Some(setting) = entry.settings.iter().find(|it| it.numbered().is_some()) else {
        return Ok(());
    };
    let mut player = RandomPlayer::new(4);
    for (level, other) in entry.settings().allowed(setting).choices.iter().zip(panels().cycle()) {
        for panel in [PanelSpec::BARE, other] {
            let mut settings = entry.offered(panel);
            settings.choose(setting, level);
            let mut run = start(entry, &settings, panel, 1)?;
            player.play(&mut run, 300);
        }
    }
    Ok(())
}

/// Settings with each number at one end of its range, and each choice at random. Round 0 takes all
/// the minimums and round 1 all the maximums, both with the default choices.
fn extreme_settings(
    entry: &Entry,
    panel: PanelSpec,
    round: u64,
    may_conflict: &[&str],
    rng: &mut Rng,
) -> Result<Settings, String> {
    let (mut extreme, mut changes) = (entry.offered(panel), Vec::new());
    for setting in entry.settings.iter().filter(|setting| setting.name != LEDS.name) {
        let is_high = if round < 2 { round == 1 } else { rng.random() };
        let value = match setting.kind {
            SettingKind::Number { min, max } => if is_high { max } else { min }.to_string(),
            SettingKind::Fraction => u8::from(is_high).to_string(),
            SettingKind::Choice | SettingKind::Text if round < 2 => continue,
            SettingKind::Choice | SettingKind::Text => {
                let mut choices = extreme.allowed(setting).choices;
                choices.swap_remove(rng.random_range(0..choices.len()))
            }
        };
        extreme.set(setting.name, &value).map_err(|error| error.to_string())?;
        changes.push((setting, value));
    }
    if may_conflict.is_empty() || entry.start(&extreme, round).is_ok() {
        return Ok(extreme);
    }
    // Make the changes one by one, and leave out those that conflict with the earlier ones.
    let mut settings = entry.offered(panel);
    for (setting, value) in changes {
        let mut changed = settings.clone();
        changed.choose(setting, &value);
        if !may_conflict.contains(&setting.name) || entry.start(&changed, round).is_ok() {
            settings = changed;
        }
    }
    Ok(settings)
}

/// A stretch of play that nothing interrupts. Words or the end of the game finish it, since the
/// console then shows something else for a while.
#[derive(Default, PartialEq)]
struct Stretch {
    /// For each tick, the sum of the [`Level`]s of all LEDs.
    brightness: Vec<usize>,
    /// For each advance of the game, its status and a hash of the colours of all LEDs.
    states: Vec<(Status, u64)>,
}

/// Plays a game with random keys at the console's pace, and records what the panel shows at every
/// tick. A game that ends is started again.
fn record(entry: &Entry, settings: &Settings, panel: PanelSpec) -> Result<Vec<Stretch>, String> {
    let (mut run, mut player) = (start(entry, settings, panel, 5)?, RandomPlayer::new(6));
    let (mut stretches, mut stretch) = (Vec::new(), Stretch::default());
    let (mut canvas, mut phase, mut watched) = (Canvas::new(panel), Phase::default(), 0);
    while watched < WATCHED_TICKS {
        let progress = run.runner_mut().advance(&mut Work::slice());
        let status = run.game().status();
        let ticks = match (progress, status.pace) {
            (Progress::Animating(ticks), _)
            | (Progress::Stepped, Pace::RealTime(ticks) | Pace::Simulation(ticks)) => ticks.max(1),
            (Progress::Stepped, Pace::Turns) if !run.needs_person() => TURN_TICKS,
            (Progress::NeedsInput, _) => TICKS_PER_KEY,
            _ => 1,
        };
        let lights = run.lights();
        for _ in 0..ticks {
            lights.draw(&mut canvas, phase, None);
            let levels = canvas.levels().map(|level| Level::of(Gray4::new(level)) as usize);
            stretch.brightness.push(levels.sum());
            phase.tick();
        }
        watched += ticks as usize;
        stretch.states.push((status.clone(), hash(&canvas)));
        if matches!(progress, Progress::Announcing(_) | Progress::Over) {
            stretches.push(core::mem::take(&mut stretch));
        }
        if progress == Progress::Over {
            run = start(entry, settings, panel, watched as u64)?;
        } else {
            player.press(&mut run, progress, &status);
        }
    }
    stretches.push(stretch);
    Ok(stretches)
}

fn hash(canvas: &Canvas) -> u64 {
    canvas.pixels().iter().fold(0, |hash, pixel| {
        let colour = u32::from_be_bytes([0, pixel.r(), pixel.g(), pixel.b()]);
        hash.wrapping_mul(0x100_0000_01b3).wrapping_add(colour.into())
    })
}

/// Whether any second has more than three flashes. A flash is a rise in `brightness` by as much as a
/// quarter of the panel gives at full level. The next one counts only after an equal fall.
fn flashes_too_fast(brightness: &[usize], panel: PanelSpec) -> bool {
    let swing = panel.size().area() * Level::Full as usize / 4;
    let (mut flashes, mut is_bright, mut extreme) = (Vec::new(), false, usize::MAX);
    for (tick, &now) in brightness.iter().enumerate() {
        extreme = if is_bright { extreme.max(now) } else { extreme.min(now) };
        if extreme.abs_diff(now) >= swing {
            (is_bright, extreme) = (!is_bright, now);
            flashes.extend(is_bright.then_some(tick));
        }
    }
    let mut runs = flashes.windows(MAX_FLASHES_PER_SECOND + 1);
    runs.any(|run| run[MAX_FLASHES_PER_SECOND] - run[0] < TICKS_PER_SECOND as usize)
}

#[cfg(test)]
mod tests;
