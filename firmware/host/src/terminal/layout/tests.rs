//! Checks the whole screen, and clicks on it, at several sizes of terminal and panel.

use dot64_games::platform::{
    Button, CATALOGUE, Config, Console, Entry, Event, Key, PanelSource, Pos,
};

use super::*;

fn screen(console: &Console, layout: &mut ScreenLayout, rows: usize, cols: usize) -> Vec<String> {
    layout.draw(&console.scene(), rows, cols).rows()
}

#[test]
fn a_game_shows_the_matrix_the_board_and_the_keys() {
    let (mut console, mut layout) = (Console::new(Config::built_in(1)), ScreenLayout::default());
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
    for (rows, cols, led_rows, cell_rows) in [(24, 80, 1, 1), (40, 120, 3, 2), (50, 200, 5, 5)] {
        let screen = screen(&console, &mut layout, rows, cols);
        assert!(screen[8 * led_rows + 1].starts_with('└'), "{cols}x{rows}");
        let corner = [8 * cell_rows, 16 * led_rows + 3 + 16 * cell_rows].map(|at| at as u16);
        assert_eq!(layout.click(corner), Some(Input::Click(Pos::new(7, 7))));
        assert_eq!(layout.click([corner[0] + 1, corner[1]]), None);
    }
}

#[test]
fn six_robots_fit_in_80_columns_with_their_whole_arena_and_page() {
    let (mut console, mut layout) = (Console::new(Config::built_in(1)), ScreenLayout::default());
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
        let cells = (0..size.rows * size.cols).map(|at| Pos::new(at / size.cols, at % size.cols));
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
        !screen(&playing("snake"), &mut ScreenLayout::default(), 24, 80).concat().contains("F2")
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
