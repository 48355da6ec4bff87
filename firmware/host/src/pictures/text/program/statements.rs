//! Collects the literals, constants and calls from a program's statements.
//!
//! This is not a full parser for any language. It knows the little that C, Python, JavaScript and
//! JSON have in common, and resolves a name only to a number or a colour.

use std::collections::HashMap;

use dot64_core::SIDE;
use dot64_games::platform::read_colour;

use super::tokens::{Token, TokenNode};
use super::uses::{Argument, Call, DataFlow};
use super::values::{
    Declaration, ListItem, Literal, Number, Spelling, bits_of_type, calculate, unescape,
};

/// An array is followed into only this many parameters of a function.
const MAX_PARAMETERS: usize = 16;
/// Longer names are cut, because an array's name is scanned again for each list inside it.
const MAX_NAME_BYTES: usize = 128;
/// After these words, a bracket opens a list instead of an index or a call.
const KEYWORDS: [&str; 9] = ["return", "yield", "in", "of", "if", "for", "while", "switch", "else"];

/// What has been learnt about a program, apart from its literals.
#[derive(Default)]
pub(super) struct Statements<'a> {
    /// The names that were assigned a number, in order. JSON keys count too.
    pub(super) constants: Vec<(&'a str, u64)>,
    pub(super) flow: DataFlow<'a>,
    /// The current value of each name that stands for a number or a colour.
    names: HashMap<&'a str, Literal<'a>>,
    /// The function that is being read.
    function: Option<&'a str>,
}

impl<'a> Statements<'a> {
    /// Returns the items of a whole program, or of the text between two brackets.
    pub(super) fn read(&mut self, nodes: &[TokenNode<'a>]) -> Vec<ListItem<'a>> {
        let goes_on =
            |before: &TokenNode<'_>, next: &TokenNode<'_>| match (&before.token, &next.token) {
                (Token::Sign(":"), Token::Word(_)) => !next.starts_line,
                (Token::Sign(sign), _) => *sign != ";",
                (Token::Text(_), Token::Text(_)) | (Token::Bytes(_), Token::Bytes(_)) => true,
                (_, Token::Group('{', _) | Token::Sign("=")) => true,
                _ => !next.starts_line && !next.is(";"),
            };
        let mut items = Vec::new();
        for statement in nodes.chunk_by(goes_on).filter(|statement| !statement[0].is(";")) {
            if let Some(values) = self.tuple_assignment(statement) {
                items.extend(values);
                continue;
            }
            self.follow_python_loop(statement);
            // In C, one type applies to all the names that follow it.
            let mut element_bits = None;
            for part in statement.split(|node| node.is(",") || node.is(";")) {
                items.extend(self.part(part, &mut element_bits));
            }
        }
        items
    }

    /// Reads a Python assignment such as `red = 255, 0, 0` or `on, off = 1, 0`.
    fn tuple_assignment(&mut self, statement: &[TokenNode<'a>]) -> Option<Vec<ListItem<'a>>> {
        let (left, right) = statement.split_at(statement.iter().position(|node| node.is("="))?);
        let (right, line) = (&right[1..], right[0].line);
        let name = |part: &[TokenNode<'a>]| if let [only] = part { only.word() } else { None };
        let names: Vec<_> = left.split(|node| node.is(",")).map(name).collect::<Option<_>>()?;
        if !right.iter().any(|node| node.is(",")) || right.iter().any(|node| node.is("=")) {
            return None;
        }
        let parts = right.split(|node| node.is(","));
        let mut values: Vec<_> = parts.flat_map(|part| self.expression(part)).collect();
        if names.len() == 1 {
            values = vec![ListItem::new(Literal::List(values), line)];
        }
        for (name, value) in names.into_iter().zip(&mut values) {
            value.declaration.name = Some(last_part(name));
            self.assign(last_part(name), Some(value));
        }
        values.push(ListItem::new(Literal::Other("="), line));
        Some(values)
    }

    /// Records that in `for row in picture:`, any use of `row` is a use of `picture`.
    fn follow_python_loop(&mut self, statement: &[TokenNode<'a>]) {
        if statement[0].word() == Some("for")
            && let Some(at) = statement.iter().position(|node| node.word() == Some("in"))
            && let Some(name) = statement[at - 1].word()
        {
            let source = statement[at + 1..].split(|node| node.is(":")).next().unwrap_or_default();
            self.flow.assignments.push((self.function, name, names_in(source)));
        }
    }

    /// Reads the text between two commas: an expression, perhaps after `name =` or `name:`.
    fn part(
        &mut self,
        nodes: &[TokenNode<'a>],
        element_bits: &mut Option<usize>,
    ) -> Vec<ListItem<'a>> {
        let last = |sign| nodes.iter().rposition(|node| node.is(sign));
        let Some(at) = last("=").or_else(|| last(":")) else { return self.expression(nodes) };
        let (left, right) = (&nodes[..at], &nodes[at + 1..]);
        let mut declaration = self.declaration(left);
        *element_bits = declaration.element_bits.or(*element_bits);
        declaration.element_bits = *element_bits;

        let (mut items, mut values) = (self.expression(left), self.expression(right));
        if let Some(name) = declaration.name {
            let only = if let [only] = &values[..] { Some(only) } else { None };
            self.constants
                .extend(only.and_then(ListItem::number).map(|number| (name, number.value)));
            if nodes[at].is("=") {
                self.assign(name, only);
                self.flow.assignments.push((self.function, name, names_in(right)));
            }
        }
        values.iter_mut().for_each(|value| value.declaration = value.declaration.or(declaration));
        // The name on the left is being assigned, so its old value is not an item.
        items.retain(|item| matches!(item.value, Literal::List(_) | Literal::Arguments(_)));
        items.push(ListItem::new(Literal::Other("="), nodes[at].line));
        items.extend(values);
        items
    }

    /// Reads a declaration such as `const uint8_t PROGMEM heart[2][8]`, `HEART: list` or `"heart"`.
    fn declaration(&mut self, mut nodes: &[TokenNode<'a>]) -> Declaration<'a> {
        if let Some(colon) = nodes.iter().take(3).position(|node| node.is(":"))
            && !matches!(nodes[0].word(), Some("else" | "try" | "if" | "while" | "default"))
        {
            nodes = &nodes[..colon];
        }
        let mut declaration = Declaration::default();
        let mut has_dimension = false;
        for node in nodes.iter().rev() {
            match (&node.token, declaration.name) {
                (Token::Group('[', inside), None) if !has_dimension => {
                    has_dimension = true;
                    declaration.length = calculate(&self.simple_operands(inside)).map(|n| n.value);
                }
                (Token::Group('[' | '(', _), None) | (Token::Sign("*" | "&"), _) => {}
                (Token::Word(word), _) if word.ends_with("PROGMEM") || word.starts_with("__") => {}
                (Token::Word(name) | Token::Text(name), None) => {
                    declaration.name = Some(last_part(name));
                }
                (Token::Word(word), Some(_)) => {
                    declaration.element_bits = declaration.element_bits.or(bits_of_type(word));
                }
                _ => break,
            }
        }
        declaration
    }

    fn assign(&mut self, name: &'a str, value: Option<&ListItem<'a>>) {
        if let Some(palette) = value.and_then(ListItem::palette) {
            self.flow.palettes.insert(name, palette);
        }
        // A 64-bit word is a whole picture. Remembering it would show it again wherever its name is
        // used.
        let is_part =
            |it: &&ListItem<'_>| it.number().or(it.colour()).is_some_and(|n| n.bits() <= 32);
        match value.filter(is_part) {
            Some(item) => self.names.insert(name, item.value.clone()),
            None => self.names.remove(name),
        };
    }

    /// Returns the values in an expression, or its result if it is arithmetic on numbers.
    fn expression(&mut self, mut nodes: &[TokenNode<'a>]) -> Vec<ListItem<'a>> {
        let mut items: Vec<ListItem<'a>> = Vec::new();
        let mut previous: Option<&TokenNode<'a>> = None;
        while let Some((node, mut rest)) = nodes.split_first() {
            let callee = node.word().filter(|word| !KEYWORDS.contains(word)).map(last_part);
            let arguments = rest.first().and_then(|next| next.inside('('));
            let is_index = node.inside('[').is_some() && previous.is_some_and(can_be_indexed);
            let follows = |kind: fn(&Token<'_>) -> bool| previous.is_some_and(|it| kind(&it.token));
            match (&node.token, callee.zip(arguments), items.last_mut().map(|it| &mut it.value)) {
                (_, Some((name, parameters)), _) if is_definition(previous, rest) => {
                    let body = rest.get(1).and_then(|next| next.inside('{'));
                    items.extend(self.function(name, parameters, body, node.line));
                    rest = &rest[1 + usize::from(body.is_some())..];
                }
                (_, Some((name, arguments)), _) => {
                    items.push(self.call(name, arguments, node.line));
                    rest = &rest[1..];
                }
                (.., Some(last)) if is_index => {
                    if let Some(list) = previous.and_then(TokenNode::word) {
                        let index = names_in(node.inside('[').unwrap_or_default());
                        self.flow.lookups.push((self.function, last_part(list), index));
                        *last = Literal::Other("[]");
                    }
                }
                (Token::Text(text), _, Some(Literal::Text(before)))
                    if follows(|token| matches!(token, Token::Text(_))) =>
                {
                    before.push_str(&text.replace("\\n", "\n"));
                }
                (Token::Bytes(text), _, Some(Literal::List(before)))
                    if follows(|token| matches!(token, Token::Bytes(_))) =>
                {
                    before.extend(bytes(text, node.line));
                }
                _ => items.extend(self.operand(node)),
            }
            (previous, nodes) = (Some(node), rest);
        }
        match calculate(&items).filter(|_| items.len() > 1) {
            Some(number) => vec![ListItem::new(Literal::Number(number), items[0].line)],
            None => items,
        }
    }

    /// Returns the value of one token, or `None` for a cast.
    fn operand(&mut self, node: &TokenNode<'a>) -> Option<ListItem<'a>> {
        let value = match &node.token {
            Token::Word(word) => self.word(word),
            Token::Sign(sign) => Literal::Other(sign),
            Token::Text(text) => Literal::Text(text.replace("\\n", "\n")),
            Token::Bytes(text) => Literal::List(bytes(text, node.line).collect()),
            Token::Group('(', inside) if is_cast(inside) => return None,
            Token::Group(bracket, inside) => {
                let mut items = self.read(inside);
                if *bracket == '(' && items.len() == 1 {
                    return items.pop();
                }
                Literal::List(items)
            }
        };
        Some(ListItem::new(value, node.line))
    }

    /// Returns the words and operators of an expression, without looking into its lists or calls.
    fn simple_operands(&self, nodes: &[TokenNode<'a>]) -> Vec<ListItem<'a>> {
        let value = |node: &TokenNode<'a>| match node.token {
            Token::Word(word) => self.word(word),
            Token::Sign(sign) => Literal::Other(sign),
            _ => Literal::Other("()"),
        };
        nodes.iter().map(|node| ListItem::new(value(node), node.line)).collect()
    }

    fn word(&self, word: &'a str) -> Literal<'a> {
        let fastled = || read_colour(word.strip_prefix("CRGB::")?).ok().map(Number::from_colour);
        let literal = Number::read(word).or_else(fastled).map(Literal::Number);
        literal.or_else(|| self.names.get(last_part(word)).cloned()).unwrap_or(Literal::Other(word))
    }

    /// Reads a function definition. In Python there is no `body`, and the function lasts until the
    /// next one starts.
    fn function(
        &mut self,
        name: &'a str,
        parameters: &[TokenNode<'a>],
        body: Option<&[TokenNode<'a>]>,
        line: usize,
    ) -> Option<ListItem<'a>> {
        let before_default =
            |part: &[TokenNode<'a>]| part.iter().take_while(|it| !it.is("=")).count();
        let names = parameters
            .split(|node| node.is(","))
            .map(|part| self.declaration(&part[..before_default(part)]).name.unwrap_or_default());
        let names = names.filter(|&name| name != "self").take(MAX_PARAMETERS).collect();
        self.flow.parameters.insert(name, names);
        let outer = self.function.replace(name);
        let items = self.read(body?);
        self.function = outer;
        Some(ListItem::new(Literal::Arguments(items), line))
    }

    fn call(&mut self, name: &'a str, nodes: &[TokenNode<'a>], line: usize) -> ListItem<'a> {
        let parts: Vec<_> = nodes.split(|node| node.is(",")).collect();
        let mut values: Vec<_> = parts.iter().map(|part| self.read(part)).collect();
        let argument = |(part, values): (&&[TokenNode<'a>], &Vec<ListItem<'a>>)| Argument {
            number: calculate(values).map(|number| number.value),
            names: names_in(part),
        };
        let arguments = parts.iter().zip(&values).map(argument).collect();
        let call = Call { name, within: self.function, arguments };
        for (data, drawing) in call.drawings(false) {
            values[data].iter_mut().for_each(|value| value.declaration.drawing = Some(drawing));
        }
        self.flow.calls.push(call);

        let mut items: Vec<_> = values.into_iter().flatten().collect();
        let is_spelt_out = |item: &ListItem<'_>| item.number().is_some_and(|it| !it.is_decimal());
        let value = match &*name.to_lowercase() {
            "crgb" | "color" | "colour" | "color565" | "rgb" | "rgbcolor" => {
                let packed =
                    calculate(&items).map(|it| Number { spelling: Spelling::Colour, ..it });
                Number::from_channels(&items).or(packed).map(Literal::Number)
            }
            "const" => calculate(&items).map(Literal::Number),
            kind @ ("bytes" | "bytearray" | "uint8array" | "array" | "list" | "tuple") => {
                if let Some(list) = items.iter().position(|item| item.list().is_some()) {
                    let mut list = items.swap_remove(list);
                    list.declaration.element_bits = kind.starts_with(['b', 'u']).then_some(8);
                    return list;
                }
                None
            }
            // This is probably a user's own function that takes a byte for each row.
            _ if items.len() == SIDE && items.iter().all(is_spelt_out) => {
                return ListItem::new(Literal::List(items), line);
            }
            _ => None,
        };
        ListItem::new(value.unwrap_or(Literal::Arguments(items)), line)
    }
}

/// Whether a name and the brackets at the start of `rest` define a function, instead of calling it.
fn is_definition(before: Option<&TokenNode<'_>>, rest: &[TokenNode<'_>]) -> bool {
    before.and_then(TokenNode::word) == Some("def")
        || rest.get(1).is_some_and(|next| next.inside('{').is_some())
}

fn can_be_indexed(node: &TokenNode<'_>) -> bool {
    match node.token {
        Token::Word(word) => !KEYWORDS.contains(&word) && Number::read(word).is_none(),
        Token::Group(bracket, _) => bracket == '[',
        _ => false,
    }
}

fn is_cast(inside: &[TokenNode<'_>]) -> bool {
    matches!(inside, [only] if only.word().and_then(bits_of_type).is_some())
}

fn bytes<'a>(text: &str, line: usize) -> impl Iterator<Item = ListItem<'a>> {
    let number = |byte: u8| Number { value: byte.into(), spelling: Spelling::Hex(8) };
    unescape(text).into_iter().map(move |byte| ListItem::new(Literal::Number(number(byte)), line))
}

/// Returns the names whose values go into an expression, leaving out indices and lengths.
fn names_in<'a>(nodes: &[TokenNode<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for (at, node) in nodes.iter().enumerate() {
        let before = at.checked_sub(1).map(|at| &nodes[at]);
        match &node.token {
            Token::Word(word) if Number::read(word).is_none() => names.push(last_part(word)),
            Token::Group('[', _) if before.is_some_and(can_be_indexed) => {}
            Token::Group(..)
                if matches!(before.and_then(TokenNode::word), Some("sizeof" | "len")) => {}
            Token::Group(_, inside) => names.extend(names_in(inside)),
            _ => {}
        }
    }
    names
}

/// Removes qualifiers from a name, giving `red` for `self.red` and `draw` for `Screen::draw`.
fn last_part(name: &str) -> &str {
    let part = name.rsplit(['.', ':']).next().unwrap_or(name);
    &part[..part.floor_char_boundary(MAX_NAME_BYTES)]
}
