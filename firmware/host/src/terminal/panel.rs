//! The panel in a frame, at any scale.

use dot64_games::platform::palette::{glow, mix, theme};
use dot64_games::platform::{Canvas as Leds, PanelSpec};
use embedded_graphics::pixelcolor::Rgb888;

use super::canvas::{Area, Canvas, Style};
use super::text;

/// The scale at which an LED is half a character.
const HALF: usize = 0;
/// The most rows for one LED.
const MAX_SCALE: usize = 6;
/// The rows and columns of the bare matrix, which is also the room for saying that a panel is too large.
pub(super) const USUAL_SIZE: [usize; 2] = [10, 19];
/// The share of its colour that an LED has at least, so that it never looks dark.
const MIN_LIGHT: f32 = 0.22;

/// For dark, faint, dim, medium and full. They keep the lights apart where there is no colour.
const SHAPES: [&str; 5] = ["·", "◦", "•", "◉", "●"];
const SHADES: [&str; 5] = [" ", "░", "▒", "▓", "█"];

/// An LED's colour, and its level.
type Light = (Rgb888, u8);

/// A panel, and how large it is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Matrix {
    pub(super) panel: PanelSpec,
    /// The rows for one LED, or [`HALF`]. `None` if the screen is too small even for that.
    pub(super) scale: Option<usize>,
    is_colourless: bool,
}

impl Matrix {
    /// The smallest that is worth drawing on a screen of these rows and columns.
    pub(super) fn smallest(panel: PanelSpec, screen: [usize; 2], is_colourless: bool) -> Self {
        // Without colour, only the shapes of scale 1 tell the levels apart.
        let keeps_shapes = is_colourless || size(panel, 1) == USUAL_SIZE;
        let scales = if keeps_shapes { [1, HALF] } else { [HALF, 1] };
        let scale = scales.into_iter().find(|&scale| fits(size(panel, scale), screen));
        Self { panel, scale, is_colourless }
    }

    /// The larger ones that fit the screen, from the largest down to this one.
    pub(super) fn and_larger(self, screen: [usize; 2]) -> impl Iterator<Item = Self> {
        let most = if self.is_colourless { 1 } else { MAX_SCALE };
        let larger = (self.scale.unwrap_or(most) + 1..=most).rev();
        let larger = larger.map(move |scale| Self { scale: Some(scale), ..self });
        larger.filter(move |matrix| fits(matrix.size(), screen)).chain([self])
    }

    /// Rows and columns, with the frame.
    pub(super) fn size(self) -> [usize; 2] {
        self.scale.map_or(USUAL_SIZE, |scale| size(self.panel, scale))
    }

    /// The most rows for a cell of the board: as many as an 8x8 matrix of this height has for an LED.
    pub(super) fn board_scale(self) -> usize {
        if self.is_colourless { 1 } else { ((self.size()[0] - 2) / 8).clamp(1, MAX_SCALE) }
    }

    pub(super) fn draw(self, canvas: &mut Canvas, leds: &Leds, caption: Option<&str>) {
        let Some(scale) = self.scale else { return self.draw_refusal(canvas) };
        self.draw_frame(canvas, caption);
        let lights: Vec<_> = leds.pixels().iter().copied().zip(leds.levels()).collect();
        let rows: Vec<_> = lights.chunks(self.panel.width()).collect();
        if scale == HALF {
            for (row, pair) in (1..).zip(rows.chunks(2)) {
                for (col, (&upper, &lower)) in (1..).zip(pair[0].iter().zip(pair[1])) {
                    let (glyph, style) = self.halves(upper, lower);
                    canvas.write([row, col], glyph, style);
                }
            }
            return;
        }
        for (row, lights) in rows.into_iter().enumerate() {
            for (col, &light) in lights.iter().enumerate() {
                let (top, left) = (1 + row * scale, 2 + 2 * col * scale);
                draw_led(canvas, Area { top, left, rows: scale, cols: 2 * scale - 1 }, light);
            }
        }
    }

    /// A dark half is never ink, so that the picture holds without colour.
    fn halves(self, upper: Light, lower: Light) -> (&'static str, Style) {
        match (lit_colour(upper), lit_colour(lower)) {
            (None, None) => (" ", Style::PLAIN),
            (Some(upper), None) => ("▀", Style::PLAIN.coloured(upper)),
            (None, Some(lower)) => ("▄", Style::PLAIN.coloured(lower)),
            (Some(_), Some(_)) if self.is_colourless => {
                (sign(upper.1.max(lower.1), SHADES), Style::PLAIN)
            }
            (Some(upper), Some(lower)) => ("▀", Style::new(upper, lower)),
        }
    }

    fn draw_frame(self, canvas: &mut Canvas, caption: Option<&str>) {
        let muted = Style::PLAIN.coloured(theme::MUTED);
        let [rows, cols] = self.size();
        let edge = "─".repeat(cols - 2);
        canvas.write([0, 0], &format!("┌{edge}┐"), muted);
        canvas.write([rows - 1, 0], &format!("└{edge}┘"), muted);
        for row in 1..rows - 1 {
            canvas.write([row, 0], "│", muted);
            canvas.write([row, cols - 1], "│", muted);
        }
        let mut label = |row, words: &str, style| {
            let gap = if text::width(words) + 4 <= cols { " " } else { "" };
            let label = format!("{gap}{}{gap}", text::start(words, cols - 2));
            canvas.write([row, (cols - text::width(&label)) / 2], &label, style);
        };
        if self.panel != PanelSpec::default() {
            label(0, &self.panel.to_string(), muted);
        }
        if let Some(caption) = caption {
            label(rows - 1, caption, Style::new(theme::BACKGROUND, theme::ACCENT));
        }
    }

    fn draw_refusal(self, canvas: &mut Canvas) {
        let [rows, cols] = size(self.panel, HALF);
        let text = format!(
            "Too small: the {} panel needs a terminal of {cols} columns and {rows} rows.",
            self.panel
        );
        for (row, line) in
            textwrap::wrap(&text, USUAL_SIZE[1].min(canvas.size()[1])).iter().enumerate()
        {
            canvas.write([row, 0], line, Style::PLAIN.coloured(theme::WARNING));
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

/// `None` if it is dark.
pub(super) fn lit_colour((colour, level): Light) -> Option<Rgb888> {
    let share = MIN_LIGHT + (1.0 - MIN_LIGHT) * f32::from(level) / 15.0;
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

fn draw_led(canvas: &mut Canvas, area: Area, light @ (_, level): Light) {
    let style = Style::PLAIN.coloured(lit_colour(light).unwrap_or(theme::CELL));
    if area.rows == 1 || level == 0 {
        return canvas.write(
            [area.top + (area.rows - 1) / 2, area.left + area.cols / 2],
            sign(level, SHAPES),
            style,
        );
    }
    let radius = area.cols / 2;
    canvas.paint(area, style, |y, x| {
        y.abs_diff(radius).pow(2) + x.abs_diff(radius).pow(2) <= radius * (radius + 1)
    });
}

#[cfg(test)]
mod tests {
    use embedded_graphics::prelude::{DrawTarget, Pixel, Point, RgbColor};

    use super::*;

    /// Red above blue at the top left, a faint green to their lower right, and then two more.
    fn drawn(panel: &str, screen @ [rows, cols]: [usize; 2], is_colourless: bool) -> Canvas {
        let (mut leds, mut canvas) = (Leds::new(panel.parse().unwrap()), Canvas::new(rows, cols));
        let faint = Rgb888::new(0, 34, 0);
        let lit = [
            (0, 0, Rgb888::RED),
            (0, 1, Rgb888::BLUE),
            (1, 1, faint),
            (2, 0, faint),
            (2, 1, faint),
        ];
        let Ok(()) = leds.draw_iter(lit.map(|(x, y, colour)| Pixel(Point::new(x, y), colour)));
        Matrix::smallest(leds.panel(), screen, is_colourless).draw(&mut canvas, &leds, None);
        canvas
    }

    #[test]
    fn half_blocks_give_each_led_its_own_colour() {
        let canvas = drawn("16x8-rgb", [6, 18], false);
        assert_eq!(canvas.rows()[..2], ["┌─── 16x8-rgb ───┐", "│▀▄▀             │"]);
        let [red, blue] = [Rgb888::RED, Rgb888::BLUE].map(glow);
        assert_eq!(canvas.get([1, 1]), Some(("▀".parse().unwrap(), Style::new(red, blue))));
        assert_eq!(
            canvas.get([1, 2]),
            Some(("▄".parse().unwrap(), Style::PLAIN.coloured(Rgb888::new(8, 83, 16))))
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
