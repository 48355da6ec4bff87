//! Records the whole board in colour as an animated GIF.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use dot64_games::BoardView;
use gif::{Encoder, EncodingError, Frame, Repeat};

use crate::board_painter::BoardPainter;
use crate::panel_gif::HUNDREDTHS_PER_FRAME;
use crate::pixels::channels;

/// Writes the frames of a GIF to `W` as they are added.
pub struct BoardGif<W: Write> {
    encoder: Encoder<W>,
    painter: BoardPainter,
    /// The pixels of the latest frame. The next frame holds only those that differ.
    shown: Vec<u32>,
    /// The latest frame, which is written once its delay is known.
    pending: Option<Frame<'static>>,
}

impl<W: Write> BoardGif<W> {
    pub fn new(output: W, board: &BoardView<'_>, file: &str) -> Result<Self, EncodingError> {
        let painter = BoardPainter::new(board.size(), file);
        let (width, height) = painter.size();
        let mut encoder = Encoder::new(output, width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        // No colour has this value, so every pixel of the first frame counts as changed.
        let shown = vec![u32::MAX; usize::from(width) * usize::from(height)];
        Ok(Self { encoder, painter, shown, pending: None })
    }

    /// Adds a picture of the board that lasts as long as this many frames of a panel's GIF.
    pub fn add(&mut self, board: &BoardView<'_>, frames: usize) -> Result<(), EncodingError> {
        if frames == 0 {
            return Ok(());
        }
        let width = self.painter.size().0.into();
        let pixels = self.painter.paint(board);
        if let Some(patch) = patch(&self.shown, pixels, width) {
            self.shown.copy_from_slice(pixels);
            self.pending.replace(patch).map(|last| self.encoder.write_frame(&last)).transpose()?;
        }
        if let Some(Frame { delay, .. }) = &mut self.pending {
            let frames = u16::try_from(frames).unwrap_or(u16::MAX);
            *delay = delay.saturating_add(frames.saturating_mul(HUNDREDTHS_PER_FRAME));
        }
        Ok(())
    }

    pub fn output(&self) -> &W {
        self.encoder.get_ref()
    }

    pub fn finish(mut self) -> Result<W, EncodingError> {
        self.pending.map(|last| self.encoder.write_frame(&last)).transpose()?;
        self.encoder.into_inner()
    }
}

/// Makes a frame of the smallest rectangle that holds all changed pixels. The unchanged pixels in
/// it are transparent. Returns `None` if nothing has changed.
fn patch(old: &[u32], new: &[u32], width: usize) -> Option<Frame<'static>> {
    let rows = span(old.chunks(width).zip(new.chunks(width)).map(|(old, new)| old != new))?;
    let differs = |col| rows.clone().any(|row| old[row * width + col] != new[row * width + col]);
    let cols = span((0..width).map(differs))?;
    let places = rows.clone().flat_map(|row| row * width + cols.start..row * width + cols.end);
    let changes: Vec<_> = places.map(|at| (old[at] != new[at]).then_some(new[at])).collect();

    let runs = || changes.chunk_by(PartialEq::eq).map(|run| (run[0], run.len()));
    let (palette, indices) = palette(runs().filter_map(|(colour, count)| Some((colour?, count))));
    let transparent = palette.len() as u8;
    let mut buffer = Vec::with_capacity(changes.len());
    for (colour, count) in runs() {
        buffer.resize(buffer.len() + count, colour.map_or(transparent, |it| indices[&it]));
    }
    Some(Frame {
        top: rows.start as u16,
        left: cols.start as u16,
        width: cols.len() as u16,
        height: rows.len() as u16,
        transparent: Some(transparent),
        palette: Some(palette.into_iter().chain([0]).flat_map(channels).collect()),
        buffer: buffer.into(),
        ..Frame::default()
    })
}

/// Returns the range from the first true flag to the last.
fn span(
    mut flags: impl ExactSizeIterator<Item = bool> + DoubleEndedIterator + Clone,
) -> Option<Range<usize>> {
    Some(flags.clone().position(|flag| flag)?..flags.rposition(|flag| flag)? + 1)
}

/// Returns the 255 commonest colours, and for every colour the index of the nearest of those.
///
/// A board consists mostly of flat colours. This keeps them exact, so that they do not flicker from
/// frame to frame.
fn palette(runs: impl Iterator<Item = (u32, usize)>) -> (Vec<u32>, BTreeMap<u32, u8>) {
    let mut counts = BTreeMap::<u32, usize>::new();
    runs.for_each(|(colour, count)| *counts.entry(colour).or_default() += count);
    let mut palette: Vec<_> = counts.keys().copied().collect();
    palette.sort_by_key(|colour| Reverse(counts[colour]));
    palette.truncate(u8::MAX.into());
    let nearest = |colour: u32| {
        let distance = |other: u32| -> u32 {
            let pairs = channels(colour).into_iter().zip(channels(other));
            pairs.map(|(this, that)| u32::from(this.abs_diff(that)).pow(2)).sum()
        };
        let found = palette.iter().zip(0..u8::MAX).min_by_key(|&(&other, _)| distance(other));
        (colour, found.map_or(0, |(_, index)| index))
    };
    let indices = counts.into_keys().map(nearest).collect();
    (palette, indices)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_holds_only_what_changed() {
        let patch = patch(&[1; 9], &[1, 1, 1, 1, 7, 1, 1, 7, 0x0a0b0c], 3).unwrap();
        assert_eq!([patch.left, patch.top, patch.width, patch.height], [1, 1, 2, 2]);
        assert_eq!((&*patch.buffer, patch.transparent), (&[0, 2, 0, 1][..], Some(2)));
        assert_eq!(patch.palette.unwrap()[..6], [0, 0, 7, 10, 11, 12]);
    }

    #[test]
    fn rare_colours_give_way_to_their_nearest() {
        let common = (0..255).map(|red| (red << 16, 2));
        let (palette, indices) = palette([(0x09_00_01, 1)].into_iter().chain(common));
        assert_eq!((palette.len(), palette[usize::from(indices[&0x09_00_01])]), (255, 0x09_00_00));
    }
}
