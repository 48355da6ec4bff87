//! A level as a game sees it, and the errors that a game can find in one.

use alloc::rc::Rc;
use alloc::string::{String, ToString};
use core::fmt::{self, Write};
use core::iter;

use embedded_graphics::geometry::{Point, Size};

/// One level: a grid of characters, with `(0, 0)` at the top left. A game gets it from
/// [`Play::level`](crate::Play::level), and may keep it and change it as its own state.
///
/// Cloning is cheap, because clones share their cells until one of them is changed.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct LevelMap {
    cells: Rc<[char]>,
    size: Size,
    number: i32,
}

impl LevelMap {
    /// Makes the level with this index from its rows. Short rows are padded with spaces.
    pub(super) fn new<'a>(index: usize, rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        let width = rows.clone().map(|row| row.chars().count()).max().unwrap_or(0);
        let height = rows.clone().count();
        let mut padded = rows.flat_map(|row| row.chars().chain(iter::repeat(' ')).take(width));
        // Collecting from a range allocates once, which matters on a microcontroller.
        let cells = (0..width * height).map(|_| padded.next().unwrap_or(' ')).collect();
        Self { cells, size: Size::new(width as u32, height as u32), number: index as i32 + 1 }
    }

    /// The length of the longest row, and the number of rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The level's place in its file or in `LEVELS`, counted from 1.
    pub fn number(&self) -> i32 {
        self.number
    }

    /// The character at this point, or a space if the point is outside the level.
    pub fn get(&self, at: impl Into<Point>) -> char {
        self.index(at.into()).map_or(' ', |index| self.cells[index])
    }

    /// Replaces the character at this point. Nothing happens if the point is outside the level.
    pub fn set(&mut self, at: impl Into<Point>, character: char) {
        if let Some(index) = self.index(at.into()) {
            Rc::make_mut(&mut self.cells)[index] = character;
        }
    }

    /// Every point and its character, row by row.
    ///
    /// The iterator does not borrow the level, so a loop over it may call [`LevelMap::set`]. It
    /// goes on giving the characters as they were when the loop began.
    pub fn cells(&self) -> impl Iterator<Item = (Point, char)> + use<> {
        let (cells, width) = (Rc::clone(&self.cells), self.size.width as usize);
        (0..cells.len()).map(move |index| {
            (Point::new((index % width) as i32, (index / width) as i32), cells[index])
        })
    }

    /// Every point that has this character, row by row.
    pub fn find(&self, character: char) -> impl Iterator<Item = Point> + use<> {
        self.cells().filter(move |&(_, found)| found == character).map(|(at, _)| at)
    }

    /// Checks that the level has only spaces and these characters, for use in
    /// [`Sketch::check_level`](crate::Sketch::check_level).
    ///
    /// # Errors
    /// At the first other character. The message lists those that are allowed.
    pub fn allow_only(&self, characters: &str) -> Result<(), LevelError> {
        let unknown = self.cells().find(|&(_, found)| found != ' ' && !characters.contains(found));
        unknown.map_or(Ok(()), |(at, found)| {
            let allowed = characters.replace(' ', "");
            let message =
                format_args!("unknown character '{found}'; a level has only spaces and {allowed}");
            Err(LevelError::at(at, message))
        })
    }

    fn index(&self, at: Point) -> Option<usize> {
        let (x, y) = (u32::try_from(at.x).ok()?, u32::try_from(at.y).ok()?);
        let Size { width, height } = self.size;
        (x < width && y < height).then(|| (y * width + x) as usize)
    }
}

/// Shows the level as its rows, so that `dbg!` and a failed `assert_eq!` print a picture.
impl fmt::Debug for LevelMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {}", self.number)?;
        self.cells().try_for_each(|(at, character)| {
            f.write_str(if at.x == 0 { "\n" } else { "" })?;
            f.write_char(character)
        })
    }
}

/// Why [`Sketch::check_level`](crate::Sketch::check_level) refuses a level. The console adds the
/// file's path and the line to the message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    pub(super) at: Option<Point>,
    pub(super) message: String,
}

impl LevelError {
    /// An error in the level as a whole. It is reported at the level's first line.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { at: None, message: message.to_string() }
    }

    /// An error at one point of the level.
    pub fn at(at: impl Into<Point>, message: impl fmt::Display) -> Self {
        Self { at: Some(at.into()), ..Self::new(message) }
    }
}
