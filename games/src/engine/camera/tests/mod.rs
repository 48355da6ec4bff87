mod panels;

use dot64_core::{Pos, Size};

use super::*;
use crate::engine::action::Action;
use crate::engine::{Progress, Reply, Work};
use crate::render::cell::Cell;
use crate::render::look::{Level, Look, Phase};
use crate::testing::sketch;

/// A board that stands still.
struct Still<F>(Status, F);

impl<F: Fn(Pos) -> Look> Game for Still<F> {
    fn press(&mut self, _side: usize, _: Action) -> Reply {
        Reply::Done
    }

    fn advance(&mut self, _: &mut Work) -> Progress {
        Progress::NeedsInput
    }

    fn cell(&self, at: Pos) -> Cell {
        Cell::EMPTY.with_look((self.1)(at))
    }

    fn status(&self) -> Status {
        self.0.clone()
    }
}

fn chase(player: Pos, threat: Pos) -> impl Game {
    let status = Status { focus: Some(player), ..Status::new(Size::square(32), Pace::Turns, []) };
    Still(status, move |at: Pos| match at {
        _ if at == player => Look::Player(Level::Full),
        _ if at == threat => Look::Threat(Level::Medium),
        Pos { row: 31, col: 31 } => Look::Goal(Level::Dim),
        Pos { row: 8..12, .. } => Look::FAINT,
        _ => Look::OFF,
    })
}

fn world(side: usize, look: impl Fn(Pos) -> Look) -> impl Game {
    Still(Status::new(Size::square(side), Pace::Simulation(1), []), look)
}

fn first_picture(game: &dyn Game) -> [alloc::string::String; 8] {
    sketch(&Camera::new(&game.status(), PanelSpec::BARE).still(game).frame(Phase::default()))
}

#[test]
fn bars_on_the_edge_point_to_a_threat_and_a_goal_and_take_turns_with_the_board() {
    let game = chase(Pos::new(14, 14), Pos::new(12, 0));
    let looks = Camera::new(&game.status(), PanelSpec::BARE).still(&game).clone();
    #[rustfmt::skip]
    let pictures = [
        [",,,,,,,,", "+,,,,,,,", "+.......", "+.......", "....#...", "........", ".......-", "......--"],
        [",,,,,,,,", ",,,,,,,,", "........", "........", "....#...", "........", "........", "........"],
    ];
    assert_eq!([0, 20].map(|ticks| sketch(&looks.frame(Phase::after(ticks)))), pictures);
}

#[test]
fn only_the_nearest_threat_out_of_view_has_a_bar_and_a_goal_in_view_needs_none() {
    for level in [Level::Faint, Level::Dim, Level::Medium, Level::Full] {
        let focus = Some(Pos::new(16, 16));
        let status = Status { focus, ..Status::new(Size::square(32), Pace::Turns, []) };
        let game = Still(status, move |at: Pos| match (at.row, at.col) {
            (16, 17) | (10, 14) | (31, 16) => Look::Threat(level),
            (18, 18) | (16, 0) => Look::Goal(level),
            _ => Look::OFF,
        });
        let lit = first_picture(&game).map(|row| row.replace([',', '-', '+'], "#"));
        #[rustfmt::skip]
        assert_eq!(
            lit,
            [".###....", "........", "........", "........", ".....#..", "........", "......#.", "........"]
        );
    }
}

#[test]
fn the_camera_moves_only_when_the_focus_nears_the_edge() {
    let threat = Pos::new(0, 0);
    let mut camera = Camera::new(&chase(Pos::new(20, 20), threat).status(), PanelSpec::BARE);
    let mut column = |col| {
        let frame = camera
            .tick(&chase(Pos::new(20, col), threat), crate::platform::Limits::default())
            .frame(Phase::default());
        sketch(&frame)[4].find('#').unwrap()
    };
    assert_eq!([20, 19, 18, 19, 20, 31, 0].map(&mut column), [4, 3, 3, 4, 4, 7, 0]);
}

#[test]
fn the_overview_keeps_a_threat_that_shares_the_players_block() {
    let game = chase(Pos::new(20, 20), Pos::new(21, 21));
    let mut camera = Camera::new(&game.status(), PanelSpec::BARE);
    camera.toggle();
    assert_eq!(
        sketch(&camera.tick(&game, crate::platform::Limits::default()).frame(Phase::default())),
        [
            "........", //
            "........", ",,,,,,,,", "........", ".....+..", ".....#..", "........", ".......-",
        ]
    );
}

#[test]
fn a_chase_shows_walls_shots_and_hits_but_no_lone_cell() {
    let arena = world(32, |at| match at {
        Pos { row: 1, col: 25 } => Look::Threat(Level::Medium),
        Pos { row: 1, col: 26 } => Look::Flash(Level::Dim),
        Pos { row: 8, .. } => Look::FAINT,
        Pos { row: 12, col: 20 } | Pos { row: 16, col: ..12 } => Look::FULL,
        _ => Look::OFF,
    });
    assert_eq!(
        first_picture(&arena)[..5],
        [".....-+-", "......-.", ",,,,,,,,", "........", "---....."]
    );
}

#[test]
fn the_overview_of_an_even_board_has_its_level() {
    for (look, row) in
        [(Look::OFF, "........"), (Look::FAINT, ",,,,,,,,"), (Look::FULL, "########")]
    {
        assert_eq!(first_picture(&world(20, |_| look)), [row; 8]);
    }
}

#[test]
fn the_overview_stretches_a_faint_slope_over_all_levels() {
    // Each block of 100x100 has between 50 and 57 lit rows.
    let slope =
        world(800, |at| if at.row % 100 < 50 + at.col / 100 { Look::FULL } else { Look::OFF });
    assert_eq!(first_picture(&slope), ["..,--+##"; 8]);
}

#[test]
fn one_cell_in_a_million_is_seen_and_slicing_changes_nothing() {
    let speck = world(1024, |at| if at == Pos::new(1000, 200) { Look::FAINT } else { Look::OFF });
    assert_eq!(first_picture(&speck)[7], ".#......");
    let mut camera = Camera::new(&speck.status(), PanelSpec::BARE);
    // It takes 64 ticks to read the board, and one more to make the picture.
    let sliced = (0..65)
        .map(|_| camera.tick(&speck, crate::platform::Limits::default()).frame(Phase::default()))
        .last()
        .unwrap();
    assert_eq!(sketch(&sliced), first_picture(&speck));
}

#[test]
fn a_small_board_is_centred_and_a_hand_stays_on_top() {
    let status =
        Status { outside: Look::DIM.white(), ..Status::new(Size::new(8, 4), Pace::Turns, []) };
    assert_eq!(first_picture(&Still(status, |_| Look::FULL)), ["--####--"; 8]);

    let focus = Some(Pos::new(12, 0));
    let status = Status { hand_rows: 1, focus, ..Status::new(Size::new(13, 8), Pace::Turns, []) };
    let well =
        Still(status, |at: Pos| if at.row.is_multiple_of(12) { Look::FULL } else { Look::OFF });
    assert_eq!(
        first_picture(&well).map(|row| row.contains('#')),
        [0, 1, 2, 3, 4, 5, 6, 7].map(|row| row % 7 == 0)
    );
}

#[test]
fn directions_pan_a_simulation_and_stop_at_its_edge() {
    let corner = world(12, |at| if at == Pos::new(0, 0) { Look::FULL } else { Look::OFF });
    let mut camera = Camera::new(&corner.status(), PanelSpec::BARE);
    assert_eq!(camera.centre(&corner.status()), Pos::new(6, 6));
    for dir in [[Dir::UP; 5], [Dir::LEFT; 5]].concat() {
        camera.pan(dir, &corner.status());
    }
    assert_eq!(camera.centre(&corner.status()), Pos::new(4, 4));
    #[rustfmt::skip]
    assert_eq!(
        sketch(&camera.tick(&corner, crate::platform::Limits::default()).frame(Phase::default())),
        ["#......,", ".......,", ".......,", "........", "........", "........", "........", ",,,....."]
    );
}
