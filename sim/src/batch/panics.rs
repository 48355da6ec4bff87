//! Says how to reach a panic of a batch run again.

use std::panic::{self, AssertUnwindSafe};

use dot64_games::platform::{Entry, Error, Moment, Run, RunEvent, Script, Settings};

/// Everything that decides how one run goes.
#[derive(Clone, Copy)]
pub(super) struct RunRecipe<'a> {
    pub(super) entry: &'static Entry,
    pub(super) settings: &'a Settings,
    pub(super) seed: u64,
}

impl RunRecipe<'_> {
    /// Does the same as [`Run::new`], and reports a panic of the game.
    pub(super) fn start(self) -> Result<Run, Error> {
        let start = AssertUnwindSafe(|| Run::new(self.entry, self.settings, self.seed));
        panic::catch_unwind(start).unwrap_or_else(|panic| {
            self.report(None, 0);
            panic::resume_unwind(panic)
        })
    }

    /// Does the same as [`Run::play`], and reports a panic of the game.
    pub(super) fn play(
        self,
        run: &mut Run,
        script: Option<&Script>,
        steps: Option<u64>,
        mut watch: impl FnMut(&mut Run, RunEvent),
    ) {
        // The start counts as a step too, so this is the number of the step that is under way.
        let mut step = 0;
        let play = AssertUnwindSafe(|| {
            run.play(script, steps, &mut |run, event| {
                step += u64::from(event.is_step);
                watch(run, event);
            });
        });
        if let Err(panic) = panic::catch_unwind(play) {
            self.report(script, step);
            panic::resume_unwind(panic);
        }
    }

    fn report(self, script: Option<&Script>, step: u64) {
        let script = script.cloned().unwrap_or_default();
        // A script that already says where it stops takes no second `stop`, and needs none.
        let script = format!("{script} stop:{step}").parse().unwrap_or(script);
        dot64_host::report_panic(&Moment::new(self.entry, self.settings, self.seed, script));
    }
}
