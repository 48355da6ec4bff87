//! `--board-png`: writes the whole board in colour.

use dot64_games::BoardView;
use dot64_host::Failure;

use crate::batch::output::{OutputWriter, Target};
use crate::graphics::board_painter::BoardPainter;

pub(super) struct BoardPng {
    output: OutputWriter,
    file: String,
}

impl BoardPng {
    /// Opens the PNG file. The board's icons are in the folder of `file`.
    pub(super) fn create(target: &Target, file: &str) -> Result<Self, Failure> {
        Ok(Self { output: target.create()?, file: file.into() })
    }

    pub(super) fn finish(mut self, board: &BoardView<'_>) -> Result<(), Failure> {
        let mut painter = BoardPainter::new(board.size(), &self.file);
        let (width, height) = painter.size();
        let bytes = painter.paint_bytes(board);
        let mut encoder = png::Encoder::new(&mut self.output, width.into(), height.into());
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&bytes)?;
            writer.finish()
        });
        written.map_err(|error| self.output.failure(error))?;
        self.output.finish()
    }
}
