//! The colours of the terminal's theme, and a few more for backgrounds.

pub use dot64_games::platform::palette::theme::{
    ACCENT, BACKGROUND, CELL, MUTED, TEXT, TROUGH, WARNING,
};
use embedded_graphics::pixelcolor::Rgb888;

/// The background of the board, the page and the chart.
pub const CARD: Rgb888 = Rgb888::new(25, 27, 35);
/// The background of a choice under the pointer, and the chart's grid lines.
pub const RAISED: Rgb888 = Rgb888::new(50, 54, 68);
/// The background of the selected choice.
pub const SELECTED: Rgb888 = Rgb888::new(58, 50, 38);
/// The background of a notice.
pub const ALERT: Rgb888 = Rgb888::new(62, 32, 34);
/// The colour of sentences and captions.
pub const PROSE: Rgb888 = Rgb888::new(178, 184, 198);
