//! Lights and sounds.

use super::*;

#[test]
fn a_cross_flashes_around_a_death() {
    let (mut run, mut pictures) = (on("#####/#.PG#/#####", "survival", ""), Vec::new());
    run.play(Some(&"right".parse().unwrap()), None, &mut |run, _| {
        let board = run.board();
        let sign = |at| if board.cell(at).is_flashing() { '*' } else { '.' };
        pictures.push(board.size().positions().map(sign).collect::<String>());
    });
    assert_eq!(pictures[1], ["...*.", "..***", "...*."].concat());
}

#[test]
fn he_the_ghosts_dots_walls_and_floor_are_told_apart() {
    let classic = Run::new(&ENTRY, &settings(&ENTRY, "player=auto map=classic"), 1).unwrap();
    let offered = every_panel().map(|panel| offered_on(&ENTRY, panel, "player=auto", 1));
    for run in offered.into_iter().chain([classic]) {
        let steps = if run.panel().is_small() { 200 } else { 4 };
        assert_told_apart(run, "", steps, &["P", "G", ".", "#", " "], |run, led| {
            let at = run.cell_at(led)?;
            let cell = run.game().cell(at);
            // Skip the LEDs that show a hint or a flash instead of a piece.
            let is_hint =
                run.panel().is_small() && matches!(run.lights()[led].look, Look::Cursor(..));
            let is_piece = !is_hint && !cell.is_flashing();
            "PG.# ".find(cell.symbol).filter(|_| is_piece)
        });
    }
}

#[test]
fn the_offered_game_opens_on_dark_corridors() {
    let mut run = Run::new(&ENTRY, &ENTRY.offered(PanelSpec::BARE), 1).unwrap();
    #[rustfmt::skip]
    assert_eq!(
        sketch(&run.frame()),
        [",,,,,,,,", ",+..-..+", ",.,,.,,.", ",.,,.,,.", ",-.....-", ",.,,-,,.", ",.,,.,,.", ",.-.#.-."]
    );
}

#[test]
fn with_one_colour_the_dots_blink_together_and_leave_only_walls_ghosts_and_him() {
    let mut run = Run::new(&ENTRY, &ENTRY.offered(PanelSpec::BARE), 1).unwrap();
    let [lit, dark] = [0, 30].map(|ticks| sketch(&run.frame_at(ticks)).concat());
    assert_eq!((lit.matches('-').count(), dark), (6, lit.replace('-', ".")));
    let mut in_colour = run.on_panel("8x8-rgb".parse().unwrap());
    assert_eq!(hues(&in_colour.canvas_at(0)), hues(&in_colour.canvas_at(30)));
}

#[test]
fn on_16x16_the_lives_stand_below_the_maze() {
    let mut run = offered_on(&ENTRY, "16x16-rgb".parse().unwrap(), "", 1);
    #[rustfmt::skip]
    let expected = [
        "bbbbbbbbbbbbbbbb",
        "bR.w.w.bb..w..Vb",
        "b.bb.bwbb.b.bb.b",
        "bw.....w.w...w.b",
        "b.bbwbbbbbb.bbwb",
        "b..w.b.CO.bw...b",
        "bbbb.bwbb.b.bbbb",
        ".w.....bbw...w..",
        "bbbbwbwbb.b.bbbb",
        "b..w.b....bw...b",
        "b.bb.bbbbbb.bb.b",
        "bw...w.Y.w...w.b",
        "b.bb.bwbb.b.bb.b",
        "b..w...bb..w...b",
        "bbbbbbbbbbbbbbbb",
        ".....R.R.R......",
    ];
    assert_eq!(hues(&run.canvas_at(0)), expected);
}

#[test]
fn in_colour_each_ghost_is_told_from_the_others() {
    let run = offered_on(&ENTRY, "16x16-rgb".parse().unwrap(), "", 1);
    assert_told_apart(run, "", 0, &["first", "second", "third", "fourth"], |run, led| {
        let at = run.cell_at(led)?;
        let board = run.board();
        board.size().positions().filter(|&at| board.cell(at).symbol == 'G').position(|g| g == at)
    });
}

#[test]
fn a_death_and_a_level_are_heard() {
    let heard = |map: &str| {
        let mut settings = loaded(&ENTRY, "a.map", map.as_bytes()).unwrap();
        settings.set("player", "auto").unwrap();
        cues_heard(&ENTRY, &settings, 6)
    };
    assert_eq!(heard("P..#")[..2], [(Cue::Point, 1), (Cue::LevelUp, 2)]);
    assert_eq!(heard("PG#")[0], (Cue::Hurt, 0));
}
