//! Draws hints for the keys that work at the moment, as key caps.

use std::borrow::Cow;

use dot64_games::platform::{Button, Dir, Event, Input, Key, Shape};

use crate::graphics::colours;
use crate::graphics::context::DrawContext;
use crate::graphics::drawing::{Align, Layer};
use crate::graphics::font::Font;
use crate::graphics::rect::{Rect, scaled};

/// The font sizes to try, as fractions of the usual size.
const SCALES: [f32; 4] = [0.88, 0.8, 0.74, 0.68];
const MIN_HEIGHT: i32 = 13;
const ARROWS: [(&str, Dir); 4] = [
    ("Left", Dir { down: 0, right: -1 }),
    ("Up", Dir { down: -1, right: 0 }),
    ("Down", Dir { down: 1, right: 0 }),
    ("Right", Dir { down: 0, right: 1 }),
];

pub(crate) struct KeyHint {
    caps: Vec<KeyCap>,
    meaning: Cow<'static, str>,
    /// What a click on the hint does.
    click: Option<Event>,
}

#[derive(Debug, PartialEq)]
enum KeyCap {
    Arrow(Dir),
    Named(String),
}

impl KeyHint {
    /// Makes a hint from a label of [`dot64_games::platform::Scene::keys`]: "Arrows", or key names that are
    /// separated by `/`.
    pub(crate) fn new(label: &str, meaning: &'static str) -> Self {
        let cap = |name: &str| match ARROWS.iter().find(|(arrow, _)| *arrow == name) {
            Some(&(_, dir)) => KeyCap::Arrow(dir),
            None => KeyCap::Named(name.into()),
        };
        let caps = match label {
            "Arrows" => ARROWS.map(|(_, dir)| KeyCap::Arrow(dir)).into(),
            // An empty name means that the slash is itself a key, and not a separator.
            _ if label.split('/').any(str::is_empty) => vec![cap(label)],
            _ => label.split('/').map(cap).collect(),
        };
        Self { caps, meaning: meaning.into(), click: None }
    }

    /// Makes a hint that is only text, with no key.
    pub(crate) fn text(words: String) -> Self {
        Self { caps: Vec::new(), meaning: words.into(), click: None }
    }

    /// Makes a clickable hint for a key that is not one of the console's buttons.
    pub(crate) fn for_key(key: Key, meaning: &'static str) -> Self {
        Self { click: Some(Event::Key(key)), ..Self::new(&key.to_string(), meaning) }
    }

    /// Makes the hint clickable if it stands for exactly one button.
    pub(crate) fn for_buttons(self, buttons: &[Button]) -> Self {
        let only = buttons.first().filter(|_| buttons.len() == 1);
        Self { click: only.map(|&button| Event::from(Input::Press(button))), ..self }
    }

    /// Returns the hint's width. Here and below, `size` is the height of a line of text.
    fn width(&self, size: i32) -> i32 {
        let caps = self.caps.iter().map(|cap| cap.width(size) + size / 8);
        caps.sum::<i32>() + size / 4 + Font::regular(size).width(&self.meaning)
    }

    fn draw(&self, context: &mut DrawContext, layer: &mut Layer, mut area: Rect, size: i32) {
        let is_hovered = self.click.clone().is_some_and(|click| context.add_target(area, click));
        for cap in &self.caps {
            let room = area.cut_left(cap.width(size), size / 8);
            cap.draw(layer, room.centred(room.width, scaled(size, 1.3)), size, is_hovered);
        }
        let colour = if is_hovered { colours::TEXT } else { colours::MUTED };
        layer.text(area, Align::Right, &self.meaning, Font::regular(size), colour);
    }
}

impl KeyCap {
    fn font(size: i32) -> Font {
        Font::bold(scaled(size, 0.88))
    }

    fn width(&self, size: i32) -> i32 {
        let name = if let Self::Named(name) = self { Self::font(size).width(name) } else { 0 };
        (name + scaled(size, 0.6)).max(scaled(size, 1.2))
    }

    fn draw(&self, layer: &mut Layer, area: Rect, size: i32, is_hovered: bool) {
        let top = Rect { height: area.height - (size / 7).max(2), ..area };
        let (background, foreground) = if is_hovered {
            (colours::ACCENT, colours::BACKGROUND)
        } else {
            (colours::TROUGH, colours::TEXT)
        };
        layer.rounded_rect(area, size / 4, colours::CELL);
        layer.rounded_rect(top, size / 4, background);
        match self {
            Self::Arrow(dir) => {
                layer.shape(top.centred(size / 2, size / 2), Shape::Arrow(*dir), foreground)
            }
            Self::Named(name) => layer.text(top, Align::Centre, name, Self::font(size), foreground),
        }
    }
}

/// Draws the hints in centred rows, in the largest font that holds them all. If even the smallest
/// does not, the last rows are left out.
pub(super) fn draw(context: &mut DrawContext, hints: &[KeyHint], area: Rect) -> Layer {
    let max_rows = |size| (area.height / row_height(size)) as usize;
    let sizes = SCALES.map(|scale| context.units(scale).max(MIN_HEIGHT));
    let fitting =
        sizes.into_iter().find(|&size| rows(hints, size, area.width).len() <= max_rows(size));
    let size = fitting.unwrap_or(sizes[SCALES.len() - 1]);
    let mut rows = rows(hints, size, area.width);
    rows.truncate(max_rows(size));

    let mut layer = Layer::new(area);
    let mut room = area.centred(area.width, rows.len() as i32 * row_height(size));
    for row in rows {
        let strip = room.cut_top(row_height(size), 0);
        let strip = strip.centred(row_width(row, size).min(strip.width), strip.height);
        draw_row(context, &mut layer, row, strip, size);
    }
    layer
}

/// Draws one right-aligned row, with as many of the hints as fit.
pub(super) fn draw_at_right(
    context: &mut DrawContext,
    layer: &mut Layer,
    hints: &[KeyHint],
    mut area: Rect,
) {
    let size = context.units(SCALES[2]).max(MIN_HEIGHT);
    if let Some(row) =
        rows(hints, size, area.width).first().filter(|row| row_width(row, size) <= area.width)
    {
        draw_row(context, layer, row, area.cut_right(row_width(row, size), 0), size);
    }
}

fn draw_row(
    context: &mut DrawContext,
    layer: &mut Layer,
    row: &[KeyHint],
    mut area: Rect,
    size: i32,
) {
    for hint in row {
        hint.draw(context, layer, area.cut_left(hint.width(size), size), size);
    }
}

fn rows(mut hints: &[KeyHint], size: i32, width: i32) -> Vec<&[KeyHint]> {
    let mut rows = Vec::new();
    while !hints.is_empty() {
        let fitting =
            (2..=hints.len()).take_while(|&count| row_width(&hints[..count], size) <= width);
        rows.extend(hints.split_off(..fitting.last().unwrap_or(1)));
    }
    rows
}

fn row_width(row: &[KeyHint], size: i32) -> i32 {
    row.iter().map(|hint| hint.width(size) + size).sum::<i32>() - size
}

fn row_height(size: i32) -> i32 {
    scaled(size, 1.55)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_of_a_label_has_a_cap_even_the_slash() {
        let (caps, named) =
            (|label| KeyHint::new(label, "").caps, |name: &str| KeyCap::Named(name.into()));
        assert_eq!(caps("Z/Down"), [named("Z"), KeyCap::Arrow(Dir { down: 1, right: 0 })]);
        assert_eq!(caps("Arrows").len(), 4);
        assert_eq!(caps("/"), [named("/")]);
    }
}
