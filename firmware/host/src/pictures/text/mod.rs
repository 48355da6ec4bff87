//! Reads pictures that are written as text: plain rows, or the lists and strings in a program.

pub(super) mod digits;
mod microbit;
mod program;
mod rows;

use dot64_core::SIDE;
pub(super) use rows::Ones;

use super::diagnostic::{Diagnostic, check_count};
use super::options::ReadOptions;
use super::picture::{Parsed, SourcePicture};

pub(super) fn read(text: &str, ones: Ones, options: &ReadOptions) -> Result<Parsed, Diagnostic> {
    // A picture that was copied from a web page or a chat may come in a Markdown fence.
    let lines = text.split('\n').map(|line| if line.starts_with("```") { "" } else { line });
    let text = lines.collect::<Vec<_>>().join("\n");
    let text = &if is_quoted_table(&text) { text.replace('"', "") } else { text };
    let plain = microbit::read_each(text).map_or_else(|| rows::read(text, ones), Ok);
    let is_as_asked =
        |picture: &SourcePicture| options.size.is_none_or(|size| size == picture.size());
    let found = match plain {
        Ok(pictures) if !options.are_for_arrays() && pictures.iter().all(is_as_asked) => {
            Parsed { pictures, warnings: Vec::new() }
        }
        // Rows of ones and zeros with commas between them are also a list of numbers.
        Ok(pictures) => program::read(text, ones, options).map_err(|_| {
            let size = pictures[0].size();
            Diagnostic::new(format!("these are plain rows of {size}, which take no such option"))
        })?,
        Err(_) if options.is_any_given() => program::read(text, ones, options)?,
        Err(why) => read_program(text, ones, why)?,
    };
    check_count(found.pictures.len()).map(|()| found)
}

/// Whether the text is a table with every cell in quotes, as a spreadsheet can save it.
fn is_quoted_table(text: &str) -> bool {
    let mut cells =
        text.split([',', ';', '\t', '\n']).map(str::trim).filter(|cell| !cell.is_empty());
    cells.all(|cell| {
        let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inside.is_some_and(|inside| inside.chars().all(|c| c.is_ascii_alphanumeric()))
    })
}

/// Reads text that is not valid rows as a program. If it does not look like code either, the error
/// is `as_rows`.
fn read_program(text: &str, ones: Ones, as_rows: Diagnostic) -> Result<Parsed, Diagnostic> {
    let is_literal = |word: &str| {
        let bits = word.strip_prefix("0b").or(word.strip_prefix('B')).unwrap_or_default();
        word.starts_with("0x") || bits.bytes().take_while(|bit| b"01".contains(bit)).count() >= 8
    };
    let is_code = text.lines().map(rows::without_comment).any(|line| {
        line.contains(['{', '[', '(', '`'])
            || line.split([' ', ',']).any(is_literal)
            || line.contains("\\x")
    });
    match program::read(text, ones, &ReadOptions::default()) {
        Ok(found) if is_code || text.contains(['"', '\'']) => Ok(found),
        // A bad row of a table could be skipped as a comment, which would leave a shorter picture.
        // So a table needs a multiple of eight rows.
        Ok(found) if text.contains(',') && found.pictures[0].height().is_multiple_of(SIDE) => {
            Ok(found)
        }
        Err(why) if is_code => Err(why),
        _ => Err(as_rows),
    }
}
