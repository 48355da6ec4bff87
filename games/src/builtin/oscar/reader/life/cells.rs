//! Reads the plain-text format of Life patterns: comments that start with `!`, then rows of `.` and
//! `O`.

use alloc::string::String;

use dot64_core::{Error, Pos};

use super::pattern::Pattern;
use super::rule::LifeRule;
use crate::engine::settings::source::Source;
use crate::render::text::quoted;

const COMMENT: [char; 2] = ['!', '#'];

pub(super) fn read(source: Source<'_>) -> Result<Pattern, Error> {
    let mut pattern = Pattern::default();
    let lines = source.raw_lines().map(|(line, text)| (line, text.trim_end()));
    let is_comment = |(_, text): &(usize, &str)| text.trim_start().starts_with(COMMENT);
    read_rule(source, lines.clone().filter(is_comment), &mut pattern)?;

    let rows = lines.filter(|line| !is_comment(line)).skip_while(|(_, text)| text.is_empty());
    // Spaces are skipped only if the file has dots. Without dots, a space might mean a dead cell,
    // so it is refused.
    let skips_spaces = rows.clone().any(|(_, text)| text.contains('.'));
    for (row, (line, text)) in rows.enumerate() {
        let cells = text.chars().take_while(|c| !COMMENT.contains(c));
        for (col, cell) in cells.filter(|&cell| cell != ' ' || !skips_spaces).enumerate() {
            let added = match cell {
                '.' => pattern.cover(row + 1, col + 1),
                'O' | 'o' | '*' => pattern.add(Pos::new(row, col), 1),
                _ => Err(quoted(&String::from(cell)) + " is not a cell; write . or O"),
            };
            added.map_err(|why| source.error(line, why))?;
        }
    }
    Ok(pattern)
}

/// Reads the rule from a comment such as `!Rule: B36/S23`, since the format has no other place for
/// one.
fn read_rule<'a>(
    source: Source<'_>,
    comments: impl Iterator<Item = (usize, &'a str)>,
    pattern: &mut Pattern,
) -> Result<(), Error> {
    let mut mention = None;
    for (line, text) in comments {
        let text = text.trim_start().trim_start_matches(COMMENT);
        match text.split_once([':', '=']) {
            Some((name, rule)) if name.trim().eq_ignore_ascii_case("rule") => {
                let rule = LifeRule::parse(rule).map_err(|why| source.error(line, why))?;
                pattern.rule = Some((rule, line));
            }
            _ => {
                let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '/');
                let is_other_rule = |word: &&str| {
                    word.contains("/S")
                        && LifeRule::parse(word).is_ok_and(|rule| rule != LifeRule::LIFE)
                };
                mention = mention.or(words.find(is_other_rule).map(|word| (line, word)));
            }
        }
    }
    if let (None, Some((line, rule))) = (pattern.rule, mention) {
        let why = format_args!("this is played as Life; for {rule}, add the line: !Rule: {rule}");
        pattern.warnings.push(source.error(line, why));
    }
    Ok(())
}
