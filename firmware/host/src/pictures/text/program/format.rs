//! Decides what an array's numbers are, from the call that draws it, its type and its digits.

use dot64_core::{MAX_LEVEL, SIDE};

use super::array::Array;
use super::context::{MIN_LEDS, MIN_ROWS, ProgramContext};
use super::encoding::{DrawCall, Encoding};
use super::values::Spelling;
use crate::pictures::diagnostic::Diagnostic;
use crate::pictures::options::{Format, PictureSize};

/// A longer list of numbers wider than a byte is not taken for the rows of one picture.
const MAX_WIDE_ROWS: usize = 32;

/// Finds the encoding of an array, given the calls that draw it. Returns `None` if it is not a
/// picture.
pub(super) fn encoding(
    array: &Array<'_>,
    drawings: &[DrawCall],
    context: &ProgramContext<'_>,
) -> Result<Option<Encoding>, Diagnostic> {
    if let Some(format) = context.options.format {
        let is_asked_for = !context.options.arrays.is_empty();
        return Ok((array.count() >= MIN_ROWS || is_asked_for).then_some(format.into()));
    } else if let Some(odd) = too_large_for_a_byte(array) {
        return Err(Diagnostic::at(array.lines[odd], "a number does not fit in a byte"));
    }
    let own = by_digits(array, context);
    // A call that takes a byte says nothing about an array of words or levels, because the program
    // must repack those first.
    let is_repacked = |drawing: &&DrawCall| {
        drawing.is_by_bytes
            && matches!(own, Ok(Some(Encoding::Words | Encoding::Plain(Format::Levels))))
    };
    match only_encoding(array, drawings.iter().filter(|it| !is_repacked(it)), "is drawn")? {
        Some(drawn) => Ok(Some(drawn)),
        None if matches!(own, Ok(Some(Encoding::Plain(Format::Rows)))) && array.bits() <= 8 => {
            of_bytes(array, context).map(Some)
        }
        None => own,
    }
}

/// Returns the encoding that all these calls use, or an error if they disagree.
fn only_encoding<'a>(
    array: &Array<'_>,
    drawings: impl Iterator<Item = &'a DrawCall>,
    verb: &str,
) -> Result<Option<Encoding>, Diagnostic> {
    let mut encodings = drawings.map(|drawing| drawing.encoding);
    let Some(first) = encodings.next() else { return Ok(None) };
    match (first, encodings.find(|&other| other != first)) {
        (_, None) => Ok(Some(first)),
        (Encoding::Plain(a), Some(Encoding::Plain(b))) => Err(array.diagnostic(format!(
            "{verb} both as {a} and as {b}; choose with --format {a} or --format {b}"
        ))),
        _ => Err(array.diagnostic(format!("{verb} in two ways; choose one with --format"))),
    }
}

/// Finds the encoding of bytes that no call is known to draw, from the rest of the program.
fn of_bytes(array: &Array<'_>, context: &ProgramContext<'_>) -> Result<Encoding, Diagnostic> {
    let name = array.declaration.name.unwrap_or_default();
    let is_xbm = name.ends_with("_bits") && context.sizes.named_after(name).is_some();
    let starts_with_width = array.numbers[0].value == array.count() as u64 - 1;
    let others = context.uses.drawings.iter().filter(|drawing| drawing.encoding.is_bits());
    Ok(if is_xbm {
        Format::Xbm.into()
    } else if context.is_md_max72xx && starts_with_width && array.numbers[0].is_decimal() {
        Encoding::Characters
    } else if let Some(encoding) = only_encoding(array, others, "is in a program that draws bytes")?
    {
        encoding
    } else if context.is_md_max72xx {
        Format::Columns.into()
    } else {
        Format::Rows.into()
    })
}

/// Guesses the encoding from the numbers alone. Bytes are taken for rows.
fn by_digits(
    array: &Array<'_>,
    context: &ProgramContext<'_>,
) -> Result<Option<Encoding>, Diagnostic> {
    let (count, length, bits) = (array.count(), array.inner_length(), array.bits());
    let type_bits = array.declaration.element_bits;
    let is_uno_r4 = (3..=4).contains(&length)
        && (bits > 24 || context.is_uno_r4 && type_bits == Some(32))
        && (context.is_uno_r4 || !array.is_decimal())
        && (length == 3 || array.shape.len() > 1 && array.numbers[3].is_decimal());
    let is_word = bits > 32 && !array.is_decimal() || bits > 40 || type_bits == Some(64);
    // Shades of blue fit in a byte, so only the element type shows that they are colours.
    let is_blue = type_bits > Some(8) && count >= SIDE * SIDE && !array.is_binary();
    let format = if array.has_colours() {
        (count >= MIN_LEDS).then_some(if type_bits == Some(16) {
            Format::Rgb565
        } else {
            Format::Rgb
        })
    } else if is_word {
        return Ok(Some(Encoding::Words));
    } else if is_uno_r4 {
        return Ok(Some(Encoding::UnoR4));
    } else if count < MIN_ROWS {
        None
    } else if is_levels(array) {
        Some(Format::Levels)
    } else if bits <= 8 && !is_blue {
        Some(Format::Rows).filter(|_| length >= MIN_ROWS || !array.is_decimal())
    } else if array.is_binary() {
        Some(Format::Rows)
    } else {
        wide_format(array, context)?
    };
    Ok(format.map(Encoding::Plain))
}

/// Whether the array has one small number for each LED.
fn is_levels(array: &Array<'_>) -> bool {
    let width = array.inner_lists().map_or(array.per_line(), |_| Some(array.inner_length()));
    let is_table = width.is_some_and(|width| width.min(array.count() / width) >= MIN_ROWS);
    match array.largest() {
        _ if array.is_binary() && array.bits() > 1 => false,
        0 | 1 if array.is_decimal() => array.count() > SIDE && array.inner_length() >= MIN_ROWS,
        0 | 1 => is_table && array.bits() <= 8,
        largest => is_table && array.is_decimal() && largest <= MAX_LEVEL.into(),
    }
}

/// Returns the index of the first number above 255, in an array that is otherwise bytes.
fn too_large_for_a_byte(array: &Array<'_>) -> Option<usize> {
    let is_byte = |spelling| matches!(spelling, Spelling::Hex(8) | Spelling::Binary(8));
    let bytes = array.numbers.iter().filter(|number| is_byte(number.spelling)).count();
    let is_bytes = match array.declaration.element_bits {
        Some(bits) => bits == 8,
        None => array.count() <= MAX_WIDE_ROWS && bytes + 1 >= array.count(),
    };
    let is_bytes = is_bytes && array.count() >= MIN_ROWS && !array.has_colours();
    array.numbers.iter().position(|number| is_bytes && number.value > 0xff)
}

/// Finds the format of 16- to 32-bit numbers. They are rows if there are few, and colours if there
/// are many.
fn wide_format(
    array: &Array<'_>,
    context: &ProgramContext<'_>,
) -> Result<Option<Format>, Diagnostic> {
    let (count, length, type_bits) =
        (array.count(), array.inner_length(), array.declaration.element_bits);
    let is_wider = array.bits() > 16 || type_bits == Some(24) || type_bits == Some(32);
    let is_rgb = is_wider && array.bits() <= 24;
    let colours = if is_wider { Format::Rgb } else { Format::Rgb565 };
    let is_few = match array.inner_lists() {
        None => count <= MAX_WIDE_ROWS && !(is_rgb && count >= MIN_LEDS),
        Some(lists) => lists < MIN_ROWS && length <= MAX_WIDE_ROWS,
    };
    let is_declared =
        |size: &PictureSize| size.width == length && Some(size.height) == array.inner_lists();
    let may_be_rows = !is_wider
        && [SIDE, 2 * SIDE].contains(&length)
        && array.shape.len() == 2
        && array.shape[0] != length
        && !context.sizes.in_constants.iter().any(is_declared);
    if array.is_decimal() && (is_few || !is_wider && type_bits.is_none()) {
        // Such lists are usually the notes of a tune, or times.
        Ok(None)
    } else if is_few {
        Ok(Some(Format::Rows).filter(|_| array.bits() != 24 && length >= SIDE))
    } else if may_be_rows && context.options.size.is_none() {
        Err(array.diagnostic(format!(
            "is either one picture in colour or {} pictures that are 16 wide; \
             choose with --format rgb565 or --format rows",
            array.shape[0]
        )))
    } else if array.largest() <= 0xff_ffff {
        Ok(Some(colours))
    } else if context.is_piskel {
        Ok(Some(Format::Abgr))
    } else {
        Err(array.diagnostic(
            "has colours of 32 bits, with red or with blue after the alpha; \
             choose with --format argb or --format abgr",
        ))
    }
}
