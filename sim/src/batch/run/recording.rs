//! `--gif` and `--board-gif`: records one run at the speed at which the console would play it.

use dot64_games::platform::{BoardView, PanelSpec, Run, TICKS_PER_SECOND};
use dot64_host::Failure;
use gif::EncodingError;

use crate::batch::output::{LARGE_MEGABYTES, OutputWriter, Target};
use crate::graphics::board_gif::BoardGif;
use crate::graphics::panel_gif::{PanelGif, TICKS_PER_FRAME};

/// The ticks for which the last frame stays before the GIF loops.
const END_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub(super) struct Recording {
    target: Target,
    /// The GIF, or the first error in writing it, which is reported at the end of the run.
    gif: Result<Gif, EncodingError>,
    ticks: u32,
    /// Whether the user chose the run's length. If not, the GIF ends once it is large.
    is_length_chosen: bool,
    is_large: bool,
}

enum Gif {
    Panel(Box<PanelGif<OutputWriter>>),
    Board(Box<BoardGif<OutputWriter>>),
}

impl Recording {
    pub(super) fn of_panel(
        target: &Target,
        panel: PanelSpec,
        is_length_chosen: bool,
    ) -> Result<Self, Failure> {
        let gif = PanelGif::new(target.create()?, panel);
        Ok(Self::new(target, gif.map(|gif| Gif::Panel(gif.into())), is_length_chosen))
    }

    /// Starts a GIF of the whole board. The board's icons are in the folder of `file`.
    pub(super) fn of_board(
        target: &Target,
        board: &BoardView<'_>,
        file: &str,
        is_length_chosen: bool,
    ) -> Result<Self, Failure> {
        let gif = BoardGif::new(target.create()?, board, file);
        Ok(Self::new(target, gif.map(|gif| Gif::Board(gif.into())), is_length_chosen))
    }

    fn new(target: &Target, gif: Result<Gif, EncodingError>, is_length_chosen: bool) -> Self {
        Self { target: target.clone(), gif, ticks: 0, is_length_chosen, is_large: false }
    }

    /// Records the game's present state for this many ticks. Returns a warning the first time that
    /// the GIF is large.
    pub(super) fn add(&mut self, run: &mut Run, ticks: u32) -> Option<String> {
        self.draw(run, ticks);
        let (output, name) = match self.gif.as_ref().ok()? {
            Gif::Panel(gif) => (gif.output(), "the GIF"),
            Gif::Board(gif) => (gif.output(), "the board's GIF"),
        };
        if self.is_large || !output.is_large() {
            return None;
        }
        self.is_large = true;
        let advice = if self.is_length_chosen {
            "and goes on growing; fewer --steps make a smaller one"
        } else {
            "and ends there; give --steps N to choose its length"
        };
        let step = run.board().steps();
        Some(format!("{name} has reached {LARGE_MEGABYTES} MB at step {step}, {advice}"))
    }

    pub(super) fn finish(mut self, run: &mut Run) -> Result<(), Failure> {
        self.draw(run, END_TICKS);
        let finished = self.gif.and_then(|gif| match gif {
            Gif::Panel(gif) => gif.finish(),
            Gif::Board(gif) => gif.finish(),
        });
        finished.map_err(|error| self.target.failure(error))?.finish()
    }

    fn draw(&mut self, run: &mut Run, ticks: u32) {
        if self.is_large && !self.is_length_chosen {
            return;
        }
        let first = self.ticks;
        self.ticks = first.wrapping_add(ticks);
        let instants = (0..ticks).map(|tick| first.wrapping_add(tick));
        let mut instants = instants.filter(|tick| tick.is_multiple_of(TICKS_PER_FRAME));
        let added = match &mut self.gif {
            Ok(Gif::Panel(gif)) => instants.try_for_each(|tick| gif.add(&run.canvas_at(tick))),
            // Nothing on the board blinks, so one picture serves for all these ticks.
            Ok(Gif::Board(gif)) => gif.add(&run.board(), instants.count()),
            Err(_) => return,
        };
        if let Err(error) = added {
            self.gif = Err(error);
        }
    }
}
