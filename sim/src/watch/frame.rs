//! The changed pixels of the window, on their way from the build that painted them to `watch`.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::graphics::paint::Surface;
use crate::graphics::rect::Rect;

#[derive(Debug, PartialEq)]
pub(super) struct Frame {
    /// The whole picture. When its size changes, all of it is sent.
    pub(super) area: Rect,
    pub(super) changed: Vec<Rect>,
    /// The rows of each changed area in turn, in this machine's byte order.
    pub(super) pixels: Vec<u8>,
}

impl Frame {
    pub(super) fn copy_from(surface: &Surface, changed: &[Rect]) -> Self {
        let area = surface.area();
        let changed = changed.iter().map(|part| part.intersection(area));
        let changed: Vec<_> = changed.filter(|part| !part.is_empty()).collect();
        let mut pixels = Vec::new();
        for part in &changed {
            let rows = surface.pixels().chunks(area.width as usize).skip(part.y as usize);
            for row in rows.take(part.height as usize) {
                pixels.extend_from_slice(cast_slice(&row[part.x as usize..part.right() as usize]));
            }
        }
        Self { area, changed, pixels }
    }

    pub(super) fn copy_to(&self, surface: &mut Surface) {
        if surface.area() != self.area {
            *surface = Surface::new(self.area);
        }
        let mut rest = self.pixels.as_slice();
        for &part in &self.changed {
            surface.rows(part, |row, _, _| {
                let row: &mut [u8] = cast_slice_mut(row);
                if let Some(bytes) = rest.split_off(..row.len()) {
                    row.copy_from_slice(bytes);
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_changed_areas_arrive_even_if_they_overlap_or_stick_out() {
        let area = Rect::new(0, 0, 4, 3);
        let (mut painted, mut shown) = (Surface::new(area), Surface::default());
        painted.rows(area, |row, _, y| {
            row.iter_mut().zip(1..).for_each(|(it, x)| *it = 10 * y as u32 + x)
        });
        let changed = [Rect::new(-1, 0, 3, 2), Rect::new(9, 0, 1, 1), Rect::new(1, 1, 9, 9)];
        Frame::copy_from(&painted, &changed).copy_to(&mut shown);
        assert_eq!(shown.pixels(), [[1, 2, 0, 0], [11, 12, 13, 14], [0, 22, 23, 24]].concat());
    }
}
