//! Recognises the OSCAR dialect of 2016. It looks like this language but has other rules, so an
//! error in such a file says so.

use dot64_core::Error;

use crate::engine::settings::source::Source;

/// Adds an explanation to `error`, if the file has a sign of that dialect.
pub(super) fn explain(source: Source<'_>, error: Error) -> Error {
    match source.lines(None).find_map(|(line, text)| Some((line, mark(text)?))) {
        None => error,
        Some((line, mark)) => Error::new(format_args!(
            "{error}. This looks like the 2016 dialect of OSCAR (line {line} has {mark}), where \
             the last matching 'status' wins. Here the first does, so also reverse the 'status' \
             lines of each state"
        )),
    }
}

fn mark(line: &str) -> Option<&'static str> {
    let line = line.to_lowercase();
    let is_colour = |word: Option<&str>| {
        let digits = word.and_then(|word| word.strip_prefix('#')).unwrap_or("");
        [3, 6].contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let code = line.split('#').next().unwrap_or("").trim_end();
    let mut words = line.split_whitespace();
    match words.next()? {
        "world" if is_colour(words.nth(2)) => Some("# before a colour"),
        "mineral" | "vegetal" | "animal" if is_colour(words.nth(1)) => Some("# before a colour"),
        "agent" if code.contains("choice(") => Some("'choice'"),
        "end" if code == "end" => Some("'END'"),
        _ if code.starts_with('%') || code.contains(" % ") => Some("% before a comment"),
        _ => None,
    }
}
