//! Spreads numbered tasks over the cores. Their results come in order, however many cores there are.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::{channel, sync_channel};
use std::thread;

use dot64_host::Failure;

use super::memory::runs_at_once;

/// Handing over each of many tiny results would take longer than making them.
const MAX_IN_A_BUNCH: u64 = 32;
/// So that no core is left with much to do once the others have finished.
const MIN_BUNCHES_EACH: u64 = 100;
const MAX_BUNCHES_WAITING: usize = 256;

pub(super) enum Message<Note, Outcome> {
    /// Sent on the way.
    Note(Note),
    /// The last message of a task.
    Done(Outcome),
}

#[derive(Clone, Copy)]
pub(super) struct Workers {
    tasks: u64,
    threads: usize,
}

impl Workers {
    /// For tasks numbered from 0, each of which plays on a board of at most this many cells.
    pub(super) fn new(tasks: u64, cells: usize) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { tasks, threads: runs_at_once((0..tasks).take(cores).count(), cells) }
    }

    /// Gives `receive` each task's number and small result, for as long as it returns true.
    pub(super) fn map<T: Send>(
        self,
        work: impl Fn(u64) -> Result<T, Failure> + Sync,
        mut receive: impl FnMut(u64, T) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        let size = self.tasks / (self.threads as u64 * MIN_BUNCHES_EACH);
        let size = size.clamp(1, MAX_IN_A_BUNCH);
        let work_on_bunch = |bunch, _: &mut dyn FnMut(Infallible)| {
            let tasks = (bunch * size..self.tasks).take(size as usize);
            tasks.map(|task| (task, work(task))).collect::<Vec<_>>()
        };
        let bunches = Self { tasks: self.tasks.div_ceil(size), ..self };
        bunches.stream(MAX_BUNCHES_WAITING, work_on_bunch, |Message::Done(results)| {
            for (task, result) in results {
                if !receive(task, result?)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Gives `receive` all the messages of one task, then of the next, for as long as it returns
    /// true. A worker gets at most `lead` messages ahead of it.
    pub(super) fn stream<Note: Send, Outcome: Send>(
        self,
        lead: usize,
        work: impl Fn(u64, &mut dyn FnMut(Note)) -> Outcome + Sync,
        mut receive: impl FnMut(Message<Note, Outcome>) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        let perform = |task, send: &mut dyn FnMut(Message<Note, Outcome>)| {
            let outcome = work(task, &mut |note| send(Message::Note(note)));
            send(Message::Done(outcome));
        };
        if self.threads == 1 {
            let mut received = Ok(true);
            for task in 0..self.tasks {
                perform(task, &mut |message| {
                    if received == Ok(true) {
                        received = receive(message);
                    }
                });
                if received != Ok(true) {
                    break;
                }
            }
            return received.map(|_| ());
        }
        let tasks = Mutex::new(0..self.tasks);
        let (tasks, perform) = (&tasks, &perform);
        thread::scope(|scope| {
            let (taken_by, takers) = channel();
            let spawn = move |worker: usize| {
                let ((sender, receiver), taken_by) = (sync_channel(lead), taken_by.clone());
                // Whoever is free takes the next task, and says so before another can take one.
                let take = move || {
                    let mut tasks = tasks.lock().ok()?;
                    tasks.next().filter(|_| taken_by.send(worker).is_ok())
                };
                scope.spawn(move || {
                    while let Some(task) = take() {
                        perform(task, &mut |message| _ = sender.send(message));
                    }
                });
                receiver
            };
            let channels: Vec<_> = (0..self.threads).map(spawn).collect();
            for worker in takers {
                for message in &channels[worker] {
                    let is_last = matches!(message, Message::Done(_));
                    if !receive(message)? {
                        return Ok(());
                    }
                    if is_last {
                        break;
                    }
                }
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_comes_once_and_in_order_on_any_number_of_threads() {
        for (threads, tasks) in [(1, 7), (2, 1), (2, 1001), (5, 20_003)] {
            let mut seen = Vec::new();
            let receive = |task, square| {
                seen.push((task, square));
                Ok(true)
            };
            Workers { tasks, threads }.map(|task| Ok(task * task), receive).unwrap();
            assert!(seen.into_iter().eq((0..tasks).map(|task| (task, task * task))), "{threads}");
        }
    }

    #[test]
    fn endless_work_stops_at_a_failure_or_when_nobody_wants_more() {
        for threads in [1, 3] {
            let (workers, failure) =
                (Workers { tasks: u64::MAX, threads }, Failure::Input("".into()));
            assert_eq!(workers.map(Ok, |task, _| Ok(task < 99)), Ok(()));
            let work = |task| if task == 99 { Err(failure.clone()) } else { Ok(()) };
            assert_eq!(workers.map(work, |_, ()| Ok(true)), Err(failure.clone()));
        }
    }
}
