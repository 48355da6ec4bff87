//! Connects Drop to the console: moves the pair along the top, and animates the well as it settles.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use dot64_core::{Button, Dir, Error, MATRIX, Pos, Size};

use super::computer::{Aim, DropComputer};
use super::rules::{BlockPair, DropWell, Rank, SettleStep};
use super::settings::{COLOURS, COLS, MODE, ROWS, TOP};
use super::view::{RANK_LEVELS, block, block_in_hand, hue};
use crate::TICKS_PER_SECOND;
use crate::engine::action::{self, Action};
use crate::engine::cue::Cue;
use crate::engine::entry::{PLAYER, Started};
use crate::engine::page::{Hint, PageLine};
use crate::engine::settings::Settings;
use crate::engine::stat::Stat;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::{Cell, Shape};
use crate::render::light::Light;
use crate::render::look::{Blink, Level, Look};
use crate::render::on_off::OnOff;
use crate::render::text::caption;
use crate::render::view::View;

const FALL_TICKS: u32 = 2;
const FLASH_TICKS: u32 = 30;
const MERGED_TICKS: u32 = 8;
const COMPUTER_MOVE_TICKS: u32 = 5;

const MAX_WAIT: usize = 5 * TICKS_PER_SECOND as usize;
const MIN_WAIT: usize = TICKS_PER_SECOND as usize;
/// The score at which the timed mode allows half as long for a move as at the start.
const HALVING_SCORE: usize = 1000;
/// How many rows the camera's focus may be from where the leading block would land.
const MAX_FOCUS_OFFSET: usize = 2;

struct DropGame {
    well: DropWell,
    pair: BlockPair,
    /// The pair as it was dealt, before any swap.
    dealt: BlockPair,
    /// The column of the pair's left block.
    col: usize,
    /// The index in `pair` of the block on the side to which the pair last moved. In a deep well,
    /// the camera shows where this block would land.
    leading: usize,
    /// The cell that the camera follows. It is only set while the well is settling.
    settling: Option<Pos>,
    cue: Option<Cue>,
    is_timed: bool,
    computer: Option<DropComputer>,
    last_move: action::Move,
    rng: Rng,
}

pub(super) fn start(settings: &Settings, mut rng: Rng) -> Started {
    let size = Size::new(settings.number(&ROWS) + 1, settings.number(&COLS));
    let [colours, top] = [COLOURS, TOP].map(|setting| settings.number(&setting) as Rank);
    if colours > top {
        return Err(Error::new(format_args!("colours is {colours}, but top is only {top}")));
    }
    let well = DropWell::new(size, colours, top);
    let pair = well.deal(&mut rng);
    Ok(Box::new(DropGame {
        pair,
        dealt: pair,
        col: size.cols / 2 - 1,
        leading: 0,
        settling: None,
        cue: None,
        is_timed: settings.word(&MODE) == "timed",
        computer: (settings.word(&PLAYER) == "auto").then(|| DropComputer::new(&well)),
        well,
        last_move: action::Move::new(),
        rng,
    }))
}

pub(super) fn time_limit(score: usize) -> u32 {
    (MAX_WAIT * HALVING_SCORE / (HALVING_SCORE + score)).max(MIN_WAIT) as u32
}

impl DropGame {
    fn last_col(&self) -> usize {
        self.well.size().cols - 2
    }

    fn move_pair_to(&mut self, col: usize) {
        self.leading = usize::from(col > self.col);
        self.col = col.min(self.last_col());
    }

    fn release(&mut self) {
        let swap = (self.pair != self.dealt).then_some(Action::Move(Dir::UP));
        self.last_move = swap.into_iter().chain([Action::Click(Pos::new(1, self.col))]).collect();
        self.settling = Some(self.focus());
        self.well.release(self.pair, self.col);
    }

    fn is_over(&self) -> bool {
        self.settling.is_none() && self.well.overflows()
    }

    fn in_hand(&self, at: Pos) -> Option<Rank> {
        let half = at.col.checked_sub(self.col).filter(|_| at.row == 0)?;
        self.pair.get(half).copied().filter(|_| self.settling.is_none() && !self.is_over())
    }

    /// Whether this cell blinks to show a match. Brightness levels are hard to compare, so a block
    /// of the pair blinks together with the blocks that it would join. This stops once there are
    /// more ranks than brightness levels, because blinking then shows a block's rank.
    fn shows_match(&self, at: Pos) -> bool {
        let is_aiming = self.computer.is_none() && self.settling.is_none() && !self.is_over();
        if !is_aiming || usize::from(self.well.highest()) > RANK_LEVELS.len() {
            return false;
        }
        let joined = |half: usize| self.well.joined_by(self.pair[half], self.col + half);
        if at.row > 0 {
            return (0..2).flat_map(joined).any(|block| block == at);
        }
        let [left, right] = [self.col, self.col + 1].map(|col| self.well.landing(col));
        let land_as_one = self.pair[0] == self.pair[1] && left == right;
        (0..2).filter(|half| land_as_one || self.col + half == at.col).flat_map(joined).count() > 0
    }

    fn focus(&self) -> Pos {
        self.settling.unwrap_or_else(|| {
            let rows = [self.col, self.col + 1].map(|col| self.well.landing(col));
            let leading = rows[self.leading];
            let between = (rows[0] + rows[1]).div_ceil(2);
            Pos::new(
                between.clamp(leading.saturating_sub(MAX_FOCUS_OFFSET), leading + MAX_FOCUS_OFFSET),
                self.col,
            )
        })
    }

    fn settle(&mut self) -> Progress {
        match self.well.settle() {
            Some(SettleStep::Fell) => Progress::Animating(FALL_TICKS),
            Some(SettleStep::Grouped(at)) => {
                (self.settling, self.cue) = (Some(at), Some(Cue::Clear));
                Progress::Animating(FLASH_TICKS)
            }
            Some(SettleStep::Merged) => Progress::Animating(MERGED_TICKS),
            None => {
                (self.settling, self.cue) = (None, Some(Cue::Place));
                self.pair = self.well.deal(&mut self.rng);
                self.dealt = self.pair;
                self.computer.iter_mut().for_each(DropComputer::reset);
                Progress::Stepped
            }
        }
    }

    /// Makes one move towards the computer's placement, so that it can be seen to play.
    fn follow(&mut self, aim: Aim) {
        if aim.pair != self.pair {
            self.pair = aim.pair;
        } else if aim.col != self.col {
            self.move_pair_to(aim.col.clamp(self.col.saturating_sub(1), self.col + 1));
        } else {
            self.release();
        }
    }
}

impl Game for DropGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        match action {
            Action::Move(Dir::LEFT) if self.col > 0 => self.move_pair_to(self.col - 1),
            Action::Move(Dir::RIGHT) if self.col < self.last_col() => {
                self.move_pair_to(self.col + 1)
            }
            Action::Move(Dir::LEFT | Dir::RIGHT) => return Reply::Refused("That is the wall"),
            Action::Move(Dir::UP) => self.pair.reverse(),
            Action::Move(_) | Action::A | Action::TimeUp => self.release(),
            Action::Click(at) if self.in_hand(at).is_some() => self.pair.reverse(),
            Action::Click(at) => {
                self.move_pair_to(at.col);
                if at.row > 0 {
                    self.release();
                }
            }
            Action::B => {
                let ([left, right], score) = (self.pair, self.well.score());
                return Reply::Say(caption(format_args!("{left},{right} score {score}")));
            }
            Action::Step | Action::Button(_) => {}
        }
        Reply::Done
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        self.cue = None;
        if self.is_over() {
            return Progress::Over;
        }
        if self.settling.is_some() {
            return self.settle();
        }
        let Some(computer) = &mut self.computer else { return Progress::NeedsInput };
        let Some(aim) = computer.aim(&self.well, self.pair, work) else { return Progress::Working };
        self.follow(aim);
        Progress::Animating(COMPUTER_MOVE_TICKS)
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::KINDS
    }

    fn cell(&self, at: Pos) -> Cell {
        match (self.well.block(at), self.in_hand(at)) {
            (Some(rank), _) if self.well.is_marked(at) || at.row == 0 && self.is_over() => {
                // The block flashes at its own brightness, or it would be mistaken for the top
                // rank.
                block(rank).with_look(Look::Flash(block(rank).look.level()))
            }
            (Some(rank), _) => block(rank),
            (None, Some(rank)) => block_in_hand(rank),
            (None, None) => Cell::EMPTY,
        }
    }

    fn light(&self, at: Pos, view: View) -> Light {
        let cell = self.cell(at);
        match self.well.block(at).or(self.in_hand(at)).map(hue) {
            Some(hue) if view.is_colour && cell.is_controlled() => {
                hue.with_look(Look::Player(hue.look.level()))
            }
            Some(hue) if view.is_colour && !cell.is_flashing() => hue,
            Some(hue) if view.is_colour => hue.with_look(Look::Flash(Level::Full)),
            // On an on/off panel, blinking shows a block's rank, so it cannot also show matches.
            Some(_) if !view.is_on_off && self.shows_match(at) => {
                let blinking = if cell.is_controlled() { Look::InHand } else { Look::Blinking };
                cell.light().with_look(blinking(cell.look.level(), Blink::Slow))
            }
            _ => cell.light(),
        }
    }

    /// Keeps the border dark beside and above the pair, so that the well looks open at the top. The
    /// gaps between blocks are dark too.
    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        let is_open = view.size != MATRIX
            && view.board.within(led).is_none()
            && led.row < view.board.origin.row + view.scale;
        (is_open || view.is_gap(led)).then_some(Light::OFF)
    }

    fn cue(&self) -> Option<Cue> {
        self.cue
    }

    fn status(&self) -> Status {
        let score = self.well.score();
        Status {
            hand_rows: 1,
            outside: Look::FAINT.white(),
            focus: Some(self.focus()),
            time_limit: self.is_timed.then(|| time_limit(score)),
            outcome: self.is_over().then(|| Outcome::new([], "The well overflows")),
            ..Status::new(self.well.size(), Pace::Turns, [score as i64])
        }
    }

    /// Shows where the block in the column under the mouse pointer would land.
    fn preview(&self, at: Pos) -> Option<(Pos, Cell)> {
        let half = usize::from(at.col > self.last_col());
        (at.row > 0).then(|| (Pos::new(self.well.landing(at.col), at.col), block(self.pair[half])))
    }

    fn last_move(&self) -> action::Move {
        self.last_move.clone()
    }

    fn repeats(&self, dir: Dir) -> bool {
        dir.down == 0
    }

    /// Dropping every pair in the middle seldom scores this much.
    fn min_first_record(&self) -> i64 {
        100
    }

    fn keys(&self) -> &'static [Hint] {
        const {
            &[
                Hint::new(&[Button::Left, Button::Right], "move"),
                Hint::new(&[Button::Up], "swap"),
                Hint::new(&[Button::Down, Button::A], "drop"),
                Hint::new(&[Button::B], "score"),
            ]
        }
    }

    fn stats(&self) -> Vec<Stat> {
        vec![Stat::count("highest", self.well.highest().into())]
    }

    /// Lists all the ranks. Those that cannot be dealt yet are drawn hollow.
    fn notes(&self) -> Vec<PageLine> {
        let highest = self.well.highest();
        let legend_cell = |rank| {
            let cell = block(rank);
            if rank <= highest {
                cell
            } else {
                Cell::new(cell.symbol, Shape::Ring, cell.colour, cell.look)
            }
        };
        vec![
            PageLine::new("Highest level").with_value(highest),
            PageLine::default().with_pieces((1..=self.well.top()).map(legend_cell)),
        ]
    }
}
