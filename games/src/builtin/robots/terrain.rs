//! Reads and validates terrain files.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::{Error, Pos, Size};

use crate::builtin::kit::grid::{Grid, Topology};
use crate::engine::settings::source::Source;
use crate::render::area::Area;
use crate::render::text::quoted;

pub(super) const ARENA: Size = Size::new(20, 30);
const MAX_OBSTACLES: usize = ARENA.area() / 5;

/// The arena's cells, where true is an obstacle.
pub(super) type Terrain = Grid<bool>;

/// Whether a file is a terrain rather than a program. The test is lenient, so that a faulty terrain
/// gets an error about terrains and not one about programs.
pub(super) fn claims(source: Source<'_>) -> bool {
    let lines = source.lines(Some(';'));
    let drawn = lines.clone().filter(|(_, line)| !line.starts_with(char::is_alphanumeric));
    !source.path.to_lowercase().ends_with(".rbt") && 2 * drawn.count() > lines.count()
}

/// Counts the lines that look like a row of a terrain, which helps to guess which game a file is
/// for. A row of only obstacles does not count, because it could be a wall of a Pac-Man map.
pub(super) fn typical_lines(source: Source<'_>) -> usize {
    let is_row = |line: &str| line.contains('_') && line.chars().all(|c| "#_ ".contains(c));
    source.lines(None).filter(|(_, line)| is_row(line)).count()
}

pub(super) fn read(source: Source<'_>) -> Result<Terrain, Error> {
    let mut terrain = Grid::new(ARENA, false);
    let mut numbers = Vec::new();
    let height = format!("a terrain has {} rows", ARENA.rows);
    for (row, (number, line)) in source.lines(None).enumerate() {
        let cells = cells(line).map_err(|why| source.error(number, why))?;
        if row == ARENA.rows {
            return Err(source.error(number, format_args!("too many rows; {height}")));
        }
        (0..).zip(cells).for_each(|(col, cell)| terrain[Pos::new(row, col)] = cell);
        numbers.push(number);
    }
    if numbers.len() < ARENA.rows {
        return Err(
            source.error_at_end(format_args!("{height}, and this one has {}", numbers.len()))
        );
    }
    match find_error(&terrain) {
        Some((at, why)) => Err(source.error(numbers[at.row], why)),
        None => Ok(terrain),
    }
}

/// Returns the central part of a terrain, cropped to `size`.
pub(super) fn middle(terrain: &Terrain, size: Size) -> Terrain {
    let (part, mut middle) = (Area::whole(ARENA).centred(size), Grid::new(size, false));
    size.positions().for_each(|at| middle[at] = terrain[part.on_panel(at)]);
    middle
}

fn cells(line: &str) -> Result<Vec<bool>, String> {
    let cell = |(column, symbol): (usize, char)| match symbol {
        '#' | '_' => Ok(symbol == '#'),
        _ => Err(format!(
            "{} in column {column}; a terrain holds only # (obstacle) and _ (free)",
            quoted(&symbol.to_string())
        )),
    };
    let symbols = (1..).zip(line.chars().filter(|&symbol| symbol != ' '));
    let cells: Vec<_> = symbols.map(cell).collect::<Result<_, _>>()?;
    if cells.len() != ARENA.cols {
        return Err(format!("a row has {} cells, and this one has {}", ARENA.cols, cells.len()));
    }
    Ok(cells)
}

fn find_error(terrain: &Terrain) -> Option<(Pos, String)> {
    let mut obstacles = ARENA.positions().filter(|&at| terrain[at]);
    if let Some(excess) = obstacles.clone().nth(MAX_OBSTACLES) {
        let (count, limit) = (obstacles.count(), "20% of the terrain");
        return Some((excess, format!("{count} obstacles; the limit is {MAX_OBSTACLES}, {limit}")));
    }
    let touches = |topology: Topology, at| topology.neighbours(at).any(|other| terrain[other]);
    let sides = Topology::bounded(ARENA);
    let at = obstacles.find(|&at| touches(sides.with_diagonals(), at) && !touches(sides, at))?;
    let why = "touches others only by a corner; join it by a side, or move it away";
    Some((at, format!("the obstacle in column {} {why}", at.col + 1)))
}
