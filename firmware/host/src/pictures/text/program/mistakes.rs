//! Finds the mistake in a list that is nearly a picture.

use dot64_core::text::quoted;

use super::context::MIN_ROWS;
use super::unpack::MATRIX;
use super::values::{ListItem, Literal};
use crate::pictures::diagnostic::Diagnostic;

/// Returns `None` if the list does not seem to be meant as a picture.
pub(super) fn mistake(items: &[ListItem<'_>]) -> Option<Diagnostic> {
    let is_bit =
        |cell: &ListItem<'_>| cell.number().is_some_and(|it| it.is_decimal() && it.value <= 1);
    odd_row(items, is_bit, "ones and zeros")
        .or_else(|| odd_row(items, |cell| cell.colour().is_some(), "colours"))
        .or_else(|| odd_item(items))
}

/// Finds the one bad row in a table with a cell for each LED. The good rows would otherwise be
/// taken for separate pictures.
fn odd_row(
    items: &[ListItem<'_>],
    is_cell: fn(&ListItem<'_>) -> bool,
    cells: &str,
) -> Option<Diagnostic> {
    let length =
        |row: &ListItem<'_>| row.list().filter(|it| it.iter().all(is_cell)).map(<[_]>::len);
    let lengths: Vec<_> = items.iter().filter_map(length).collect();
    let usual = *lengths.get(lengths.len() / 2)?;
    let is_table = lengths.len().min(usual) >= MIN_ROWS && lengths.len() + 1 >= items.len();
    let odd = items.iter().find(|row| is_table && length(row) != Some(usual))?;
    Some(Diagnostic::at(odd.line, format!("a row is not {usual} {cells}, as others are")))
}

/// Finds a bad item in a list that is mostly colours or mostly bytes.
fn odd_item(items: &[ListItem<'_>]) -> Option<Diagnostic> {
    let count = |is: &dyn Fn(&ListItem<'_>) -> bool| items.iter().filter(|item| is(item)).count();
    let starts = |item: &ListItem<'_>, with: &dyn Fn(&str) -> bool| matches!(item.value, Literal::Other(word) if with(word));
    if items.iter().any(|item| starts(item, &|word| word == "=")) {
        // These items are assignments that name colours or bytes, and not a list.
        return None;
    }
    let is_call = |item: &ListItem<'_>| matches!(item.value, Literal::Arguments(_));
    let names = count(&|item| starts(item, &|word| word.starts_with(char::is_alphabetic)));
    let calls = if items.iter().all(is_call) { 0 } else { count(&is_call) };
    let colours = count(&|item| item.colour().is_some());
    let bytes = count(&|item| item.number().is_some_and(|number| !number.is_decimal()));
    let bits_without_prefix = count(&|item| {
        starts(item, &|word| {
            word.len() == MATRIX.width
                && word.starts_with('0')
                && word.trim_matches(['0', '1']).is_empty()
        })
    });
    let is_picture = items.len() == MATRIX.area() && colours + names + calls == items.len();
    let (odd, wanted) =
        if is_picture || 2 * colours > MATRIX.area() && 10 * colours > 9 * items.len() {
            (items.iter().find(|item| item.colour().is_none())?, "a colour such as [255, 0, 0]")
        } else if bytes >= MIN_ROWS && 4 * bytes >= 3 * items.len() {
            (items.iter().find(|item| item.number().is_none())?, "a number")
        } else if bits_without_prefix > 0 && items.len() >= MIN_ROWS {
            (items.iter().find(|item| item.number().is_none())?, "a number such as B00111100")
        } else {
            return None;
        };
    let what = if let Literal::Other(word) = odd.value { quoted(word) } else { "an item".into() };
    Some(Diagnostic::at(
        odd.line,
        format!("{what} is not {wanted}, or a name that was given to one"),
    ))
}
