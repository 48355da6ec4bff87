//! Builds the program again whenever one of its sources is saved.

mod cargo;
mod errors;
mod project;
mod sources;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, process};

use cargo::RunningBuild;
pub(super) use project::Project;
use sources::{SourceWatcher, Stamp, stamp};

/// A build is announced only after this long, so that one with nothing to do does not flash a notice.
const ANNOUNCE_AFTER: Duration = Duration::from_millis(300);

pub(super) struct Builder {
    project: Project,
    sources: SourceWatcher,
    running: Option<RunningBuild>,
    /// The first error of the last build, if that failed.
    error: Option<String>,
    /// The last good build, and the stamp that it had when Cargo made it.
    latest: (PathBuf, Stamp),
    /// What Cargo has printed, until it is passed on to the user.
    pub(super) log: Vec<u8>,
}

impl Builder {
    /// Starts a build at once, in case a source was saved while `cargo run` was compiling.
    pub(super) fn start(project: Project) -> Self {
        let (sources, latest) =
            (SourceWatcher::spawn(), (project.executable.clone(), stamp(&project.executable)));
        sources.add(project.sources(), SystemTime::now());
        let mut builder =
            Self { project, sources, running: None, error: None, latest, log: Vec::new() };
        builder.build();
        builder
    }

    /// The program of the last good build.
    pub(super) fn executable(&self) -> &Path {
        &self.latest.0
    }

    /// Returns true once for each new program that a build has made.
    pub(super) fn poll(&mut self) -> bool {
        if self.sources.take_change() {
            self.build();
        }
        let Some(run) = &mut self.running else { return false };
        let Some(has_succeeded) = run.poll(&mut self.log) else { return false };
        let (output, started) = (std::mem::take(&mut run.output), run.started);
        self.running = None;
        if !has_succeeded {
            self.sources.add(self.project.possible_sources(&output), started);
            self.error = Some(errors::first(&output).unwrap_or("The build failed.".into()));
            return false;
        }
        self.sources.add(self.project.sources(), started);
        let built = stamp(&self.project.executable);
        let is_new = built != self.latest.1;
        if is_new {
            self.latest = (self.project.executable.clone(), built);
        }
        is_new
    }

    /// What the user should know about the builds.
    pub(super) fn notice(&self) -> Option<String> {
        let elapsed = self.running.as_ref().and_then(|run| run.started.elapsed().ok());
        if elapsed > Some(ANNOUNCE_AFTER) { Some("Building...".into()) } else { self.error.clone() }
    }

    /// Starts a build. One that is still running is of older sources, so it is stopped.
    fn build(&mut self) {
        (self.running, self.error) = (None, None);
        if cfg!(windows) {
            self.move_aside();
        }
        match RunningBuild::start(self.project.build_command()) {
            Ok(run) => self.running = Some(run),
            Err(error) => self.error = Some(format!("Cannot run Cargo: {error}")),
        }
    }

    /// Windows lets a running program be renamed, but not replaced or deleted. If this fails, Cargo
    /// reports that it cannot replace the program.
    fn move_aside(&mut self) {
        let (path, folder) =
            (&self.project.executable, self.project.executable.with_file_name("watch-old"));
        for old in fs::read_dir(&folder).into_iter().flatten().flatten() {
            if old.path() != self.latest.0 {
                fs::remove_file(old.path()).ok();
            }
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let aside = folder.join(format!("{}-{now}.exe", process::id()));
        if fs::create_dir_all(folder).and_then(|()| fs::rename(path, &aside)).is_ok() {
            self.latest.0 = aside;
        }
    }
}
