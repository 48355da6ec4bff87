//! Text in Noto Sans, which is compiled into the program.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, PxScaleFont, ScaleFont, point};

use super::font::{Font, Glyph};
use super::rect::Rect;

/// Light text on a dark background looks thin unless its edges are brightened by this gamma.
const GAMMA: f32 = 0.75;

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the font is built in"))
});

/// The window measures all its text on every tick, and looking a character up in the font is slow.
static ASCII_ADVANCES: LazyLock<[Vec<f32>; 2]> = LazyLock::new(|| {
    [false, true].map(|is_bold| ('\0'..='\x7f').map(|c| relative_advance(c, is_bold)).collect())
});

fn face(font: Font) -> PxScaleFont<&'static FontRef<'static>> {
    FACES[usize::from(font.is_bold)].as_scaled(font.height as f32)
}

/// Returns how far a character moves the pen, in pixels.
pub(super) fn advance(c: char, font: Font) -> f32 {
    let known = ASCII_ADVANCES[usize::from(font.is_bold)].get(c as usize).copied();
    known.unwrap_or_else(|| relative_advance(c, font.is_bold)) * font.height as f32
}

/// Returns a character's advance as a fraction of the height of a line.
fn relative_advance(c: char, is_bold: bool) -> f32 {
    let face = face(Font { height: 1, is_bold });
    face.h_advance(face.glyph_id(c))
}

/// Renders a character that starts `offset` of a pixel to the right of the pen.
pub(super) fn rasterise(c: char, font: Font, offset: f32) -> Glyph {
    let face = face(font);
    let mut glyph = face.scaled_glyph(c);
    glyph.position = point(offset, face.ascent().round() - 1.0);
    let Some(outline) = face.outline_glyph(glyph) else { return Glyph::default() };
    let bounds = outline.px_bounds();
    let (width, height) = (bounds.width() as usize, bounds.height() as usize);
    let mut opacities = vec![0; width * height];
    outline.draw(|x, y, cover| {
        opacities[y as usize * width + x as usize] = (cover.powf(GAMMA) * 255.0) as u8
    });
    let area = Rect::new(bounds.min.x as i32, bounds.min.y as i32, width as i32, height as i32);
    Glyph { area, opacities }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_latin_greek_and_cyrillic_have_all_their_letters() {
        for font in [Font::regular(20), Font::bold(20)] {
            let has = |c| face(font).glyph_id(c).0 != 0;
            assert!("Zoë Łukasz Nguyễn Σοφία Ґалина Юрий…".chars().all(has));
            assert!(!has('猫'));
        }
    }
}
