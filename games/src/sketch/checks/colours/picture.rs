//! Divides what a sketch has drawn into blobs: groups of touching dots that look the same.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size, level};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::engine::run::Run;
use crate::render::look::{Level, Look, Rhythm};
use crate::render::sprite::{at_full_level, nearest_letter};

/// Two colours differ clearly if, at full level, a channel differs by this much. Red and orange do
/// not, but yellow and green do.
const MIN_CHANNEL_DIFFERENCE: u8 = 128;
/// Greys of one level that are further apart than this can be told apart.
const MAX_GREY_DIFFERENCE: u8 = 2;

/// A kind of thing, as far as a picture can tell: dots of one colour, level and rhythm.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    pub(super) level: Level,
    pub(super) rhythm: Rhythm,
    /// The sprite letter of the nearest colour, as a capital.
    pub(super) letter: char,
}

impl Kind {
    /// All that a red panel shows of this kind.
    pub(super) fn on_red(self) -> (Level, Rhythm) {
        (self.level, self.rhythm)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Dot {
    pub(super) at: Pos,
    pub(super) kind: Kind,
    pub(super) colour: Rgb888,
}

impl Dot {
    /// Whether the two have clearly different colours, which a red panel shows alike.
    pub(super) fn is_confused_with(self, other: Self) -> bool {
        if self.kind.on_red() != other.kind.on_red() || self.kind == other.kind {
            return false;
        }
        let [a, b] = [self, other].map(|dot| at_full_level(dot.colour));
        a.into_iter().zip(b).any(|(a, b)| a.abs_diff(b) >= MIN_CHANNEL_DIFFERENCE)
            && level(self.colour).abs_diff(level(other.colour)) <= MAX_GREY_DIFFERENCE
    }
}

/// The smallest rectangle around some positions.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    first: Pos,
    last: Pos,
}

impl Bounds {
    pub(super) fn of(at: Pos) -> Self {
        Self { first: at, last: at }
    }

    pub(super) fn with(self, at: Pos) -> Self {
        Self {
            first: Pos::new(self.first.row.min(at.row), self.first.col.min(at.col)),
            last: Pos::new(self.last.row.max(at.row), self.last.col.max(at.col)),
        }
    }

    pub(super) fn size(self) -> Size {
        Size::new(self.last.row - self.first.row + 1, self.last.col - self.first.col + 1)
    }

    /// The number of positions that are inside both.
    pub(super) fn overlap(self, other: Self) -> usize {
        let shared = |axis: fn(Pos) -> usize| {
            let end = axis(self.last).min(axis(other.last)) + 1;
            end.saturating_sub(axis(self.first).max(axis(other.first)))
        };
        shared(|at| at.row) * shared(|at| at.col)
    }
}

pub(super) struct Blob {
    /// Its first dot in reading order.
    pub(super) first: Dot,
    /// Where each of its dots is, as rows and columns from the first.
    pub(super) shape: Vec<[isize; 2]>,
    /// The longer side of the rectangle around it.
    pub(super) length: usize,
    /// Whether it touches nothing else that is as bright, so that it is a whole thing, and not a
    /// part of a sprite or the trail behind something.
    pub(super) stands_alone: bool,
    /// Whether dots that are confused with it are on more than one of its sides.
    pub(super) is_surrounded: bool,
}

impl Blob {
    /// Whether it is too small to be known by its shape.
    pub(super) fn is_small(&self) -> bool {
        self.length <= 2
    }
}

/// The whole canvas of a sketch, except what it has drawn as optional.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Picture {
    pub(super) size: Size,
    pub(super) dots: Vec<Option<Dot>>,
}

impl Picture {
    pub(super) fn of(run: &Run) -> Self {
        let (game, view) = (run.game(), run.view());
        // Neighbours mostly have the same colour, so this saves most searches for a letter.
        let mut latest = (Rgb888::BLACK, '.');
        let dot = |at| {
            let light = game.light(at, view);
            let Look::Drawn(_, rhythm) = light.look else { return None };
            if light.colour != latest.0 {
                latest = (light.colour, nearest_letter(light.colour).to_ascii_uppercase());
            }
            let kind = Kind { level: light.look.level(), rhythm, letter: latest.1 };
            let matters = rhythm != Rhythm::Optional && kind.level != Level::Off;
            matters.then_some(Dot { at, kind, colour: light.colour })
        };
        let size = game.status().size;
        Self { size, dots: size.positions().map(dot).collect() }
    }

    pub(super) fn blobs(&self) -> Vec<Blob> {
        let (mut blobs, mut is_taken) = (Vec::new(), vec![false; self.dots.len()]);
        for &first in self.dots.iter().flatten() {
            if !core::mem::replace(&mut is_taken[self.size.index(first.at)], true) {
                blobs.push(self.blob_from(first, &mut is_taken));
            }
        }
        blobs
    }

    fn blob_from(&self, first: Dot, is_taken: &mut [bool]) -> Blob {
        let (mut shape, mut bounds, mut pending) =
            (Vec::new(), Bounds::of(first.at), vec![first.at]);
        let (mut stands_alone, mut confused_sides) = (true, 0);
        while let Some(at) = pending.pop() {
            shape.push(offset(first.at, at));
            bounds = bounds.with(at);
            for dir in Dir::EIGHT {
                let Some(index) = self.size.step(at, dir).map(|next| self.size.index(next)) else {
                    continue;
                };
                let Some(next) = self.dots[index] else { continue };
                if next.kind != first.kind {
                    stands_alone &= next.kind.level < first.kind.level;
                    let is_side = dir.down == 0 || dir.right == 0;
                    confused_sides += usize::from(is_side && next.is_confused_with(first));
                } else if !core::mem::replace(&mut is_taken[index], true) {
                    pending.push(next.at);
                }
            }
        }
        let length = bounds.size().rows.max(bounds.size().cols);
        Blob { first, shape, length, stands_alone, is_surrounded: confused_sides > length }
    }

    /// The part of the picture around a place, in colour and as a red panel shows it, side by side.
    pub(super) fn around(&self, centre: Pos) -> String {
        const MAX_SIDE: usize = 32;
        let range = |centre: usize, length: usize| {
            let start = centre.saturating_sub(MAX_SIDE / 2).min(length.saturating_sub(MAX_SIDE));
            start..length.min(start + MAX_SIDE)
        };
        let mut text = String::new();
        for row in range(centre.row, self.size.rows) {
            let dots = range(centre.col, self.size.cols);
            let dots = dots.map(|col| self.dots[self.size.index(Pos::new(row, col))]);
            text += "    ";
            text.extend(dots.clone().map(|dot| dot.map_or('.', |dot| nearest_letter(dot.colour))));
            text += "    ";
            text.extend(dots.map(|dot| dot.map_or('.', |dot| dot.kind.level.sign())));
            text += "\n";
        }
        text
    }
}

/// The rows and the columns from one position to another.
fn offset(from: Pos, to: Pos) -> [isize; 2] {
    [to.row as isize - from.row as isize, to.col as isize - from.col as isize]
}
