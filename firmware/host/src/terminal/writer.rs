//! Writes the changed cells of each screen to the terminal, on its own thread. While a write is in
//! progress, no further screen is drawn.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::{env, thread};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{
    Attribute, Color, Print, SetAttribute, SetBackgroundColor, SetForegroundColor,
};
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::buffer::{CharStyle, ScreenBuffer};
use super::mode;

pub(super) struct ScreenWriter {
    buffers: Sender<ScreenBuffer>,
    is_busy: Arc<AtomicBool>,
}

impl ScreenWriter {
    pub(super) fn spawn() -> Self {
        let (buffers, drawn) = channel::<ScreenBuffer>();
        let is_busy = Arc::new(AtomicBool::new(false));
        let busy = Arc::clone(&is_busy);
        let has_true_colour = cfg!(windows)
            || env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        let colour = if has_true_colour { true_colour } else { indexed_colour };
        thread::spawn(move || {
            let mut shown = None;
            for buffer in drawn {
                let written = mode::with_screen(|bytes, is_new| {
                    write_changes(bytes, shown.as_ref().filter(|_| !is_new), &buffer, colour)
                });
                shown = written.is_ok().then_some(buffer);
                busy.store(false, Ordering::Release);
            }
        });
        Self { buffers, is_busy }
    }

    pub(super) fn is_ready(&self) -> bool {
        !self.is_busy.load(Ordering::Acquire)
    }

    pub(super) fn send(&self, buffer: ScreenBuffer) {
        self.is_busy.store(true, Ordering::Release);
        self.buffers.send(buffer).ok();
    }
}

fn write_changes(
    to: &mut impl Write,
    shown: Option<&ScreenBuffer>,
    buffer: &ScreenBuffer,
    colour: fn(Rgb888) -> Color,
) -> io::Result<()> {
    let shown = shown.filter(|shown| shown.size() == buffer.size());
    let (mut cursor, mut last_foreground, mut last_background, mut last_underline) =
        (None, None, None, None);
    for ([row, col], glyph, style) in buffer.cells() {
        let is_shown = shown.is_some_and(|shown| shown.get([row, col]) == Some((glyph, style)));
        if is_shown || glyph.is_empty() {
            continue;
        }
        if cursor.replace([row, col + 1]) != Some([row, col]) {
            queue!(to, MoveTo(col as u16, row as u16))?;
        }
        let CharStyle { foreground, background, is_underlined } = style;
        // A blank does not show its foreground colour.
        let is_blank = &*glyph == " " && !is_underlined;
        if !is_blank && last_foreground.replace(foreground) != Some(foreground) {
            queue!(to, SetForegroundColor(colour(foreground)))?;
        }
        if last_background.replace(background) != Some(background) {
            queue!(to, SetBackgroundColor(colour(background)))?;
        }
        if last_underline.replace(is_underlined) != Some(is_underlined) {
            let line = if is_underlined { Attribute::Underlined } else { Attribute::NoUnderline };
            queue!(to, SetAttribute(line))?;
        }
        queue!(to, Print(glyph))?;
        // Terminals disagree on the width of combining marks, so move the cursor explicitly to the
        // next cell. That already happens after a wide character.
        if glyph.chars().nth(1).is_some() {
            cursor = None;
        }
    }
    Ok(())
}

fn true_colour(colour: Rgb888) -> Color {
    Color::Rgb { r: colour.r(), g: colour.g(), b: colour.b() }
}

/// Returns the nearest colour in xterm's colour cube and greys. A saturated colour never becomes
/// grey, or a faint LED would look dark.
fn indexed_colour(colour: Rgb888) -> Color {
    const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let wanted = [colour.r(), colour.g(), colour.b()];
    let error = |shown: [u8; 3]| {
        (0..3).map(|i| u32::from(shown[i].abs_diff(wanted[i])).pow(2)).sum::<u32>()
    };
    let steps = wanted.map(|value| {
        (0..6).min_by_key(|&step| CUBE[usize::from(step)].abs_diff(value)).unwrap_or(0_u8)
    });
    let grey = (0..24_u8).min_by_key(|grey| error([8 + 10 * grey; 3])).unwrap_or(0);
    let [least, most] = [u8::min, u8::max].map(|pick| pick(pick(wanted[0], wanted[1]), wanted[2]));
    let is_deep = most >= 64 && most / 3 > least;
    let is_grey =
        !is_deep && error([8 + 10 * grey; 3]) < error(steps.map(|step| CUBE[usize::from(step)]));
    Color::AnsiValue(if is_grey {
        232 + grey
    } else {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terminal::panel::lit_colour;

    #[test]
    fn only_what_has_changed_is_written() {
        let before = ScreenBuffer::new(3, 20);
        let mut after = ScreenBuffer::new(3, 20);
        let written = |after: &ScreenBuffer| {
            let mut bytes = Vec::new();
            write_changes(&mut bytes, Some(&before), after, indexed_colour).unwrap();
            String::from_utf8(bytes).unwrap()
        };
        assert_eq!(written(&after), "");
        after.write([1, 4], "hi", CharStyle::PLAIN);
        assert!(written(&after).starts_with("\x1b[2;5H") && written(&after).ends_with("mhi"));
    }

    #[test]
    fn in_256_colours_the_levels_of_any_hue_stay_apart_and_the_faintest_is_no_grey() {
        let sides = |part| {
            [
                [255, part, 0],
                [part, 255, 0],
                [0, 255, part],
                [0, part, 255],
                [part, 0, 255],
                [255, 0, part],
            ]
        };
        for [r, g, b] in (0..=255).step_by(15).flat_map(sides) {
            let shown = |level| indexed_colour(lit_colour((Rgb888::new(r, g, b), level)).unwrap());
            let colours: std::collections::HashSet<_> = [2, 6, 10, 15].map(shown).into();
            assert_eq!(colours.len(), 4, "{r} {g} {b}");
            assert!(matches!(shown(1), Color::AnsiValue(17..232)), "{r} {g} {b}");
        }
    }
}
