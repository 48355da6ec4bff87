//! The size and colours of a panel.

use core::fmt;
use core::str::FromStr;

use crate::error::Error;
use crate::geometry::Size;
use crate::text::quoted;

/// The LEDs along one side of a matrix. Larger panels are made of whole matrices.
pub const SIDE: usize = 8;
/// The size of one matrix.
pub const MATRIX: Size = Size::square(SIDE);
/// The most LEDs along one side of a panel.
pub const MAX_SIDE: usize = 64;
/// The most LEDs in a panel.
pub const MAX_LEDS: usize = 1024;

/// What each LED of a panel can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum LedKind {
    Grey,
    Colour,
    OnOff,
}

impl LedKind {
    const ALL: [Self; 3] = [Self::Grey, Self::Colour, Self::OnOff];

    /// What follows the size in a panel's name.
    fn suffix(self) -> &'static str {
        match self {
            Self::Grey => "",
            Self::Colour => "-rgb",
            Self::OnOff => "-onoff",
        }
    }
}

/// How many LEDs a panel has, and whether they have levels or colours. The default is the bare 8x8
/// matrix.
///
/// ```
/// let panel: dot64_core::PanelSpec = "32x8-rgb".parse()?;
/// assert_eq!((panel.width(), panel.height(), panel.is_colour()), (32, 8, true));
/// # Ok::<(), dot64_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PanelSpec {
    width: u16,
    height: u16,
    kind: LedKind,
}

impl PanelSpec {
    /// The names of the panels that a simulator offers.
    pub const USUAL: &[&str] = &[
        "8x8",
        "8x8-rgb",
        "16x16",
        "16x16-rgb",
        "32x8",
        "32x8-rgb",
        "32x32-rgb",
        "8x8-onoff",
        "32x8-onoff",
    ];

    /// The rule for a panel's name, worded to follow "it takes" in a message.
    pub const ALLOWED: &str = "WxH, WxH-rgb or WxH-onoff, with sides of 8, 16, 24 and so on up to 64, and at most 1024 LEDs";

    /// The bare 8x8 red matrix.
    pub const BARE: Self = Self { width: SIDE as u16, height: SIDE as u16, kind: LedKind::Grey };

    /// A red or a colour panel. Returns `None` unless the sides are multiples of 8, up to 64, with
    /// at most 1,024 LEDs in all.
    pub fn new(width: usize, height: usize, is_colour: bool) -> Option<Self> {
        let is_side = |side| (SIDE..=MAX_SIDE).contains(&side) && side % SIDE == 0;
        (is_side(width) && is_side(height) && width * height <= MAX_LEDS).then_some(Self {
            width: width as u16,
            height: height as u16,
            kind: if is_colour { LedKind::Colour } else { LedKind::Grey },
        })
    }

    /// The same size with LEDs that are only on or off, as those of a MAX7219 or an HT16K33 are.
    #[must_use]
    pub fn on_off(self) -> Self {
        Self { kind: LedKind::OnOff, ..self }
    }

    /// The same panel with its width and height exchanged.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self { width: self.height, height: self.width, ..self }
    }

    /// The same size with LEDs that show colours.
    #[must_use]
    pub fn colour(self) -> Self {
        Self { kind: LedKind::Colour, ..self }
    }

    /// The number of LEDs.
    pub fn led_count(self) -> usize {
        self.size().area()
    }

    /// The number of LEDs from left to right.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of LEDs from top to bottom.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// Whether each LED has a red, a green and a blue light.
    pub fn is_colour(self) -> bool {
        self.kind == LedKind::Colour
    }

    /// Whether each LED is only on or off, with no levels between.
    pub fn is_on_off(self) -> bool {
        self.kind == LedKind::OnOff
    }

    /// A colour panel of any size, for a game that is smaller or larger than a real panel. The sides
    /// need not be multiples of 8.
    pub fn of_size(size: Size) -> Self {
        Self { width: size.cols as u16, height: size.rows as u16, kind: LedKind::Colour }
    }

    /// A red panel of every allowed size.
    pub fn every_size() -> impl Iterator<Item = Self> {
        let sides = || (SIDE..=MAX_SIDE).step_by(SIDE);
        sides().flat_map(move |height| {
            sides().filter_map(move |width| Self::new(width, height, false))
        })
    }

    /// The same size in one colour, with levels.
    pub fn grey(self) -> Self {
        Self { kind: LedKind::Grey, ..self }
    }

    /// The panel's rows and columns of LEDs.
    #[inline]
    pub fn size(self) -> Size {
        Size::new(self.height(), self.width())
    }

    /// Whether the panel is 8x8, and so has no room for a score beside a game.
    pub fn is_small(self) -> bool {
        self.size() == MATRIX
    }

    /// The 8x8 panel with the same kind of LEDs.
    pub fn small(self) -> Self {
        Self { kind: self.kind, ..Self::BARE }
    }
}

impl Default for PanelSpec {
    fn default() -> Self {
        Self::BARE
    }
}

impl fmt::Display for PanelSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}{}", self.width, self.height, self.kind.suffix())
    }
}

impl FromStr for PanelSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let lower = text.trim().to_ascii_lowercase();
            let (size, suffix) = lower.split_at(lower.find('-').unwrap_or(lower.len()));
            let kind = LedKind::ALL.into_iter().find(|kind| kind.suffix() == suffix)?;
            let (width, height) = size.split_once(['x', '×'])?;
            let grey = Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?, false)?;
            Some(Self { kind, ..grey })
        };
        read().ok_or_else(|| {
            Error::new(format_args!(
                "a panel cannot be {}; it takes {}",
                quoted(text),
                Self::ALLOWED
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::*;

    #[test]
    fn a_panel_reads_as_it_is_written() {
        for text in ["8x8", "8x8-rgb", "64x16", "32x32-rgb", "8x64", "32x8-onoff"] {
            assert_eq!(text.parse::<PanelSpec>().unwrap().to_string(), text);
        }
        assert_eq!(" 16×16-RGB".parse::<PanelSpec>().unwrap().to_string(), "16x16-rgb");
    }

    #[test]
    fn an_impossible_panel_is_told_what_is_allowed() {
        let huge = "99999999999999999999x8";
        for text in
            ["", "8", "0x8", "12x8", "72x8", "64x24", "8x8-red", "-8x8", "8x8-rgb-onoff", huge]
        {
            assert!(
                text.parse::<PanelSpec>().unwrap_err().to_string().ends_with(PanelSpec::ALLOWED),
                "{text}"
            );
        }
    }
}
