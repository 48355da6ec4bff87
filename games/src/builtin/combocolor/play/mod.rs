//! ComboColor on the console: a cursor of one zone, over the board or over a table of values.

mod lights;
mod words;

use alloc::boxed::Box;
use alloc::vec::Vec;

use embedded_graphics::pixelcolor::Rgb888;

use super::computer::{Outlook, SKILLS};
use super::rules::{Colour, Combo, Rule};
use super::tiling::{BOARD, CENTRE, TOPOLOGY, Tiling};
use super::zone::{Worth, ZONES, Zone};
use super::{LAYOUT, RULE, cursor, poster, reader, table};
use crate::builtin::kit::duel::{DuelComputer, Lighting, PlayerKind, Side};
use crate::engine::action::{self, Action};
use crate::engine::cue::Cue;
use crate::engine::entry::Started;
use crate::engine::page::{Hint, PageLine};
use crate::engine::settings::Settings;
use crate::engine::{Game, Outcome, Pace, Progress, Reply, Rng, Status, Work};
use crate::render::cell::{Cell, Shape, colours, shade};
use crate::render::light::Light;
use crate::render::look::Look;
use crate::render::on_off::{OnOff, Signal};
use crate::render::text::{Caption, caption};
use crate::render::view::View;
use dot64_core::Button;
use dot64_core::{Dir, Pos};

const COLOURING_TICKS: u32 = 24;
/// A person knows what they chose, but needs time to read what the computer did.
const READING_TICKS: u32 = 36;
const PIECES: [Cell; 4] = [
    Cell::new('r', Shape::Disc, colours::RED, Look::DIM),
    Cell::new('g', Shape::Ring, colours::GREEN, Look::DIM),
    Cell::new('b', Shape::Diamond, colours::BLUE, Look::DIM),
    Cell::new('y', Shape::Square, colours::YELLOW, Look::DIM),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Choosing,
    /// The selected zone has its colour, and is about to flash.
    Coloured,
    Flashing,
    /// The computer's zone goes on flashing, or its worth takes the place of a board that leaves no
    /// room for it.
    Reading,
    /// The zone has flashed, and what it did to the score has been said.
    Told,
}

struct Play {
    combo: Combo,
    tiling: Tiling,
    middles: [Pos; ZONES],
    /// Whether the matrix shows the table of values in place of the board.
    has_table: bool,
    /// Where the cursor finds each zone: in the table, or else on the board.
    places: [Pos; ZONES],
    lighting: Lighting,
    owners: [Option<Colour>; ZONES],
    computers: [Option<DuelComputer<Outlook>>; 2],
    /// Under the cursor, or just coloured.
    selected: Option<Zone>,
    phase: Phase,
    /// How often B has been pressed since any other key.
    questions: usize,
    /// Whether any key has been pressed in this turn.
    has_begun_turn: bool,
    last_move: action::Move,
    rng: Rng,
}

pub(super) fn start(settings: &Settings, mut rng: Rng) -> Started {
    let tiling = match settings.level(&super::BOARD) {
        Some(level) => reader::read(level.source)?.swap_remove(level.index),
        None => Tiling::random(&mut rng),
    };
    let rule = if settings.word(&RULE) == "free" { Rule::Free } else { Rule::Adjacent };
    let (has_table, middles) = (settings.word(&LAYOUT) == "values", tiling.middles());
    let mut play = Play {
        combo: Combo::new(&tiling, rule),
        middles,
        has_table,
        places: if has_table { table::places() } else { middles },
        lighting: Lighting::new(PlayerKind::both(settings)),
        tiling,
        owners: [None; ZONES],
        computers: PlayerKind::both(settings)
            .map(|player| DuelComputer::for_player(player, &SKILLS, settings.limits())),
        selected: None,
        phase: Phase::Choosing,
        questions: 0,
        has_begun_turn: false,
        last_move: action::Move::new(),
        rng,
    };
    play.select_nearest();
    Ok(Box::new(play))
}

impl Play {
    fn focus(&self) -> Pos {
        self.selected.map_or(CENTRE, |zone| self.middles[zone.index()])
    }

    /// In the table each turn starts from the top left, where the largest values are.
    fn select_nearest(&mut self) {
        let from = if self.has_table { Pos::default() } else { self.focus() };
        let legal = Zone::all().filter(|&zone| self.combo.is_legal(zone));
        self.selected = legal.min_by_key(|zone| TOPOLOGY.distance(from, self.places[zone.index()]));
    }

    fn colour(&mut self, zone: Option<Zone>) -> Reply {
        match zone {
            None => Reply::Refused("The centre is never coloured"),
            Some(zone) if !self.combo.is_free(zone) => Reply::Refused("That zone is taken"),
            Some(zone) if !self.combo.is_legal(zone) => {
                Reply::Refused("A zone must touch the centre or a coloured zone")
            }
            Some(zone) => {
                self.owners[zone.index()] = Some(self.combo.turn());
                self.combo.colour(zone);
                self.last_move = [Action::Click(self.middles[zone.index()])].into_iter().collect();
                (self.selected, self.phase) = (Some(zone), Phase::Coloured);
                Reply::Done
            }
        }
    }

    fn is_human(&self, colour: Colour) -> bool {
        self.computers[colour.side().index()].is_none()
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Choosing && self.combo.turns_left() == 0
    }

    /// The colour whose turn is being shown.
    fn acting(&self) -> Colour {
        self.selected.and_then(|zone| self.owners[zone.index()]).unwrap_or(self.combo.turn())
    }
}

fn in_zone(mut ink: Cell, zone: usize, ground: Rgb888) -> Cell {
    (ink.zone, ink.ground) = (Some(zone as u8), Some(ground));
    ink
}

impl Game for Play {
    fn press(&mut self, action: Action) -> Reply {
        let asked = core::mem::take(&mut self.questions);
        self.has_begun_turn = true;
        match action {
            Action::Move(dir) => {
                // The table does not show the zones that may not be played yet.
                let is_stop = if self.has_table { Combo::is_legal } else { Combo::is_free };
                let stops = Zone::all().filter(|&zone| is_stop(&self.combo, zone));
                let next = |from| cursor::next(&self.places, from, dir, stops);
                self.selected = self.selected.and_then(next).or(self.selected);
                Reply::Done
            }
            Action::A => self.colour(self.selected),
            Action::Click(at) => self.colour(self.tiling.0[at]),
            Action::B => {
                self.questions = (asked + 1) % (1 + Colour::ALL.len());
                Reply::Say(self.total(asked))
            }
            Action::Step | Action::TimeUp => Reply::Done,
        }
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        match self.phase {
            Phase::Choosing if self.is_over() => Progress::Over,
            Phase::Choosing => {
                let seat = &mut self.computers[self.combo.turn().side().index()];
                let Some(computer) = seat else { return Progress::NeedsInput };
                let outlook = Outlook { combo: self.combo, lists_every_move: computer.is_random() };
                let Some(zone) = computer.think(outlook, &mut self.rng, work) else {
                    return Progress::Working;
                };
                self.colour(Some(zone));
                self.advance(work)
            }
            Phase::Coloured => {
                self.phase = Phase::Flashing;
                Progress::Animating(COLOURING_TICKS)
            }
            Phase::Flashing if !self.is_human(self.acting()) => {
                self.phase = Phase::Reading;
                Progress::Animating(READING_TICKS)
            }
            Phase::Flashing | Phase::Reading => {
                self.phase = Phase::Told;
                self.report().map_or_else(|| self.advance(work), Progress::Announcing)
            }
            Phase::Told => {
                (self.phase, self.has_begun_turn) = (Phase::Choosing, false);
                self.select_nearest();
                Progress::Stepped
            }
        }
    }

    fn on_off(&self, _: View) -> OnOff {
        OnOff::SIDES.with_faint(Signal::Blip)
    }

    fn cell(&self, at: Pos) -> Cell {
        let Some(zone) = self.tiling.0[at] else {
            let centre = Cell::new('Z', Shape::Cross, colours::GREY, Look::OFF);
            return in_zone(centre, ZONES, shade(colours::SLATE, 4));
        };
        let is_middle = self.middles[zone.index()] == at;
        let (ink, ground) = match self.owners[zone.index()] {
            Some(owner) => (PIECES[owner as usize], shade(PIECES[owner as usize].colour, 2)),
            None => {
                let colour = match zone.worth() {
                    Worth::Add(0..) => colours::WHITE,
                    Worth::Add(_) => colours::ORANGE,
                    Worth::Multiply(_) => colours::PURPLE,
                };
                let depth = if self.combo.is_legal(zone) { 3 } else { 6 };
                (Cell::new(zone.letter(), Shape::Empty, colour, Look::OFF), shade(colour, depth))
            }
        };
        let ink = in_zone(ink.with_look(self.zone_light(zone, false).look), zone.index(), ground);
        if is_middle { ink.with_label(zone.worth()) } else { ink }
    }

    fn status(&self) -> Status {
        let scores = Side::BOTH.map(|side| self.combo.score(side).into());
        let outcome = self.is_over().then(|| {
            let winner = self.combo.leader().map(Side::index);
            let is_tie_broken = self.combo.is_tied() && winner.is_some();
            let reason =
                if is_tie_broken { "The higher sum breaks the tie" } else { "No zone is left" };
            Outcome::new(winner, reason)
        });
        Status {
            picture: Some(if self.has_table { table::SIZE } else { poster::SIZE }),
            focus: Some(self.focus()),
            turn: Some(self.combo.turn().side().index()),
            outcome,
            ..Status::new(BOARD, Pace::Turns, scores)
        }
    }

    fn light(&self, at: Pos, view: View) -> Light {
        self.cell_light(at, view.is_colour)
    }

    fn overlay(&self, view: View, led: Pos) -> Option<Light> {
        if self.has_table {
            return Some(self.table_light(view, led));
        }
        if view.shows_all(poster::SIZE) {
            return Some(self.poster_light(view, led));
        }
        let written = |at| self.written_light(at, view.is_colour);
        (self.phase == Phase::Reading).then(|| view.small(led, written).unwrap_or(Light::OFF))
    }

    fn side_light(&self, side: usize) -> Light {
        self.score_light(Side::BOTH[side % Side::BOTH.len()], false)
    }

    fn cue(&self) -> Option<Cue> {
        (self.phase == Phase::Flashing).then_some(Cue::Place)
    }

    fn preview(&self, at: Pos) -> Option<(Pos, Cell)> {
        let zone = self.tiling.0[at].filter(|&zone| self.combo.is_legal(zone))?;
        Some((at, PIECES[self.combo.turn() as usize].with_label(zone.worth())))
    }

    fn last_move(&self) -> action::Move {
        self.last_move.clone()
    }

    fn repeats(&self, _: Dir) -> bool {
        true
    }

    fn keys(&self) -> &'static [Hint] {
        const {
            &[
                Hint::new(Button::DIRECTIONS, "next zone"),
                Hint::new(&[Button::A], "colour"),
                Hint::new(&[Button::B], "totals"),
            ]
        }
    }

    fn tip(&self, view: View) -> Option<Caption> {
        if self.has_table || view.shows_all(poster::SIZE) {
            return self.prompt(view).filter(|_| !self.has_begun_turn);
        }
        self.selected.map(|zone| caption(zone.worth()))
    }

    fn notes(&self) -> Vec<PageLine> {
        self.score_lines()
    }

    fn pieces(&self, side: usize) -> Vec<Cell> {
        let colours = Side::BOTH.get(side).into_iter().flat_map(|&side| Colour::of(side));
        colours.map(|colour| PIECES[colour as usize]).collect()
    }
}
