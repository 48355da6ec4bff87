//! Reads Life's run-length encoding: `x = 3, y = 2, rule = B3/S23`, then cells such as `b2o$3o!`.

use alloc::format;
use alloc::string::String;

use dot64_core::{Error, Pos};

use super::pattern::Pattern;
use super::rule::LifeRule;
use crate::engine::settings::source::Source;
use crate::render::text::quoted;

pub(super) fn is_header(line: &str) -> bool {
    line.split_once('=').is_some_and(|(name, _)| ["x", "X"].contains(&name.trim()))
}

pub(super) fn read(source: Source<'_>) -> Result<Pattern, Error> {
    let (mut pattern, mut cursor) = (Pattern::default(), RleCursor::default());
    for (line, text) in source.lines(None) {
        let refuse = |why| source.error(line, why);
        let code = text.split('#').next().unwrap_or(text);
        // Older files give the rule in a comment of its own.
        if let Some(rule) = text.strip_prefix("#r ").and_then(|rule| LifeRule::parse(rule).ok()) {
            pattern.rule = Some((rule, line));
        } else if is_header(code) {
            header(code, line, &mut pattern).map_err(refuse)?;
        } else {
            // What follows the `!` is a comment.
            let (cells, comment) = code.split_once('!').map_or((code, None), |(a, b)| (a, Some(b)));
            cells.chars().try_for_each(|c| cursor.take(c, &mut pattern)).map_err(refuse)?;
            if comment.is_some() {
                return Ok(pattern);
            }
        }
    }
    pattern.warnings.push(source.error_at_end("the pattern has no final '!'; is it cut short?"));
    Ok(pattern)
}

fn header(text: &str, line: usize, pattern: &mut Pattern) -> Result<(), String> {
    let syntax_error = || String::from("write the header as: x = COLS, y = ROWS, rule = B3/S23");
    let (text, is_gap) = (text.to_ascii_lowercase(), |c| " ,;=".contains(c));
    // The rule is split off first, since it comes last and may contain a comma.
    let (size, rule) = text.split_once("rule").map_or((&*text, None), |(a, b)| (a, Some(b)));
    let mut words = size.split(is_gap).filter(|word| !word.is_empty());
    let mut side = |name| {
        let digits = words.next().filter(|word| *word == name).and(words.next());
        let digits = digits.filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
        digits.map(|digits| digits.parse().unwrap_or(usize::MAX)).ok_or_else(syntax_error)
    };
    let (cols, rows) = (side("x")?, side("y")?);
    if words.next().is_some() {
        return Err(syntax_error());
    }
    if let Some(rule) = rule {
        pattern.rule = Some((LifeRule::parse(rule.trim_matches(is_gap))?, line));
    }
    pattern.cover(rows, cols)
}

/// Where the next cells go. This is kept between lines, since a line may end anywhere, even within
/// a count.
#[derive(Default)]
struct RleCursor {
    row: usize,
    col: usize,
    count: usize,
}

impl RleCursor {
    fn take(&mut self, c: char, pattern: &mut Pattern) -> Result<(), String> {
        if let Some(digit) = c.to_digit(10) {
            self.count = self.count.saturating_mul(10).saturating_add(digit as usize);
            return Ok(());
        }
        let count = self.count.max(1);
        match c.to_ascii_lowercase() {
            ' ' => return Ok(()),
            '$' => (self.row, self.col) = (self.row.saturating_add(count), 0),
            'b' | '.' => self.col = self.col.saturating_add(count),
            'o' | 'a' => {
                pattern.add(Pos::new(self.row, self.col), count)?;
                self.col += count;
            }
            _ => {
                return Err(format!(
                    "{} is not a cell; RLE has b for dead, o for live, $ after a row and ! at the end",
                    quoted(&String::from(c))
                ));
            }
        }
        self.count = 0;
        Ok(())
    }
}
