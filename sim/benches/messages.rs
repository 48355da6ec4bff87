//! Whether messages make a console's ticks late: `cargo bench -p dot64-sim --bench messages`.
//!
//! A console plays Snake in the real run loop while 20 clients send it 1,000 messages, each a
//! process of its own, and every fifth is killed. The same console is then left alone for as long.

use std::error::Error;
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use dot64_games::platform::{Event, Scene, TICKS_PER_SECOND};
use dot64_host::{ConsoleProgram, Failure, FrontEnd, Listener, PlayOptions, Program, Signals};

const CLIENTS: u32 = 20;
const MESSAGES_EACH: u32 = 50;
const IS_ISOLATED: &str = "--isolated";

/// A front end that records when each scene is shown, until the other end of `busy` is dropped.
struct Stopwatch {
    times: Sender<Instant>,
    busy: Receiver<()>,
}

impl FrontEnd for Stopwatch {
    fn poll(&mut self, events: &mut Vec<Event>) {
        events.extend(
            (self.busy.try_recv() == Err(TryRecvError::Disconnected)).then_some(Event::Quit),
        );
    }

    fn show(&mut self, _: &Scene<'_>) -> Result<(), Failure> {
        self.times.send(Instant::now()).ok();
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    if !env::args().any(|argument| argument == IS_ISOLATED) {
        // The socket is in a folder of its own, so that no message reaches a simulator of the
        // user's.
        let folder = tempfile::tempdir()?;
        let places = ["XDG_RUNTIME_DIR", "TMPDIR"].map(|name| (name, folder.path()));
        let status = Command::new(env::current_exe()?).arg(IS_ISOLATED).envs(places).status()?;
        return if status.success() { Ok(()) } else { Err(status.to_string().into()) };
    }
    println!("{:<10}{:>7}{:>7}{:>12}{:>12}", "", "ticks", "late", "99% within", "longest");
    let (start, counts) = (Instant::now(), [const { AtomicU32::new(0) }; 3]);
    measure("messages", || {
        thread::scope(|scope| {
            for _ in 0..CLIENTS {
                scope.spawn(|| client(&counts).expect("the simulator starts"));
                // The clients start one by one. Twenty at once would measure the operating system
                // instead.
                thread::sleep(Duration::from_millis(20));
            }
        });
    })?;
    let duration = start.elapsed();
    measure("idle", || thread::sleep(duration))?;
    let [shown, refused, killed] = counts.map(AtomicU32::into_inner);
    println!("{shown} messages shown, {refused} refused aloud, {killed} killed");
    println!(
        "The times are from one tick to the next. A tick is late if it comes with the next one."
    );
    match CLIENTS * MESSAGES_EACH - shown - refused - killed {
        0 => Ok(()),
        lost => Err(format!("{lost} messages failed without a word").into()),
    }
}

fn client([shown, refused, killed]: &[AtomicU32; 3]) -> io::Result<()> {
    for number in 1..=MESSAGES_EACH {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dot64-sim"));
        command.args(["say", "i", "--speed", "240", "--send"]).stderr(Stdio::piped());
        let mut process = command.spawn()?;
        let is_killed = number % 5 == 0;
        if is_killed {
            thread::sleep(Duration::from_millis(u64::from(number) * 10));
            process.kill()?;
        }
        let output = process.wait_with_output()?;
        if output.status.success() {
            shown.fetch_add(1, Relaxed);
        } else if !output.stderr.is_empty() {
            refused.fetch_add(1, Relaxed);
            thread::sleep(Duration::from_millis(200));
        } else if is_killed {
            killed.fetch_add(1, Relaxed);
        }
    }
    Ok(())
}

fn measure(name: &str, meanwhile: impl FnOnce() + Send) -> Result<(), Box<dyn Error>> {
    let (state, mut options) = (tempfile::tempdir()?, PlayOptions::default());
    (options.game, options.state) = (Some("snake".into()), Some(state.path().into()));
    let mut console = ConsoleProgram::built_in(&options)?;
    console.listen(Listener::for_simulator);
    let ((times, shown), (is_busy, busy)) = (channel(), channel());
    thread::scope(|scope| {
        scope.spawn(move || {
            meanwhile();
            drop(is_busy);
        });
        dot64_host::run(console, vec![Box::new(Stopwatch { times, busy })], &Signals::catch()?)
    })?;

    let times: Vec<_> = shown.iter().collect();
    let mut gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort();
    let late = gaps.iter().filter(|&&gap| gap >= Duration::from_secs(2) / TICKS_PER_SECOND).count();
    let (usual, longest) = (gaps[gaps.len() * 99 / 100], gaps[gaps.len() - 1]);
    println!("{name:<10}{:>7}{late:>7}{usual:>12.1?}{longest:>12.1?}", times.len());
    Ok(())
}
