//! The options that batch commands share, which choose the game, its settings and the seeds.

use std::path::PathBuf;

use dot64_games::platform::{Catalogue, Entry, PanelSpec, Run, Settings};
use dot64_host::{Failure, GameOptions};

const DEFAULT_SEED: u64 = 1;

#[derive(clap::Args)]
pub(super) struct GameSetup {
    /// The game; `list` shows them
    game: String,

    #[command(flatten)]
    pub(super) options: GameOptions,

    /// Start from the settings that the console offers on the panel, in place of the defaults
    #[arg(long)]
    preset: bool,

    /// Accepted so that the options for playing work here too. The folder is never touched
    #[arg(long, hide = true)]
    state: Option<PathBuf>,
}

impl GameSetup {
    pub(super) fn load(
        &self,
        games: &Catalogue,
        panel: PanelSpec,
    ) -> Result<(&'static Entry, Settings), Failure> {
        let entry = games.find(&self.game)?;
        let mut settings =
            if self.preset { entry.offered(panel) } else { entry.settings_on(panel) };
        self.options.apply(&mut settings)?;
        Ok((entry, settings))
    }
}

/// Returns the first of `runs` consecutive seeds, or an error if the last would overflow.
pub(super) fn first_seed(given: Option<u64>, runs: u64) -> Result<u64, Failure> {
    let first = given.unwrap_or(DEFAULT_SEED);
    first.checked_add(runs - 1).map(|_| first).ok_or_else(|| {
        Failure::Input(format!("--seed plus --runs goes past the last seed, {}", u64::MAX))
    })
}

/// Returns the number of cells of the board, which is what a run's memory grows with.
pub(super) fn cells(run: &Run) -> usize {
    let size = run.board().size();
    size.rows * size.cols
}
