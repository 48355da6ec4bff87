//! Reads patterns of Conway's Life and similar automata, as RLE or as `.cells`. Each becomes an
//! OSCAR world with two states.

mod cells;
mod pattern;
mod rle;
mod rule;

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use dot64_core::{Error, Pos, Size};
use rule::LifeRule;

use crate::builtin::oscar::program::{MAX_SIDE, Placement, Span, StateId};
use crate::engine::settings::source::Source;

/// The least empty space on each side of a pattern, since the world's edge changes how a pattern
/// grows.
const MARGIN: usize = 16;
/// The second state that [`LifeRule::states`] defines.
const LIVE: StateId = StateId(2);

#[derive(Clone, Copy)]
pub(super) enum Notation {
    Rle,
    Cells,
    /// The formats Life 1.05 and 1.06. They are recognised so that they are refused rather than
    /// misread.
    Obsolete,
}

impl Notation {
    /// The notation of a file, or `None` if it is not a Life pattern. No OSCAR world starts as a
    /// pattern does.
    pub(super) fn of(source: Source<'_>) -> Option<Self> {
        let (_, first) = source.lines(Some('#')).next()?;
        let is_made_of = |letters: &str| first.chars().all(|c| letters.contains(c));
        let has_world =
            || source.lines(None).any(|(_, line)| line.to_lowercase().starts_with("world "));
        let has_extension = |end| source.path.to_lowercase().ends_with(end) && !has_world();
        if source.text.trim_start().starts_with("#Life 1.0") && !has_world() {
            Some(Self::Obsolete)
        } else if first.starts_with('!') || is_made_of(".Oo* ") {
            Some(Self::Cells)
        } else if rle::is_header(first)
            || is_made_of("0123456789bo$! ") && first.contains(['$', '!'])
        {
            Some(Self::Rle)
        } else {
            let known = [(".rle", Self::Rle), (".cells", Self::Cells)];
            known.into_iter().find(|(end, _)| has_extension(*end)).map(|(_, notation)| notation)
        }
    }
}

/// A pattern in OSCAR's own terms.
pub(super) struct Translation {
    /// The text of a world that has the pattern's rule, and only dead cells.
    pub(super) world: String,
    pub(super) live_cells: Placement,
    pub(super) warnings: Vec<Error>,
}

pub(super) fn translate(source: Source<'_>, notation: Notation) -> Result<Translation, Error> {
    let pattern = match notation {
        Notation::Rle => rle::read(source)?,
        Notation::Cells => cells::read(source)?,
        Notation::Obsolete => {
            return Err(source.error(1, "this format is not read; save the pattern as RLE"));
        }
    };
    let (rule, line) = pattern.rule.unwrap_or((LifeRule::LIFE, 1));
    let roomy = |side: usize| (side + 2 * MARGIN).max(2 * side).min(MAX_SIDE);
    let Size { rows, cols } =
        rule.plane.unwrap_or(Size::new(roomy(pattern.rows), roomy(pattern.cols)));
    let (Some(spare_rows), Some(spare_cols)) =
        (rows.checked_sub(pattern.rows), cols.checked_sub(pattern.cols))
    else {
        let why = format!("the pattern needs a plane of :P{},{}", pattern.cols, pattern.rows);
        return Err(source.error(line, why));
    };

    let world = format!("world {rows} {cols} 111\n{}agent dead (0:{rows},0:{cols})", rule.states());
    let span = |from, length| Span { from, to: from + length, step: 1 };
    let centred = |&(at, length): &(Pos, usize)| {
        [span(at.row + spare_rows / 2, 1), span(at.col + spare_cols / 2, length)]
    };
    let blocks = pattern.live.iter().map(centred).collect();
    let live_cells = Placement { states: vec![LIVE], blocks, chance: None };
    Ok(Translation { world, live_cells, warnings: pattern.warnings })
}
