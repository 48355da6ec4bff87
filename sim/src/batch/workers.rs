//! Spreads numbered tasks over the processor's cores. The results arrive in the order of the tasks,
//! however many cores there are.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::{channel, sync_channel};
use std::thread;

use dot64_host::Failure;

use super::memory::runs_at_once;

/// Small tasks are done in chunks of up to this many, because sending each result to the main
/// thread would take longer than computing it.
const MAX_CHUNK_SIZE: u64 = 32;
/// Each thread gets at least this many chunks, so that none has much left to do when the others
/// have finished.
const MIN_CHUNKS_PER_THREAD: u64 = 100;
const MAX_BUFFERED_CHUNKS: usize = 256;

pub(super) enum TaskMessage<Update, Outcome> {
    /// An intermediate result, which a task sends while it runs.
    Update(Update),
    /// The final result, which is the last message of a task.
    Done(Outcome),
}

#[derive(Clone, Copy)]
pub(super) struct Workers {
    tasks: u64,
    threads: usize,
}

impl Workers {
    /// Prepares for tasks that are numbered from 0, and that each play on a board of at most
    /// `cells` cells.
    pub(super) fn new(tasks: u64, cells: usize) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { tasks, threads: runs_at_once((0..tasks).take(cores).count(), cells) }
    }

    /// Runs the tasks, and calls `receive` with the number and result of each until it returns
    /// false. Many results may be buffered, so they should be small.
    pub(super) fn map<T: Send>(
        self,
        work: impl Fn(u64) -> Result<T, Failure> + Sync,
        mut receive: impl FnMut(u64, T) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        let size = self.tasks / (self.threads as u64 * MIN_CHUNKS_PER_THREAD);
        let size = size.clamp(1, MAX_CHUNK_SIZE);
        let work_on_chunk = |chunk, _: &mut dyn FnMut(Infallible)| {
            let tasks = (chunk * size..self.tasks).take(size as usize);
            tasks.map(|task| (task, work(task))).collect::<Vec<_>>()
        };
        let chunks = Self { tasks: self.tasks.div_ceil(size), ..self };
        chunks.stream(MAX_BUFFERED_CHUNKS, work_on_chunk, |TaskMessage::Done(results)| {
            for (task, result) in results {
                if !receive(task, result?)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Runs the tasks, and calls `receive` with all the messages of the first task, then those of
    /// the second, and so on until it returns false. Each worker buffers at most `capacity` messages.
    pub(super) fn stream<Update: Send, Outcome: Send>(
        self,
        capacity: usize,
        work: impl Fn(u64, &mut dyn FnMut(Update)) -> Outcome + Sync,
        mut receive: impl FnMut(TaskMessage<Update, Outcome>) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        let perform = |task, send: &mut dyn FnMut(TaskMessage<Update, Outcome>)| {
            let outcome = work(task, &mut |update| send(TaskMessage::Update(update)));
            send(TaskMessage::Done(outcome));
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
                let ((sender, receiver), taken_by) = (sync_channel(capacity), taken_by.clone());
                // A worker announces the task that it takes while it still holds the lock. So
                // `takers` lists the workers in the order of their tasks.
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
                    let is_last = matches!(message, TaskMessage::Done(_));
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
