//! A picture as a list of shapes. Because the list is plain data, it can be compared with the
//! previous one so that only the changes are painted, and it can be tested without a display.

use std::sync::Arc;

use dot64_games::platform::{Canvas, Figure, Shape};
use embedded_graphics::pixelcolor::Rgb888;

use super::font::Font;
use super::rect::Rect;
use crate::leds::{Region, Spacing};

/// A part of a picture. Its elements are painted in order, and are clipped to its area.
#[derive(Debug, Default, PartialEq)]
pub struct Layer {
    pub area: Rect,
    pub elements: Vec<Element>,
}

#[derive(Debug, PartialEq)]
pub struct Element {
    pub area: Rect,
    pub primitive: Primitive,
}

#[derive(Debug, PartialEq)]
pub enum Primitive {
    /// A filled rectangle with rounded corners. The radii are those of the top left, top right,
    /// bottom left and bottom right corners.
    RoundedRect {
        colour: Rgb888,
        radii: [i32; 4],
    },
    Outline {
        colour: Rgb888,
        radius: i32,
        width: i32,
    },
    Text {
        text: String,
        font: Font,
        colour: Rgb888,
    },
    /// An LED panel. The element's area has exactly the size that the [`Spacing`] gives the panel.
    Leds(Canvas, Spacing),
    Piece {
        piece: PieceSprite,
        opacity: u8,
    },
    /// A bitmap that is stretched over the element's area.
    Bitmap(Arc<Bitmap>),
    /// A line through points that are evenly spaced from left to right, with heights from 0 to 1.
    Curve {
        heights: Vec<f32>,
        width: f32,
        colour: Rgb888,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceSprite {
    pub shape: Shape,
    /// A character, such as a ghost, that is drawn in place of the plain shape.
    pub figure: Option<Figure>,
    pub colour: Rgb888,
}

/// An image whose pixels each have a colour and an opacity, row by row.
#[derive(Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub width: usize,
    pub pixels: Vec<(Rgb888, u8)>,
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Element {
    /// Returns the rectangle of all the pixels that painting this element may change.
    pub(crate) fn bounds(&self) -> Rect {
        match self.primitive {
            Primitive::Text { font, .. } => self.area.inset(-font.overhang(), 0),
            _ => self.area,
        }
    }

    /// Calls `changed` with areas outside which the two elements look the same.
    fn compare(&self, other: &Self, changed: &mut dyn FnMut(Rect)) {
        match (&self.primitive, &other.primitive) {
            _ if self == other => {}
            (Primitive::Leds(this, spacing), Primitive::Leds(that, _))
                if self.area == other.area && this.panel() == that.panel() =>
            {
                for Region { cols, rows } in spacing.changes(this, that) {
                    let (x, y) = (self.area.x + cols.start as i32, self.area.y + rows.start as i32);
                    changed(Rect::new(x, y, cols.len() as i32, rows.len() as i32));
                }
            }
            _ => [self.bounds(), other.bounds()].into_iter().for_each(changed),
        }
    }
}

impl Layer {
    pub fn new(area: Rect) -> Self {
        Self { area, elements: Vec::new() }
    }

    pub fn add(&mut self, area: Rect, primitive: Primitive) {
        if !area.is_empty() {
            self.elements.push(Element { area, primitive });
        }
    }

    pub fn rounded_rect(&mut self, area: Rect, radius: i32, colour: Rgb888) {
        self.add(area, Primitive::RoundedRect { colour, radii: [radius; 4] });
    }

    pub fn outline(&mut self, area: Rect, radius: i32, width: i32, colour: Rgb888) {
        self.add(area, Primitive::Outline { colour, radius, width: width.max(1) });
    }

    pub fn shape(&mut self, square: Rect, shape: Shape, colour: Rgb888) {
        let piece = PieceSprite { shape, figure: None, colour };
        self.add(square, Primitive::Piece { piece, opacity: u8::MAX });
    }

    /// Adds an LED panel in the middle of `room`, as large as fits.
    pub fn leds(&mut self, room: Rect, canvas: Canvas) {
        let spacing = Spacing::within(canvas.panel(), room.width as usize, room.height as usize);
        let Region { cols, rows } = spacing.whole(canvas.panel());
        self.add(
            room.centred(cols.len() as i32, rows.len() as i32),
            Primitive::Leds(canvas, spacing),
        );
    }

    /// Adds one line of text, vertically centred in `room`, and shortened if it is too wide.
    pub fn text(&mut self, room: Rect, align: Align, text: &str, font: Font, colour: Rgb888) {
        let text = font.start(text, room.width);
        let mut area = room.centred(font.width(&text), font.height);
        area.x = match align {
            Align::Left => room.x,
            Align::Centre => area.x,
            Align::Right => room.right() - area.width,
        };
        self.add(area, Primitive::Text { text, font, colour });
    }

    /// Calls `changed` with areas outside which the two layers look the same.
    pub(crate) fn compare(&self, other: &Self, changed: &mut dyn FnMut(Rect)) {
        if self.area != other.area {
            return changed(self.area.union(other.area));
        }
        let mut changed = |area: Rect| changed(area.intersection(self.area));
        for (this, that) in self.elements.iter().zip(&other.elements) {
            this.compare(that, &mut changed);
        }
        let paired = self.elements.len().min(other.elements.len());
        let unpaired = self.elements[paired..].iter().chain(&other.elements[paired..]);
        unpaired.map(Element::bounds).for_each(changed);
    }
}
