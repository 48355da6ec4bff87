use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::{built_in, go_to, run};
use crate::engine::Reply;
use crate::engine::action::Action;
use crate::platform::{Pos, Run, Shape};
use crate::render::look::Level;
use crate::render::text::caption;
use crate::testing::{assert_symbols_told_apart, every_panel, hues, rows, sketch};

const MEADOW: &str = "world 8 8 FFF\nmineral snow white\nvegetal grass 0A0\nmineral sun FF0\n\
    animal cow 000\nagent snow (0,0:8)\nagent grass (1,0:8)\nagent cow (2,0:3)\nagent sun (2,7)";

fn top_rows(run: &mut Run) -> Vec<String> {
    sketch(&run.frame())[..3].into()
}

#[test]
fn void_and_its_colour_are_off_and_rarer_is_brighter() {
    assert_eq!(top_rows(&mut run(MEADOW, 1, 0)), ["........", "--------", "+++....#"]);
}

#[test]
fn a_lights_each_state_in_turn_and_b_says_the_numbers_after_the_graph() {
    let mut run = run(MEADOW, 1, 0);
    let say = |words| Reply::Say(caption(words));
    let numbers = |run: &mut Run| [Action::B; 2].map(|b| run.game_mut().press(0, b))[1];
    assert_eq!(numbers(&mut run), say("snow 8, grass 8, sun 1, cow 3"));
    assert_eq!([Action::A; 2].map(|a| run.game_mut().press(0, a)), ["snow", "grass"].map(say));
    assert_eq!(top_rows(&mut run), ["........", "########", "........"]);
    assert_eq!(numbers(&mut run), say("grass 8"));
    assert_eq!([Action::A; 3].map(|a| run.game_mut().press(0, a)), ["sun", "cow", "All"].map(say));
}

#[test]
fn states_keep_their_colours_and_show_on_any_ground() {
    let run = run(MEADOW, 1, 0);
    let [snow, cow, sun] = [(0, 0), (2, 0), (2, 7)].map(|(r, c)| run.board().cell(Pos::new(r, c)));
    assert_eq!((snow.shape, snow.ground), (Shape::Empty, Some(Rgb888::WHITE)));
    assert_eq!((cow.colour, cow.ground), (Rgb888::BLACK, Some(Rgb888::WHITE)));
    assert_eq!((sun.colour, sun.ground), (Rgb888::YELLOW, Some(Rgb888::new(170, 170, 170))));
    let legend: Vec<_> =
        run.game().notes().iter().map(|n| format!("{} {}", n.text, n.value)).collect();
    assert_eq!(legend, ["snow 8", "grass 8", "sun 1", "cow 3"]);
    assert_eq!(run.game().notes()[3].pieces[0].colour, Rgb888::new(141, 141, 141));
    assert!(run.board().stats().iter().all(|stat| stat.colour.is_some()));
}

#[test]
fn the_most_states_all_differ_in_symbol_and_outline() {
    let states: String =
        (0..200).map(|n| format!("animal s{n} F00\nagent s{n} (0,{n})\n")).collect();
    let run = run(format!("world 1 202 000\n{states}agent trace (0,200)\nagent end (0,201)"), 1, 0);
    let cells: Vec<_> = (0..202).map(|col| run.board().cell(Pos::new(0, col))).collect();
    for (index, ink) in cells.iter().enumerate() {
        for other in &cells[..index] {
            assert_ne!(ink.symbol, other.symbol);
            assert_ne!((ink.shape, ink.label()), (other.shape, other.label()));
        }
    }
}

#[test]
fn icons_are_listed_and_each_has_a_colour_of_its_own() {
    let file = "world 1 4 sand.png\nmineral a Tree.PNG\nmineral b art/rock.gif\nmineral c sand.png\n\
                agent a (0,1)\nagent b (0,2)\nagent c (0,3)";
    let run = run(file, 1, 0);
    let board = run.board();
    let cells = [0, 1, 2, 3].map(|col| board.cell(Pos::new(0, col)));
    let icons = cells.map(|ink| &*board.icons()[usize::from(ink.icon.unwrap())]);
    assert_eq!(icons, ["sand.png", "Tree.PNG", "art/rock.gif", "sand.png"]);
    assert!(cells[1].colour != cells[2].colour && cells[1].colour != cells[0].colour);
    assert_eq!(cells[3].shape, Shape::Empty);
}

/// The level of each state but `void`, as the legend has them.
fn levels(run: &Run) -> Vec<Level> {
    run.game().notes().iter().map(|line| line.pieces[0].look.level()).collect()
}

#[test]
fn tails_fade_in_order_at_every_step() {
    for name in ["comets", "spiral", "wireworld"] {
        let mut run = built_in(name, 1);
        for step in 0..100 {
            let mut levels = levels(go_to(&mut run, step));
            levels.retain(|&level| level != Level::Off);
            assert_eq!(levels, [Level::Full, Level::Dim, Level::Faint], "{name}, step {step}");
        }
    }
}

#[test]
fn any_chain_of_traces_and_timers_fades_whatever_its_order_in_the_file_and_its_counts() {
    use Level::{Dim, Faint, Full, Medium};
    let of = |states: &str| {
        let agents = "agent a (0:4,0:8)\nagent b (4,0:8)\nagent c (5,0)";
        levels(&run(format!("world 8 8 000\n{}\n{agents}", states.replace(';', "\n")), 1, 0))
    };
    let timer = "var t 0 1;status t > 3";
    let backwards = format!("mineral c F00;mineral b F00;{timer} c;animal a F00;trace b");
    assert_eq!(of(&backwards), [Faint, Dim, Full]);
    let long = "animal a F00;trace b;mineral b F00;status c;vegetal c F00;status d;mineral d F00";
    assert_eq!(of(long), [Full, Medium, Dim, Faint]);
    assert_eq!(of("animal a F00;trace c;mineral b F00;mineral c F00"), [Full, Medium, Faint]);

    // Growing up, going round and answering a neighbour are not fading.
    for states in [
        format!("mineral a F00;{timer} b;animal b F00;mineral c F00"),
        "mineral a F00;status b;mineral b F00;status c;mineral c F00;status a".into(),
        "mineral a F00;var n 0 1;sensor n f 1;status n > 1 b;status c;mineral b F00;\
         mineral c F00;var f 2;field f -1"
            .into(),
    ] {
        assert_eq!(of(&states), [Dim, Medium, Full], "{states}");
    }
}

#[test]
fn the_states_of_the_small_worlds_are_told_apart() {
    for panel in every_panel() {
        let steps = if panel.is_small() { 100 } else { 14 };
        let check = |name, kinds: &[&str]| {
            assert_symbols_told_apart(built_in(name, 1).on_panel(panel), "", steps, kinds);
        };
        match (panel.width(), panel.height(), panel.is_colour()) {
            (8, ..) => {
                check("campfire", &[".e", "a", "b", "c", "d"]);
                check("comets", &[".", "a", "b", "c"]);
                check("spiral", &[".a", "b", "c", "d"]);
                // Clouds, mist and the sea stay in their own rows.
                check("rain", &[".", "abe", "c", "d"]);
            }
            (16, _, false) => check("fireflies", &[".", "ad", "be", "cf"]),
            (16, _, true) => check("fireflies", &[".", "a", "b", "cf", "d", "e"]),
            (_, 8, _) => check("surf", &[".a", "b", "c", "d", "e"]),
            _ => check("phototropism", &[".", "abc", "de"]),
        }
    }
}

#[test]
fn in_colour_a_state_has_its_own_hue_and_is_as_bright_as_it_stands_out() {
    let top = |file: &str| {
        let canvas = run(file, 1, 0).on_panel("8x8-rgb".parse().unwrap()).canvas_at(0);
        [hues(&canvas).remove(0), rows(&canvas).remove(0)]
    };
    let world = |ground: &str, colours: &str| {
        let state = |(col, colour)| format!("mineral s{col} {colour}\nagent s{col} (0,{col})\n");
        let states: String = colours.split(' ').enumerate().map(state).collect();
        top(&format!("world 8 8 {ground}\n{states}"))
    };
    assert_eq!(world("000", "000 F00 800 00F 111 FFF"), [".RrBwW..", ".#-#,#.."]);
    assert_eq!(world("FFF", "FFF 000 0F0"), [".WG.....", ".##....."]);
    // Pale colours are all white on an LED, so they take different levels.
    assert_eq!(world("000", "FFF FDD DDF"), ["WWw.....", "#+-....."]);
}
