//! A private PulseAudio server whose only output is recorded, and the notes in that recording.

use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::waiting::{Running, eventually};

const RATE: usize = 48_000;
/// A sound is taken to be over after this much silence.
const QUIET_SAMPLES: usize = RATE / 5;
/// Cycles whose lengths differ by less than this share belong to one note. A semitone is 6%.
const SAME_PITCH: f64 = 0.02;
/// Fewer cycles than this are only the change from one note to the next.
const MIN_CYCLES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub(super) hertz: f64,
    pub(super) ticks: f64,
}

pub(super) fn socket(folder: &Path) -> PathBuf {
    folder.join("sound-socket")
}

/// Returns the variables that keep a program away from every sound server but the one in `folder`.
pub(super) fn environment(folder: &Path) -> [(&'static str, OsString); 4] {
    [
        ("PULSE_SERVER", format!("unix:{}", socket(folder).display()).into()),
        ("HOME", folder.into()),
        ("XDG_RUNTIME_DIR", folder.into()),
        ("DBUS_SESSION_BUS_ADDRESS", "disabled:".into()),
    ]
}

pub(super) struct SoundServer {
    recording: PathBuf,
    _recorder: Running,
    _server: Running,
}

impl SoundServer {
    pub(super) fn start(folder: &Path) -> Self {
        let start = |line: &str, modules: &[String], output: Stdio| {
            let mut words = line.split_whitespace();
            let mut command = Command::new(words.next().unwrap());
            command.args(words).args(modules.iter().map(|module| format!("--load={module}")));
            command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
            command.envs(environment(folder)).stdout(output).stderr(Stdio::null());
            Running(command.spawn().expect("pulseaudio and pulseaudio-utils are installed"))
        };
        let path = socket(folder);
        let modules = [
            format!("module-null-sink format=s16le channels=1 rate={RATE}"),
            format!("module-native-protocol-unix auth-anonymous=1 socket={}", path.display()),
        ];
        let server = "pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no \
                      --disable-shm --realtime=no --high-priority=no";
        let server = start(server, &modules, Stdio::null());
        eventually("the sound server", || UnixStream::connect(&path).is_ok());

        let recording = folder.join("recording");
        let recorder = format!(
            "parec --device=null.monitor --format=s16le --channels=1 --rate={RATE} --latency-msec=10"
        );
        let recorder = start(&recorder, &[], File::create(&recording).unwrap().into());
        let started = Self { recording, _recorder: recorder, _server: server };
        eventually("the recording", || !started.samples().is_empty());
        started
    }

    /// Runs `cause`, and returns the notes that follow, once there are `count` and then a silence.
    pub(super) fn listen<T>(&self, count: usize, cause: impl FnOnce() -> T) -> Vec<Note> {
        let (start, mut heard) = (self.samples().len(), Vec::new());
        let _kept_until_heard = cause();
        eventually("the notes", || {
            let samples = &self.samples()[start..];
            heard = notes(samples);
            heard.len() >= count && samples.ends_with(&[0; QUIET_SAMPLES])
        });
        heard
    }

    pub(super) fn has_heard_something(&self) -> bool {
        !notes(&self.samples()).is_empty()
    }

    fn samples(&self) -> Vec<i16> {
        let bytes = fs::read(&self.recording).unwrap();
        bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect()
    }
}

/// Measures each cycle of the wave from one rise through zero to the next, and groups the cycles.
fn notes(samples: &[i16]) -> Vec<Note> {
    let rise = |(index, pair): (usize, &[i16])| {
        let [before, after] = [pair[0], pair[1]].map(f64::from);
        (before < 0.0 && after >= 0.0).then(|| index as f64 + before / (before - after))
    };
    let rises: Vec<_> = samples.windows(2).enumerate().filter_map(rise).collect();
    let cycles: Vec<_> = rises.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let runs = cycles.chunk_by(|one, next| (one / next - 1.0).abs() < SAME_PITCH);
    let note = |run: &[f64]| {
        let seconds = run.iter().sum::<f64>() / RATE as f64;
        Note { hertz: run.len() as f64 / seconds, ticks: seconds * 60.0 }
    };
    runs.filter(|run| run.len() >= MIN_CYCLES).map(note).collect()
}
