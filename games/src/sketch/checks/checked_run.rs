//! A game under a check, which says how to repeat its panic.

use alloc::format;
use alloc::string::String;
use core::ops::{Deref, DerefMut};

use dot64_core::PanelSpec;

use crate::engine::entry::Entry;
use crate::engine::run::Run;
use crate::engine::settings::Settings;

/// A [`Run`] that records its input. If it is dropped by a panic, it prints that input as a test.
#[cfg_attr(not(any(unix, windows)), expect(dead_code, reason = "nothing can be printed here"))]
pub(super) struct CheckedRun<'a> {
    /// It is `None` only while the game starts, which can panic too.
    run: Option<Run>,
    entry: &'a Entry,
    settings: Settings,
    seed: u64,
}

pub(super) fn start<'a>(
    entry: &'a Entry,
    settings: &Settings,
    panel: PanelSpec,
    seed: u64,
) -> Result<CheckedRun<'a>, String> {
    let mut checked = CheckedRun { run: None, entry, settings: settings.snapshot(), seed };
    let run = Run::new(entry, settings, seed)
        .map_err(|error| format!("it does not start on {panel}: {error}"))?;
    checked.run.insert(run.on_panel(panel)).runner_mut().start_recording();
    Ok(checked)
}

impl Deref for CheckedRun<'_> {
    type Target = Run;

    fn deref(&self) -> &Run {
        self.run.as_ref().expect("`start` returns only a started game")
    }
}

impl DerefMut for CheckedRun<'_> {
    fn deref_mut(&mut self) -> &mut Run {
        self.run.as_mut().expect("`start` returns only a started game")
    }
}

/// This is the crate's only use of `std`. It is built only for systems that can run a test.
#[cfg(any(unix, windows))]
impl Drop for CheckedRun<'_> {
    fn drop(&mut self) {
        extern crate std;
        use crate::engine::moment::replaying_test;
        use crate::engine::script::Script;

        if !std::thread::panicking() {
            return;
        }
        let script = match &mut self.run {
            Some(run) => run.runner_mut().recorded_script(),
            None => Some(Script::at_start()),
        };
        let test = script.and_then(|it| replaying_test(self.entry, &self.settings, self.seed, &it));
        if let Some(test) = test {
            std::eprintln!("\nTo reach this panic again, paste this into your tests:\n\n{test}");
        }
    }
}
