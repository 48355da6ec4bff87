//! Reads the blocks of cells in an `agent` line.

use alloc::vec::Vec;

use dot64_core::{Error, Size};

use super::words::Words;
use crate::builtin::oscar::program::Span;

/// Reads one or more `(ROWS,COLS)`, up to a `chance` or the end of the line.
pub(super) fn blocks(words: &mut Words<'_>, size: Size) -> Result<Vec<[Span; 2]>, Error> {
    let mut blocks = Vec::new();
    while blocks.is_empty() || words.peek().is_some() && !words.is_at_chance() {
        words.sign("(")?;
        let rows = span(words, "row", size.rows)?;
        words.sign(",")?;
        blocks.push([rows, span(words, "column", size.cols)?]);
        words.sign(")")?;
        words.skip(",");
    }
    Ok(blocks)
}

fn span(words: &mut Words<'_>, noun: &str, length: usize) -> Result<Span, Error> {
    const POSITION: &str = "a whole number from 0";
    let outside = |words: &Words<'_>| {
        words
            .word_error(format_args!("is outside the world, whose {noun}s are 0 to {}", length - 1))
    };
    let from = words.whole(POSITION)?;
    if from >= length {
        return Err(outside(words));
    }
    if !words.skip(":") {
        return Ok(Span { from, to: from + 1, step: 1 });
    }
    let to = words.whole(POSITION)?;
    if to <= from {
        return Err(
            words.word_error(format_args!("must be above {from}, as FROM:TO leaves out TO"))
        );
    }
    let at_to = words.clone();
    let step = if words.skip(":") { words.whole("a step from 1")? } else { 1 };
    if step == 0 {
        return Err(words.word_error("cannot be a step; it must be 1 or more"));
    }
    let last = to - 1 - (to - 1 - from) % step;
    if last >= length { Err(outside(&at_to)) } else { Ok(Span { from, to: last + 1, step }) }
}
