//! Turns TOML as people type it into TOML that a parser accepts. Board files and saves both use it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// The quotation marks that keyboards and word processors produce.
pub const QUOTES: [char; 12] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '‚', '«', '»', '″'];

/// Whether a line is empty, or is a comment as TOML, an INI file or C writes one.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || ["#", ";", "//"].iter().any(|mark| line.starts_with(mark))
}

/// Mends any kind of quotation mark, `:` for `=`, `;` for `,`, a comma after a value, and a list of
/// strings without brackets. A value is kept if `is_literal` accepts it, in lower case if it has no
/// quotes, and otherwise becomes a string of exactly its characters. Every line keeps its number, and
/// what cannot be mended is left for the parser to refuse.
///
/// ```
/// let typed = "Edges: walls;\nup = “z”; ‘8’ # AZERTY\nspeed = 7,";
/// assert_eq!(
///     dot64_core::toml::repair(typed, |word| word == "7"),
///     "Edges = \"walls\"\nup = [ \"z\" , \"8\" ] # AZERTY\nspeed = 7\n"
/// );
/// ```
pub fn repair(text: &str, is_literal: fn(&str) -> bool) -> String {
    let mut open_brackets = Vec::new();
    let mut repair = |line| repair_line(line, &mut open_brackets, is_literal);
    text.lines().map(|line| if is_blank(line) { "\n".into() } else { repair(line) }).collect()
}

fn repair_line(line: &str, open: &mut Vec<char>, is_literal: fn(&str) -> bool) -> String {
    let (mut tokens, mut rest, starts_outside) =
        (Vec::<String>::new(), line.trim(), open.is_empty());
    while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
        let follows_key = tokens.last().is_some_and(|last| last == "=");
        let ends: &[char] = match open.last() {
            None if tokens.is_empty() => &['#', '=', ':'],
            // A value without quotes takes the rest of the line, as in `0,5` or `w, up`.
            None if follows_key && !QUOTES.contains(&first) => &['#'],
            Some('[') => &['#', ',', ';', ']'],
            _ => &['#', ',', ';', '}', '=', ':'],
        };
        let (token, after) = match first {
            '[' | '{' => {
                open.push(first);
                rest.split_at(1)
            }
            _ if !ends.contains(&first) => {
                let Some((word, after)) = split_word(rest, ends) else {
                    return format!("{line}\n");
                };
                let is_key = after.starts_with(['=', ':']);
                tokens.push(as_toml(word, QUOTES.contains(&first), is_key, is_literal));
                rest = after;
                continue;
            }
            ']' | '}' => {
                open.pop();
                rest.split_at(1)
            }
            '=' | ':' => ("=", &rest[1..]),
            _ => (",", &rest[1..]),
        };
        tokens.push(token.into());
        rest = after.trim_start();
    }
    if starts_outside && open.is_empty() {
        tokens.pop_if(|last| last == ",");
        if tokens.len() > 3 && tokens[1] == "=" && tokens[3] == "," && tokens[2] != "[" {
            tokens.insert(2, "[".into());
            tokens.push("]".into());
        }
    }
    tokens.extend((!rest.is_empty()).then(|| rest.into()));
    tokens.join(" ") + "\n"
}

/// Splits `text` before the first of `ends` that is not in quotes, and removes the quotes. Returns
/// `None` if a quote is not closed.
fn split_word<'a>(text: &'a str, ends: &[char]) -> Option<(&'a str, &'a str)> {
    let Some(inside) = text.strip_prefix(QUOTES) else {
        let (word, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        return Some((word.trim_end().trim_end_matches([',', ';']).trim_end(), rest));
    };
    // An apostrophe within a name does not close the string.
    inside.match_indices(QUOTES).find_map(|(at, quote)| {
        let rest = inside[at + quote.len()..].trim_start();
        (rest.is_empty() || rest.starts_with(ends)).then(|| (inside[..at].trim(), rest))
    })
}

fn as_toml(word: &str, is_quoted: bool, is_key: bool, is_literal: fn(&str) -> bool) -> String {
    let literal = if is_quoted { format!("\"{word}\"") } else { word.to_ascii_lowercase() };
    match (is_quoted, is_key) {
        (false, true) if word.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c)) => {
            word.into()
        }
        (true, _) | (false, false) if literal.is_empty() || is_literal(&literal) => literal,
        _ => format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\"")),
    }
}
