//! `dot64 bench` runs the real scan thread on simulated pins that record the time, and compares it
//! with two baselines. It drives no hardware, so it runs on any Linux machine, even during a game.

mod baselines;
mod latency;
mod measure;
pub(crate) mod probe;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use std::{fmt, thread};

use dot64_boards::{RefreshRate, Wiring};
use dot64_core::{Image, PanelSpec, SIDE};
use dot64_host::Failure;
use serde::Serialize;

use self::baselines::ProbePins;
use self::latency::Latency;
use self::measure::{Measurements, watch};
use self::probe::Probe;
use crate::hardware::make_punctual;

/// How long each of the main pictures is measured.
const SECONDS: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the figures as one line of JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Serialize)]
struct Report {
    target_hz: u16,
    real_time: bool,
    #[serde(flatten)]
    game: Measurements,
    sixteen_levels: Measurements,
    on_off: Measurements,
    blank: Measurements,
    key_to_light_ms: Latency,
    baselines: Baselines,
    /// The scan thread's reports, such as that it had to slow down on a single core.
    notices: Vec<String>,
}

#[derive(Serialize)]
struct Baselines {
    busy_loop: Measurements,
    thread_sleep: Measurements,
    thread_sleep_sixteen_levels: Measurements,
}

/// Measures for about 30 seconds, at `refresh` or the default rate, and prints the figures.
pub(crate) fn run(args: &Args, refresh: Option<RefreshRate>) -> Result<(), Failure> {
    if !args.json {
        eprintln!("Measuring for about 30 seconds...");
    }
    let report = measure_all(refresh.unwrap_or_default())?;
    let text = if args.json {
        serde_json::to_string(&report).expect("figures are plain numbers")
    } else {
        report.to_string()
    };
    writeln!(io::stdout(), "{text}")
        .map_err(|error| Failure::System(format!("cannot print: {error}")))
}

fn measure_all(refresh: RefreshRate) -> Result<Report, Failure> {
    let probe = Probe::default();
    // The probe does not use the pin numbers.
    let matrix = probe.matrix(&Wiring { refresh, ..Wiring::new([0; SIDE], [0; SIDE]) })?;
    let ours = |picture: &Image, seconds| {
        matrix.show(picture);
        watch(&probe, picture, seconds)
    };
    let (picture, gradient) = (&measure::game(), &measure::sixteen_levels());
    let game = ours(picture, SECONDS);
    let on_off = ours(&measure::on_off(), 3);
    let sixteen_levels = ours(gradient, SECONDS);
    let blank = ours(&Image::new(PanelSpec::BARE), 1);
    let notices = matrix.faults().map(|fault| fault.to_string()).collect();

    let [thread_sleep, thread_sleep_sixteen_levels] = [picture, gradient].map(|picture| {
        let levels = baselines::level_rows(picture);
        baseline(picture, SECONDS, || {
            make_punctual();
            let mut due = Instant::now();
            move |lines: &mut ProbePins| baselines::sleeping(lines, &levels, refresh, &mut due)
        })
    });
    let levels = baselines::level_rows(picture);
    // The busy loop gets no real-time priority, with which it would lock up its core.
    let busy_loop =
        baseline(picture, 1, || |lines: &mut ProbePins| baselines::busy_loop(lines, &levels));
    Ok(Report {
        target_hz: refresh.hertz(),
        real_time: matrix.is_real_time(),
        game,
        sixteen_levels,
        on_off,
        blank,
        key_to_light_ms: latency::measure(&probe, matrix)?,
        baselines: Baselines { busy_loop, thread_sleep, thread_sleep_sixteen_levels },
        notices,
    })
}

/// Measures a baseline. On a new thread, it calls `prepare`, and then repeats the refresh function
/// that `prepare` returns.
fn baseline<R: FnMut(&mut ProbePins)>(
    picture: &Image,
    seconds: usize,
    prepare: impl FnOnce() -> R + Send,
) -> Measurements {
    let (probe, done) = (Probe::default(), AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            let (mut lines, mut refresh) = (probe.pins(), prepare());
            while !done.load(Ordering::Relaxed) {
                refresh(&mut lines);
            }
        });
        let figures = watch(&probe, picture, seconds);
        done.store(true, Ordering::Relaxed);
        figures
    })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let priority = if self.real_time { "real-time" } else { "ordinary" };
        writeln!(f, "Aiming at {} Hz, with {priority} priority.\n", self.target_hz)?;
        writeln!(f, "{:23}refresh  slowest LED    CPU  unevenness (worst)  level error", "")?;
        for (name, figures) in [
            ("a game's picture", &self.game),
            ("  thread::sleep", &self.baselines.thread_sleep),
            ("  original loop", &self.baselines.busy_loop),
            ("16 levels", &self.sixteen_levels),
            ("  thread::sleep", &self.baselines.thread_sleep_sixteen_levels),
            ("on and off", &self.on_off),
            ("blank", &self.blank),
        ] {
            let Measurements { refresh_hz, slowest_pulse_hz, cpu_percent, .. } = figures;
            write!(f, "{name:18}{refresh_hz:9.1} Hz{slowest_pulse_hz:10.1} Hz{cpu_percent:6.1}%")?;
            let worst = format!("({:.1}%)", figures.worst_second_unevenness_percent);
            let Measurements { unevenness_percent, level_error_percent, .. } = figures;
            writeln!(f, "{unevenness_percent:10.1}%{worst:>9}{level_error_percent:12.1}%")?;
        }
        let Latency { median, worst } = self.key_to_light_ms;
        write!(f, "\nFrom key to light: {median:.1} ms, and {worst:.1} ms at worst.")?;
        self.notices.iter().try_for_each(|notice| write!(f, "\nNote: {notice}."))?;
        match self.game.stolen_ms {
            0 => Ok(()),
            ms => {
                write!(f, "\nThis virtual machine's host stopped it for {ms} ms of the first row.")
            }
        }
    }
}
