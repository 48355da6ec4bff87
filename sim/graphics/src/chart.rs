//! The live chart of a simulation's populations.

use std::collections::VecDeque;

use dot64_games::platform::{BoardView, Measure};
use embedded_graphics::pixelcolor::Rgb888;

use super::context::DrawContext;
use crate::colours;
use crate::drawing::{Align, Layer, Primitive};
use crate::font::Font;
use crate::rect::{Rect, scaled};

/// A long legend is drawn in a smaller font, down to this line height in pixels.
const MIN_FONT_SIZE: i32 = 11;
const MAX_STEPS: usize = 400;
const MIN_STEPS: usize = 20;

#[derive(Default)]
pub struct LiveChart {
    curves: Vec<StatHistory>,
    steps: u64,
}

struct StatHistory {
    name: String,
    colour: Rgb888,
    is_share: bool,
    values: VecDeque<f64>,
}

impl LiveChart {
    /// Records the board's stats if the game has made a step. Returns true if there is anything to
    /// chart.
    pub fn observe(&mut self, board: Option<&BoardView<'_>>) -> bool {
        let Some(board) = board else {
            *self = Self::default();
            return false;
        };
        let stats: Vec<_> = board
            .stats()
            .into_iter()
            .filter_map(|stat| Some((stat.colour?, stat.number()?, stat)))
            .collect();
        // A board at step 0 always starts a new chart, because it cannot be told from another game
        // that is also at step 0.
        let is_same_game = board.steps() >= self.steps.max(1)
            && stats
                .iter()
                .map(|(.., stat)| &stat.name)
                .eq(self.curves.iter().map(|curve| &curve.name));
        if !is_same_game {
            self.curves.clear();
            for (colour, _, stat) in &stats {
                let is_share = matches!(stat.measure, Measure::Share(_));
                self.curves.push(StatHistory {
                    name: stat.name.clone(),
                    colour: *colour,
                    is_share,
                    values: VecDeque::new(),
                });
            }
        }
        if board.steps() != self.steps || !is_same_game {
            for (curve, (_, value, _)) in self.curves.iter_mut().zip(stats) {
                curve.values.push_back(value);
                curve.values.drain(..curve.values.len().saturating_sub(MAX_STEPS));
            }
        }
        self.steps = board.steps();
        !self.curves.is_empty()
    }

    pub fn draw(&self, context: &DrawContext, area: Rect) -> Layer {
        let (mut layer, room) = context.card(area);
        let mut room = room.inset(context.units(0.2), 0);
        if room.is_empty() {
            return layer;
        }
        let usual = context.units(0.8).max(MIN_FONT_SIZE);
        let is_short = |&size: &i32| self.legend(size, room).1 <= room.height / 2;
        let size = (MIN_FONT_SIZE..=usual).rev().find(is_short).unwrap_or(MIN_FONT_SIZE);
        let (entries, height) = self.legend(size, room);
        for (curve, mut entry) in
            self.curves.iter().zip(entries).filter(|(_, entry)| entry.bottom() <= room.bottom())
        {
            let swatch = entry.cut_left(size / 2, size / 4).square();
            layer.rounded_rect(swatch, size, curve.colour);
            layer.text(entry, Align::Left, &curve.name, Font::regular(size), colours::TEXT);
        }
        room.cut_top(height, size / 4);
        if room.height >= 2 * size {
            self.draw_plot(&mut layer, room, Font::regular(scaled(size, 0.9).max(MIN_FONT_SIZE)));
        }
        layer
    }

    /// Lays out the legend at this font size. Returns the area of each entry, and the total height.
    fn legend(&self, size: i32, room: Rect) -> (Vec<Rect>, i32) {
        let (mut x, mut y) = (0, 0);
        let place = |curve: &StatHistory| {
            let width =
                (size / 2 + size / 4 + Font::regular(size).width(&curve.name)).min(room.width);
            if x + width > room.width {
                (x, y) = (0, y + size);
            }
            let entry = Rect::new(room.x + x, room.y + y, width, size);
            x += width + scaled(size, 0.7);
            entry
        };
        (self.curves.iter().map(place).collect(), y + size)
    }

    /// Draws the axes and the curves. Counts use the left axis, and percentages the right one.
    fn draw_plot(&self, layer: &mut Layer, mut area: Rect, font: Font) {
        let counts =
            self.curves.iter().filter(|curve| !curve.is_share).flat_map(|curve| &curve.values);
        let max = round_up(counts.copied().fold(1.0, f64::max));
        for (is_share, top) in [(false, max.to_string()), (true, "100%".into())] {
            if self.curves.iter().any(|curve| curve.is_share == is_share) {
                let (width, gap) = (font.width(&top), font.height / 3);
                let mut axis =
                    if is_share { area.cut_right(width, gap) } else { area.cut_left(width, gap) };
                let align = if is_share { Align::Left } else { Align::Right };
                layer.text(axis.cut_top(font.height, 0), align, &top, font, colours::MUTED);
                layer.text(axis.cut_bottom(font.height, 0), align, "0", font, colours::MUTED);
            }
        }
        let area = area.inset(0, font.height / 2);
        for y in [area.y, area.centre().y, area.bottom() - 1] {
            layer.rounded_rect(Rect::new(area.x, y, area.width, 1), 0, colours::RAISED);
        }
        for curve in &self.curves {
            let top = if curve.is_share { 1.0 } else { max };
            let heights: Vec<_> = curve.values.iter().map(|value| (value / top) as f32).collect();
            let filled = (heights.len() as f32 / MIN_STEPS as f32).min(1.0);
            let primitive = Primitive::Curve {
                heights,
                width: (font.height as f32 / 8.0).max(1.5),
                colour: curve.colour,
            };
            layer.add(Rect { width: scaled(area.width, filled), ..area }, primitive);
        }
    }
}

/// Rounds up to one significant figure, so that the scale seldom changes.
fn round_up(value: f64) -> f64 {
    let power = 10_f64.powi(value.log10() as i32);
    (value / power).ceil() * power
}

#[cfg(test)]
mod tests {
    use dot64_games::platform::{Entry, Run};

    use super::*;

    #[test]
    fn a_world_that_is_replaced_before_its_first_step_leaves_nothing() {
        let (entry, mut chart) = (Entry::find("wator").unwrap(), LiveChart::default());
        for fish in ["30", "5"] {
            let mut settings = entry.settings();
            settings.set("fish", fish).unwrap();
            chart.observe(Some(&Run::new(entry, &settings, 1).unwrap().board()));
        }
        assert_eq!(chart.curves[0].values, [5.0]);
    }
}
