//! `solve`: exact scores of Connect-4 positions. Each line is answered before the next is read, so
//! another program can hold a conversation with it.

use std::io::{self, BufRead, Read};

use dot64_games::platform::connect4::Solver;
use dot64_games::platform::normalise;
use dot64_host::{Failure, decode};

use crate::batch::output;

const TABLE_BYTES: usize = 64 << 20;
const MAX_LINE_BYTES: usize = 1 << 20;
/// The characters that separate fields, besides white space.
const SEPARATORS: [char; 4] = [';', ',', '|', ':'];
const QUOTES: [char; 2] = ['"', '\''];
const HEADINGS: [&str; 2] = ["moves", "position"];

pub(crate) fn run() -> Result<(), Failure> {
    solve(io::stdin().lock(), output::print)
}

/// Answers each line of `input`. `print` returns false once the reader of the output has gone.
fn solve(
    mut input: impl BufRead,
    mut print: impl FnMut(String) -> Result<bool, Failure>,
) -> Result<(), Failure> {
    let mut solver = Solver::new(TABLE_BYTES);
    let mut number = 1_u64;
    while let Some(text) = read_line(&mut input, number)? {
        // A file whose lines end in CR alone is read as one piece, which holds many lines.
        for line in text.strip_suffix('\n').unwrap_or(&text).split('\n') {
            if let Some(moves) = moves(line).map_err(|why| bad_line(number, why))? {
                let solution = solver.solve(moves.parse().map_err(|why| bad_line(number, why))?);
                if !print(format!("{moves} {} {}", solution.score, solution.nodes))? {
                    return Ok(());
                }
            }
            number += 1;
        }
    }
    Ok(())
}

/// Returns the first field of a line, whichever separator a spreadsheet or a program has used.
/// Returns `None` for an empty row and for a row of headings.
fn moves(line: &str) -> Result<Option<&str>, &'static str> {
    let fields = || line.split(SEPARATORS).map(|field| field.trim().trim_matches(QUOTES));
    match fields().next().and_then(|first| first.split_whitespace().next()) {
        None if fields().all(str::is_empty) => Ok(None),
        None => Err("the first field must hold the moves"),
        Some(word) if HEADINGS.iter().any(|heading| word.eq_ignore_ascii_case(heading)) => Ok(None),
        Some(_) if is_spread_out(line) => {
            Err("write the columns with nothing between them, as in 4453")
        }
        Some(word) => Ok(Some(word.trim_matches(QUOTES))),
    }
}

/// Whether the moves have separators between them, as in `4,4,5,3`, or are grouped like thousands
/// by a spreadsheet, as in `4 453`. Either would be misread as a shorter position.
fn is_spread_out(line: &str) -> bool {
    let are_columns = |word: &str, max_length: usize| {
        (1..=max_length).contains(&word.len())
            && word.bytes().all(|byte| matches!(byte, b'1'..=b'7'))
    };
    let first_field = line.split(';').next().unwrap_or(line).trim();
    let mut groups = first_field.split([',', ' ']).map(|group| group.trim_matches(QUOTES));
    let is_grouped = groups.next().is_some_and(|first| are_columns(first, 3))
        && groups.next().is_some_and(|next| next.len() == 3 && are_columns(next, 3));
    let fields = || line.split(SEPARATORS).map(str::trim);
    is_grouped || fields().count() > 2 && fields().all(|field| are_columns(field, 1))
}

fn read_line(input: &mut impl BufRead, number: u64) -> Result<Option<String>, Failure> {
    let mut bytes = Vec::new();
    match input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes) {
        Ok(0) => Ok(None),
        Ok(1..=MAX_LINE_BYTES) => Ok(Some(normalise(&decode(&bytes)))),
        Ok(_) => Err(bad_line(number, format_args!("longer than {MAX_LINE_BYTES} bytes"))),
        Err(error) => Err(bad_line(number, format_args!("cannot be read: {error}"))),
    }
}

fn bad_line(number: u64, why: impl std::fmt::Display) -> Failure {
    Failure::Input(format!("standard input, line {number}: {why}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn transcript(input: impl BufRead) -> Vec<String> {
        let mut lines = Vec::new();
        let result = solve(input, |line| {
            lines.push(line);
            Ok(true)
        });
        if let Err(Failure::Input(message)) = result {
            lines.push(message);
        }
        lines
    }

    #[test]
    fn every_saved_form_gives_the_same_answers_and_line_numbers() {
        let clean = "\n121212 is won at once\n\n 22334\t-18\n448\n4455";
        let expected = [
            "121212 18 1",
            "22334 -18 1",
            "standard input, line 5: move 3 is '8'; columns are 1 to 7",
        ];
        for text in ["\n", "\r\n", "\r"].map(|end| format!("\u{feff}{}", clean.replace('\n', end)))
        {
            let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
            let forms: [Vec<u8>; 3] =
                [text.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
            for bytes in forms {
                assert_eq!(transcript(bytes.as_slice()), expected, "{bytes:?}");
            }
        }
    }

    #[test]
    fn any_separator_ends_the_moves() {
        let rows = ["22334;-18", "22334,-18,x", "\"22334\";\"-18\"", "22334 | -18", "'22334' -18"];
        for row in rows {
            assert_eq!(transcript(format!("Moves;Score\n;;\n{row}").as_bytes()), ["22334 -18 1"]);
        }
    }

    #[test]
    fn what_could_be_taken_for_another_position_is_refused() {
        let spread = ["2,2,3,3,4", "\"22,334\",-18", "22\u{a0}334;-18"].map(|row| (row, "between"));
        for (row, why) in spread.into_iter().chain([(";22334", "the first field")]) {
            assert!(transcript(row.as_bytes())[0].contains(why), "{row}");
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let endless = io::BufReader::new(io::repeat(b'4'));
        assert_eq!(transcript(endless), ["standard input, line 1: longer than 1048576 bytes"]);
    }

    #[test]
    fn it_stops_when_nobody_reads() {
        assert_eq!(solve("121212\nnot reached".as_bytes(), |_| Ok(false)), Ok(()));
    }
}
