//! Finds the size of an array's pictures. It tries the call that draws the array, its dimensions,
//! the program's constants, and last the layout of its source lines.

use dot64_core::{MAX_SIDE, SIDE};

use super::array::Array;
use super::context::{MIN_ROWS, ProgramContext};
use super::encoding::DrawCall;
use super::unpack::{MATRIX, Packing};
use crate::pictures::diagnostic::Diagnostic;
use crate::pictures::options::{Format, PictureSize};

/// An inner list of up to this many numbers holds the bytes of one row.
const MAX_ROW_BYTES: usize = 4;

/// A size, with a warning if it is only the most common of several possible ones.
type SizeGuess = Result<(PictureSize, Option<Diagnostic>), Diagnostic>;

pub(super) struct Sizing<'a> {
    pub(super) array: &'a Array<'a>,
    pub(super) packing: Packing,
    /// The calls that draw this array.
    pub(super) drawings: &'a [DrawCall],
    pub(super) context: &'a ProgramContext<'a>,
}

impl Sizing<'_> {
    pub(super) fn choose(&self) -> SizeGuess {
        match self.declared()? {
            Some(size) => Ok((size, None)),
            None if self.packing.format.is_rows() => self.of_rows(),
            None if self.packing.format.is_bits() => self.of_columns(),
            None => self.of_leds(),
        }
    }

    fn declared(&self) -> Result<Option<PictureSize>, Diagnostic> {
        let (array, sizes) = (self.array, &self.context.sizes);
        let drawn: Vec<_> = self.drawings.iter().filter_map(|drawing| drawing.size).collect();
        let stated = self.context.options.size.map_or(drawn, |size| vec![size]);
        if let Some(&first) = stated.first() {
            let dividing = || self.only(stated.iter().copied().filter(|&size| self.divides(size)));
            let size = self.exact(&stated)?.map_or_else(dividing, |size| Ok(Some(size)))?;
            let needed = self.packing.length(first);
            return size.map(Some).ok_or_else(|| {
                array
                    .diagnostic(format!("{}, and a picture of {first} has {needed}", self.amount()))
            });
        }
        let named = array.declaration.name.and_then(|name| sizes.named_after(name));
        let converted = sizes.converted_before(array.lines[0]);
        let own = (self.by_dimensions())
            .or(named.filter(|&size| self.divides(size)))
            .or(converted.filter(|&size| self.is_exact(size)))
            .or(self.by_lines_of_bits().filter(|_| array.is_binary()));
        if own.is_some() || self.is_drawn_by_bytes() && array.per_line() == Some(SIDE) {
            return Ok(own);
        }
        let drawn = self.context.uses.drawings.iter().filter_map(|drawing| drawing.size);
        self.exact(&sizes.in_constants.iter().copied().chain(drawn).collect::<Vec<_>>())
    }

    /// Returns the size if each innermost list is one row.
    fn by_dimensions(&self) -> Option<PictureSize> {
        let (length, rows) = (self.array.inner_length(), self.array.inner_lists()?);
        if self.packing.format.is_rows() {
            (length <= MAX_ROW_BYTES).then_some(PictureSize::new(length * self.packing.bits, rows))
        } else {
            // An inner list of 64 or more numbers is a whole picture, unless the array is square.
            let is_row = length < MAX_SIDE && rows >= MIN_ROWS || rows == length;
            (is_row && !self.packing.format.is_bits()).then_some(PictureSize::new(length, rows))
        }
    }

    /// Returns the size if each source line is one row of a few bytes.
    fn by_lines_of_bits(&self) -> Option<PictureSize> {
        let per_line = self.array.per_line().filter(|per_line| (2..SIDE).contains(per_line))?;
        let size =
            PictureSize::new(per_line * self.packing.bits, self.array.inner_length() / per_line);
        (self.packing.format.is_rows() && size.height >= MIN_ROWS).then_some(size)
    }

    fn of_rows(&self) -> SizeGuess {
        let (array, length) = (self.array, self.array.inner_length());
        let column = PictureSize::new(self.packing.bits, length);
        if self.packing.bits > SIDE && length <= MAX_SIDE {
            return Ok((column, None));
        } else if length < SIDE {
            return self.of_few_bytes().map(|()| (column, None));
        }
        // Four bytes on a line could just as well be half of an 8x8 picture.
        let by_lines = self.by_lines_of_bits().filter(|size| size.width != 4 * SIDE);
        let mentioned = || self.exact(&self.context.sizes.in_comments);
        if let Some(size) = by_lines.map_or_else(mentioned, |size| Ok(Some(size)))? {
            return Ok((size, None));
        }
        let is_in_eights = matches!(array.per_line(), Some(1 | SIDE));
        let is_typed_in = array.declaration.name.is_none() && array.per_line() == Some(length);
        let is_known = self.is_drawn_by_bytes() || self.context.options.format.is_some();
        let may_be_levels = array.count() == MATRIX.area() && !array.is_binary() && !is_known;
        let (frames, other) = (array.count() / SIDE, self.others(MATRIX));
        if !length.is_multiple_of(SIDE) || self.packing.bits != SIDE {
            Err(self.undecided())
        } else if may_be_levels {
            let why = array.diagnostic(
                "is 8 pictures in bits or one in shades; choose with --format rows or --format levels",
            );
            if array.is_decimal() { Err(why) } else { Ok((MATRIX, Some(why))) }
        } else if length == SIDE || self.is_drawn_by_bytes() && is_in_eights {
            Ok((MATRIX, None))
        } else if is_in_eights || is_typed_in || self.is_drawn_by_bytes() {
            let hint = format!("is taken for {frames} pictures of 8x8; --size makes it {other}");
            Ok((MATRIX, Some(array.diagnostic(hint))))
        } else {
            Err(self.undecided())
        }
    }

    /// Accepts fewer than eight bytes as rows only with further evidence, because fonts store them
    /// as columns.
    fn of_few_bytes(&self) -> Result<(), Diagnostic> {
        let (array, length) = (self.array, self.array.inner_length());
        let is_known = array.is_binary()
            || self.context.is_led_control
            || self.context.options.format.is_some()
            || self.is_drawn_by_bytes();
        match array.declaration.length {
            Some(declared) if declared > length as u64 => {
                Err(array
                    .diagnostic(format!("has {length} bytes, and is declared with {declared}")))
            }
            _ if is_known => Ok(()),
            _ => Err(array.diagnostic(format!(
                "has {length} bytes, which may be rows or columns; \
                 choose with --format rows or --format columns"
            ))),
        }
    }

    fn of_columns(&self) -> SizeGuess {
        let length = self.array.inner_length();
        let is_in_eights = self.packing.format == Format::ColumnsMsb
            && self.array.per_line() == Some(SIDE)
            && self.packing.bits == SIDE;
        match length {
            _ if is_in_eights => Ok((MATRIX, None)),
            ..=MAX_SIDE => Ok((PictureSize::new(length, self.packing.bits), None)),
            _ => Err(self.undecided()),
        }
    }

    fn of_leds(&self) -> SizeGuess {
        let (array, sizes) = (self.array, &self.context.sizes);
        let length = array.inner_length();
        let side = length.isqrt();
        let is_square = side * side == length;
        let by_lines = array.per_line().map(|width| PictureSize::new(width, length / width));
        let by_lines = by_lines.filter(|size| size.width.min(size.height) >= MIN_ROWS);
        // More lines than columns may mean several pictures, or long rows that were wrapped.
        let is_plain = |size: &PictureSize| {
            size.height <= size.width || !is_square && !size.height.is_multiple_of(size.width)
        };
        if let Some(size) = by_lines.filter(is_plain) {
            return Ok((size, None));
        }
        let dividing = sizes
            .in_constants
            .iter()
            .copied()
            .filter(|&size| self.divides(size) && size.width.min(size.height) >= MIN_ROWS);
        if let Some(size) = self.exact(&sizes.in_comments)?.or(self.only(dividing)?) {
            Ok((size, None))
        } else if is_square && (MIN_ROWS..=SIDE).contains(&side) {
            Ok((PictureSize::new(side, side), None))
        } else {
            Err(self.undecided())
        }
    }

    fn is_drawn_by_bytes(&self) -> bool {
        let all =
            if self.drawings.is_empty() { &self.context.uses.drawings } else { self.drawings };
        all.iter().any(|drawing| drawing.is_by_bytes)
    }

    fn divides(&self, size: PictureSize) -> bool {
        self.array.count().is_multiple_of(self.packing.length(size))
    }

    /// Whether the array, or each list within it, is exactly one picture of this size.
    fn is_exact(&self, size: PictureSize) -> bool {
        let (count, length) = (self.array.count(), self.packing.length(size));
        match self.array.shape[..] {
            [_] => length == count,
            [lists, .., inner] => [count / lists, inner].contains(&length),
            [] => false,
        }
    }

    /// Returns the one size among these that fits exactly. A size that would leave bits of a number
    /// unused is ignored as a coincidence.
    fn exact(&self, sizes: &[PictureSize]) -> Result<Option<PictureSize>, Diagnostic> {
        let fills = |size: &PictureSize| match self.packing.format {
            format if format.is_rows() => size.width.is_multiple_of(self.packing.bits),
            format if format.is_bits() => size.height.is_multiple_of(self.packing.bits),
            _ => true,
        };
        self.only(sizes.iter().copied().filter(|size| self.is_exact(*size) && fills(size)))
    }

    fn only(
        &self,
        mut sizes: impl Iterator<Item = PictureSize>,
    ) -> Result<Option<PictureSize>, Diagnostic> {
        let Some(first) = sizes.next() else { return Ok(None) };
        match sizes.find(|&other| other != first) {
            None => Ok(Some(first)),
            Some(other) => Err(self.array.diagnostic(format!(
                "may be {first} or {other}; choose with --size {first} or --size {other}"
            ))),
        }
    }

    /// Describes the array for a message, as in "has 32 bytes".
    fn amount(&self) -> String {
        let things = match self.packing.format {
            format if format.is_bits() && self.packing.bits == SIDE => "bytes",
            Format::Levels if self.array.largest() <= 1 => "ones and zeros",
            format if format.is_bits() || format == Format::Levels => "numbers",
            _ => "colours",
        };
        format!("has {} {things}", self.array.count())
    }

    /// Yields the wide or square panel sizes for which each innermost list is exactly one picture.
    fn panel_sizes(&self) -> impl Iterator<Item = PictureSize> {
        let heights = (SIDE..=MAX_SIDE).step_by(SIDE);
        let sizes = heights.flat_map(|height| {
            (height..=2 * MAX_SIDE).step_by(SIDE).map(move |width| PictureSize::new(width, height))
        });
        sizes.filter(|&size| self.packing.length(size) == self.array.inner_length())
    }

    fn others(&self, taken: PictureSize) -> String {
        let other = self.panel_sizes().filter(|&size| size != taken).last();
        other.map_or("another size".into(), |size| format!("one of {size}"))
    }

    /// Returns an error that lists the possible sizes, or says why there are none.
    fn undecided(&self) -> Diagnostic {
        let (amount, in_one) = (self.amount(), self.packing.length(MATRIX));
        let frames = format!("{} pictures of 8x8", self.array.count() / in_one);
        let readings: Vec<_> = (self.divides(MATRIX).then_some(frames).into_iter())
            .chain(self.panel_sizes().map(|size| size.to_string()))
            .collect();
        self.array.diagnostic(match readings.is_empty() {
            true => format!("{amount}, and a picture has {in_one}; give another size with --size"),
            false => {
                format!("{amount}, which may be {}; choose with --size", readings.join(" or "))
            }
        })
    }
}
