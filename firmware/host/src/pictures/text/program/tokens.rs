//! Splits a program into words, operators and strings, nested by its brackets.

use std::mem::{replace, take};

use crate::pictures::diagnostic::Diagnostic;

const MAX_DEPTH: usize = 64;
const LONG_SIGNS: [&str; 10] = ["==", "!=", "<=", ">=", "+=", "-=", "<<", ">>", "//", "->"];

pub(super) enum Token<'a> {
    /// A number, or a name including any dots and `::`.
    Word(&'a str),
    Sign(&'a str),
    /// The contents of a string, with escapes left as they are written.
    Text(&'a str),
    /// The contents of a Python `b'...'` literal.
    Bytes(&'a str),
    /// An opening bracket, and everything up to the matching closing one.
    Group(char, Vec<TokenNode<'a>>),
}

pub(super) struct TokenNode<'a> {
    pub(super) token: Token<'a>,
    pub(super) line: usize,
    /// Whether this is the first token on its line.
    pub(super) starts_line: bool,
}

#[derive(Default)]
pub(super) struct Tree<'a> {
    pub(super) nodes: Vec<TokenNode<'a>>,
    /// The comments, each with its line number.
    pub(super) comments: Vec<(usize, &'a str)>,
}

impl<'a> TokenNode<'a> {
    pub(super) fn is(&self, sign: &str) -> bool {
        matches!(self.token, Token::Sign(own) if own == sign)
    }

    pub(super) fn word(&self) -> Option<&'a str> {
        if let Token::Word(word) = self.token { Some(word) } else { None }
    }

    /// Returns the tokens inside, if this is a group that opens with `bracket`.
    pub(super) fn inside(&self, bracket: char) -> Option<&[Self]> {
        match &self.token {
            Token::Group(own, nodes) if *own == bracket => Some(nodes),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Builder<'a> {
    tree: Tree<'a>,
    /// For each open bracket, its own node and the nodes that came before it.
    outer: Vec<(TokenNode<'a>, Vec<TokenNode<'a>>)>,
    line: usize,
    starts_line: bool,
}

/// Builds the tree of tokens. C's `#define NAME VALUE` becomes `NAME = VALUE`.
pub(super) fn read(text: &str) -> Result<Tree<'_>, Diagnostic> {
    let is_python = text.lines().any(|line| {
        ["import ", "from ", "def "].iter().any(|start| line.starts_with(start))
            && !line.contains([';', '"', '\''])
    });
    let (mut builder, mut rest) = (Builder { line: 1, ..Builder::default() }, text);
    while !rest.is_empty() {
        if let Some((name, value)) = definition(rest) {
            builder.push(Token::Sign(";"));
            builder.push(Token::Word(name));
            builder.push(Token::Sign("="));
            rest = value;
            continue;
        }
        let token;
        (token, rest) = rest.split_at(token_length(rest, is_python));
        builder.take(token, is_python)?;
        builder.line += token.matches('\n').count();
    }
    // Brackets need not match in a fragment, or across C's `#if`.
    while !builder.outer.is_empty() {
        builder.close();
    }
    Ok(builder.tree)
}

/// Splits a `#define` into its name and the text from its value onwards.
fn definition(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix("#define ")?.trim_start_matches(' ');
    let (name, value) = rest.split_at(word_length(rest));
    let has_value = value.starts_with(' ') && !value.trim_start_matches(' ').starts_with('\n');
    has_value.then_some((name, value))
}

fn token_length(text: &str, is_python: bool) -> usize {
    let until = |skip: usize, end: &str| text[skip..].find(end).map(|at| skip + at + end.len());
    let length = match text.as_bytes() {
        [b'/', b'/', ..] if !is_python => text.find('\n'),
        [b'#', ..] => text.find('\n'),
        [b'/', b'*', ..] => until(2, "*/"),
        [b'\\', b'\n', ..] => Some(2),
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => until(3, &text[..3]),
        [b'`', ..] => until(1, "`"),
        [b'"' | b'\'', ..] => string_length(text),
        [b'b', b'"' | b'\'', ..] => string_length(&text[1..]).map(|length| 1 + length),
        _ if text.starts_with(is_in_word) => Some(word_length(text)),
        _ if LONG_SIGNS.iter().any(|sign| text.starts_with(sign)) => Some(2),
        _ => text.chars().next().map(char::len_utf8),
    };
    length.unwrap_or(text.len())
}

/// Returns a string's length including both quotes. A string that is not closed ends with its line.
fn string_length(text: &str) -> Option<usize> {
    let (quote, rest) = text.as_bytes().split_first()?;
    let mut is_escaped = false;
    let ends = |byte: &u8| {
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && *byte == b'\\';
        !was_escaped && (byte == quote || *byte == b'\n')
    };
    rest.iter().position(ends).map(|at| at + 2)
}

fn word_length(text: &str) -> usize {
    let mut rest = text.trim_start_matches(is_in_word);
    while let Some(after) = rest.strip_prefix("::") {
        rest = after.trim_start_matches(is_in_word);
    }
    text.len() - rest.len()
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

impl<'a> Builder<'a> {
    fn take(&mut self, token: &'a str, is_python: bool) -> Result<(), Diagnostic> {
        match token.as_bytes() {
            b"\n" => self.starts_line = true,
            [b' ' | b'\\', ..] => {}
            b"//" if is_python => self.push(Token::Sign("/")),
            [b'/', b'/' | b'*', ..] | [b'#', ..] => self.tree.comments.push((self.line, token)),
            b"{" | b"[" | b"(" if self.outer.len() == MAX_DEPTH => {
                return Err(Diagnostic::at(self.line, "too many brackets are open"));
            }
            &[bracket @ (b'{' | b'[' | b'(')] => {
                let node = self.node(Token::Group(bracket.into(), Vec::new()));
                self.outer.push((node, take(&mut self.tree.nodes)));
            }
            b"}" | b"]" | b")" => self.close(),
            &[quote @ (b'"' | b'\'' | b'`'), ..] => {
                self.push(Token::Text(token.trim_matches(char::from(quote))));
            }
            &[b'b', quote @ (b'"' | b'\''), ..] => {
                let inside = &token[2..];
                self.push(Token::Bytes(inside.strip_suffix(char::from(quote)).unwrap_or(inside)));
            }
            _ if token.starts_with(is_in_word) => self.push(Token::Word(token)),
            _ => self.push(Token::Sign(token)),
        }
        Ok(())
    }

    fn node(&mut self, token: Token<'a>) -> TokenNode<'a> {
        TokenNode { token, line: self.line, starts_line: take(&mut self.starts_line) }
    }

    fn push(&mut self, token: Token<'a>) {
        let node = self.node(token);
        self.tree.nodes.push(node);
    }

    fn close(&mut self) {
        if let Some((mut node, before)) = self.outer.pop() {
            if let Token::Group(_, nodes) = &mut node.token {
                *nodes = replace(&mut self.tree.nodes, before);
            }
            self.tree.nodes.push(node);
            self.starts_line = false;
        }
    }
}
