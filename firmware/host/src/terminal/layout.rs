//! Arranges the terminal's screen: the panel, the board and the page side by side, with the keys
//! below. A wide panel may have the board and the page under it.

use dot64_games::platform::{BoardView, Canvas, Input, Page, Pos, Scene};

use super::banner;
use super::board::{self, TextBoard};
use super::buffer::{CharArea, CharStyle, ScreenBuffer};
use super::page::{self, PageRegion};
use super::page_rows::flow_keys;
use super::panel::{self, TextPanel};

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
    drawn: Option<(Canvas, Summary)>,
}

/// What the screen depends on, apart from the panel's picture. It is much cheaper to build and
/// compare than the screen is to draw.
#[derive(PartialEq)]
struct Summary {
    screen: [usize; 2],
    page: Option<Page>,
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
        let summary = Summary { screen: [rows, cols], page: scene.page(), board };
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
        self.choices = page::draw(&mut buffer, &page, self.page);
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

#[cfg(test)]
mod tests {
    use dot64_games::platform::{
        Button, CATALOGUE, Config, Console, Entry, Event, Key, PanelSource, Pos,
    };

    use super::*;

    fn screen(
        console: &Console,
        layout: &mut ScreenLayout,
        rows: usize,
        cols: usize,
    ) -> Vec<String> {
        layout.draw(&console.scene(), rows, cols).rows()
    }

    #[test]
    fn a_game_shows_the_matrix_the_board_and_the_keys() {
        let (mut console, mut layout) =
            (Console::new(Config::built_in(1)), ScreenLayout::default());
        console.play(CATALOGUE[0]).unwrap();
        (0..95).for_each(|_| console.tick());
        let screen = screen(&console, &mut layout, 24, 80);
        assert_eq!(screen[5], "│ · • • ● · · · · │ · ■ ■ ► · · · ·");
        assert!(screen[0].ends_with("Snake") && screen[23].starts_with("Arrows steer  P pause"));
        assert_eq!(layout.click([5, 26]), Some(Input::Click(Pos::new(4, 3))));
    }

    fn simulated() -> Console {
        Console::new(Config { panel: PanelSource::Simulated(None), ..Config::built_in(1) })
    }

    fn playing(game: &str) -> Console {
        playing_on(Console::new(Config::built_in(1)), game)
    }

    fn playing_on(mut console: Console, game: &str) -> Console {
        console.play(Entry::find(game).unwrap()).unwrap();
        console.tick();
        console
    }

    #[test]
    fn the_matrix_and_the_board_grow_with_the_terminal_and_clicks_follow() {
        let (console, mut layout) = (playing("snake"), ScreenLayout::default());
        for (rows, cols, led_rows, cell_rows) in [(24, 80, 1, 1), (40, 120, 3, 2), (50, 200, 5, 5)]
        {
            let screen = screen(&console, &mut layout, rows, cols);
            assert!(screen[8 * led_rows + 1].starts_with('└'), "{cols}x{rows}");
            let corner = [8 * cell_rows, 16 * led_rows + 3 + 16 * cell_rows].map(|at| at as u16);
            assert_eq!(layout.click(corner), Some(Input::Click(Pos::new(7, 7))));
            assert_eq!(layout.click([corner[0] + 1, corner[1]]), None);
        }
    }

    #[test]
    fn six_robots_fit_in_80_columns_with_their_whole_arena_and_page() {
        let (mut console, mut layout) =
            (Console::new(Config::built_in(1)), ScreenLayout::default());
        let robots = Entry::find("robots").unwrap();
        console.settings_mut(robots).set("robot-5", "ghost").unwrap();
        console.settings_mut(robots).set("robot-6", "patrol").unwrap();
        console.play(robots).unwrap();
        for _ in 0..8 {
            (0..30).for_each(|_| console.tick());
            let screen = screen(&console, &mut layout, 24, 80);
            assert_eq!(screen.iter().filter(|row| row.contains(['█', '░'])).count(), 6);
            for line in console.page().lines.iter().filter(|line| line.gauge.is_none()) {
                let last_word = line.text.split_whitespace().last().unwrap_or_default();
                assert!(screen.iter().any(|row| row.contains(last_word)), "{screen:#?}");
            }
            let size = console.board().unwrap().size();
            let places = (0..24).flat_map(|row| (0..80).map(move |col| [row, col]));
            let cells =
                (0..size.rows * size.cols).map(|at| Pos::new(at / size.cols, at % size.cols));
            assert!(places.filter_map(|place| layout.board.cell_at(place)).eq(cells));
        }
    }

    #[test]
    fn the_banner_is_on_the_frame_and_large_below_it() {
        let mut console = playing("snake");
        console.handle(Input::Press(Button::Pause));
        let screen = screen(&console, &mut ScreenLayout::default(), 24, 80);
        let left: Vec<String> =
            screen[9..14].iter().map(|row| row.chars().take(19).collect()).collect();
        let expected = [
            "└──── Paused ─────┘",
            "▄▄▄▄               ",
            "█   █  ▄▄▄  ▄   ▄  ",
            "█▀▀▀   ▄▄▄█ █   █ ▀",
            "█     ▀▄▄▄█ ▀▄▄▀█ ▄",
        ];
        assert_eq!(left, expected);
    }

    #[test]
    fn a_click_picks_from_the_menu() {
        let mut layout = ScreenLayout::default();
        let row = screen(&Console::new(Config::built_in(1)), &mut layout, 24, 80)
            .iter()
            .position(|row| row.contains(CATALOGUE[3].title));
        assert_eq!(layout.click([row.unwrap() as u16, 24]), Some(Input::Pick(3)));
    }

    fn simulator() -> Console {
        Console::new(Config { panel: PanelSource::Simulated(None), ..Config::built_in(1) })
    }

    fn on_panel(mut console: Console, panel: &str) -> Console {
        console.set_panel(panel.parse().unwrap());
        console.tick();
        console
    }

    #[test]
    fn a_panel_is_whole_and_leaves_the_board_and_the_page_their_room() {
        // The rows and columns of the screen, and then those of the panel's frame.
        for (panel, [rows, cols], [frame_rows, frame_cols]) in [
            ("8x8-rgb", [24, 80], [10, 19]),
            ("16x16-rgb", [24, 80], [18, 35]),
            ("16x16", [16, 80], [10, 18]),
            ("32x8", [24, 80], [10, 67]),
            ("32x8", [50, 200], [18, 131]),
            ("32x32-rgb", [24, 80], [18, 34]),
            ("32x32", [40, 120], [34, 67]),
            ("64x16", [24, 80], [10, 66]),
            ("8x64", [40, 80], [34, 10]),
        ] {
            let (console, mut layout) =
                (on_panel(playing_on(simulated(), "connect4"), panel), ScreenLayout::default());
            let screen = screen(&console, &mut layout, rows, cols);
            let shown = screen.join("\n");
            assert_eq!(screen[frame_rows - 1].chars().nth(frame_cols - 1), Some('┘'), "{shown}");
            assert!(["Games won", "F2 panel"].iter().all(|words| shown.contains(words)), "{shown}");

            let places = (0..rows).flat_map(|row| (0..cols).map(move |col| [row, col]));
            let mut cells = Vec::new();
            for (place, cell) in places.filter_map(|at| Some((at, layout.board.cell_at(at)?))) {
                assert!(place[0] >= frame_rows || place[1] >= frame_cols, "{shown}");
                cells.extend((!cells.contains(&cell)).then_some(cell));
            }
            let size = console.board().unwrap().size();
            assert_eq!(cells.len(), size.rows * size.cols, "{shown}");
        }
    }

    #[test]
    fn a_click_picks_from_the_menu_under_a_wide_panel() {
        let mut layout = ScreenLayout::default();
        let screen = screen(&on_panel(simulator(), "32x8"), &mut layout, 24, 80);
        let row = screen.iter().position(|row| row.contains(CATALOGUE[3].title)).unwrap();
        assert_eq!(layout.click([row as u16, 4]), Some(Input::Pick(3)));
        assert_eq!(layout.click([5, 4]), None);
    }

    #[test]
    fn a_panel_that_cannot_be_shown_leaves_the_game_and_the_way_out() {
        let console = on_panel(playing_on(simulated(), "connect4"), "8x64");
        let shown = screen(&console, &mut ScreenLayout::default(), 24, 80).concat();
        assert!(["Too small", "Games won", "F2 panel"].iter().all(|words| shown.contains(words)));
    }

    #[test]
    fn a_paused_game_comes_to_rest_and_is_not_drawn_again() {
        for entry in CATALOGUE {
            for panel in ["8x8", "32x8", "16x16-rgb"] {
                let mut console = on_panel(playing_on(simulated(), entry.name), panel);
                console.handle(Event::Key(Key::Char('p')));
                assert_eq!(console.scene().page().unwrap().banner.as_deref(), Some("Paused"));
                let mut layout = ScreenLayout::default();
                let mut draws = |ticks| {
                    let mut draw = || {
                        console.tick();
                        layout.draw_if_changed(&console.scene(), 24, 80)
                    };
                    (0..ticks).filter_map(|_| draw()).count()
                };
                assert!(draws(360) > 0);
                assert_eq!(draws(600), 0, "{} on {panel}", entry.name);
            }
        }
    }

    #[test]
    fn a_screen_that_is_not_drawn_again_would_have_been_the_same() {
        let keys = [Key::Right, Key::Enter, Key::Up, Key::Char('p'), Key::Down, Key::Char('x')];
        for entry in CATALOGUE {
            let mut console = playing(entry.name);
            let (mut lazy, mut eager) = (ScreenLayout::default(), ScreenLayout::default());
            let mut shown = ScreenBuffer::new(0, 0);
            for tick in 0..300 {
                if tick % 23 == 0 {
                    console.handle(Event::Key(keys[tick / 23 % keys.len()]));
                }
                console.tick();
                shown = lazy.draw_if_changed(&console.scene(), 24, 80).unwrap_or(shown);
                let expected = eager.draw(&console.scene(), 24, 80);
                assert!(shown.cells().eq(expected.cells()), "{} at tick {tick}", entry.name);
            }
        }
    }

    #[test]
    fn only_a_simulator_offers_another_panel() {
        assert!(
            !screen(&playing("snake"), &mut ScreenLayout::default(), 24, 80)
                .concat()
                .contains("F2")
        );
    }

    #[test]
    fn a_panel_is_either_whole_or_said_not_to_fit() {
        for panel in ["8x8", "16x16-rgb", "64x8", "64x16", "32x32", "8x64"] {
            let console = on_panel(playing("snake"), panel);
            for (rows, cols) in [(1, 9), (5, 20), (6, 10), (9, 66), (12, 33), (18, 34), (34, 70)] {
                for is_colourless in [false, true] {
                    let shown = screen(&console, &mut ScreenLayout::new(is_colourless), rows, cols);
                    let is_whole = shown.concat().contains('┘');
                    assert!(is_whole != shown[0].starts_with("Too"), "{panel}: {shown:#?}");
                }
            }
        }
    }

    #[test]
    fn every_game_is_drawn_at_any_size_and_zoom() {
        for entry in CATALOGUE {
            let (mut console, mut layout) =
                (Console::new(Config::built_in(1)), ScreenLayout::default());
            console.play(entry).unwrap();
            for (rows, cols) in [(1, 1), (2, 48), (11, 49), (24, 80), (40, 120), (70, 200)] {
                layout.board.zoom(1);
                layout.board.drag([0, 0], [9, 9]);
                let screen = screen(&console, &mut layout, rows, cols);
                assert!(cols < 80 || screen[0].contains(entry.title));
            }
        }
    }
}
