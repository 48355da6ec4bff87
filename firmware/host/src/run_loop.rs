//! Sixty times a second: events in, one tick, the scene out.

use std::thread;
use std::time::{Duration, Instant};

use dot64_games::platform::{Event, Key, TickTimer};

use crate::failure::Failure;
use crate::front_end::FrontEnd;
use crate::programs::{Flow, Program};
use crate::signals::Signals;

/// How often keys are looked for between two ticks.
const POLL: Duration = Duration::from_millis(5);

/// Runs a program until it ends or is told to. The front ends are dropped first, in order, and only
/// then is the disk waited for.
///
/// # Errors
/// If the program or a front end fails.
pub fn run(
    mut program: Program,
    mut front_ends: Vec<Box<dyn FrontEnd>>,
    signals: &Signals,
) -> Result<(), Failure> {
    let ending = run_until_quit(&mut program, &mut front_ends, signals);
    drop(front_ends);
    program.close(ending)
}

fn run_until_quit(
    program: &mut Program,
    front_ends: &mut [Box<dyn FrontEnd>],
    signals: &Signals,
) -> Result<Flow, Failure> {
    let (start, mut timer) = (Instant::now(), TickTimer::default());
    let mut events = Vec::new();
    loop {
        thread::sleep(timer.next_tick().saturating_sub(start.elapsed()).min(POLL));
        front_ends.iter_mut().for_each(|front_end| front_end.poll(&mut events));
        let has_input = !events.is_empty();
        for event in events.drain(..).chain(signals.take()) {
            match event {
                Event::Quit => return Ok(Flow::Done),
                Event::Suspend => {
                    front_ends.iter_mut().for_each(|front_end| front_end.suspend());
                    signals.stop_job();
                    front_ends.iter_mut().for_each(|front_end| front_end.resume());
                }
                Event::Key(Key::Esc) if program.is_display() => return Ok(Flow::Done),
                event => program.handle(event),
            }
        }
        let due = timer.ticks_due(start.elapsed(), has_input);
        if due == 0 {
            continue;
        }
        for _ in 0..due {
            match program.tick()? {
                Flow::Continue => {}
                ending => return Ok(ending),
            }
        }
        let scene = program.scene();
        front_ends.iter_mut().try_for_each(|front_end| front_end.show(&scene))?;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::options::PlayOptions;

    /// Sends its events, and quits once they have been shown.
    struct Script {
        events: Vec<Event>,
        _alive: Arc<()>,
    }

    impl FrontEnd for Script {
        fn poll(&mut self, events: &mut Vec<Event>) {
            events.append(&mut self.events);
        }

        fn show(&mut self, _: &dot64_games::platform::Scene<'_>) -> Result<(), Failure> {
            self.events.push(Event::Quit);
            Ok(())
        }
    }

    #[test]
    fn only_a_yes_powers_off_and_only_after_the_front_ends_have_closed() {
        let answer = |keys: &[Key]| {
            let (state, alive) = (tempfile::tempdir().unwrap(), Arc::new(()));
            let options = PlayOptions { state: Some(state.path().into()), ..Default::default() };
            let (mut program, open) = (Program::play(&options).unwrap(), Arc::downgrade(&alive));
            program.offer_power_off(move || {
                Err(Failure::System(format!("off, with {} open", open.strong_count())))
            });
            let events =
                [Key::Up, Key::Enter].iter().chain(keys).copied().map(Event::Key).collect();
            run(
                program,
                vec![Box::new(Script { events, _alive: alive })],
                &Signals::catch().unwrap(),
            )
        };
        assert_eq!(answer(&[Key::Enter]), Ok(()));
        assert_eq!(
            answer(&[Key::Right, Key::Enter]),
            Err(Failure::System("off, with 0 open".into()))
        );
    }
}
