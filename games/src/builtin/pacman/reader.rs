//! Reads map files. `#` or `%` is a wall, `P` is Pac-Man, `G` is a ghost, and anything else is a
//! free cell.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;

use dot64_core::{Error, Pos, Size};

use super::map::{MAX_GHOSTS, PacmanMap};
use super::rows::rows;
use crate::builtin::kit::grid::Grid;
use crate::engine::settings::LevelFormat;
use crate::engine::settings::source::Source;
use crate::render::text::quoted;

const MAX_SIDE: usize = 64;
const MAX_WARNINGS: usize = 4;

pub(super) const FORMAT: LevelFormat = LevelFormat {
    noun: "map",
    extension: "map",
    keeps_tabs: true,
    max_bytes: 64 * 1024,
    built_in: &[
        ("courtyard", include_str!("levels/courtyard.map")),
        ("pinwheel", include_str!("levels/pinwheel.map")),
        ("bricks", include_str!("levels/bricks.map")),
        ("crossroads", include_str!("levels/crossroads.map")),
        ("classic", include_str!("levels/classic.map")),
        ("cloister", include_str!("levels/cloister.map")),
        ("tramlines", include_str!("levels/tramlines.map")),
        ("ripples", include_str!("levels/ripples.map")),
        ("gallery", include_str!("levels/gallery.map")),
        ("viaduct", include_str!("levels/viaduct.map")),
        ("lattice", include_str!("levels/lattice.map")),
    ],
    reserved: 5,
    numbered: None,
    claims: |_| true,
    typical_lines,
    check: |source| read(source).map(|_| 1),
    warnings,
};

pub(super) fn read(source: Source<'_>) -> Result<PacmanMap, Error> {
    let rows = rows(source);
    let mut cols = 0;
    for (line, row) in &rows {
        cols = cols.max(row.chars().count());
        if cols > MAX_SIDE {
            let why = format_args!("this row has {cols} cells; a map is at most {MAX_SIDE} wide");
            return Err(source.error(*line, why));
        }
    }
    if let Some(&(line, _)) = rows.get(MAX_SIDE) {
        return Err(source.error(line, format_args!("a map has at most {MAX_SIDE} rows")));
    }
    let meaning = meaning(source);
    let mut walls = Grid::new(Size::new(rows.len(), cols), false);
    let (mut pacman, mut ghosts) = (None, Vec::new());
    for (row, (line, text)) in rows.into_iter().enumerate() {
        for (col, symbol) in text.chars().enumerate() {
            let at = Pos::new(row, col);
            match meaning(symbol) {
                Some(MapSymbol::Wall) => walls[at] = true,
                Some(MapSymbol::PacMan) => {
                    if let Some((first, _)) = pacman.replace((line, at)) {
                        let why = format_args!("a second P; Pac-Man is already on line {first}");
                        return Err(source.error(line, why));
                    }
                }
                Some(MapSymbol::Ghost) if ghosts.len() == MAX_GHOSTS => {
                    let why = format_args!("a map has at most {MAX_GHOSTS} ghosts");
                    return Err(source.error(line, why));
                }
                Some(MapSymbol::Ghost) => ghosts.push(at),
                Some(MapSymbol::Free) | None => {}
            }
        }
    }
    let (_, pacman) = pacman.ok_or_else(|| {
        source.error_at_end("no P for Pac-Man; a map has one P, # for walls and G for ghosts")
    })?;
    Ok(PacmanMap { walls, pacman, ghosts })
}

enum MapSymbol {
    Free,
    Wall,
    PacMan,
    Ghost,
}

/// Returns a function that interprets the symbols of this file. Small letters count as capitals,
/// unless the file has a capital `P`.
fn meaning(source: Source<'_>) -> impl Fn(char) -> Option<MapSymbol> {
    let ignores_case = !source.text.contains('P');
    move |symbol| match if ignores_case { symbol.to_ascii_uppercase() } else { symbol } {
        '.' | ' ' => Some(MapSymbol::Free),
        '#' | '%' => Some(MapSymbol::Wall),
        'P' => Some(MapSymbol::PacMan),
        'G' => Some(MapSymbol::Ghost),
        _ => None,
    }
}

/// Counts the lines that look like a row of a map, which helps to guess which game a file is for. A
/// line of only `#` could be a Robots terrain or a comment, and one of only free cells could be a
/// Life pattern, so those do not count.
fn typical_lines(source: Source<'_>) -> usize {
    let meaning = meaning(source);
    let is_row = |line: &str| {
        line.chars().all(|symbol| meaning(symbol).is_some())
            && !line.chars().all(|symbol| symbol == '#')
            && !line.chars().all(|symbol| ". ".contains(symbol))
    };
    source.lines(None).filter(|(_, line)| is_row(line)).count()
}

/// Returns a warning for each unknown symbol, at the line where it first appears.
fn warnings(source: Source<'_>) -> Vec<Error> {
    let meaning = meaning(source);
    let mut unknown: Vec<(usize, char)> = Vec::new();
    for (line, row) in rows(source) {
        for symbol in row.chars().filter(|&symbol| meaning(symbol).is_none()) {
            if unknown.len() < MAX_WARNINGS && unknown.iter().all(|&(_, seen)| seen != symbol) {
                unknown.push((line, symbol));
            }
        }
    }
    let warning = |(line, symbol): (usize, char)| {
        let name = if symbol == '\t' { "a tab".into() } else { quoted(&symbol.to_string()) };
        let known = "# or % for a wall, P, G, and . or a space for a free cell";
        source.error(line, format!("{name} is read as one free cell; a map has {known}"))
    };
    unknown.into_iter().map(warning).collect()
}
