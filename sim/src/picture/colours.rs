//! The terminal's colours, and a few more for depth.

pub(crate) use dot64_games::platform::palette::theme::{
    ACCENT, BACKGROUND, CELL, MUTED, TEXT, TROUGH, WARNING,
};
use embedded_graphics::pixelcolor::Rgb888;

/// Behind the board, the page and the chart.
pub(crate) const CARD: Rgb888 = Rgb888::new(25, 27, 35);
/// A choice under the pointer, and the top of a key.
pub(crate) const RAISED: Rgb888 = Rgb888::new(50, 54, 68);
/// Behind the current choice.
pub(crate) const SELECTED: Rgb888 = Rgb888::new(58, 50, 38);
/// Behind a notice.
pub(crate) const ALERT: Rgb888 = Rgb888::new(62, 32, 34);
/// Sentences and captions.
pub(crate) const PROSE: Rgb888 = Rgb888::new(178, 184, 198);
