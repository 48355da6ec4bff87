//! Reads image files, and reduces them to a size that a panel can show.
//!
//! There are two passes, one to analyse the image and one to reduce it, so that all frames of an
//! animation are treated alike.

mod backdrop;
mod decoders;
mod file;
mod frame;
mod grid;

use backdrop::PixelCounts;
pub(super) use file::FileType;
pub use file::decode_icon;
use file::{ImageFile, Visit};
use grid::{ArtGrid, Edges};

use super::diagnostic::{Diagnostic, check_count};
use super::options::{PictureSize, ReadRequest};
use super::picture::{KEPT_SIZE, Parsed, SourcePicture, resized, shrunk};

/// Anything smaller is too coarse to be a sprite or an icon.
const MIN_SPRITE: PictureSize = PictureSize::new(5, 5);

/// An image, cut into pictures of one size. In most images, each frame is one picture.
struct SpriteSheet<'a> {
    image: &'a ImageFile<'a>,
    cell: PictureSize,
    /// The grid, if the pictures are enlarged pixel art.
    grid: Option<ArtGrid>,
    tally: PixelCounts,
}

pub(super) fn read(
    file_type: FileType,
    bytes: &[u8],
    request: ReadRequest<'_>,
) -> Result<Parsed, Diagnostic> {
    let image = ImageFile::open(file_type, bytes)?;
    let (size, panel) = (image.size, request.panel);
    let mut sheet = SpriteSheet::survey(&image, request.options.size.unwrap_or(size), panel)?;
    let mut warnings = Vec::new();
    if request.options.size.is_none()
        && let Some(strip) = sheet.as_strip(panel)?
    {
        let (cell, count) = (strip.cell, size.area() / strip.cell.area());
        warnings.push(Diagnostic::new(format!(
            "it is taken for a strip of {count} sprites; --size {cell} says so, and --size {size} \
             shows it as one picture"
        )));
        sheet = strip;
    }

    let (reduced, has_colour) = (sheet.reduced(), sheet.tally.has_colour());
    let (backdrop, hint) =
        sheet.tally.backdrop(sheet.cell, reduced, panel, request.options.background);
    warnings.extend(hint.map(Diagnostic::new));
    let mut pictures = Vec::new();
    each_cell(&image, sheet.cell, &mut |cell, delay| {
        let pixel = |x: usize, y: usize| backdrop.light(cell[y * sheet.cell.width + x]);
        let pixels = match &sheet.grid {
            Some(grid) => grid.middles().map(|(x, y)| pixel(x, y)).collect(),
            None => resized(sheet.cell, reduced, pixel).collect(),
        };
        pictures.push(SourcePicture { width: reduced.width, pixels, has_colour, delay });
    })?;
    Ok(Parsed { pictures, warnings })
}

impl<'a> SpriteSheet<'a> {
    fn survey(
        image: &'a ImageFile<'a>,
        cell: PictureSize,
        panel: PictureSize,
    ) -> Result<Self, Diagnostic> {
        let size = image.size;
        if !size.width.is_multiple_of(cell.width) || !size.height.is_multiple_of(cell.height) {
            let why = format!("the image is {size}, which --size {cell} does not divide");
            return Err(Diagnostic::new(why));
        }
        check_count(size.area() / cell.area() * image.frame_count)?;
        let (mut edges, mut tally) = (Edges::new(cell), PixelCounts::default());
        each_cell(image, cell, &mut |pixels, _| {
            edges.add(pixels);
            tally.add(pixels, cell.width);
        })?;
        let grid = if cell.fits_in(panel) { None } else { edges.grid(tally.has_margin()) };
        Ok(Self { image, cell, grid, tally })
    }

    /// The size at which its pictures are kept.
    fn reduced(&self) -> PictureSize {
        self.grid.as_ref().map_or(shrunk(self.cell, KEPT_SIZE), |grid| grid.size)
    }

    /// Whether the panel has an LED for each pixel, or for each square of enlarged art.
    fn is_icon(&self, panel: PictureSize) -> bool {
        self.reduced().fits_in(panel) && MIN_SPRITE.fits_in(self.reduced())
    }

    /// Returns the image cut into a row or a column of sprites, if it seems to be one. Shown whole,
    /// a long image would be only a thin line.
    fn as_strip(&self, panel: PictureSize) -> Result<Option<Self>, Diagnostic> {
        let PictureSize { width, height } = self.cell;
        let has_panels_shape = width * panel.height == height * panel.width;
        if self.image.frame_count > 1
            || self.cell.fits_in(panel)
            || has_panels_shape
            || width == height
        {
            return Ok(None);
        }
        let square = PictureSize::new(width.min(height), width.min(height));
        let lines_up = width == panel.width || height == panel.height;
        let cell = if lines_up && !square.fits_in(panel) { panel } else { square };
        let divides = width.is_multiple_of(cell.width) && height.is_multiple_of(cell.height);
        if !divides || !MIN_SPRITE.fits_in(cell) || self.is_icon(panel) && !cell.fits_in(panel) {
            return Ok(None);
        }
        let strip = Self::survey(self.image, cell, panel)?;
        // Do not cut up a photo, or an ordinary picture that is just twice as wide as it is high.
        let is_pixel_art = cell.fits_in(KEPT_SIZE) || strip.grid.is_some();
        let is_long = self.cell.area() > 2 * cell.area();
        Ok((strip.is_icon(panel) || is_pixel_art && is_long).then_some(strip))
    }
}

/// Calls `visit` with the pixels of each picture, in reading order, and with its frame's delay.
fn each_cell(image: &ImageFile<'_>, cell: PictureSize, visit: Visit<'_>) -> Result<(), Diagnostic> {
    let size = image.size;
    image.each_frame(&mut |frame, delay| {
        for band in frame.chunks(size.width * cell.height) {
            if cell.width == size.width {
                visit(band, delay);
                continue;
            }
            for left in (0..size.width).step_by(cell.width) {
                let rows = band.chunks(size.width).flat_map(|row| &row[left..left + cell.width]);
                visit(&rows.copied().collect::<Vec<_>>(), delay);
            }
        }
    })
}
