//! Reads one array as pictures, and estimates how likely it is to be meant as a picture.

use dot64_core::SIDE;

use super::array::Array;
use super::choice::{Confidence, PictureCandidate};
use super::context::{MIN_LEDS, MIN_ROWS, ProgramContext};
use super::declared::words;
use super::encoding::{DrawCall, Encoding};
use super::format;
use super::size::Sizing;
use super::unpack::{self, Packing};
use super::values::{Declaration, ListItem, Number, Spelling};
use crate::pictures::diagnostic::{Diagnostic, check_count};
use crate::pictures::options::Format;
use crate::pictures::picture::{Parsed, SourcePicture};

/// The highest pin number of an Arduino Mega, the board with the most pins.
const HIGHEST_PIN: u64 = 69;
/// A list with one of these words in its name is not a picture, unless a call draws it.
const OTHER_DATA: &str = "pin pins delay delays duration durations ms times tempo melody notes tones \
                          frequencies mac ip addr address uid gamma palette segments init";

/// Returns `None` if the list is not an array, and `Some(None)` if it is an array but not a
/// picture.
pub(super) fn read<'a>(
    items: &[ListItem<'_>],
    declaration: Declaration<'a>,
    context: &ProgramContext<'a>,
) -> Option<Option<PictureCandidate<'a>>> {
    let named = declaration.name.into_iter().flat_map(|name| context.uses.drawings_of(name));
    let drawings: Vec<_> = declaration.drawing.into_iter().chain(named).collect();
    let is_bits = match context.options.format {
        Some(format) => format.is_bits(),
        None => drawings.iter().any(|drawing| drawing.encoding.is_bits()),
    };
    let mut array = Array::of(items, declaration, !is_bits)?;
    if let Some(colours) = looked_up(&array, context) {
        array.numbers = colours;
    }
    let confidence = confidence(&array, &drawings, context);
    let found = match format::encoding(&array, &drawings, context) {
        Ok(Some(encoding)) => unpack(&array, encoding, &drawings, context),
        Ok(None) if may_be_rows_of_three_bytes(&array, items) => Err(array.diagnostic(
            "is a list of colours, or a picture with three bytes to a row; \
             --format rows shows that picture",
        )),
        Ok(None) => return Some(None),
        Err(why) => Err(why),
    };
    Some(Some(PictureCandidate { name: declaration.name, line: array.lines[0], confidence, found }))
}

/// Returns the colours that the array's numbers stand for, if the program looks them up in a
/// palette.
fn looked_up(array: &Array<'_>, context: &ProgramContext<'_>) -> Option<Vec<Number>> {
    let mut palettes = context.uses.palettes_of(array.declaration.name?);
    let is_plain = array.count() >= MIN_LEDS && context.options.format.is_none();
    let only = palettes.next().filter(|_| is_plain && palettes.next().is_none())?;
    let palette = context.palettes.get(only)?;
    array
        .numbers
        .iter()
        .map(|index| palette.get(usize::try_from(index.value).ok()?).copied())
        .collect()
}

fn may_be_rows_of_three_bytes(array: &Array<'_>, items: &[ListItem<'_>]) -> bool {
    let first = items[0].list().and_then(|bytes| bytes[0].number());
    array.has_colours()
        && array.count() >= MIN_ROWS
        && first.is_some_and(|byte| byte.spelling == Spelling::Hex(8))
}

fn confidence(
    array: &Array<'_>,
    drawings: &[DrawCall],
    context: &ProgramContext<'_>,
) -> Confidence {
    let name = array.declaration.name.unwrap_or_default();
    let is_other = |word: &String| {
        OTHER_DATA.split(' ').any(|other| other == word)
            || word.starts_with("colo") && array.count() < MIN_LEDS && array.bits() > 8
    };
    let mut distinct = array.values();
    distinct.sort_unstable();
    distinct.dedup();
    let is_round = distinct.iter().all(|value| value % 10 == 0 || value % 25 == 0);
    // Bytes with a single bit set or clear usually select the rows of a bare matrix in turn.
    let is_masks = distinct.len() == array.count()
        && [1, 7]
            .iter()
            .any(|&ones| distinct.iter().all(|it| it.count_ones() == ones && *it <= 0xff));
    if !drawings.is_empty() || array.is_binary() && !is_masks {
        Confidence::Sure
    } else if context.uses.is_other_data(name) {
        Confidence::OtherData
    } else if words(name).iter().any(is_other) {
        // Eight hex bytes with a name such as `notes` may still be an icon of musical notes.
        let is_like_an_icon = !array.is_decimal() && array.count() == SIDE && array.bits() <= 8;
        if is_like_an_icon { Confidence::Possible } else { Confidence::OtherData }
    } else if is_masks {
        Confidence::Possible
    } else if !array.is_decimal() || array.largest() <= 1 && array.count() >= MIN_LEDS {
        Confidence::Sure
    } else if array.largest() <= 1
        || array.largest() <= HIGHEST_PIN && distinct.len() == array.count()
    {
        Confidence::Unlikely
    } else if is_round {
        Confidence::Possible
    } else if array.declaration.element_bits.is_some() || array.shape.len() > 1 {
        Confidence::Likely
    } else {
        Confidence::Possible
    }
}

fn unpack(
    array: &Array<'_>,
    encoding: Encoding,
    drawings: &[DrawCall],
    context: &ProgramContext<'_>,
) -> Result<Parsed, Diagnostic> {
    let values = array.values();
    let pictures = match encoding {
        Encoding::Plain(format) => return unpack_plain(array, format, drawings, context),
        Encoding::Words => {
            check_count(values.len())?;
            Some(values.into_iter().map(unpack::word).collect())
        }
        Encoding::UnoR4 => (3..=4)
            .contains(&array.inner_length())
            .then(|| values.chunks(array.inner_length()).map(unpack::uno_r4).collect()),
        Encoding::Characters => unpack::characters(&values),
        Encoding::Unknown => {
            let why = "is drawn in a format that is not known here; --format and --size read it";
            return Err(array.diagnostic(why));
        }
    };
    let pictures: Vec<_> = pictures.unwrap_or_default();
    if pictures.is_empty() {
        return Err(array.diagnostic("has the wrong length for the call that draws it"));
    }
    Ok(Parsed { pictures, warnings: Vec::new() })
}

fn unpack_plain(
    array: &Array<'_>,
    format: Format,
    drawings: &[DrawCall],
    context: &ProgramContext<'_>,
) -> Result<Parsed, Diagnostic> {
    let is_bytes = array.bits() <= 8 && array.largest() > 0;
    if is_bytes && format == Format::Rgb && array.declaration.element_bits.is_none_or(|it| it == 8)
    {
        let why = || array.diagnostic("does not have three bytes for each colour");
        let colours = array.with_bytes_as_colours().ok_or_else(why)?;
        return unpack_plain(&colours, format, drawings, context);
    } else if is_bytes && format == Format::Rgb565 && array.declaration.element_bits != Some(16) {
        return Err(array.diagnostic("has bytes, and colours of 16 bits must be whole numbers"));
    }
    let bits = match array.bits() {
        ..=8 => 8,
        bits if array.is_binary() => bits,
        bits => bits.max(array.declaration.element_bits.unwrap_or(0)).next_power_of_two(),
    };
    let packing = Packing { format, bits };
    let (size, hint) = Sizing { array, packing, drawings, context }.choose()?;
    check_count(array.count() / packing.length(size))?;

    let mut pictures = packing.unpack(&array.numbers, size);
    let mut warnings: Vec<_> = hint.into_iter().collect();
    let is_scale_guessed = format == Format::Levels && context.options.format.is_none();
    if is_scale_guessed && (2..8).contains(&array.largest()) {
        warnings.push(array.diagnostic(format!(
            "goes up to {}, and is shown as levels from 0 to 15",
            array.largest()
        )));
    }
    if context.options.zigzag {
        pictures = pictures.iter().map(zigzag).collect();
    } else if context.has_strip && array.shape.len() == 1 && seems_to_zigzag(&pictures[0]) {
        warnings.push(array.diagnostic("seems to run back along every second row; try --zigzag"));
    }
    Ok(Parsed { pictures: pictures.into_iter().map(SourcePicture::reduced).collect(), warnings })
}

/// Reverses every second row.
fn zigzag(picture: &SourcePicture) -> SourcePicture {
    let mut turned = picture.clone();
    turned.pixels.chunks_mut(picture.width).skip(1).step_by(2).for_each(<[_]>::reverse);
    turned
}

/// Whether neighbouring rows match far better when every second row is reversed.
fn seems_to_zigzag(picture: &SourcePicture) -> bool {
    let changes = |SourcePicture { pixels, width, .. }: &SourcePicture| {
        pixels.iter().zip(&pixels[*width..]).filter(|(above, below)| above != below).count()
    };
    3 * changes(&zigzag(picture)) < 2 * changes(picture)
}
