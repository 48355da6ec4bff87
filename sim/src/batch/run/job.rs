//! Plays one run of a batch, and makes its report.

use std::sync::Mutex;

use dot64_games::platform::{Canvas, Measure, PanelSpec, Run, RunEvent, Script, Settings};
use dot64_host::Failure;
use embedded_graphics::prelude::IntoStorage;
use serde_json::{Map, json};

use super::board::BoardPng;
use super::recording::Recording;
use crate::batch::list::value_json;
use crate::batch::panics::RunRecipe;
use crate::batch::progress::BatchProgress;
use crate::batch::stats::StatRow;
use crate::batch::warnings::RunWarning;

/// What all the runs of a batch have in common.
pub(super) struct RunJob<'a> {
    /// The first run. The others differ from it only in their seeds.
    pub(super) first: RunRecipe<'a>,
    /// The value of `--panel`. If it is given, the report includes the panel's pixels.
    pub(super) panel: Option<PanelSpec>,
    pub(super) script: Option<&'a Script>,
    pub(super) steps: Option<u64>,
    pub(super) wants_rows: bool,
    /// The GIFs and the PNG to write. The first run takes them, as only that run is recorded.
    pub(super) pictures: Mutex<Option<PictureOutputs>>,
    pub(super) progress: BatchProgress,
}

#[derive(Default)]
pub(super) struct PictureOutputs {
    pub(super) recordings: Vec<Recording>,
    pub(super) snapshot: Option<BoardPng>,
}

pub(super) enum RunUpdate {
    Row(StatRow),
    Warning(String),
}

pub(super) struct RunReport {
    pub(super) json: String,
    pub(super) sides: Vec<String>,
    pub(super) winners: Vec<usize>,
    pub(super) warning: Option<RunWarning>,
    pub(super) memory_problems: Vec<String>,
}

impl RunJob<'_> {
    /// Plays the run with this number, counted from 0, and passes its intermediate results to
    /// `send`.
    pub(super) fn play(
        &self,
        number: u64,
        send: &mut dyn FnMut(RunUpdate),
    ) -> Result<RunReport, Failure> {
        let seed = self.first.seed + number;
        let recipe = RunRecipe { seed, ..self.first };
        let mut run = recipe.start()?.on_panel(self.panel.unwrap_or_default());
        let pictures = (number == 0).then(|| self.pictures.lock().ok()?.take()).flatten();
        let PictureOutputs { mut recordings, snapshot } = pictures.unwrap_or_default();
        recipe.play(&mut run, self.script, self.steps, |run, moment: RunEvent| {
            if moment.is_step && self.wants_rows {
                send(RunUpdate::Row(StatRow::new(seed, &run.board())));
            }
            if moment.is_step {
                self.progress.stepped(|| run.board().steps());
            }
            for warning in recordings.iter_mut().filter_map(|gif| gif.add(run, moment.ticks)) {
                send(RunUpdate::Warning(warning));
            }
        });
        recordings.into_iter().try_for_each(|gif| gif.finish(&mut run))?;
        snapshot.map(|png| png.finish(&run.board())).transpose()?;
        Ok(self.report(seed, &mut run))
    }

    fn report(&self, seed: u64, run: &mut Run) -> RunReport {
        let frame = run.frame().rows();
        let pixels = self.panel.map(|_| pixel_rows(&run.canvas_at(0)));
        let (board, sides) = (run.board(), run.side_names());
        let stats = board.stats().into_iter().map(|stat| match stat.measure {
            Measure::Count(count) => (stat.name, json!(count)),
            Measure::Share(share) => (stat.name, json!(share)),
            Measure::Map(rows) => (stat.name, json!(rows)),
        });
        let mut json = json!({
            "game": self.first.entry.name,
            "seed": seed,
            "steps": board.steps(),
            "over": board.ending().is_some(),
            "winners": board.winners(),
            "scores": board.scores(),
            "board": board.symbols(),
            "frame": frame,
            "stats": stats.collect::<Map<_, _>>(),
            "ending": board.ending(),
            "settings": settings_json(self.first.settings),
            "names": sides,
        });
        if let Some(pixels) = pixels {
            json["pixels"] = json!(pixels);
        }
        let memory = board.memory();
        if !memory.is_empty() {
            json["memory"] = memory.iter().collect();
        }
        let warning = RunWarning::of(run, self.steps).filter(|_| self.script.is_none());
        RunReport {
            json: json.to_string(),
            sides,
            winners: board.winners().into(),
            warning,
            memory_problems: board.memory_problems(),
        }
    }
}

/// Returns the settings as JSON, together with the parameters of the level file.
fn settings_json(settings: &Settings) -> Map<String, serde_json::Value> {
    let own = settings.iter().map(|(setting, value)| (setting.name.into(), value_json(value)));
    let parameters = settings.parameters();
    own.chain(parameters.iter().map(|it| (it.name().into(), json!(it.value())))).collect()
}

fn pixel_rows(canvas: &Canvas) -> Vec<Vec<String>> {
    let rows = canvas.pixels().chunks(canvas.panel().width());
    rows.map(|row| row.iter().map(|led| format!("{:06x}", led.into_storage())).collect()).collect()
}
