//! Lines that are not TOML, but whose meaning is plain: `0,5`, a bare word, curly quotes.

use toml_edit::{DocumentMut, Value};

const QUOTES: [char; 11] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»', '″'];

/// Whether a line holds nothing, or a comment as TOML or another language writes one.
pub(super) fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || ["#", ";", "//"].iter().any(|mark| line.starts_with(mark))
}

/// The name in a line that starts with `[`, and what follows its brackets.
pub(super) fn heading(line: &str) -> Option<(&str, &str)> {
    let inside = line.trim().strip_prefix('[')?.trim_start_matches('[');
    let (name, rest) = inside.split_at(inside.find([']', '#']).unwrap_or(inside.len()));
    Some((unquoted(name), rest.trim_start_matches(']')))
}

/// `NAME = VALUE` or `NAME: VALUE` as the TOML that was meant, with its comment.
pub(super) fn assignment(line: &str) -> Option<DocumentMut> {
    let (key, rest) = word(line.trim(), &['=', ':'])?;
    let (mut value, rest) = value(rest.strip_prefix(['=', ':'])?.trim())?;
    let rest = rest.trim_start_matches([',', ';']).trim();
    if key.is_empty() || !(rest.is_empty() || rest.starts_with('#')) {
        return None;
    }
    if !rest.is_empty() {
        value.decor_mut().set_suffix(format!(" {rest}"));
    }
    let mut toml = DocumentMut::new();
    toml.insert(key, value.into());
    Some(toml)
}

/// The value at the start of `text`, and the rest.
fn value(text: &str) -> Option<(Value, &str)> {
    if let Some(inside) = text.strip_prefix('[') {
        let (words, rest) = list(inside)?;
        return Some((Value::from_iter(words), rest.strip_prefix(']')?));
    }
    if text.starts_with(QUOTES) {
        let (words, rest) = list(text)?;
        return Some((
            if let [only] = words[..] { only.into() } else { Value::from_iter(words) },
            rest,
        ));
    }
    let (bare, rest) = word(text, &['#'])?;
    let bare = bare.trim_end_matches([',', ';']).trim_end();
    let value = match bare.to_lowercase().parse() {
        Ok(value @ (Value::Integer(_) | Value::Boolean(_))) => value,
        _ => bare.into(),
    };
    (!bare.is_empty() && !bare.starts_with('{')).then_some((value, rest))
}

/// Words between commas.
fn list(text: &str) -> Option<(Vec<&str>, &str)> {
    let (mut words, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() && !rest.starts_with([']', '#', ';']) {
        let (word, after) = word(rest, &[',', ']', '#', ';'])?;
        words.push(word);
        rest = after.strip_prefix(',').unwrap_or(after).trim_start();
    }
    Some((words, rest))
}

/// What comes before the first of `ends` that is not in quotes, and the rest.
fn word<'a>(text: &'a str, ends: &[char]) -> Option<(&'a str, &'a str)> {
    let Some(inside) = text.strip_prefix(QUOTES) else {
        let (word, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        return Some((word.trim(), rest));
    };
    // An apostrophe within a name closes nothing.
    inside.match_indices(QUOTES).find_map(|(at, quote)| {
        let rest = inside[at + quote.len()..].trim_start();
        (rest.is_empty() || rest.starts_with(ends)).then(|| (inside[..at].trim(), rest))
    })
}

fn unquoted(word: &str) -> &str {
    word.trim().trim_matches(QUOTES).trim()
}
