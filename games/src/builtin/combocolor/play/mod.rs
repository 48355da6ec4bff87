//! Connects ComboColor to the console. The cursor selects a whole zone, either on the board or in
//! the table of values.

mod captions;
mod lights;

use alloc::boxed::Box;
use alloc::vec::Vec;

use dot64_core::{Button, Dir, Pos};
use embedded_graphics::pixelcolor::Rgb888;

use super::computer::{ComboPosition, SKILLS};
use super::rules::{ComboState, PlacementRule, ZoneColour};
use super::settings::{LAYOUT, RULE};
use super::tiling::{BOARD, CENTRE, TOPOLOGY, ZoneTiling};
use super::zone::{Worth, ZONES, Zone};
use super::{board_layout, cursor, reader, table_layout};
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

const COLOURING_TICKS: u32 = 24;
/// The extra time for which the computer's move is shown, so that a person can read what it did.
const READING_TICKS: u32 = 36;
const PIECES: [Cell; 4] = [
    Cell::new('r', Shape::Disc, colours::RED, Look::DIM),
    Cell::new('g', Shape::Ring, colours::GREEN, Look::DIM),
    Cell::new('b', Shape::Diamond, colours::BLUE, Look::DIM),
    Cell::new('y', Shape::Square, colours::YELLOW, Look::DIM),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum ComboPhase {
    Choosing,
    /// The selected zone has been coloured, and is about to flash.
    Coloured,
    Flashing,
    /// The computer's zone keeps flashing. If the panel has no room for the zone's worth beside the
    /// board, the worth is shown instead of the board.
    Reading,
    /// The zone has flashed, and its effect on the score has been announced.
    Announced,
}

struct ComboColorGame {
    combo: ComboState,
    tiling: ZoneTiling,
    middles: [Pos; ZONES],
    /// Whether the matrix shows the table of values instead of the board.
    has_table: bool,
    /// The position of each zone for cursor movement: in the table if that is shown, and otherwise
    /// on the board.
    places: [Pos; ZONES],
    lighting: Lighting,
    owners: [Option<ZoneColour>; ZONES],
    computers: [Option<DuelComputer<ComboPosition>>; 2],
    /// The zone that is under the cursor, or that has just been coloured.
    selected: Option<Zone>,
    phase: ComboPhase,
    /// The number of consecutive presses of B, which steps through the totals.
    b_presses: usize,
    /// Whether any key has been pressed in this turn.
    has_begun_turn: bool,
    last_move: action::Move,
    rng: Rng,
}

pub(super) fn start(settings: &Settings, mut rng: Rng) -> Started {
    let tiling = match settings.level(&super::settings::BOARD) {
        Some(level) => reader::read(level.source)?.swap_remove(level.index),
        None => ZoneTiling::random(&mut rng),
    };
    let rule =
        if settings.word(&RULE) == "free" { PlacementRule::Free } else { PlacementRule::Adjacent };
    let (has_table, middles) = (settings.word(&LAYOUT) == "values", tiling.middles());
    let mut play = ComboColorGame {
        combo: ComboState::new(&tiling, rule),
        middles,
        has_table,
        places: if has_table { table_layout::places() } else { middles },
        lighting: Lighting::new(PlayerKind::both(settings)),
        tiling,
        owners: [None; ZONES],
        computers: PlayerKind::both(settings)
            .map(|player| DuelComputer::for_player(player, &SKILLS, settings.limits())),
        selected: None,
        phase: ComboPhase::Choosing,
        b_presses: 0,
        has_begun_turn: false,
        last_move: action::Move::new(),
        rng,
    };
    play.select_nearest();
    Ok(Box::new(play))
}

impl ComboColorGame {
    fn focus(&self) -> Pos {
        self.selected.map_or(CENTRE, |zone| self.middles[zone.index()])
    }

    /// Moves the cursor to the nearest legal zone. In the table it starts from the top left, where
    /// the largest values are.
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
                (self.selected, self.phase) = (Some(zone), ComboPhase::Coloured);
                Reply::Done
            }
        }
    }

    fn is_human(&self, colour: ZoneColour) -> bool {
        self.computers[colour.side().index()].is_none()
    }

    fn is_over(&self) -> bool {
        self.phase == ComboPhase::Choosing && self.combo.turns_left() == 0
    }

    /// Returns the colour whose move is being chosen or shown.
    fn acting(&self) -> ZoneColour {
        self.selected.and_then(|zone| self.owners[zone.index()]).unwrap_or(self.combo.turn())
    }
}

fn in_zone(mut cell: Cell, zone: usize, ground: Rgb888) -> Cell {
    (cell.zone, cell.ground) = (Some(zone as u8), Some(ground));
    cell
}

impl Game for ComboColorGame {
    fn press(&mut self, _side: usize, action: Action) -> Reply {
        let presses = core::mem::take(&mut self.b_presses);
        self.has_begun_turn = true;
        match action {
            Action::Move(dir) => {
                // The table hides the zones that cannot be played yet, so the cursor skips them.
                let is_stop =
                    if self.has_table { ComboState::is_legal } else { ComboState::is_free };
                let stops = Zone::all().filter(|&zone| is_stop(&self.combo, zone));
                let next = |from| cursor::next(&self.places, from, dir, stops);
                self.selected = self.selected.and_then(next).or(self.selected);
                Reply::Done
            }
            Action::A => self.colour(self.selected),
            Action::Click(at) => self.colour(self.tiling.0[at]),
            Action::B => {
                self.b_presses = (presses + 1) % (1 + ZoneColour::ALL.len());
                Reply::Say(self.totals_caption(presses))
            }
            Action::Step | Action::TimeUp | Action::Button(_) => Reply::Done,
        }
    }

    fn advance(&mut self, work: &mut Work) -> Progress {
        match self.phase {
            ComboPhase::Choosing if self.is_over() => Progress::Over,
            ComboPhase::Choosing => {
                let computer = &mut self.computers[self.combo.turn().side().index()];
                let Some(computer) = computer else { return Progress::NeedsInput };
                let position =
                    ComboPosition { combo: self.combo, lists_every_move: computer.is_random() };
                let Some(zone) = computer.think(position, &mut self.rng, work) else {
                    return Progress::Working;
                };
                self.colour(Some(zone));
                self.advance(work)
            }
            ComboPhase::Coloured => {
                self.phase = ComboPhase::Flashing;
                Progress::Animating(COLOURING_TICKS)
            }
            ComboPhase::Flashing if !self.is_human(self.acting()) => {
                self.phase = ComboPhase::Reading;
                Progress::Animating(READING_TICKS)
            }
            ComboPhase::Flashing | ComboPhase::Reading => {
                self.phase = ComboPhase::Announced;
                self.move_caption().map_or_else(|| self.advance(work), Progress::Announcing)
            }
            ComboPhase::Announced => {
                (self.phase, self.has_begun_turn) = (ComboPhase::Choosing, false);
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
        let (cell, ground) = match self.owners[zone.index()] {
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
        let cell = in_zone(cell.with_look(self.zone_light(zone, false).look), zone.index(), ground);
        if is_middle { cell.with_label(zone.worth()) } else { cell }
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
            picture: Some(if self.has_table { table_layout::SIZE } else { board_layout::SIZE }),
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
        if view.shows_all(board_layout::SIZE) {
            return Some(self.board_light(view, led));
        }
        let written = |at| self.written_light(at, view.is_colour);
        (self.phase == ComboPhase::Reading).then(|| view.small(led, written).unwrap_or(Light::OFF))
    }

    fn side_light(&self, side: usize) -> Light {
        self.score_light(Side::BOTH[side % Side::BOTH.len()], false)
    }

    fn cue(&self) -> Option<Cue> {
        (self.phase == ComboPhase::Flashing).then_some(Cue::Place)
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
        if self.has_table || view.shows_all(board_layout::SIZE) {
            return self.reminder(view).filter(|_| !self.has_begun_turn);
        }
        self.selected.map(|zone| caption(zone.worth()))
    }

    fn notes(&self) -> Vec<PageLine> {
        self.score_lines()
    }

    fn pieces(&self, side: usize) -> Vec<Cell> {
        let colours = Side::BOTH.get(side).into_iter().flat_map(|&side| ZoneColour::of(side));
        colours.map(|colour| PIECES[colour as usize]).collect()
    }
}
