//! The options of `show` that say how to read a file whose contents leave that open.

use std::fmt;
use std::str::FromStr;

use clap::{Args, ValueEnum};
use dot64_games::PanelSpec;

/// The longest side that an option or a program may declare for a picture.
const MAX_SIDE: usize = 8192;

#[derive(Args, Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// The size of each picture in a list of numbers, or in a sheet of sprites
    #[arg(long, value_name = "WxH")]
    pub(super) size: Option<PictureSize>,

    /// Show only these arrays of a program, in this order
    #[arg(long = "array", value_name = "NAME,...", value_delimiter = ',')]
    pub(super) arrays: Vec<String>,

    /// What the numbers of an array are
    #[arg(long)]
    pub(super) format: Option<Format>,

    /// Every second row of the picture is stored from right to left, as a strip of LEDs runs
    #[arg(long)]
    pub(super) zigzag: bool,

    /// What becomes of an image's white background [default: keep if it fits the panel, else dark]
    #[arg(long)]
    pub(super) background: Option<Background>,
}

impl ReadOptions {
    /// Whether any option is given that applies only to a program's arrays.
    pub(super) fn are_for_arrays(&self) -> bool {
        !self.arrays.is_empty() || self.format.is_some() || self.zigzag
    }

    pub(crate) fn is_any_given(&self) -> bool {
        self.are_for_arrays() || self.size.is_some() || self.background.is_some()
    }
}

/// The panel that pictures are read for, and the options that say how to read them.
#[derive(Clone, Copy)]
pub(crate) struct ReadRequest<'a> {
    pub(super) panel: PictureSize,
    pub(super) options: &'a ReadOptions,
}

impl<'a> ReadRequest<'a> {
    pub(crate) fn new(panel: PanelSpec, options: &'a ReadOptions) -> Self {
        Self { panel: panel.into(), options }
    }
}

/// How a list of numbers holds its LEDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    /// Bits along each row, with the high bit at the left
    Rows,
    /// The same with the low bit at the left, as in an XBM file
    Xbm,
    /// A byte for each column, with the low bit at the top
    Columns,
    /// The same with the high bit at the top
    ColumnsMsb,
    /// A number for each LED: 0 or 1, 0 to 15, or 0 to 255
    Levels,
    /// A colour of 16 bits for each LED
    Rgb565,
    /// 0xRRGGBB for each LED, or three bytes
    Rgb,
    /// 0xAARRGGBB for each LED
    Argb,
    /// 0xAABBGGRR for each LED, as Piskel writes it
    Abgr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Background {
    /// Show the image as it was drawn
    Keep,
    /// Leave the background dark, and light a black drawing on it
    Dark,
}

/// A width and a height, in pixels or LEDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PictureSize {
    pub(super) width: usize,
    pub(super) height: usize,
}

impl PictureSize {
    pub(super) const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// Returns `None` if either number is out of range for a picture's side.
    pub(super) fn checked(width: u64, height: u64) -> Option<Self> {
        let side = |side| usize::try_from(side).ok().filter(|side| (1..=MAX_SIDE).contains(side));
        Some(Self::new(side(width)?, side(height)?))
    }

    pub(super) fn area(self) -> usize {
        self.width.saturating_mul(self.height)
    }

    pub(super) fn fits_in(self, room: Self) -> bool {
        self.width <= room.width && self.height <= room.height
    }
}

impl From<PanelSpec> for PictureSize {
    fn from(panel: PanelSpec) -> Self {
        Self::new(panel.width(), panel.height())
    }
}

impl FromStr for PictureSize {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let sides = word.split_once(['x', 'X', '×']);
        let size = sides.and_then(|(w, h)| Self::checked(w.parse().ok()?, h.parse().ok()?));
        size.ok_or_else(|| {
            format!("it takes a width and a height from 1 to {MAX_SIDE}, as in 16x8")
        })
    }
}

impl fmt::Display for PictureSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Writes the name that `--format` takes.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}
