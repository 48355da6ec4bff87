//! What is known about a whole program while each of its arrays is read.

use std::collections::HashMap;

use super::declared::DeclaredSizes;
use super::uses::Uses;
use super::values::Number;
use crate::pictures::options::ReadOptions;

/// A shorter list is taken for arguments, coordinates or the like, and not for a picture.
pub(super) const MIN_ROWS: usize = 5;
/// A list with fewer colours is taken for a palette.
pub(super) const MIN_LEDS: usize = MIN_ROWS * MIN_ROWS;

/// What the whole program, and the command line, say about its arrays.
pub(super) struct ProgramContext<'a> {
    pub(super) options: &'a ReadOptions,
    pub(super) sizes: DeclaredSizes,
    pub(super) uses: Uses<'a>,
    pub(super) palettes: &'a HashMap<&'a str, Vec<Number>>,
    pub(super) is_led_control: bool,
    /// Whether the program uses MD_MAX72xx, or MD_Parola, which is built on it.
    pub(super) is_md_max72xx: bool,
    pub(super) is_uno_r4: bool,
    pub(super) is_piskel: bool,
    /// Whether the program drives an LED strip, which a panel folds into rows.
    pub(super) has_strip: bool,
}
