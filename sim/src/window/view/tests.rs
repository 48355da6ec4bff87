//! Checks the layout of every screen of every game, at many window sizes, with no display.

use dot64_games::platform::{
    Button, CATALOGUE, Config, Console, Entry, Key, PanelSpec, Pos, TimeControl,
};
use embedded_graphics::pixelcolor::RgbColor;

use super::*;
use crate::graphics::drawing::{Element, Primitive};
use crate::graphics::paint::Painter;

const PANEL_KEY: Key = Key::Function(2);
/// Panels that are not square: nearly square, wide and tall ones.
const OBLONGS: [&str; 6] = ["32x24", "16x8", "32x8-rgb", "64x8", "8x16", "8x64"];
const USUAL: (i32, i32) = (1200, 620);
/// Window sizes that people really play in.
const ROOMY: [(i32, i32); 9] = [
    USUAL,
    (800, 600),
    (1024, 768),
    (900, 900),
    (1920, 1080),
    (2560, 1080),
    (3840, 2160),
    (700, 1100),
    (1080, 1920),
];
const CRAMPED: [(i32, i32); 12] = [
    (1, 1),
    (9, 700),
    (700, 9),
    (100, 100),
    (208, 208),
    (320, 240),
    (240, 320),
    (480, 320),
    (640, 400),
    (360, 800),
    (2000, 220),
    (220, 2000),
];

fn window((width, height): (i32, i32)) -> Rect {
    Rect::new(0, 0, width, height)
}

fn draw(view: &mut WindowView, console: &Console, size: (i32, i32)) -> Vec<Layer> {
    let page = console.page();
    let keys = page.keys.iter().map(|hint| {
        let names: Vec<_> = hint.buttons.iter().map(|button| format!("{button:?}")).collect();
        KeyHint::new(&names.join("/"), hint.meaning).for_buttons(hint.buttons)
    });
    let debug_keys = dot64_host::debug_hints(&console.scene()).into_iter();
    let contents = Contents {
        canvas: console.canvas(),
        page: Some(&page),
        board: console.board(),
        file: "",
        timeline: console.timeline(),
        is_timed: console.scene().is_timed(),
        keys: keys.chain(debug_keys.map(|(key, it)| KeyHint::for_key(key, it))).collect(),
        window_keys: vec![
            KeyHint::text(console.canvas().panel().to_string()),
            KeyHint::for_key(PANEL_KEY, "next panel"),
            KeyHint::new("Ctrl-C", "quit"),
        ],
    };
    view.draw(window(size), contents)
}

fn press(console: &mut Console, button: Button) {
    console.handle(Input::Press(button));
    console.handle(Input::Release(button));
    console.tick();
}

fn console_on(panel: &str) -> Console {
    let mut console = Console::new(Config { records_input: true, ..Config::built_in(1) });
    console.set_panel(panel.parse().unwrap());
    console
}

fn playing(entry: &'static Entry, settings: &[(&str, &str)]) -> Console {
    playing_on("8x8", entry, settings)
}

fn playing_on(panel: &str, entry: &'static Entry, settings: &[(&str, &str)]) -> Console {
    let mut console = console_on(panel);
    for (name, value) in settings {
        console.settings_mut(entry).set(name, value).unwrap();
    }
    console.play(entry).unwrap();
    (0..30).for_each(|_| console.tick());
    console
}

/// Calls `check` on the menu, and on each game's settings, play, pause and help screens.
fn each_screen(check: impl FnMut(&Console)) {
    each_screen_on("8x8", check);
}

fn each_screen_on(panel: &str, mut check: impl FnMut(&Console)) {
    let mut menu = console_on(panel);
    for &entry in CATALOGUE.iter() {
        check(&menu);
        press(&mut menu, Button::B);
        check(&menu);
        [Button::Back, Button::Right].into_iter().for_each(|button| press(&mut menu, button));

        let mut console = playing_on(panel, entry, &[]);
        check(&console);
        for button in [Button::Pause, Button::Help] {
            press(&mut console, button);
            check(&console);
        }
    }
}

fn texts(layers: &[Layer]) -> Vec<(&str, Rect)> {
    let elements = layers.iter().flat_map(|layer| &layer.elements);
    elements
        .filter_map(|Element { area, primitive }| match primitive {
            Primitive::Text { text, .. } => Some((text.as_str(), *area)),
            _ => None,
        })
        .collect()
}

fn assert_apart(areas: &[Rect], what: &str) {
    for (index, area) in areas.iter().enumerate() {
        let other = areas[..index].iter().find(|other| !other.intersection(*area).is_empty());
        assert_eq!(other, None, "{what}: overlaps {area:?}");
    }
}

fn assert_tidy(console: &Console, size: (i32, i32)) {
    let what = format!("{} on {} at {size:?}", console.page().title, console.canvas().panel());
    let layers = draw(&mut WindowView::default(), console, size);
    for layer in layers.iter().filter(|layer| !layer.area.is_empty()) {
        assert_eq!(layer.area.intersection(window(size)), layer.area, "{what}");
        for element in &layer.elements {
            // Cells may be clipped at the edge of the view, but text must never be.
            let is_text = matches!(element.primitive, Primitive::Text { .. });
            assert!(
                !is_text || element.area.intersection(layer.area) == element.area,
                "{what}: {element:?}"
            );
        }
    }
    assert_apart(&texts(&layers).into_iter().map(|(_, area)| area).collect::<Vec<_>>(), &what);
}

#[test]
fn no_words_overlap_and_nothing_leaves_the_window() {
    each_screen(|console| {
        ROOMY.into_iter().chain(CRAMPED).for_each(|size| assert_tidy(console, size))
    });
}

#[test]
fn any_panel_has_all_its_leds_in_its_housing_and_the_words_clear_of_it() {
    for panel in OBLONGS.into_iter().chain(["16x16-rgb", "32x32"]) {
        let games =
            ["connect4", "wator"].map(|game| playing_on(panel, Entry::find(game).unwrap(), &[]));
        for console in games.iter().chain([&console_on(panel)]) {
            CRAMPED.into_iter().for_each(|size| assert_tidy(console, size));
            for size in ROOMY {
                assert_tidy(console, size);
                let matrix = &draw(&mut WindowView::default(), console, size)[1];
                let Some(Element { area, primitive: Primitive::Leds(_, spacing) }) =
                    matrix.elements.last()
                else {
                    panic!("{panel} at {size:?} has no LEDs");
                };
                assert_eq!(area.intersection(matrix.area), *area, "{panel} at {size:?}");
                assert!(spacing.pixels() >= 6, "{panel} at {size:?}: {spacing:?}");
            }
        }
    }
}

#[test]
fn on_any_panel_a_click_finds_every_cell_and_the_next_panel() {
    for panel in OBLONGS.into_iter().chain(["8x8", "32x32-rgb"]) {
        let console = playing_on(panel, Entry::find("connect4").unwrap(), &[]);
        let (mut view, size) = (WindowView::default(), console.board().unwrap().size());
        draw(&mut view, &console, USUAL);
        let points = (0..USUAL.1)
            .step_by(9)
            .flat_map(|y| (0..USUAL.0).step_by(9).map(move |x| Point::new(x, y)));
        let clicks: Vec<_> = points.filter_map(|point| view.click(point)).collect();
        assert!(clicks.contains(&Event::Key(PANEL_KEY)), "{panel}");
        let mut cells = Vec::new();
        for click in clicks {
            if let Event::Input { input: Input::Click(cell), .. } = click
                && !cells.contains(&cell)
            {
                cells.push(cell);
            }
        }
        let in_reading_order =
            (0..size.rows * size.cols).map(|at| Pos::new(at / size.cols, at % size.cols));
        assert!(cells.into_iter().eq(in_reading_order), "{panel}");
    }
}

#[test]
fn the_menu_has_the_panels_colours_in_its_icons() {
    let greenest = |panel| {
        let layers = draw(&mut WindowView::default(), &console_on(panel), USUAL);
        let elements = layers.into_iter().skip(2).flat_map(|layer| layer.elements);
        let icons = elements.filter_map(|element| match element.primitive {
            Primitive::Leds(icon, _) => icon.pixels().iter().map(RgbColor::g).max(),
            _ => None,
        });
        icons.max()
    };
    assert_eq!([greenest("32x8"), greenest("32x8-rgb")], [Some(0), Some(255)]);
}

#[test]
fn long_names_and_notices_stay_in_their_place() {
    let name = "ЩЩЩЩЩЩЩЩ Σοφία WWWWW";
    let mut console = playing(Entry::find("connect4").unwrap(), &[("name-a", name)]);
    console.warn(&format!("Cannot read {}", "/a-long-path".repeat(30)));
    ROOMY.into_iter().chain(CRAMPED).for_each(|size| assert_tidy(&console, size));
}

#[test]
fn an_ending_is_the_largest_thing_written_and_covers_no_cell() {
    let mut console = playing(Entry::find("snake").unwrap(), &[("edges", "walls")]);
    press(&mut console, Button::Right);
    (0..600).for_each(|_| console.tick());
    assert!(console.board().unwrap().ending().is_some());
    CRAMPED.into_iter().for_each(|size| assert_tidy(&console, size));
    for size in ROOMY {
        assert_tidy(&console, size);
        let mut view = WindowView::default();
        let layers = draw(&mut view, &console, size);
        let words =
            texts(&layers).into_iter().filter(|(text, _)| text.contains(char::is_alphabetic));
        let (text, area) = words.max_by_key(|(_, area)| area.height).unwrap();
        assert_eq!(Some(text), console.page().banner.as_deref(), "{size:?}");
        assert_eq!(view.board.cell_at(area.centre()), None);
    }
}

#[test]
fn the_parts_never_overlap_and_fill_two_thirds_of_the_window() {
    let board = |rows, cols| Some(dot64_games::platform::Size { rows, cols });
    let games = [
        (None, false),
        (board(8, 8), false),
        (board(7, 40), false),
        (board(20, 30), true),
        (board(99, 9), true),
    ];
    let sizes = (1..60).flat_map(|width| (1..40).map(move |height| (width * 61, height * 59)));
    let cases = sizes.flat_map(|size| games.map(|game| (size, game)));
    // Every size is tried with the 8x8 panel, and with one of the other panels in turn.
    let cases = cases
        .zip(OBLONGS.into_iter().cycle())
        .flat_map(|(case, oblong)| [(case, "8x8"), (case, oblong)]);
    for ((size, (board, has_chart)), panel) in cases {
        let layout = WindowLayout::new(
            window(size),
            panel.parse().unwrap(),
            board,
            has_chart,
            board.is_some(),
        );
        let parts = [
            layout.timeline,
            layout.header,
            layout.matrix,
            layout.board,
            layout.chart,
            layout.page,
            layout.keys,
        ];
        let what = format!("{panel} at {size:?}: {layout:?}");
        assert_apart(&parts, &what);
        assert!(
            parts.iter().all(|&part| part.is_empty() || part.intersection(window(size)) == part),
            "{what}"
        );
        assert!(panel != "8x8" || layout.matrix.width == layout.matrix.height, "{what}");
        if size.0.min(size.1) >= 400 && size.0 < 3 * size.1 && size.1 < 3 * size.0 {
            let filled: i32 = parts.iter().map(|part| part.width * part.height).sum();
            assert!(3 * filled > 2 * size.0 * size.1, "{what}");
            assert_eq!(layout.board.is_empty(), board.is_none(), "{what}");
            assert_eq!(layout.chart.is_empty(), !has_chart, "{what}");
        }
    }
}

#[test]
fn a_roomy_window_shows_every_word_and_the_whole_legend() {
    assert_every_word_is_shown("8x8", &ROOMY);
}

#[test]
fn so_does_the_usual_window_around_a_wide_or_a_tall_panel() {
    assert_every_word_is_shown("32x8", &[USUAL, (1024, 768)]);
    assert_every_word_is_shown("8x32", &[USUAL]);
}

fn assert_every_word_is_shown(panel: &str, sizes: &[(i32, i32)]) {
    let letters = |text: &str| text.replace(' ', "");
    each_screen_on(panel, |console| {
        let page = console.page();
        let stats = console.board().map(|board| board.stats()).unwrap_or_default();
        let legend =
            stats.iter().filter(|stat| stat.colour.is_some()).map(|stat| stat.name.as_str());
        let lines = page.lines.iter().flat_map(|line| [line.text.as_str(), line.value.as_str()]);
        let hints = page.keys.iter().map(|hint| hint.meaning);
        let wanted: Vec<_> =
            lines.chain(legend).chain(hints).chain(page.banner.as_deref()).collect();
        for &size in sizes {
            let layers = draw(&mut WindowView::default(), console, size);
            let shown: String = texts(&layers).into_iter().map(|(text, _)| letters(text)).collect();
            for text in &wanted {
                assert!(
                    shown.contains(&letters(text)),
                    "{} on {panel} at {size:?} lacks {text:?}",
                    page.title
                );
            }
        }
    });
}

#[test]
fn the_current_choice_can_always_be_clicked() {
    each_screen(|console| {
        let page = console.page();
        let Some(choice) =
            page.lines.iter().filter(|line| line.selected).find_map(|line| line.choice)
        else {
            return;
        };
        for size in ROOMY.into_iter().chain([(320, 240), (480, 320), (360, 800)]) {
            let mut view = WindowView::default();
            draw(&mut view, console, size);
            let is_hit = |(area, _): &(Rect, Event)| {
                view.click(area.centre()) == Some(Event::from(Input::Pick(choice)))
            };
            assert!(view.context.targets.iter().any(is_hit), "{} at {size:?}", page.title);
        }
    });
}

#[test]
fn the_piece_under_the_pointer_is_shown_where_a_click_would_put_it() {
    let console = playing(Entry::find("connect4").unwrap(), &[]);
    let mut view = WindowView::default();
    let previews = |view: &mut WindowView| -> Vec<_> {
        let elements = draw(view, &console, USUAL).into_iter().flat_map(|layer| layer.elements);
        let faint = elements
            .filter(|element| matches!(element.primitive, Primitive::Piece { opacity, .. } if opacity < u8::MAX));
        faint.map(|element| view.click(element.area.centre())).collect()
    };
    assert_eq!(previews(&mut view), []);
    let size = console.board().unwrap().size();
    let pointer = WindowLayout::new(window(USUAL), PanelSpec::default(), Some(size), false, true)
        .board
        .centre()
        + Point::new(5, 0);
    view.point_at(Some(pointer));
    let bottom = Pos::new(size.rows - 1, view.board.cell_at(pointer).unwrap().col);
    assert_eq!(previews(&mut view), [Some(Event::from(Input::Click(bottom)))]);
}

#[test]
fn the_timeline_reaches_every_step_and_a_drag_may_leave_it() {
    for panel in OBLONGS.into_iter().chain(["8x8"]) {
        let mut console = playing_on(panel, Entry::find("bricks").unwrap(), &[]);
        console.step_by(100);
        (0..200).for_each(|_| console.tick());
        for size in [USUAL, (640, 400)] {
            let mut view = WindowView::default();
            let layers = draw(&mut view, &console, size);
            let texts = texts(&layers);
            let (_, label) = texts.iter().find(|(text, _)| *text == "Step 100").unwrap();
            assert!(texts.iter().any(|(text, _)| *text == "0:01.66"), "{panel} at {size:?}");
            let mut clicks: Vec<_> =
                (0..size.0).filter_map(|x| view.click(Point::new(x, label.centre().y))).collect();
            clicks.dedup();
            let seeks = (0..=100).chain([u64::MAX]).map(TimeControl::Seek);
            let expected = [TimeControl::ToggleFreeze].into_iter().chain(seeks).map(Event::Time);
            assert!(clicks.into_iter().eq(expected), "{panel} at {size:?}");

            let (on_bar, corner) = (Point::new(size.0 / 2, label.centre().y), Point::new(-9, -9));
            let start = Some(Event::Time(TimeControl::Seek(0)));
            assert_eq!(view.drag(on_bar, corner, corner - on_bar), start);
            assert_eq!(view.drag(corner, on_bar, on_bar - corner), None);
        }
    }
}

#[test]
fn painting_what_changed_gives_the_same_pixels_as_painting_everything() {
    let size = (640, 400);
    let (mut view, mut twin, mut painter) =
        (WindowView::default(), WindowView::default(), Painter::default());
    let mut screens = 0;
    each_screen(|console| {
        screens += 1;
        let pointer = Some(Point::new(screens * 97 % size.0, screens * 41 % size.1));
        view.point_at(pointer);
        twin.point_at(pointer);
        let mut fresh = Painter::default();
        fresh.paint(window(size), draw(&mut twin, console, size));
        painter.paint(window(size), draw(&mut view, console, size));
        assert!(painter.surface().pixels() == fresh.surface().pixels(), "{}", console.page().title);
    });
}

#[test]
fn painting_only_the_leds_that_changed_leaves_no_trace_even_across_a_switch() {
    let size = (400, 240);
    let mut console = playing(Entry::find("snake").unwrap(), &[("player", "auto")]);
    let (mut view, mut painter) = (WindowView::default(), Painter::default());
    for panel in ["8x8", "8x8-rgb", "32x8-rgb", "16x16", "32x32-rgb"] {
        console.set_panel(panel.parse().unwrap());
        for _ in 0..4 {
            (0..11).for_each(|_| console.tick());
            painter.paint(window(size), draw(&mut view, &console, size));
        }
        let mut fresh = Painter::default();
        fresh.paint(window(size), draw(&mut view, &console, size));
        assert!(painter.surface().pixels() == fresh.surface().pixels(), "{panel}");
    }
}

#[test]
fn the_picture_of_a_huge_board_is_at_most_a_few_ticks_old() {
    let world = |fish| {
        playing(Entry::find("wator").unwrap(), &[("rows", "700"), ("cols", "700"), ("fish", fish)])
    };
    let (sparse, crowded, size) = (world("10"), world("90000"), (2560, 1440));
    let bands = |view: &mut WindowView, console: &Console| -> Vec<_> {
        let elements = draw(view, console, size).into_iter().flat_map(|layer| layer.elements);
        elements.filter(|element| matches!(element.primitive, Primitive::Bitmap(_))).collect()
    };
    let (mut view, wanted) = (WindowView::default(), bands(&mut WindowView::default(), &crowded));
    assert!(
        wanted.len() == 4
            && wanted.is_sorted_by(|above, below| above.area.bottom() == below.area.y)
    );
    assert!(bands(&mut view, &sparse) != wanted);
    assert!((0..4).any(|_| bands(&mut view, &crowded) == wanted));
}

#[test]
fn a_still_scene_is_not_painted_again_and_any_size_can_be_painted() {
    let console = playing(Entry::find("robots").unwrap(), &[]);
    let (mut view, mut painter) = (WindowView::default(), Painter::default());
    for size in CRAMPED {
        let mut paint = || !painter.paint(window(size), draw(&mut view, &console, size)).is_empty();
        assert_eq!([paint(), paint()], [true, false], "{size:?}");
    }
}
