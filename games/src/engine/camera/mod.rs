//! Fits a board of any size on any panel.
//!
//! A board that fits is enlarged, and the score is drawn in the unused space. A larger board is
//! shown as a scrolling close-up, or shrunk to an overview.

mod close_up;
mod layout;
mod overview;
mod scores;
#[cfg(test)]
mod tests;

use close_up::CloseUp;
use dot64_core::{Dir, PanelSpec, Pos};
use layout::{CameraLayout, ScoreArea};
use overview::Overview;

use crate::engine::{Game, Limits, Pace, Status};
use crate::render::area::Area;
use crate::render::light::LightBuffer;
use crate::render::view::View;

/// How many cells the overview reads in one tick on a Pi. A larger board takes several ticks.
const CELLS_PER_TICK: u32 = 128 * 128;

pub(crate) struct Camera {
    panel: PanelSpec,
    close_up: CloseUp,
    overview: Overview,
    wants_overview: bool,
    lights: LightBuffer,
    /// How many games each side has won in a series of rematches.
    pub(crate) wins: [u32; 2],
}

impl Camera {
    pub(crate) fn new(status: &Status, panel: PanelSpec) -> Self {
        Self {
            panel,
            close_up: CloseUp::new(status, CameraLayout::of(panel, status)),
            overview: Overview::new(panel.size()),
            wants_overview: match status.pace {
                Pace::Simulation(_) => true,
                // A sketch with nothing to follow is shrunk if its panel is changed for a smaller one.
                Pace::EVERY_TICK => status.focus.is_none(),
                _ => false,
            },
            lights: LightBuffer::dark(panel.size()),
            wins: [0; 2],
        }
    }

    pub(crate) fn set_panel(&mut self, status: &Status, panel: PanelSpec) {
        if panel != self.panel {
            let Self { wants_overview, wins, .. } = *self;
            *self = Self { wants_overview, wins, ..Self::new(status, panel) };
        }
    }

    /// Whether the board is too large to fit, so that the overview differs from the close-up.
    pub(crate) fn has_overview(&self, status: &Status) -> bool {
        let CameraLayout { window, picture, .. } = self.close_up.layout;
        picture.is_none() && status.size.times_in(window) == 0
    }

    pub(crate) fn toggle(&mut self) {
        self.wants_overview = !self.wants_overview;
        self.overview.restart();
    }

    /// Whether the directions belong to the camera rather than to the game.
    pub(crate) fn pans(&self, status: &Status) -> bool {
        let unfocused = status.focus.or(status.cursor).is_none();
        matches!(status.pace, Pace::Simulation(_)) && unfocused && self.has_overview(status)
    }

    /// Scrolls the close-up. If the overview is showing, this only switches to the close-up.
    pub(crate) fn pan(&mut self, dir: Dir, status: &Status) {
        if !core::mem::take(&mut self.wants_overview) {
            self.close_up.pan(dir, status.size);
        }
    }

    /// The cell in the middle of the close-up.
    pub(crate) fn centre(&self, status: &Status) -> Pos {
        self.close_up.centre(status.size)
    }

    /// How many rows and columns of the close-up are scrolled out of view.
    pub(crate) fn origin(&self) -> Pos {
        self.close_up.origin
    }

    /// Goes back to an earlier [`Camera::origin`], unless the camera is the spectator's to pan.
    pub(crate) fn scroll_to(&mut self, origin: Pos, status: &Status) {
        if status.focus.or(status.cursor).is_some() {
            self.close_up.origin = origin;
            self.follow(status);
        }
    }

    pub(crate) fn follow(&mut self, status: &Status) {
        self.close_up.follow(status, CameraLayout::of(self.panel, status));
    }

    /// Draws the picture for this tick. The overview of a huge board is updated only every few
    /// ticks.
    pub(crate) fn tick(&mut self, game: &dyn Game, limits: Limits) -> &LightBuffer {
        self.follow(&game.status());
        self.render(game, limits.in_real_time(CELLS_PER_TICK) as usize)
    }

    /// The number of ticks after which the picture of a game that stands still no longer changes.
    /// The overview must finish its current scan and make a new one, and the scroll bars must go.
    pub(crate) fn ticks_to_settle(status: &Status, limits: Limits) -> u32 {
        let scan = status.size.area() as u32 / limits.in_real_time(CELLS_PER_TICK).max(1) + 2;
        2 * scan + close_up::SCROLL_BAR_TICKS
    }

    /// Draws a complete, up-to-date picture, however large the board is, and without scroll bars.
    pub(crate) fn still(&mut self, game: &dyn Game) -> &LightBuffer {
        self.follow(&game.status());
        self.close_up.hide_scroll_bars();
        self.overview.restart();
        self.render(game, usize::MAX)
    }

    /// The picture that was drawn last.
    pub(crate) fn lights(&self) -> &LightBuffer {
        &self.lights
    }

    pub(crate) fn view(&self, status: &Status) -> View {
        let CameraLayout { game, window, scale, picture, score_area } = self.close_up.layout;
        View {
            is_overview: self.wants_overview && self.has_overview(status),
            is_colour: self.panel.is_colour(),
            is_on_off: self.panel.is_on_off(),
            has_score_digits: matches!(score_area, ScoreArea::Digits(_)),
            size: game.size,
            board: Area::whole(window).centred(picture.unwrap_or(status.size).scaled(scale)),
            scale,
        }
    }

    #[cfg(test)]
    pub(crate) fn within_game(&self, led: Pos) -> Option<Pos> {
        self.close_up.layout.game.within(led)
    }

    /// The cell that an LED of the panel shows, unless the overview or an overlay is there.
    #[cfg(test)]
    pub(crate) fn cell_at(&self, led: Pos, game: &dyn Game) -> Option<Pos> {
        let (status, led) = (game.status(), self.within_game(led)?);
        let view = self.view(&status);
        let is_board = !view.is_overview && self.close_up.layout.picture.is_none();
        let is_bare = is_board && game.overlay(view, led).is_none();
        is_bare.then(|| self.close_up.cell_at(led, &status, view))?
    }

    fn render(&mut self, game: &dyn Game, cells: usize) -> &LightBuffer {
        let (status, layout) = (game.status(), self.close_up.layout);
        let view = self.view(&status);
        self.lights.darken();
        self.lights.on_off = game.on_off(view);
        if view.is_overview {
            self.overview.scan(game, status.size, view, cells);
            for led in layout.window.positions() {
                self.lights[layout.game.on_panel(led)] = self.overview.lights[led];
            }
        } else if layout.picture.is_none() {
            let has_frame = !self.panel.is_small();
            self.close_up.draw(&mut self.lights, game, &status, view, has_frame);
        }
        for led in view.size.positions() {
            if let Some(light) = game.overlay(view, led) {
                self.lights[layout.game.on_panel(led)] = light;
            }
        }
        scores::draw(&mut self.lights, layout.score_area, game, &status, view, self.wins);
        &self.lights
    }
}
