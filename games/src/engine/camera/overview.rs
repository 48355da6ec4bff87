//! The overview shrinks the whole board, so that each LED stands for a block of cells.
//!
//! The player, threats and goals are "marks", which keep their looks. The other cells are averaged.
//! In a game with marks they become a faint background, and in any other a map of density.

use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Dir, Pos, Size};
use embedded_graphics::pixelcolor::Rgb888;

use crate::engine::Game;
use crate::render::area::Area;
use crate::render::light::{Light, LightBuffer};
use crate::render::look::{Level, Look};
use crate::render::view::View;

const LEVELS: [Level; 5] = [Level::Off, Level::Faint, Level::Dim, Level::Medium, Level::Full];
/// Means are fixed-point numbers, in which this is 1.
const WHOLE: u64 = 1 << 16;
/// The share of a block that its things must fill to be shown in the background. A shot or a row of
/// dots fills that much, and a single mine does not.
const MIN_SHARE_SHOWN: u64 = WHOLE / 6;

/// A summary of the cells that one LED stands for.
#[derive(Clone, Copy, Default)]
struct Block {
    cells: u32,
    /// How many cells are steady at each level.
    steady: [u32; LEVELS.len()],
    /// The player, a threat and a goal, if the block has them. They are given LEDs in this order.
    marks: [Option<Light>; 3],
    flash: Option<Light>,
    /// The current candidate of [`Self::vote`]. `lead` is its margin.
    colour: Rgb888,
    lead: u32,
    /// The level and the colour of the brightest steady cell. Only a colour panel uses it.
    brightest: Option<(Level, Rgb888)>,
}

impl Block {
    fn add(&mut self, light: Light, is_colour: bool) {
        self.cells += 1;
        match light.look {
            Look::Steady(_) | Look::Blinking(..) | Look::Glint(_) | Look::Matching(..) => {
                let level = light.look.level();
                self.steady[level as usize] += 1;
                if is_colour {
                    self.vote(light.colour, level as u32);
                    if self.top().is_none_or(|top| level > top) {
                        self.brightest = Some((level, light.colour));
                    }
                }
            }
            Look::Player(_)
            | Look::InHand(..)
            | Look::Hovering(..)
            | Look::Cursor(..)
            | Look::Pointed(_) => self.marks[0] = Some(light),
            Look::Threat(_) => self.marks[1] = Some(light),
            Look::Goal(_) | Look::Beacon(_) => self.marks[2] = Some(light),
            Look::Flash(_) => self.flash = Some(light),
            // The dots of a sketch have no known meaning, so the brightest one is shown unchanged.
            Look::Drawn(..) => {
                let brighter = self.flash.filter(|other| other.look.level() >= light.look.level());
                self.flash = brighter.or(Some(light));
            }
        }
    }

    fn top(&self) -> Option<Level> {
        self.brightest.map(|(level, _)| level)
    }

    /// Finds the colour of most of the light, by Boyer and Moore's majority vote. An average would
    /// be a colour that no cell has.
    fn vote(&mut self, colour: Rgb888, weight: u32) {
        if colour == self.colour {
            self.lead += weight;
        } else {
            if weight > self.lead {
                self.colour = colour;
            }
            self.lead = self.lead.abs_diff(weight);
        }
    }

    /// The mean of `value` over the block's cells. It is rounded up, so that one lit cell among
    /// thousands still counts.
    fn mean(&self, value: impl Fn(Level) -> u64) -> u64 {
        let sum: u64 =
            LEVELS.iter().map(|&level| u64::from(self.steady[level as usize]) * value(level)).sum();
        (sum * WHOLE).div_ceil(self.cells.max(1).into())
    }

    fn light(&self) -> u64 {
        self.mean(|level| level as u64)
    }

    fn walls(&self) -> u64 {
        self.mean(|level| u64::from(level == Level::Faint))
    }

    fn things(&self) -> u64 {
        self.mean(|level| u64::from(level > Level::Faint))
    }

    fn is_in_a_chase(&self) -> bool {
        let is_character = |mark: Light| {
            matches!(mark.look, Look::Player(_) | Look::Threat(_) | Look::Goal(_) | Look::Beacon(_))
        };
        self.marks.into_iter().flatten().any(is_character)
    }

    /// The block's level in a map of density. The range from `min` to `max` is stretched over all
    /// levels, since populations differ little from block to block.
    fn density(&self, (min, max): (u64, u64)) -> Level {
        let (light, top) = (self.light(), Level::Full as u64);
        let stretched = ((light - min) * (top + 1)).checked_div(max - min);
        let level = LEVELS[stretched.unwrap_or(light.div_ceil(WHOLE)).min(top) as usize];
        // If some blocks are empty, a nearly empty block must not be dark as they are.
        if min == 0 && light > 0 { level.max(Level::Faint) } else { level }
    }

    /// The block's level in the background behind marks. Only blocks in the denser half of the
    /// range show their walls, or a maze would light every LED.
    fn ground(&self, (min, max): (u64, u64)) -> Level {
        if self.things() >= MIN_SHARE_SHOWN {
            Level::Dim
        } else if self.walls() > 0 && 2 * self.walls() >= min + max {
            Level::Faint
        } else {
            Level::Off
        }
    }
}

pub(super) struct Overview {
    /// The size of the panel.
    size: Size,
    blocks: Vec<Block>,
    next_row: usize,
    /// The picture from the last complete scan of the board.
    pub(super) lights: LightBuffer,
}

impl Overview {
    pub(super) fn new(size: Size) -> Self {
        let blocks = vec![Block::default(); size.area()];
        Self { size, blocks, next_row: 0, lights: LightBuffer::dark(size) }
    }

    pub(super) fn restart(&mut self) {
        self.blocks.fill(Block::default());
        self.next_row = 0;
    }

    /// Reads about this many more `cells`. The picture is updated when the board's last row has
    /// been read.
    pub(super) fn scan(&mut self, game: &dyn Game, board: Size, view: View, cells: usize) {
        let end = self.next_row.saturating_add(cells.div_ceil(board.cols)).min(board.rows);
        let leds = view.board.size;
        for row in self.next_row..end {
            let (led_row, mut first_col) = (row * leds.rows / board.rows, 0);
            for led_col in 0..leds.cols {
                let led = view.board.on_panel(Pos::new(led_row, led_col));
                let block = &mut self.blocks[self.size.index(led)];
                let end_col = ((led_col + 1) * board.cols).div_ceil(leds.cols);
                for col in first_col..end_col {
                    block.add(game.light(Pos::new(row, col), view), view.is_colour);
                }
                first_col = end_col;
            }
        }
        // A board that takes several ticks to read gets one more tick for making the picture, so
        // that no tick has to do both.
        let first_row = core::mem::replace(&mut self.next_row, end);
        if end == board.rows && (first_row == 0 || first_row == end) {
            self.shade();
            self.place_marks(view.board);
            self.place_flashes(view.board);
            self.restart();
        }
    }

    fn block(&self, led: Pos) -> &Block {
        &self.blocks[self.size.index(led)]
    }

    /// The lowest and the highest value of a mean, over all blocks of the board.
    fn range(&self, mean: fn(&Block) -> u64) -> (u64, u64) {
        let means = self.blocks.iter().filter(|block| block.cells > 0).map(mean);
        (means.clone().min().unwrap_or(0), means.max().unwrap_or(0))
    }

    /// The highest level on the board, if it occurs in at most half of the lit blocks.
    fn rare_level(&self) -> Option<Level> {
        let tops = self.blocks.iter().filter_map(Block::top).filter(|&top| top > Level::Off);
        let level = tops.clone().max()?;
        (2 * tops.clone().filter(|&top| top == level).count() <= tops.count()).then_some(level)
    }

    /// Draws the background or the map of density. On a colour panel a block is never brighter than
    /// its cells, and rare bright cells are shown as they are.
    fn shade(&mut self) {
        let rare = self.rare_level();
        let is_chase = self.blocks.iter().any(Block::is_in_a_chase);
        let (walls, light) = (self.range(Block::walls), self.range(Block::light));
        for (led, block) in self.size.positions().zip(&self.blocks) {
            let (level, colour) = match block.brightest {
                _ if block.cells == 0 => (Level::Off, block.colour),
                _ if is_chase => (block.ground(walls), block.colour),
                Some(brightest) if block.top() == rare => brightest,
                _ => (block.density(light).min(block.top().unwrap_or(Level::Full)), block.colour),
            };
            self.lights[led] = Look::Steady(level).tinted(colour);
        }
    }

    fn is_free(&self, led: Pos, board: Area) -> bool {
        board.within(led).is_some() && matches!(self.lights[led].look, Look::Steady(_))
    }

    /// Draws the marks. If two share a block, the less important one moves to a neighbouring LED.
    fn place_marks(&mut self, board: Area) {
        let size = self.size;
        for rank in 0..self.blocks[0].marks.len() {
            for led in board.leds() {
                let around = Dir::EIGHT.into_iter().filter_map(|dir| size.step(led, dir));
                let mut near = [led].into_iter().chain(around);
                if let Some(mark) = self.block(led).marks[rank]
                    && let Some(free) = near.find(|&at| self.is_free(at, board))
                {
                    self.lights[free] = mark;
                }
            }
        }
    }

    /// Draws the flashing cells. One in the same block as a mark lights the LEDs around that mark,
    /// as a hit does in the close-up.
    fn place_flashes(&mut self, board: Area) {
        for led in board.leds() {
            let Block { flash: Some(flash), marks, .. } = *self.block(led) else { continue };
            let around = self.size.neighbours(led).filter(|_| marks != [None; 3]);
            for at in around.chain([led]) {
                if self.is_free(at, board) {
                    self.lights[at] = flash;
                }
            }
        }
    }
}
