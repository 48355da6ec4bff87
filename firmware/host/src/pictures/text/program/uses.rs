//! Finds how a program uses each array: which library call draws it, or whether it holds pins or
//! times.

use std::collections::HashMap;

use super::encoding::{DrawCall, Encoding};
use super::values::Number;
use crate::pictures::options::{Format, PictureSize};

/// An array is followed through this many calls and assignments.
const MAX_STEPS: usize = 4;
/// Only this many different uses of an array are kept. Two that conflict are enough to refuse it.
const MAX_USES: usize = 8;

/// A function's name, or `None` at the top level.
type Scope<'a> = Option<&'a str>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use<'a> {
    Drawn(DrawCall),
    /// Its numbers are indices into the palette of this name.
    Index(&'a str),
    /// Its numbers are pins, times or tones.
    Other,
}

pub(super) struct Argument<'a> {
    pub(super) number: Option<u64>,
    pub(super) names: Vec<&'a str>,
}

pub(super) struct Call<'a> {
    pub(super) name: &'a str,
    pub(super) within: Scope<'a>,
    pub(super) arguments: Vec<Argument<'a>>,
}

/// The ways in which values get from one name to another.
#[derive(Default)]
pub(super) struct DataFlow<'a> {
    pub(super) calls: Vec<Call<'a>>,
    /// The parameter names of each function that the program defines.
    pub(super) parameters: HashMap<&'a str, Vec<&'a str>>,
    /// For each assignment: its scope, the name assigned, and the names on the right.
    pub(super) assignments: Vec<(Scope<'a>, &'a str, Vec<&'a str>)>,
    /// For each indexing: its scope, the list's name, and the names in the index.
    pub(super) lookups: Vec<(Scope<'a>, &'a str, Vec<&'a str>)>,
    /// The lists that hold only colours.
    pub(super) palettes: HashMap<&'a str, Vec<Number>>,
}

#[derive(Default)]
pub(super) struct Uses<'a> {
    by_name: HashMap<(Scope<'a>, &'a str), Vec<Use<'a>>>,
    /// Every distinct way in which the program draws a named value.
    pub(super) drawings: Vec<DrawCall>,
}

impl Call<'_> {
    /// Returns the index of each argument that the call draws, and how it is drawn.
    pub(super) fn drawings(&self, is_md_max72xx: bool) -> Vec<(usize, DrawCall)> {
        if self.name != "setSpriteData" {
            return self.drawing(is_md_max72xx).into_iter().collect();
        }
        // MD_Parola takes two sprites, each followed by its width and its number of frames.
        let sprite = |data: usize| {
            let size = self
                .arguments
                .get(data + 1)?
                .number
                .and_then(|width| PictureSize::checked(width, 8));
            Some((data, DrawCall { encoding: Format::Columns.into(), size, is_by_bytes: false }))
        };
        [0, 3].into_iter().filter_map(sprite).collect()
    }

    /// Recognises a drawing call. The library matters because `setColumn` differs between
    /// LedControl and MD_MAX72xx.
    fn drawing(&self, is_md_max72xx: bool) -> Option<(usize, DrawCall)> {
        use Format::{Columns, ColumnsMsb, Levels, Rgb565, Rows, Xbm};

        let number = |at: usize| self.arguments.get(at)?.number;
        let size = |width, height| PictureSize::checked(number(width)?, number(height)?);
        let last = self.arguments.len().checked_sub(1)?;
        let has = |name| self.arguments.iter().any(|argument| argument.names.contains(&name));
        let (data, encoding, size) = match self.name {
            // U8g2 takes the data last, and the width in bytes.
            "drawBitmap" | "drawBitmapP" if last == 4 && number(2).is_some() => {
                let size = || PictureSize::checked(number(2)?.checked_mul(8)?, number(3)?);
                (4, Rows.into(), size())
            }
            // Adafruit GFX, and the many libraries that follow it.
            "drawBitmap" => (2, Rows.into(), size(3, 4)),
            "drawXBitmap" => (2, Xbm.into(), size(3, 4)),
            "drawRGBBitmap" => (2, Rgb565.into(), size(last.max(1) - 1, last)),
            "drawGrayscaleBitmap" => (2, Levels.into(), size(last.max(1) - 1, last)),
            "drawXBM" | "drawXBMP" | "drawXbm" => (4, Xbm.into(), size(2, 3)),
            "pushImage" => (4, Rgb565.into(), size(2, 3)),
            // LedControl, MD_MAX72xx and MD_Parola.
            "setRow" => (last, Rows.into(), None),
            "setColumn" => (last, if is_md_max72xx { Columns } else { ColumnsMsb }.into(), None),
            "setBuffer" if is_md_max72xx => (
                last,
                Columns.into(),
                number(last.max(1) - 1).and_then(|w| PictureSize::checked(w, 8)),
            ),
            "addChar" | "setFont" if is_md_max72xx => (last, Encoding::Characters, None),
            // The Uno R4's own matrix.
            "loadFrame" | "loadSequence" | "loadWrapper" => (0, Encoding::UnoR4, None),
            "renderBitmap" => (0, Levels.into(), size(2, 1)),
            "loadPixels" => (0, Levels.into(), Some(Encoding::UNO_R4_SIZE)),
            // MicroPython.
            "FrameBuffer" => {
                let formats = [
                    ("MONO_HLSB", Rows),
                    ("MONO_HMSB", Xbm),
                    ("MONO_VLSB", Columns),
                    ("GS8", Levels),
                ];
                let format = formats.into_iter().find(|(name, _)| has(*name));
                (0, format.map_or(Encoding::Unknown, |(_, format)| format.into()), size(1, 2))
            }
            _ => return None,
        };
        let is_by_bytes = matches!(self.name, "setRow" | "setColumn");
        (data <= last).then_some((data, DrawCall { encoding, size, is_by_bytes }))
    }

    /// The arguments that are pins, times or tones.
    fn other_data(&self) -> &[Argument<'_>] {
        match self.name {
            "delay" | "delayMicroseconds" | "sleep" | "sleep_ms" | "tone" => &self.arguments,
            "pinMode" | "digitalWrite" | "digitalRead" | "analogWrite" | "Pin" => {
                self.arguments.get(..1).unwrap_or_default()
            }
            _ => &[],
        }
    }
}

impl<'a> Uses<'a> {
    pub(super) fn find(flow: &'a DataFlow<'a>, is_md_max72xx: bool) -> Self {
        let mut uses = Self::default();
        for call in &flow.calls {
            for (data, drawing) in call.drawings(is_md_max72xx) {
                let names = &call.arguments[data].names;
                uses.add(flow, call.within, names, &[Use::Drawn(drawing)]);
                if !names.is_empty() {
                    add_new(&mut uses.drawings, drawing);
                }
            }
            for argument in call.other_data() {
                uses.add(flow, call.within, &argument.names, &[Use::Other]);
            }
        }
        for (scope, list, index) in
            flow.lookups.iter().filter(|it| flow.palettes.contains_key(it.1))
        {
            uses.add(flow, *scope, index, &[Use::Index(list)]);
        }
        for _ in 0..MAX_STEPS {
            for (scope, name, sources) in flow.assignments.iter().rev() {
                let later = uses.of(*scope, name).to_vec();
                uses.add(flow, *scope, sources, &later);
            }
            for call in &flow.calls {
                let parameters = flow.parameters.get(call.name).into_iter().flatten();
                for (parameter, argument) in parameters.zip(&call.arguments) {
                    let inner = uses.of(Some(call.name), parameter).to_vec();
                    uses.add(flow, call.within, &argument.names, &inner);
                }
            }
        }
        uses
    }

    /// The ways in which the array of this name is drawn.
    pub(super) fn drawings_of(&self, name: &'a str) -> impl Iterator<Item = DrawCall> {
        let drawing =
            |it: &Use<'_>| if let Use::Drawn(drawing) = it { Some(*drawing) } else { None };
        self.of(None, name).iter().filter_map(drawing)
    }

    /// The palettes in which the numbers of the array of this name are looked up.
    pub(super) fn palettes_of(&self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let palette =
            |it: &Use<'a>| if let Use::Index(palette) = it { Some(*palette) } else { None };
        self.of(None, name).iter().filter_map(palette)
    }

    pub(super) fn is_other_data(&self, name: &'a str) -> bool {
        self.of(None, name).contains(&Use::Other)
    }

    fn of(&self, scope: Scope<'a>, name: &'a str) -> &[Use<'a>] {
        self.by_name.get(&(scope, name)).map_or(&[], Vec::as_slice)
    }

    /// Records uses of these names. A name that is not a parameter may be global, so its uses also
    /// count at the top level.
    fn add(&mut self, flow: &DataFlow<'_>, scope: Scope<'a>, names: &[&'a str], new: &[Use<'a>]) {
        let parameters = scope.and_then(|function| flow.parameters.get(function));
        for name in names.iter().filter(|_| !new.is_empty()) {
            let is_parameter = parameters.is_some_and(|all| all.contains(name));
            for scope in [scope, scope.filter(|_| is_parameter)] {
                let known = self.by_name.entry((scope, name)).or_default();
                new.iter().for_each(|&new| add_new(known, new));
            }
        }
    }
}

fn add_new<T: PartialEq>(known: &mut Vec<T>, new: T) {
    if known.len() < MAX_USES && !known.contains(&new) {
        known.push(new);
    }
}
