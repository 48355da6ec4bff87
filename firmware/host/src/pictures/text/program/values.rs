//! The literals of a program, and what their declarations say about them.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::encoding::DrawCall;

/// How a number is written. Hex and binary carry the number of bits that their digits spell out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Decimal,
    Hex(usize),
    Binary(usize),
    /// A colour, given by name or as red, green and blue. The value is `0xRRGGBB`.
    Colour,
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) value: u64,
    pub(super) spelling: Spelling,
}

#[derive(Clone)]
pub(super) enum Literal<'a> {
    Number(Number),
    /// A string. Adjacent strings without a comma are joined, as in C and Python.
    Text(String),
    List(Vec<ListItem<'a>>),
    /// The arguments of a call. They may contain pictures, but are not a picture together.
    Arguments(Vec<ListItem<'a>>),
    /// An unknown name, an operator, or a misspelt number.
    Other(&'a str),
}

#[derive(Clone)]
pub(super) struct ListItem<'a> {
    pub(super) value: Literal<'a>,
    pub(super) line: usize,
    pub(super) declaration: Declaration<'a>,
}

/// What a value's declaration says about it. The lists inside a list inherit it.
#[derive(Clone, Copy, Default)]
pub(super) struct Declaration<'a> {
    pub(super) name: Option<&'a str>,
    /// The width of the element type, in bits.
    pub(super) element_bits: Option<usize>,
    /// The last dimension that was declared.
    pub(super) length: Option<u64>,
    /// The drawing call that has this value as a literal argument, if any.
    pub(super) drawing: Option<DrawCall>,
}

impl<'a> Declaration<'a> {
    /// Fills in anything that is missing from `outer`.
    pub(super) fn or(self, outer: Self) -> Self {
        Self {
            name: self.name.or(outer.name),
            element_bits: self.element_bits.or(outer.element_bits),
            length: self.length.or(outer.length),
            drawing: self.drawing.or(outer.drawing),
        }
    }
}

/// Returns the width of a C or Rust type. A plain `int` gives `None`, because people use it for
/// everything.
pub(super) fn bits_of_type(name: &str) -> Option<usize> {
    match name {
        "byte" | "char" | "uint8_t" | "int8_t" | "u8" | "uint8" | "prog_uchar" => Some(8),
        "short" | "word" | "uint16_t" | "int16_t" | "u16" | "uint16" => Some(16),
        "CRGB" => Some(24),
        "long" | "uint32_t" | "int32_t" | "u32" | "uint32" => Some(32),
        "uint64_t" | "u64" | "uint64" => Some(64),
        _ => None,
    }
}

impl<'a> ListItem<'a> {
    pub(super) fn new(value: Literal<'a>, line: usize) -> Self {
        Self { value, line, declaration: Declaration::default() }
    }

    pub(super) fn number(&self) -> Option<Number> {
        if let Literal::Number(number) = self.value { Some(number) } else { None }
    }

    pub(super) fn list(&self) -> Option<&[Self]> {
        if let Literal::List(items) = &self.value { Some(items) } else { None }
    }

    /// Returns the item's colours, if it is a list of only colours.
    pub(super) fn palette(&self) -> Option<Vec<Number>> {
        let colour = |item: &Self| {
            let is_rgb =
                |number: &Number| number.value == 0 || number.spelling == Spelling::Hex(24);
            let number = item.colour().or(item.number().filter(is_rgb))?;
            Some(Number { spelling: Spelling::Colour, ..number })
        };
        let colours: Vec<_> = self.list()?.iter().map(colour).collect::<Option<_>>()?;
        colours.iter().any(|colour| colour.value > 0).then_some(colours)
    }

    /// Returns the item as a colour, if it is a named colour or three bytes in brackets.
    pub(super) fn colour(&self) -> Option<Number> {
        let named = self.number().filter(|number| number.spelling == Spelling::Colour);
        named.or_else(|| Number::from_channels(self.list()?))
    }
}

impl Number {
    pub(super) fn read(word: &str) -> Option<Self> {
        let decimal = |value| Some(Self { value, spelling: Spelling::Decimal });
        match word {
            "true" | "True" | "HIGH" => return decimal(1),
            "false" | "False" | "LOW" => return decimal(0),
            _ if word.starts_with(|c: char| c.is_ascii_digit() || c == 'B') => {}
            _ => return None,
        }
        let word = word.to_ascii_lowercase().replace('_', "");
        let word = word.strip_suffix(".0").unwrap_or(&word).trim_end_matches(['u', 'l', 'n']);
        let (digits, radix, spelling) = match word.as_bytes() {
            [b'0', b'x', digits @ ..] => (&word[2..], 16, Spelling::Hex(4 * digits.len())),
            [b'0', b'b', digits @ ..] => (&word[2..], 2, Spelling::Binary(digits.len())),
            [b'b', digits @ ..] => (&word[1..], 2, Spelling::Binary(digits.len())),
            // A leading zero means octal in C, and is otherwise a mistyped row of bits or digits.
            [b'0', _, ..] => return None,
            _ => return decimal(word.parse().ok()?),
        };
        let number = Self { value: u64::from_str_radix(digits, radix).ok()?, spelling };
        (number.bits() <= 64).then_some(number)
    }

    pub(super) fn from_colour(colour: Rgb888) -> Self {
        let value = u32::from_be_bytes([0, colour.r(), colour.g(), colour.b()]);
        Self { value: value.into(), spelling: Spelling::Colour }
    }

    /// Makes a colour from red, green and blue. Bytes in binary are rows of a drawing, and are not
    /// accepted.
    pub(super) fn from_channels(items: &[ListItem<'_>]) -> Option<Self> {
        let byte = |item: &ListItem<'_>| {
            u8::try_from(item.number().filter(|it| !it.is_binary() && it.bits() <= 8)?.value).ok()
        };
        let [r, g, b] = <&[_; 3]>::try_from(items).ok()?.each_ref().map(byte);
        Some(Self::from_colour(Rgb888::new(r?, g?, b?)))
    }

    /// The number of bits that its digits spell out, or that a decimal needs.
    pub(super) fn bits(self) -> usize {
        match self.spelling {
            Spelling::Decimal => (u64::BITS - self.value.leading_zeros()) as usize,
            Spelling::Hex(bits) | Spelling::Binary(bits) => bits,
            Spelling::Colour => 24,
        }
    }

    pub(super) fn is_binary(self) -> bool {
        matches!(self.spelling, Spelling::Binary(_))
    }

    pub(super) fn is_decimal(self) -> bool {
        self.spelling == Spelling::Decimal
    }
}

/// Evaluates an expression such as `WIDTH * HEIGHT / 8`, if all its operands are known numbers.
pub(super) fn calculate(items: &[ListItem<'_>]) -> Option<Number> {
    const BY_PRECEDENCE: [&[&str]; 4] = [&["|"], &["<<"], &["+", "-"], &["*", "/"]];
    fn at_level(items: &[ListItem<'_>], level: usize) -> Option<u64> {
        let Some(signs) = BY_PRECEDENCE.get(level) else {
            return if let [only] = items { Some(only.number()?.value) } else { None };
        };
        let sign = |item: &ListItem<'_>| match item.value {
            Literal::Other(sign) => signs.iter().copied().find(|&known| known == sign),
            _ => None,
        };
        let mut terms = items.split(|it| sign(it).is_some()).map(|term| at_level(term, level + 1));
        let first = terms.next()??;
        items.iter().filter_map(sign).zip(terms).try_fold(first, |left, (sign, right)| match sign {
            "|" => Some(left | right?),
            "<<" => left.checked_shl(right?.try_into().ok()?),
            "+" => left.checked_add(right?),
            "-" => left.checked_sub(right?),
            "*" => left.checked_mul(right?),
            _ => left.checked_div(right?),
        })
    }
    at_level(items, 0).map(|value| Number { value, spelling: Spelling::Decimal })
}

/// Returns the bytes of a Python literal such as `b'\x18<~'`, given the text between its quotes.
pub(super) fn unescape(text: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    loop {
        let hex = |digits: [u8; 2]| u8::from_str_radix(str::from_utf8(&digits).ok()?, 16).ok();
        let (byte, length) = match *rest {
            [] => return bytes,
            [b'\\', b'\n', ..] => (None, 2),
            [b'\\', b'x', high, low, ..] => (hex([high, low]), 4),
            [b'\\', b'0', ..] => (Some(0), 2),
            [b'\\', b'n', ..] => (Some(b'\n'), 2),
            [b'\\', b'r', ..] => (Some(b'\r'), 2),
            [b'\\', b't', ..] => (Some(b'\t'), 2),
            [b'\\', byte, ..] => (Some(byte), 2),
            [byte, ..] => (Some(byte), 1),
        };
        bytes.extend(byte);
        rest = &rest[length..];
    }
}
