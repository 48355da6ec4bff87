//! Draws the score, the lives and whose turn it is, in the space that the board leaves.

use dot64_core::{Pos, Size};

use super::layout::ScoreArea;
use crate::engine::{Game, Status};
use crate::render::area::Area;
use crate::render::cell::colours;
use crate::render::light::{Light, LightBuffer};
use crate::render::look::Look;
use crate::render::text::{caption, digits};
use crate::render::view::View;

const LIFE: Light = Look::MEDIUM.tinted(colours::RED);
/// The rows from the top of one line of digits to the top of the next.
const LINE_PITCH: usize = digits::HEIGHT + 1;
/// How many LEDs in the middle of a line show whose turn it is.
const LAMP_LENGTH: usize = 2;

/// The score of one side in a game for two, and how to draw it.
#[derive(Clone, Copy)]
struct SideScore {
    score: i64,
    light: Light,
    is_to_move: bool,
}

/// A game that has no points shows `wins` instead of its scores.
pub(super) fn draw(
    lights: &mut LightBuffer,
    score_area: ScoreArea,
    game: &dyn Game,
    status: &Status,
    view: View,
    wins: [u32; 2],
) {
    match (score_area, status.scores.as_slice()) {
        (ScoreArea::None, _) | (_, []) => {}
        (ScoreArea::Line(area) | ScoreArea::Digits(area), &[a, b]) => {
            let scores = if status.has_points { [a, b] } else { wins.map(i64::from) };
            let sides = sides(scores, game, status, view);
            match split_in_two(area, scores_of(sides)) {
                Some(split_in_two) => split_in_two
                    .into_iter()
                    .zip(sides)
                    .for_each(|(at, side)| figure(lights, at, side)),
                None => bars(lights, middle_line(area), sides),
            }
        }
        (ScoreArea::Line(line), _) => lives(lights, line, status),
        (ScoreArea::Digits(area), &[score, ..]) => {
            let (figure, line) = status.lives.map_or((area, None), |_| with_line_below(area, 0));
            number(lights, figure, score, game.side_light(0).with_look(Look::MEDIUM));
            line.into_iter().for_each(|line| lives(lights, line, status));
        }
    }
    if view.is_on_off
        && let ScoreArea::Line(area) | ScoreArea::Digits(area) = score_area
    {
        make_steady(lights, area);
    }
}

/// On an on/off panel some of a game's levels blink. This gives the score a level that does not.
fn make_steady(lights: &mut LightBuffer, area: Area) {
    let steady = lights.on_off.steady_look();
    for led in area.leds() {
        if lights[led].look != Look::OFF {
            lights[led].look = steady;
        }
    }
}

/// The two sides in the order in which they are drawn. The brighter one comes first, as it does in
/// scrolling scores.
fn sides(scores: [i64; 2], game: &dyn Game, status: &Status, view: View) -> [SideScore; 2] {
    let lights = [0, 1].map(|side| game.side_light(side));
    let order = if lights[0].look.level() < lights[1].look.level() { [1, 0] } else { [0, 1] };
    let has_hues = view.is_colour && lights[0].colour != lights[1].colour;
    order.map(|side| SideScore {
        score: scores[side],
        light: if has_hues { lights[side].with_look(Look::FULL) } else { lights[side] },
        is_to_move: status.turn == Some(side) && status.outcome.is_none(),
    })
}

fn scores_of(sides: [SideScore; 2]) -> [i64; 2] {
    sides.map(|side| side.score)
}

/// A part of the area for each of two numbers, unless they do not fit.
fn split_in_two(area: Area, numbers: [i64; 2]) -> Option<[Area; 2]> {
    let Size { rows, cols } = area.size;
    let [first, second] = numbers.map(|number| digits::width(caption(number).len()));
    if rows / 2 >= LINE_PITCH && first.max(second) <= cols {
        return Some(area.split_rows(rows / 2).into());
    }
    // The line between them stays in the middle for as long as it can.
    (rows >= digits::HEIGHT && first + second < cols).then(|| {
        let gap = (cols / 2).clamp(first, cols - 1 - second);
        let (left, rest) = area.split_cols(gap);
        [left, rest.split_cols(1).1]
    })
}

/// Draws one side's score. The side to move is underlined, or glints if there is no room for a
/// line.
fn figure(
    lights: &mut LightBuffer,
    area: Area,
    SideScore { score, mut light, is_to_move }: SideScore,
) {
    let width = digits::width(caption(score).len());
    let (figure, line) = with_line_below(area.centred(Size::new(LINE_PITCH + 1, width)), 1);
    match line {
        _ if !is_to_move => {}
        Some(line) => line.leds().for_each(|led| lights[led] = light),
        None => light.look = Look::Glint(light.look.level()),
    }
    number(lights, figure, score, light);
}

/// Splits off the area's last row, if the digits and a `gap` still fit above it.
fn with_line_below(area: Area, gap: usize) -> (Area, Option<Area>) {
    if area.size.rows <= digits::HEIGHT + gap {
        return (area, None);
    }
    let (figure, line) = area.split_rows(area.size.rows - 1);
    (figure, Some(line))
}

fn middle_line(area: Area) -> Area {
    let Size { rows, cols } = area.size;
    area.centred(if cols >= rows { Size::new(1, cols) } else { Size::new(rows, 1) })
}

/// Draws a bar from each end of the line. Each LED is one point until a bar is full, and then both
/// are scaled down. The LEDs between the bars have the light of the side to move.
fn bars(lights: &mut LightBuffer, line: Area, sides: [SideScore; 2]) {
    let (length, [a, b]) = (line.size.area(), scores_of(sides));
    let led = |index| line.on_panel(line.size.position(index));
    let lamp = (length - LAMP_LENGTH) / 2;
    let (room, min) = (lamp as u64 - 1, a.min(b).min(0));
    let points_per_led = a.max(b).abs_diff(min).div_ceil(room).max(1);
    for (is_second, side) in [false, true].into_iter().zip(sides) {
        for index in 0..side.score.abs_diff(min).div_ceil(points_per_led) as usize {
            lights[led(if is_second { length - 1 - index } else { index })] = side.light;
        }
        if side.is_to_move {
            (lamp..lamp + LAMP_LENGTH).for_each(|index| lights[led(index)] = side.light);
        }
    }
}

/// Draws a dot for each life, with gaps between them.
fn lives(lights: &mut LightBuffer, line: Area, status: &Status) {
    let length = line.size.area();
    let dots = status.lives.unwrap_or(0).min(length.div_ceil(2));
    let first = (length + 1 - 2 * dots) / 2;
    line.leds().skip(first).step_by(2).take(dots).for_each(|led| lights[led] = LIFE);
}

/// Draws a number in as many lines as it needs. One that does not fit is shown as a plus sign.
fn number(lights: &mut LightBuffer, area: Area, number: i64, light: Light) {
    let per_line = (area.size.cols + 1) / (digits::width(1) + 1);
    let text = caption(number);
    if text.len() > per_line * ((area.size.rows + 1) / LINE_PITCH) {
        let strokes = [Size::new(1, 3), Size::new(3, 1)]
            .map(|size| area.centred(Size::square(3)).centred(size));
        return strokes.into_iter().flat_map(Area::leds).for_each(|led| lights[led] = light);
    }
    let lines = text.as_bytes().rchunks(per_line.max(1)).rev();
    let width = digits::width(text.len().min(per_line));
    let block = area.centred(Size::new(lines.len() * LINE_PITCH - 1, width));
    for (index, line) in lines.enumerate() {
        let (top, left) = (index * LINE_PITCH, width.saturating_sub(digits::width(line.len())));
        let dots = digits::dots(line).map(|dot| Pos::new(top + dot.row, left + dot.col));
        dots.filter(|&at| block.size.contains(at))
            .for_each(|at| lights[block.on_panel(at)] = light);
    }
}

#[test]
fn a_number_that_does_not_fit_is_never_shown_as_another() {
    let size = Size::new(5, 7);
    let shown = |score| {
        let mut lights = LightBuffer::dark(size);
        number(&mut lights, Area::whole(size), score, Look::FULL.white());
        let sign = |row, col| lights[Pos::new(row, col)].look.level().sign();
        [1, 2, 3].map(|row| (0..7).map(|col| sign(row, col)).collect::<alloc::string::String>())
    };
    assert_eq!(shown(99), ["#.#.#.#", "###.###", "..#...#"]);
    for score in [100, -10, i64::MAX] {
        assert_eq!(shown(score), ["...#...", "..###..", "...#..."]);
    }
}
