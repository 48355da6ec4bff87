//! The run loop. Sixty times a second it reads events, advances the program and shows its scene.

use std::time::{Duration, Instant};
use std::{io, thread};

use dot64_games::platform::{Event, Scene, TickTimer};

use crate::failure::Failure;
use crate::front_end::FrontEnd;
use crate::output::WarningLog;
use crate::remote::Listener;
use crate::signals::Signals;

/// How often the front ends are polled between two ticks.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Something that [`run`] can run. Its constructor checks all of the user's input, so construct it
/// before opening a window or driving a pin.
pub trait Program: Sized {
    /// Accepts `say` and `show` from other processes, through the listener that `open` returns.
    /// A program that takes none does not call `open`.
    fn listen(&mut self, _open: impl FnOnce() -> io::Result<Listener>) {}

    /// Takes an event from a front end.
    fn handle(&mut self, event: Event);

    /// Takes input of its own between two ticks. Returns whether its scene must be shown at once.
    fn poll(&mut self) -> bool {
        false
    }

    /// Advances by one tick.
    ///
    /// # Errors
    /// If the program cannot go on.
    fn tick(&mut self) -> Result<Flow, Failure>;

    /// What the front ends should show now.
    fn scene(&self) -> Scene<'_>;

    /// Finishes any slow work, such as saving. The front ends have been dropped by then.
    ///
    /// # Errors
    /// If that work fails.
    fn close(self) -> Result<(), Failure> {
        Ok(())
    }
}

/// Whether a [`Program`] goes on after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// It wants another tick.
    Continue,
    /// It has ended.
    Done,
}

/// Runs a program until it ends or is told to quit. The front ends are dropped first, in order, so
/// that the devices are restored before any wait for the disk.
///
/// # Errors
/// If the program or a front end fails.
pub fn run(
    mut program: impl Program,
    mut front_ends: Vec<Box<dyn FrontEnd>>,
    signals: &Signals,
) -> Result<(), Failure> {
    let mut log = WarningLog::default();
    let result = run_until_quit(&mut program, &mut front_ends, signals, &mut log);
    drop(front_ends);
    drop(log);
    result.and(program.close())
}

fn run_until_quit(
    program: &mut impl Program,
    front_ends: &mut [Box<dyn FrontEnd>],
    signals: &Signals,
    log: &mut WarningLog,
) -> Result<(), Failure> {
    let (start, mut timer) = (Instant::now(), TickTimer::default());
    let mut events = Vec::new();
    loop {
        let until_tick = timer.next_tick().saturating_sub(start.elapsed());
        let needs_polling = front_ends.iter().any(|front_end| front_end.needs_polling());
        thread::park_timeout(if needs_polling {
            until_tick.min(POLL_INTERVAL)
        } else {
            until_tick
        });
        let has_focus = front_ends.iter().all(|front_end| front_end.has_focus());
        for front_end in front_ends.iter_mut() {
            front_end.set_focus(has_focus);
            front_end.poll(&mut events);
        }
        let has_input = !events.is_empty();
        for event in events.drain(..).chain(signals.take()) {
            match event {
                Event::Quit => return Ok(()),
                Event::Suspend => {
                    front_ends.iter_mut().for_each(|front_end| front_end.suspend());
                    signals.stop_job();
                    front_ends.iter_mut().for_each(|front_end| front_end.resume());
                }
                Event::Warning(ref warning) => {
                    log.add(warning);
                    program.handle(event);
                }
                event => program.handle(event),
            }
        }
        let due = timer.ticks_due(start.elapsed(), has_input);
        if due == 0 && !program.poll() {
            continue;
        }
        for tick in 1..=due {
            if program.tick()? == Flow::Done {
                return Ok(());
            }
            if tick < due {
                let scene = program.scene();
                front_ends.iter_mut().for_each(|front_end| front_end.skip(&scene));
            }
        }
        let scene = program.scene();
        front_ends.iter_mut().try_for_each(|front_end| front_end.show(&scene))?;
    }
}
