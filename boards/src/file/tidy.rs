//! Prepares a board file for the TOML parser. A board file has no free text, so case and comments
//! can go, and decimal commas can be told from lists. Every line keeps its number.

use alloc::string::String;
use alloc::vec::Vec;

use dot64_core::text::normalise;

/// The keys whose values have decimals.
const DECIMAL_KEYS: [&str; 2] = ["trim", "dead_zone"];

pub(super) fn tidy(text: &str) -> String {
    let mut in_decimals = false;
    let mut tidied = String::new();
    for line in text.lines() {
        let line = normalise(line).replace('\n', " ");
        let code = line.split('#').next().unwrap_or_default().to_ascii_lowercase();
        if let Some((key, _)) = code.split_once(['=', ':']) {
            in_decimals = DECIMAL_KEYS.iter().any(|decimal| key.contains(decimal));
        }
        tidied += &if in_decimals { with_decimal_points(&code) } else { code };
        tidied.push('\n');
    }
    dot64_core::toml::repair(&tidied, |_| true)
}

/// A comma also parts a list. But no share is 0, so `0,9` and `1,0` can only be one number.
fn with_decimal_points(code: &str) -> String {
    let is_numeric = |c: char| c.is_ascii_digit() || c == ',' || c == '.';
    let with_point = |word: &str| {
        let number = word.trim_end_matches(|c: char| !c.is_ascii_digit());
        match number.split(',').collect::<Vec<_>>()[..] {
            [units, decimals]
                if !number.contains('.') && (units == "0" || decimals.starts_with('0')) =>
            {
                word.replacen(',', ".", 1)
            }
            _ => word.into(),
        }
    };
    code.split_inclusive(|c| !is_numeric(c)).map(with_point).collect()
}
