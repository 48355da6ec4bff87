//! Arranges the terminal's screen: the panel, the board and the page side by side, with the keys
//! below. A wide panel may have the board and the page under it.

#[cfg(test)]
mod tests;

use dot64_games::platform::{BoardView, Canvas, Input, Page, Pos, Scene, Timeline};

use super::banner;
use super::board::{self, TextBoard};
use super::buffer::{CharArea, CharStyle, ScreenBuffer};
use super::page::{self, PageRegion};
use super::page_rows::flow_keys;
use super::panel::{self, TextPanel};
use crate::debugging::{debug_hints, step_time};

/// The width of a board of eight cells, each one row high.
const USUAL_BOARD_COLS: usize = 16;
/// The rows that the board and the page need under a wide panel.
const MIN_ROWS_BELOW: usize = 11;
const MIN_PAGE_COLS: usize = 24;
/// The panel and the board are enlarged only if the page keeps this many columns.
const COMFORTABLE_PAGE_COLS: usize = 32;
/// The width for which the games write their longest lines.
const FULL_PAGE_COLS: usize = 40;
const MAX_PAGE_COLS: usize = 48;
/// The rows that are reserved for the keys even when they need fewer, so that the picture does not
/// jump.
const KEY_ROWS: usize = 2;
/// If a terminal reports more rows or columns than this, only its corner is used.
const MAX_SCREEN_SIDE: usize = 500;

#[derive(Default)]
pub(super) struct ScreenLayout {
    pub(super) board: TextBoard,
    is_colourless: bool,
    page: PageRegion,
    /// The choice that a click on each row of the page picks.
    choices: Vec<Option<usize>>,
    /// The latest lines that the game has printed.
    printed: Vec<String>,
    drawn: Option<(Canvas, Summary)>,
}

/// What the screen depends on, apart from the panel's picture. It is much cheaper to build and
/// compare than the screen is to draw.
#[derive(PartialEq)]
struct Summary {
    screen: [usize; 2],
    page: Option<Page>,
    timeline: Option<String>,
    /// The board's step count, cursor and focus, which stand in for its cells.
    board: Option<(u64, Option<Pos>, Option<Pos>)>,
}

impl ScreenLayout {
    pub(super) fn new(is_colourless: bool) -> Self {
        Self { is_colourless, ..Self::default() }
    }

    /// Returns `None` if the scene would look as it did the last time.
    pub(super) fn draw_if_changed(
        &mut self,
        scene: &Scene<'_>,
        rows: usize,
        cols: usize,
    ) -> Option<ScreenBuffer> {
        let board = scene.board().map(|board| (board.steps(), board.cursor(), board.focus()));
        let summary = Summary {
            screen: [rows, cols],
            page: scene.page(),
            timeline: timeline_text(scene),
            board,
        };
        if self.drawn.as_ref().is_some_and(|drawn| drawn.0 == *scene.canvas() && drawn.1 == summary)
        {
            return None;
        }
        let could_zoom = self.board.can_zoom();
        let buffer = self.draw(scene, rows, cols);
        // The keys are drawn before the board, so the hint for zooming takes a second draw.
        self.drawn =
            (could_zoom == self.board.can_zoom()).then(|| (scene.canvas().clone(), summary));
        Some(buffer)
    }

    pub(super) fn set_printed(&mut self, lines: Vec<String>) {
        if lines != self.printed {
            self.printed = lines;
            self.invalidate();
        }
    }

    /// Makes the next [`Self::draw_if_changed`] draw, whatever the scene.
    pub(super) fn invalidate(&mut self) {
        self.drawn = None;
    }

    fn draw(&mut self, scene: &Scene<'_>, rows: usize, cols: usize) -> ScreenBuffer {
        let screen @ [rows, cols] = [rows.min(MAX_SCREEN_SIDE), cols.min(MAX_SCREEN_SIDE)];
        let mut buffer = ScreenBuffer::new(rows, cols);
        let smallest = TextPanel::smallest(scene.canvas().panel(), screen, self.is_colourless);
        let Some(page) = scene.page() else {
            let largest = smallest.and_larger(screen).next().unwrap_or(smallest);
            largest.draw(&mut buffer, scene.canvas(), None);
            return buffer;
        };

        let mut keys = scene.keys(&page);
        keys.extend(self.board.can_zoom().then(|| ("PgUp/PgDn".into(), "zoom")));
        keys.extend(scene.panel_key().map(|key| (key.to_string(), "panel")));
        keys.extend(debug_hints(scene).into_iter().map(|(key, it)| (key.to_string(), it)));
        let key_rows = draw_keys(&mut buffer, &keys, smallest.size()[0]).max(KEY_ROWS);
        let (board, body) = (scene.board(), [rows.saturating_sub(key_rows), cols]);
        let board = board.as_ref();
        let roomy = smallest.and_larger(body).find_map(|pane| {
            let is_beside = has_room_beside(pane, board, body);
            (is_beside || has_room_below(pane, body)).then_some((pane, is_beside))
        });
        let (pane, is_beside) = roomy.unwrap_or((smallest, !is_wide(smallest)));
        pane.draw(&mut buffer, scene.canvas(), page.banner.as_deref());
        if is_beside {
            self.place_beside(&mut buffer, pane, board, page.banner.as_deref(), body);
        } else {
            self.place_below(&mut buffer, pane, board, body);
        }
        self.choices = page::draw(&mut buffer, &page, &self.printed, self.page);
        if let Some(text) = timeline_text(scene) {
            page::draw_subtitle(&mut buffer, &text, self.page);
        }
        buffer
    }

    /// Draws the board and the banner, and places the page, all beside the panel.
    fn place_beside(
        &mut self,
        buffer: &mut ScreenBuffer,
        pane: TextPanel,
        board: Option<&BoardView<'_>>,
        banner: Option<&str>,
        [rows, cols]: [usize; 2],
    ) {
        let ([panel_rows, panel_cols], scale) = (pane.size(), pane.board_scale());
        let page_cols = if pane.scale > Some(1) { COMFORTABLE_PAGE_COLS } else { MIN_PAGE_COLS };
        let mut room = board_room(panel_cols, [rows, cols], page_cols);
        // A board that is one row too tall uses the margin above it.
        if board.is_some_and(|board| board.size().rows == rows) {
            (room.top, room.rows) = (0, rows);
        }
        let beside_panel = room.left;
        let [board_rows, board_cols] =
            board.map_or([0; 2], |board| board::size(board, room, scale));
        let rest = cols.saturating_sub(beside_panel + board_cols + 2);
        // A tall board that would leave the page narrow goes to the right, so that the page can
        // also use the space below the panel.
        if 2 * board_rows > 3 * panel_rows && rest < FULL_PAGE_COLS {
            room = CharArea { left: cols.saturating_sub(board_cols), cols: board_cols, ..room };
            self.board.draw(buffer, board, room, scale);
            let widens_at = Some(panel_rows);
            self.page = PageRegion { top: 0, rows, left: beside_panel, cols: rest, widens_at };
            return;
        }
        let taken = self.board.draw(buffer, board, room, scale);
        let left = taken.map_or(beside_panel, |taken| taken.left + taken.cols + 2);
        self.page = column(0, left, [rows, cols]);
        if let Some(text) = banner {
            // The banner may extend below the board, unless the board is taller than the panel.
            let is_tall = taken.is_some_and(|taken| taken.top + taken.rows > panel_rows);
            let cols = if is_tall { beside_panel } else { left } - 1;
            let rows = rows.saturating_sub(panel_rows);
            banner::draw(buffer, text, CharArea { top: panel_rows, left: 0, rows, cols });
        }
    }

    /// Draws the board and places the page under a wide panel. The banner then appears only on the
    /// panel's frame.
    fn place_below(
        &mut self,
        buffer: &mut ScreenBuffer,
        pane: TextPanel,
        board: Option<&BoardView<'_>>,
        body @ [rows, _]: [usize; 2],
    ) {
        let top = pane.size()[0];
        let room = CharArea {
            top,
            rows: rows.saturating_sub(top),
            ..board_room(0, body, COMFORTABLE_PAGE_COLS)
        };
        let taken = self.board.draw(buffer, board, room, pane.board_scale());
        self.page = column(top, taken.map_or(0, |taken| taken.left + taken.cols + 2), body);
    }

    pub(super) fn click(&self, at: [u16; 2]) -> Option<Input> {
        let at = at.map(usize::from);
        let row = at[0].checked_sub(self.page.top);
        let row = row.filter(|&row| self.page.row(row).within(at).is_some());
        let picked = row.and_then(|row| *self.choices.get(row)?);
        picked.map(Input::Pick).or_else(|| self.board.cell_at(at).map(Input::Click))
    }
}

/// Says where a frozen game stands. A running game has no such text, because it would have to be
/// sent again at every step.
fn timeline_text(scene: &Scene<'_>) -> Option<String> {
    let Timeline { step, last_step, .. } = scene.timeline().filter(|it| it.is_frozen)?;
    let time = if scene.is_timed() { step_time(step) } else { String::new() };
    Some(format!("Step {step} of {last_step}  {time}"))
}

/// Returns the page's region, with its corner at `top` and `left`.
fn column(top: usize, left: usize, [rows, cols]: [usize; 2]) -> PageRegion {
    let cols = cols.saturating_sub(left + 1).min(MAX_PAGE_COLS);
    PageRegion { top, rows: rows.saturating_sub(top), left, cols, widens_at: None }
}

/// Returns the area between the panel and the page.
fn board_room(panel_cols: usize, [rows, cols]: [usize; 2], page_cols: usize) -> CharArea {
    let left = panel_cols + 1;
    CharArea {
        top: 1,
        left,
        rows: rows.saturating_sub(1),
        cols: cols.saturating_sub(left + page_cols + 3),
    }
}

/// Whether the board and the page fit beside the panel. Large LEDs must also leave room for a
/// banner below, and for a board at most one scale smaller.
fn has_room_beside(pane: TextPanel, board: Option<&BoardView<'_>>, body: [usize; 2]) -> bool {
    let [panel_rows, panel_cols] = pane.size();
    let Some(scale @ 2..) = pane.scale else {
        return board_room(panel_cols, body, MIN_PAGE_COLS).cols >= USUAL_BOARD_COLS;
    };
    let widest = board_room(panel::USUAL_SIZE[1], body, MIN_PAGE_COLS);
    // The menu leaves room for a typical board, so that the layout does not jump when most games
    // start.
    let usual = USUAL_BOARD_COLS * (scale - 1);
    let board_cols = board.map_or(usual, |board| board::size(board, widest, scale - 1)[1]);
    panel_rows + banner::MIN_ROWS <= body[0]
        && board_cols <= board_room(panel_cols, body, COMFORTABLE_PAGE_COLS).cols
}

fn has_room_below(pane: TextPanel, [rows, _]: [usize; 2]) -> bool {
    let panel_rows = pane.size()[0];
    is_wide(pane) && panel_rows + panel_rows.max(MIN_ROWS_BELOW) <= rows
}

fn is_wide(pane: TextPanel) -> bool {
    pane.scale.is_some() && pane.panel.width() > 2 * pane.panel.height()
}

/// Draws the key hints at the bottom of the screen, and returns the number of rows that they take.
fn draw_keys(buffer: &mut ScreenBuffer, keys: &[(String, &str)], panel_rows: usize) -> usize {
    let [rows, cols] = buffer.size();
    let words = flow_keys(keys, cols);
    // On a short screen, the panel has priority.
    let top = rows.saturating_sub(words.last().map_or(0, |word| word.row + 1)).max(panel_rows);
    for word in words {
        buffer.write([top + word.row, word.col], word.text, CharStyle::PLAIN.coloured(word.colour));
    }
    rows.saturating_sub(top)
}
