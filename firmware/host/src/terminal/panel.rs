//! Draws the panel in a frame, at any scale.

use dot64_games::platform::palette::{glow, mix, theme};
use dot64_games::platform::{Canvas, PanelSpec};
use embedded_graphics::pixelcolor::Rgb888;

use super::buffer::{CharArea, CharStyle, ScreenBuffer};
use super::text;

/// The scale at which an LED is half a character.
const HALF: usize = 0;
/// The most rows for one LED.
const MAX_SCALE: usize = 6;
/// The rows and columns that the bare matrix takes. The message that a panel is too large has the
/// same room.
pub(super) const USUAL_SIZE: [usize; 2] = [10, 19];
/// The lowest share of its colour that a lit LED is drawn with, so that it never looks dark.
const MIN_BRIGHTNESS: f32 = 0.22;

/// The symbols for dark, faint, dim, medium and full, which tell the levels apart without colour.
const SHAPES: [&str; 5] = ["·", "◦", "•", "◉", "●"];
const SHADES: [&str; 5] = [" ", "░", "▒", "▓", "█"];

type ColourAndLevel = (Rgb888, u8);

/// A panel, and how large it is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct TextPanel {
    pub(super) panel: PanelSpec,
    /// The rows for one LED, or [`HALF`]. It is `None` if the screen is too small even for that.
    pub(super) scale: Option<usize>,
    is_colourless: bool,
}

impl TextPanel {
    /// Chooses the smallest useful scale that fits a screen of these rows and columns.
    pub(super) fn smallest(panel: PanelSpec, screen: [usize; 2], is_colourless: bool) -> Self {
        // Without colour, only the shapes of scale 1 tell the levels apart.
        let keeps_shapes = is_colourless || size(panel, 1) == USUAL_SIZE;
        let scales = if keeps_shapes { [1, HALF] } else { [HALF, 1] };
        let scale = scales.into_iter().find(|&scale| fits(size(panel, scale), screen));
        Self { panel, scale, is_colourless }
    }

    /// Yields the panel at each scale that fits the screen, from the largest down to this one.
    pub(super) fn and_larger(self, screen: [usize; 2]) -> impl Iterator<Item = Self> {
        let max_scale = if self.is_colourless { 1 } else { MAX_SCALE };
        let larger = (self.scale.unwrap_or(max_scale) + 1..=max_scale).rev();
        let larger = larger.map(move |scale| Self { scale: Some(scale), ..self });
        larger.filter(move |pane| fits(pane.size(), screen)).chain([self])
    }

    /// The rows and columns that it takes, including the frame.
    pub(super) fn size(self) -> [usize; 2] {
        self.scale.map_or(USUAL_SIZE, |scale| size(self.panel, scale))
    }

    /// The most rows for a cell of the board, chosen so that a board of eight cells is as high as
    /// the panel.
    pub(super) fn board_scale(self) -> usize {
        if self.is_colourless { 1 } else { ((self.size()[0] - 2) / 8).clamp(1, MAX_SCALE) }
    }

    pub(super) fn draw(self, buffer: &mut ScreenBuffer, canvas: &Canvas, caption: Option<&str>) {
        let Some(scale) = self.scale else { return self.draw_too_small(buffer) };
        self.draw_frame(buffer, caption);
        let leds: Vec<_> = canvas.pixels().iter().copied().zip(canvas.levels()).collect();
        let rows: Vec<_> = leds.chunks(self.panel.width()).collect();
        if scale == HALF {
            for (row, pair) in (1..).zip(rows.chunks(2)) {
                for (col, (&upper, &lower)) in (1..).zip(pair[0].iter().zip(pair[1])) {
                    let (glyph, style) = self.halves(upper, lower);
                    buffer.write([row, col], glyph, style);
                }
            }
            return;
        }
        for (row, leds) in rows.into_iter().enumerate() {
            for (col, &led) in leds.iter().enumerate() {
                let (top, left) = (1 + row * scale, 2 + 2 * col * scale);
                draw_led(buffer, CharArea { top, left, rows: scale, cols: 2 * scale - 1 }, led);
            }
        }
    }

    /// Returns the character for two LEDs, one above the other. A dark LED is always background, so
    /// that the picture is still right without colour.
    fn halves(self, upper: ColourAndLevel, lower: ColourAndLevel) -> (&'static str, CharStyle) {
        match (lit_colour(upper), lit_colour(lower)) {
            (None, None) => (" ", CharStyle::PLAIN),
            (Some(upper), None) => ("▀", CharStyle::PLAIN.coloured(upper)),
            (None, Some(lower)) => ("▄", CharStyle::PLAIN.coloured(lower)),
            (Some(_), Some(_)) if self.is_colourless => {
                (sign(upper.1.max(lower.1), SHADES), CharStyle::PLAIN)
            }
            (Some(upper), Some(lower)) => ("▀", CharStyle::new(upper, lower)),
        }
    }

    fn draw_frame(self, buffer: &mut ScreenBuffer, caption: Option<&str>) {
        let muted = CharStyle::PLAIN.coloured(theme::MUTED);
        let [rows, cols] = self.size();
        let edge = "─".repeat(cols - 2);
        buffer.write([0, 0], &format!("┌{edge}┐"), muted);
        buffer.write([rows - 1, 0], &format!("└{edge}┘"), muted);
        for row in 1..rows - 1 {
            buffer.write([row, 0], "│", muted);
            buffer.write([row, cols - 1], "│", muted);
        }
        let mut label = |row, words: &str, style| {
            let gap = if text::width(words) + 4 <= cols { " " } else { "" };
            let label = format!("{gap}{}{gap}", text::start(words, cols - 2));
            buffer.write([row, (cols - text::width(&label)) / 2], &label, style);
        };
        if self.panel != PanelSpec::default() {
            label(0, &self.panel.to_string(), muted);
        }
        if let Some(caption) = caption {
            label(rows - 1, caption, CharStyle::new(theme::BACKGROUND, theme::ACCENT));
        }
    }

    fn draw_too_small(self, buffer: &mut ScreenBuffer) {
        let [rows, cols] = size(self.panel, HALF);
        let text = format!(
            "Too small: the {} panel needs a terminal of {cols} columns and {rows} rows.",
            self.panel
        );
        for (row, line) in
            textwrap::wrap(&text, USUAL_SIZE[1].min(buffer.size()[1])).iter().enumerate()
        {
            buffer.write([row, 0], line, CharStyle::PLAIN.coloured(theme::WARNING));
        }
    }
}

fn size(panel: PanelSpec, scale: usize) -> [usize; 2] {
    match scale {
        HALF => [panel.height() / 2 + 2, panel.width() + 2],
        _ => [panel.height() * scale + 2, 2 * panel.width() * scale + 3],
    }
}

fn fits(size: [usize; 2], screen: [usize; 2]) -> bool {
    size[0] <= screen[0] && size[1] <= screen[1]
}

/// Returns the colour in which an LED is drawn, or `None` if it is dark.
pub(super) fn lit_colour((colour, level): ColourAndLevel) -> Option<Rgb888> {
    let share = MIN_BRIGHTNESS + (1.0 - MIN_BRIGHTNESS) * f32::from(level) / 15.0;
    (level > 0).then(|| mix(Rgb888::default(), glow(colour), share))
}

fn sign(level: u8, [dark, faint, dim, medium, full]: [&str; 5]) -> &str {
    match level {
        0 => dark,
        1..=3 => faint,
        4..=6 => dim,
        7..=11 => medium,
        _ => full,
    }
}

fn draw_led(buffer: &mut ScreenBuffer, area: CharArea, led @ (_, level): ColourAndLevel) {
    let style = CharStyle::PLAIN.coloured(lit_colour(led).unwrap_or(theme::CELL));
    if area.rows == 1 || level == 0 {
        return buffer.write(
            [area.top + (area.rows - 1) / 2, area.left + area.cols / 2],
            sign(level, SHAPES),
            style,
        );
    }
    let radius = area.cols / 2;
    buffer.paint(area, style, |y, x| {
        y.abs_diff(radius).pow(2) + x.abs_diff(radius).pow(2) <= radius * (radius + 1)
    });
}

#[cfg(test)]
mod tests {
    use embedded_graphics::prelude::{DrawTarget, Pixel, Point, RgbColor};

    use super::*;

    /// Draws red above blue at the top left, and three faint green LEDs to their right.
    fn drawn(panel: &str, screen @ [rows, cols]: [usize; 2], is_colourless: bool) -> ScreenBuffer {
        let (mut canvas, mut buffer) =
            (Canvas::new(panel.parse().unwrap()), ScreenBuffer::new(rows, cols));
        let faint = Rgb888::new(0, 34, 0);
        let lit = [
            (0, 0, Rgb888::RED),
            (0, 1, Rgb888::BLUE),
            (1, 1, faint),
            (2, 0, faint),
            (2, 1, faint),
        ];
        let Ok(()) = canvas.draw_iter(lit.map(|(x, y, colour)| Pixel(Point::new(x, y), colour)));
        TextPanel::smallest(canvas.panel(), screen, is_colourless).draw(&mut buffer, &canvas, None);
        buffer
    }

    #[test]
    fn half_blocks_give_each_led_its_own_colour() {
        let buffer = drawn("16x8-rgb", [6, 18], false);
        assert_eq!(buffer.rows()[..2], ["┌─── 16x8-rgb ───┐", "│▀▄▀             │"]);
        let [red, blue] = [Rgb888::RED, Rgb888::BLUE].map(glow);
        assert_eq!(buffer.get([1, 1]), Some(("▀".parse().unwrap(), CharStyle::new(red, blue))));
        assert_eq!(
            buffer.get([1, 2]),
            Some(("▄".parse().unwrap(), CharStyle::PLAIN.coloured(Rgb888::new(8, 83, 16))))
        );
    }

    #[test]
    fn without_colour_shapes_come_first_and_every_lit_half_is_ink() {
        assert_eq!(
            drawn("16x8-rgb", [10, 35], true).rows()[2],
            "│ ● ◦ ◦ · · · · · · · · · · · · · │"
        );
        assert_eq!(drawn("16x8-rgb", [9, 35], true).rows()[1], "│█▄░             │");
    }

    #[test]
    fn a_screen_that_is_too_small_says_what_it_needs() {
        let said = drawn("8x64", [33, 80], false).rows().join(" ");
        assert_eq!(
            said.trim(),
            "Too small: the 8x64 panel needs a terminal of 10 columns and 34 rows."
        );
        assert!(drawn("8x64", [34, 10], false).rows()[33].ends_with('┘'));
    }
}
