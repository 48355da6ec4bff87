//! Reads a Life rule such as `B3/S23`, which lists the numbers of live neighbours with which a cell
//! is born and with which it survives.

use alloc::format;
use alloc::string::String;

use dot64_core::Size;

use crate::builtin::oscar::program::MAX_SIDE;
use crate::render::text::quoted;

const NEIGHBOURS: u32 = 8;
const NAMED: [(&str, &str); 5] = [
    ("life", "b3/s23"),
    ("conway'slife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("day&night", "b3678/s34678"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LifeRule {
    /// This and `survives` have a bit for each number of neighbours.
    born: u16,
    survives: u16,
    /// The size of the world, from a suffix such as `:P30,20`.
    pub(super) plane: Option<Size>,
}

impl LifeRule {
    pub(super) const LIFE: Self = Self { born: 1 << 3, survives: 1 << 2 | 1 << 3, plane: None };

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let plain = text.to_lowercase().replace(' ', "").replace('’', "'");
        let (name, grid) = plain.split_once(':').map_or((&*plain, None), |(a, b)| (a, Some(b)));
        let digits = NAMED.iter().find(|(known, _)| *known == name).map_or(name, |(_, it)| it);
        let (born, survives) = neighbour_counts(digits).ok_or_else(|| {
            format!(
                "the rule {} cannot be played; write one of two states and eight neighbours, \
                 such as B3/S23",
                quoted(text.trim())
            )
        })?;
        let plane = grid.map(|grid| {
            plane(grid).ok_or_else(|| {
                format!(
                    "the grid {} cannot be played; edges do not wrap, so write :PCOLS,ROWS with \
                     sides of 1-{MAX_SIDE}, or nothing",
                    quoted(&grid.to_uppercase())
                )
            })
        });
        Ok(Self { born, survives, plane: plane.transpose()? })
    }

    /// The states `dead` and `live`, in OSCAR's own language.
    pub(super) fn states(self) -> String {
        const CROWD: &str = "var crowd\nsensor crowd life 1\n";
        let (dead, live) = (statuses(self.born, false), statuses(self.survives, true));
        format!(
            "mineral dead 111\n{CROWD}{dead}mineral live 7F9\nvar life 2\nfield life -1\n{CROWD}{live}"
        )
    }
}

/// Writes a `status` line for each run of neighbour counts that have the same result, from the
/// highest count down.
fn statuses(lives_with: u16, is_live: bool) -> String {
    let lives = |crowd: u32| lives_with >> crowd & 1 == 1;
    let starts_stretch = |&crowd: &u32| lives(crowd) != crowd.checked_sub(1).map_or(is_live, lives);
    let line = |crowd| {
        format!(
            "status crowd > {} {}\n",
            crowd as i32 - 1,
            if lives(crowd) { "live" } else { "dead" }
        )
    };
    (0..=NEIGHBOURS).rev().filter(starts_stretch).map(line).collect()
}

/// Reads `b3/s23`, `b3s23`, `s23/b3`, or the `23/3` of older files.
fn neighbour_counts(rule: &str) -> Option<(u16, u16)> {
    let (born, survives) = match (rule.strip_prefix('b'), rule.strip_prefix('s')) {
        (Some(rest), _) => rest.split_once('s')?,
        (_, Some(rest)) => rest.split_once('b').map(|(survives, born)| (born, survives))?,
        _ => rule.split_once('/').map(|(survives, born)| (born, survives))?,
    };
    let bits = |digits: &str| {
        let mut digits = digits.strip_suffix('/').unwrap_or(digits).chars();
        digits.try_fold(0, |bits, digit| Some(bits | 1 << digit.to_digit(NEIGHBOURS + 1)?))
    };
    Some((bits(born)?, bits(survives)?))
}

/// Reads a size such as `p30,20`, or `p30` for a square.
fn plane(grid: &str) -> Option<Size> {
    let sides = grid.strip_prefix('p')?;
    let (cols, rows) = sides.split_once(',').unwrap_or((sides, sides));
    let side = |digits: &str| digits.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    Some(Size::new(side(rows)?, side(cols)?))
}
