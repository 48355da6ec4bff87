//! The picture that tells a player how many lives are left.

use dot64_core::Pos;

use crate::render::cell::colours;
use crate::render::light::Light;
use crate::render::look::Look;
use crate::render::view::View;

/// How many lives the picture has room for.
pub(crate) const MAX_LIVES_SHOWN: usize = 3;

#[rustfmt::skip]
const PICTURE: [&[u8; 8]; 8] = [
    b".++..++.",
    b"++++++++",
    b".++++++.",
    b"..++++..",
    b"...++...",
    b"........",
    b"11.22.33",
    b"11.22.33",
];

/// One LED of a picture that covers the game: a large heart above a block for each life. The block
/// of a lost life is faint.
pub(crate) fn light(lives_left: usize, view: View, led: Pos) -> Light {
    match view.small(led, |dot| PICTURE[dot.row][dot.col]) {
        None | Some(b'.') => Light::OFF,
        Some(b'+') => Look::MEDIUM.tinted(colours::RED),
        Some(life) if usize::from(life - b'0') <= lives_left => Look::FULL.tinted(colours::YELLOW),
        // On an on/off panel a faint block would look like a remaining life.
        Some(_) if view.is_on_off => Light::OFF,
        Some(_) => Look::FAINT.white(),
    }
}
