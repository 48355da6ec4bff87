//! The `scores` command, which prints the high scores as lines of text or as JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use dot64_games::platform::{Catalogue, RankedScore, printable};
use serde_json::json;

use crate::failure::Failure;
use crate::output::{print, warn};
use crate::saves::StateFolder;

/// Print the high scores, one on each line
#[derive(Args, Clone, Debug)]
pub struct ScoresOptions {
    /// Only those of this game
    game: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// The folder of records, settings and your own levels
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
}

impl ScoresOptions {
    /// Prints the high scores. `usual_state` is the folder to read unless these options name one.
    ///
    /// # Errors
    /// If the game is unknown, or the folder or its records cannot be read.
    pub fn run(&self, games: &Catalogue, usual_state: Option<&Path>) -> Result<(), Failure> {
        let state = self.state.as_deref().or(usual_state);
        // Printing no scores for a mistyped folder would look as if they were lost.
        if let Some(folder) = state.filter(|folder| !folder.is_dir()) {
            return Err(Failure::Input(format!("there is no folder {}", folder.display())));
        }
        let mut warnings = Vec::new();
        let saved = StateFolder::new(state.map(Path::to_owned))
            .records(&mut warnings)
            .map_err(Failure::Input)?;
        let mut scores = saved.ranked_scores(games);
        if let Some(name) = &self.game {
            // The folder may also have the scores of a game that only another console has.
            if !saved.records.contains_key(&name.to_lowercase()) {
                games.find(name)?;
            }
            scores.retain(|ranked| ranked.game.eq_ignore_ascii_case(name));
        }
        warnings.iter().for_each(warn);
        if self.json {
            print(as_json(&scores))?;
        } else if scores.is_empty() {
            writeln!(io::stderr(), "There are no high scores yet.").ok();
        } else {
            let lines: Vec<_> = scores.iter().map(|ranked| printable(&ranked.words)).collect();
            print(lines.join("\n"))?;
        }
        Ok(())
    }
}

fn as_json(scores: &[RankedScore<'_>]) -> String {
    let objects = scores.iter().map(|ranked| {
        json!({
            "game": ranked.game,
            "difficulty": ranked.difficulty,
            "rank": ranked.rank,
            "name": ranked.name,
            "score": ranked.score,
            "fewest_wins": ranked.fewest_wins,
        })
    });
    format!("{:#}", objects.collect::<serde_json::Value>())
}
