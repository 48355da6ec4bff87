use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dot64_core::{Dir, Pos};

use super::super::ENTRY;
use super::{lineup, terrain};
use crate::engine::action::Action;
use crate::engine::cue::Cue;
use crate::engine::{Pace, Progress, Reply, Work};
use crate::platform::{Cell, PanelSpec, Run, Settings, Shape};
use crate::render::look::Look;
use crate::render::text::caption;
use crate::testing::{
    assert_told_apart, cues_heard, every_panel, hues, offered_on, rows, settings, sketch, stepped,
};

fn error(settings: &Settings) -> String {
    Run::new(&ENTRY, settings, 1).err().unwrap().to_string()
}

fn notes(run: &Run) -> Vec<String> {
    run.game().notes().into_iter().map(|line| line.text).collect()
}

#[test]
fn a_lineup_that_cannot_fight_is_refused() {
    let with = |positions| error(&lineup(&["AL", "AL"], positions));
    assert!(with("1,1").starts_with("positions has 1 for 2 robots"));
    assert_eq!(with("1,1;1,1"), "positions: robot 2 cannot start at 1,1. Another robot is there");
    assert!(with(" 1, 1 ; 20,0;").ends_with("at 20,0. Rows are 0-19 and columns 0-29"));
    let on_a_pillar = settings(&ENTRY, "terrain=pillars positions=0,0;0,1;3,4;0,2");
    assert_eq!(error(&on_a_pillar), "positions: robot 3 cannot start at 3,4. An obstacle is there");
    assert!(error(&lineup(&["AL"], "random")).starts_with("a fight takes 2 to 6 programs, not 1"));
    assert!(ENTRY.settings().set("positions", "1;2").is_err());
}

#[test]
fn robots_are_placed_by_cursor_or_mouse_and_then_fight() {
    let mut run = Run::new(&ENTRY, &lineup(&["IN", "IN"], "pick"), 1).unwrap();
    let mut press = |action| {
        assert_eq!(run.game_mut().advance(&mut Work::new(1)), Progress::NeedsInput);
        assert_eq!(run.game().status().pace, Pace::Turns);
        run.game_mut().press(0, action)
    };
    assert_eq!(press(Action::B), Reply::Refused("No robot is placed yet"));
    for action in [Action::Click(Pos::new(2, 2)), Action::B, Action::Move(Dir::UP), Action::A] {
        assert_eq!(press(action), Reply::Done);
    }
    assert_eq!(press(Action::A), Reply::Refused("Another robot is there"));
    press(Action::Click(Pos::new(1, 4)));
    run.play(None, Some(1), &mut |_, _| {});
    assert!(matches!(run.game().status().pace, Pace::Simulation(_)));
    assert_eq!((&run.board().symbols()[1][..6], run.board().scores()), ("..1.2.", &[980, 980][..]));
}

#[test]
fn the_followed_robot_is_chosen_named_and_explained() {
    let mut run = stepped(&ENTRY, &lineup(&["IN", "TT MI PS", "DD H"], "0,0;5,5;5,8"), 1, 1);
    let mut said =
        |action, question| (run.game_mut().press(0, action), run.game_mut().press(0, question)).1;
    assert_eq!(said(Action::Move(Dir::RIGHT), Action::B), Reply::Say(caption("r2 986: TT MI PS")));
    assert_eq!(said(Action::Step, Action::A), Reply::Say(caption("Enemy 3 away. Lays a mine.")));
    assert_eq!(said(Action::Click(Pos::new(4, 8)), Action::A), Reply::Say(caption("Goes up.")));
    assert_eq!(said(Action::Move(Dir::DOWN), Action::B), Reply::Say(caption("r1 980: IN")));
    run.play(None, Some(50), &mut |_, _| {});
    assert!(run.game().notes()[1].selected, "the camera leaves a robot that has stopped");
}

#[test]
fn the_notes_mark_the_current_step_and_fit_a_panel() {
    let run = stepped(
        &ENTRY,
        &lineup(&["TH, TV, DD B, AL, IN, MI, PS, TT FT AL", "IN"], "0,0;9,9"),
        1,
        3,
    );
    let expected = [
        "r1             DD B",
        "r2             IN",
        "Test",
        " 1 TH        5 IN",
        " 2 TV        6 MI",
        " 3>DD B      7 PS",
        " 4 AL        8 TT FT AL",
        "Emergency",
        "Goes down.",
    ];
    assert_eq!(notes(&run), expected);
    assert_eq!(run.game().notes()[1].gauge, Some(0.94));

    let longest = ["TT TH TV"; 20].join(", ");
    let lines = notes(&stepped(&ENTRY, &lineup(&[longest.as_str(); 6], "random"), 1, 1));
    assert!(lines.len() <= 20 && lines.iter().all(|line| line.len() <= 40), "{lines:?}");
}

#[test]
fn the_smallest_panel_opens_on_a_duel_that_is_seen_whole_above_a_bar_for_each_robot() {
    let mut run = offered_on(&ENTRY, PanelSpec::BARE, "", 1);
    #[rustfmt::skip]
    assert_eq!(
        sketch(&run.frame()),
        ["........", "#.......", "........", ".......+", "........", ",,,,,,,,", "########", "++++++++"]
    );
}

#[test]
fn either_duellist_can_win_and_most_hits_come_from_afar() {
    let (mut wins, mut hits, mut hits_from_afar) = ([0; 2], 0, 0);
    for seed in 0..40 {
        let mut run = offered_on(&ENTRY, PanelSpec::BARE, "", seed);
        run.play(None, Some(400), &mut |run, moment| {
            let board = run.board();
            let is_beam = |at: &Pos| matches!(board.cell(*at).shape, Shape::Beam(_));
            let beam = board.size().positions().filter(is_beam).count();
            hits += usize::from(!moment.is_step);
            hits_from_afar += usize::from(!moment.is_step && beam >= 2);
        });
        run.board().winners().iter().for_each(|&side| wins[side] += 1);
    }
    assert!(wins.iter().all(|&wins| wins >= 10), "{wins:?}");
    assert!(hits > 40 * 15 && hits_from_afar > hits * 4 / 5, "{hits_from_afar} of {hits}");
}

#[test]
fn any_fight_that_a_user_sets_up_replaces_the_duel() {
    let end = |mut run: Run| {
        run.play(None, Some(20), &mut |_, _| {});
        (run.board().symbols(), run.board().scores().to_vec())
    };
    for changes in ["duel=off", "terrain=fort", "robot-2=gold", "robot-4=none", "rows=12"] {
        let in_batch = Run::new(&ENTRY, &settings(&ENTRY, changes), 1).unwrap();
        assert_eq!(
            end(offered_on(&ENTRY, PanelSpec::BARE, changes, 1)),
            end(in_batch),
            "{changes}"
        );
    }
    assert_eq!(offered_on(&ENTRY, PanelSpec::BARE, "energy=500", 1).board().scores(), [500; 2]);
}

#[test]
fn two_robots_with_one_program_have_different_names() {
    let run = stepped(&ENTRY, &settings(&ENTRY, "robot-2=none robot-3=hunter"), 1, 0);
    let board = run.board();
    let names = [0, 1, 2, 3].map(|side| board.side_name(side));
    assert_eq!(names, [Some("hunter (1)"), Some("hunter (2)"), Some("hare"), None]);
}

#[test]
fn robots_weapons_obstacles_and_floor_are_told_apart() {
    for panel in every_panel().into_iter().filter(|panel| !panel.is_colour()) {
        let mut run = offered_on(&ENTRY, panel, "terrain=pillars", 1);
        run.camera().toggle();
        let kinds = ["followed", "rival", "mine or shot", "obstacle", "floor"];
        assert_told_apart(run, "", if panel.is_small() { 80 } else { 20 }, &kinds, |run, led| {
            let (at, cell) = piece(run, led)?;
            match (cell.symbol, cell.shape) {
                _ if run.game().status().focus == Some(at) => Some(0),
                ('1'..='6', _) => Some(1),
                (_, Shape::Diamond | Shape::Beam(_)) => Some(2),
                ('#', _) => Some(3),
                (_, Shape::Empty) => Some(4),
                _ => None,
            }
        });
    }
}

/// Returns the cell that an LED shows, unless a hint or a bar covers it.
fn piece(run: &mut Run, led: Pos) -> Option<(Pos, Cell)> {
    let at = run.cell_at(led)?;
    let is_hint = run.panel().is_small() && matches!(run.lights()[led].look, Look::Cursor(..));
    (!is_hint).then(|| (at, run.game().cell(at)))
}

#[test]
fn in_colour_each_robot_shots_and_mines_are_told_apart() {
    for panel in every_panel().into_iter().filter(|panel| panel.is_colour()) {
        let lineup = "robot-1=turret robot-5=turret robot-6=turret robot-2=turret robot-4=turret \
                      terrain=pillars rows=11 cols=16 positions=4,5;2,5;6,5;4,2;6,3;3,7";
        let mut run = offered_on(&ENTRY, panel, lineup, 1);
        run.camera().toggle();
        let kinds = ["1", "2", "3", "4", "5", "6", "#", "*", "shot", "floor"];
        assert_told_apart(run, "", 11, &kinds, |run, led| match piece(run, led)?.1 {
            Cell { shape: Shape::Beam(_), .. } => Some(8),
            Cell { shape: Shape::Empty, .. } => Some(9),
            cell => "123456#*".find(cell.symbol),
        });
    }
}

#[test]
fn a_larger_panel_shows_a_whole_arena_and_a_bar_for_every_robot() {
    let shown = |panel: &str, changes| {
        let mut run = offered_on(&ENTRY, panel.parse().unwrap(), changes, 1);
        run.play(None, Some(30), &mut |_, _| {});
        run.canvas_at(0)
    };
    #[rustfmt::skip]
    let six = [
        "..W.............",
        "..W.............",
        "..W.............",
        "..Br............",
        "..r....rY.......",
        "..........r.....",
        ".....C..........",
        ".P..............",
        "................",
        ".......R........",
        "....r.W.........",
        "wwwwwwwwwwwwwwww",
        "RRRRRRR.WWWWWW..",
        "YYYYYY..PPPPPP..",
        "BBBBBBB.CCCCCC..",
        "................",
    ];
    assert_eq!(hues(&shown("16x16-rgb", "robot-5=ghost robot-6=patrol")), six);
    #[rustfmt::skip]
    let four = [
        "..........+.....-.....,+++++++++",
        "...............-+-....,.........",
        "................#.....,------...",
        ".-+...................,.........",
        "..-...................,---------",
        "..-...................,.........",
        "..-...................,--------.",
        "..-...................,.........",
    ];
    assert_eq!(rows(&shown("32x8", "")), four);
}

#[test]
fn the_full_arena_comes_back_only_for_positions_outside_the_offered_one() {
    let offered = || ENTRY.offered("16x16".parse().unwrap());
    let (mut typed, mut with_file) = (offered(), offered());
    typed.set("positions", "0,0;19,29;5,5;9,9").unwrap();
    with_file.load(&[("mine.txt".into(), terrain(&[(0, 0)]))]).unwrap();
    let rows = |settings: crate::platform::Settings| {
        let (run, notice) = settings.start_with_fallback(|it| Run::new(&ENTRY, it, 1)).unwrap();
        (run.board().size().rows, notice.is_some())
    };
    assert_eq!([offered(), typed, with_file].map(rows), [(11, false), (20, true), (11, false)]);
}

#[test]
fn a_small_arena_without_room_is_refused() {
    let block: Vec<_> = (6..14).flat_map(|row| (11..19).map(move |col| (row, col))).collect();
    let mut settings = settings(&ENTRY, "rows=8 cols=8");
    settings.load(&[("block.txt".into(), terrain(&block[3..]))]).unwrap();
    assert!(error(&settings).starts_with("the middle of this terrain has no room"));
}

#[test]
fn shots_mines_hits_and_stops_are_heard() {
    let heard = |programs: &[&str], positions, advances| {
        let cues = cues_heard(&ENTRY, &lineup(programs, positions), advances);
        cues.into_iter().map(|(cue, _)| cue).collect::<Vec<_>>()
    };
    assert_eq!(heard(&["MI, TH, DD B", "IN"], "0,0;9,9", 3), [Cue::Place, Cue::Shot]);
    assert_eq!(heard(&["TH", "IN"], "9,0;9,21", 12).into_iter().max(), Some(Cue::Clear));
    assert_eq!(heard(&["IN", "DD B", "DD B"], "0,0;9,9;9,10", 60), [Cue::Hurt]);
}

#[test]
fn the_overview_keeps_every_robot_above_two_energy_bars() {
    let mut run = stepped(&ENTRY, &lineup(&["IN", "IN", "DD B"], "0,0;10,15;19,29"), 1, 25);
    #[rustfmt::skip]
    assert_eq!(
        sketch(&run.frame()),
        ["#.......", "........", "....+...", "........", ".......+", ",,,,,,,,", "####....", "+++++++."]
    );
}

#[test]
fn the_close_up_keeps_the_followed_robot_above_the_bars() {
    let mut run = stepped(&ENTRY, &lineup(&["IN", "IN"], "19,0;18,2"), 1, 1);
    run.camera().toggle();
    assert_eq!(sketch(&run.frame())[3..6], ["..+.....", "#.......", ",,,,,,,,"]);
}

#[test]
fn a_hit_flashes_around_the_robot_and_on_its_bar() {
    let mut run = Run::new(&ENTRY, &lineup(&["TH", "IN"], "9,0;9,21"), 1).unwrap();
    while run.game_mut().advance(&mut Work::slice()) == Progress::Stepped {}
    let [lit, dark] = [0, 20].map(|ticks| sketch(&run.frame_at(ticks)));
    assert_eq!(lit[1..4], [".....-..", "#----+-.", ".....-.."]);
    assert_eq!((&dark[1][..], &dark[2][5..6]), ("........", "+"));
    assert_eq!((&lit[7][..4], &dark[7][..], &dark[6][..]), ("++++", "........", "########"));
}

#[test]
fn the_standings_show_at_each_stop_and_the_winner_flashes() {
    let lineup = lineup(&["IN", "DD B", "MI"], "0,0;19,15;5,29");
    let (mut run, mut events) = (Run::new(&ENTRY, &lineup, 1).unwrap(), Vec::new());
    while run.board().ending().is_none() {
        let progress = run.game_mut().advance(&mut Work::slice());
        if progress != Progress::Stepped || run.board().ending().is_some() {
            events.push(sketch(&run.frame())[1..6].join("/"));
        }
    }
    let standings = [
        ",,,,,,,,/......../######,,/......../++++,,,,",
        ",,,,,,,,/......../####,,,,/......../,,,,,,,,",
    ];
    assert_eq!(events, standings);
    assert_eq!(sketch(&run.frame_at(20))[3], "....,,,,");
}
