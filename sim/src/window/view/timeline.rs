//! The timeline: a bar that shows where the game stands among its steps, and that can be clicked or
//! dragged to go back.

use dot64_games::platform::{Dir, Event, Shape, TimeControl, Timeline};
use dot64_host::step_time;
use embedded_graphics::prelude::Point;

use crate::graphics::colours;
use crate::graphics::context::DrawContext;
use crate::graphics::drawing::{Align, Layer};
use crate::graphics::font::Font;
use crate::graphics::rect::{Rect, scaled};

const MIN_FONT_HEIGHT: i32 = 13;
/// A label has room for this many digits from the start, so that the track does not move as the
/// steps are counted.
const USUAL_DIGITS: usize = 5;

#[derive(Default)]
pub(super) struct TimelineBar {
    /// The area in which a click or a drag can begin.
    grip: Rect,
    /// The line along which the knob moves.
    track: Rect,
    last_step: u64,
}

impl TimelineBar {
    /// Draws the bar. It shows times if each step of the game `is_timed` by one tick.
    pub(super) fn draw(
        &mut self,
        context: &mut DrawContext,
        timeline: Option<Timeline>,
        is_timed: bool,
        area: Rect,
    ) -> Layer {
        let Some(timeline @ Timeline { step, last_step, is_frozen }) =
            timeline.filter(|_| !area.is_empty())
        else {
            *self = Self::default();
            return Layer::default();
        };
        let mut layer = Layer::new(area);
        layer.rounded_rect(area, context.radius().min(area.height / 2), colours::CARD);
        let gap = context.units(0.5);
        let mut room = area.inset(gap, 0);
        draw_button(context, &mut layer, room.cut_left(area.height, gap / 2), is_frozen);

        let font = Font::regular(context.units(0.8).max(MIN_FONT_HEIGHT));
        let digits = "0".repeat(last_step.to_string().len().max(USUAL_DIGITS));
        let colour = if is_frozen { colours::TEXT } else { colours::MUTED };
        let label = room.cut_left(font.width(&format!("Step {digits}")), gap);
        layer.text(label, Align::Left, &format!("Step {step}"), font, colour);
        // In a narrow window, the track gets the room of the other labels.
        let has_room = |room: Rect| room.width > context.units(14.0);
        if is_timed && has_room(room) {
            let label = room.cut_left(font.width(&step_time(last_step)), gap);
            layer.text(label, Align::Left, &step_time(step), font, colour);
        }
        if has_room(room) {
            let end = if is_timed { step_time(last_step) } else { last_step.to_string() };
            let label = room.cut_right(font.width(&end).max(font.width(&digits)) + gap / 2, 0);
            layer.text(label.inset(gap / 4, 0), Align::Right, &end, font, colours::MUTED);
        }

        let knob = scaled(area.height, 0.56);
        let track = room.centred((room.width - knob - gap).max(0), (area.height / 6).max(3));
        *self = Self { grip: room, track, last_step };
        let is_hovered = context.pointer.is_some_and(|pointer| room.contains(pointer));
        self.draw_track(&mut layer, timeline, knob, is_hovered);
        layer
    }

    fn draw_track(&self, layer: &mut Layer, timeline: Timeline, knob: i32, is_hovered: bool) {
        let Timeline { step, last_step, is_frozen } = timeline;
        let share = if last_step == 0 { 1.0 } else { step as f32 / last_step as f32 };
        let past = Rect { width: scaled(self.track.width, share.min(1.0)), ..self.track };
        let colour = if is_frozen || is_hovered { colours::ACCENT } else { colours::MUTED };
        layer.rounded_rect(self.track, self.track.height / 2, colours::RAISED);
        layer.rounded_rect(past, past.height / 2, if is_frozen { colour } else { colours::TROUGH });
        let centre = Point::new(past.right(), self.track.centre().y);
        let square = Rect::new(centre.x - knob / 2, centre.y - knob / 2, knob, knob);
        layer.rounded_rect(square, knob / 2, colour);
    }

    /// Returns the event for a press that began at `start` and is now at `at`, or `None` if it did
    /// not begin on the track. A drag may leave the bar.
    pub(super) fn seek(&self, start: Point, at: Point) -> Option<Event> {
        let share = f64::from(at.x - self.track.x) / f64::from(self.track.width.max(1));
        // The right end means the newest step, though the game may have gone on since it was drawn.
        let step =
            if share < 1.0 { (share * self.last_step as f64).round() as u64 } else { u64::MAX };
        self.grip.contains(start).then_some(Event::Time(TimeControl::Seek(step)))
    }
}

/// Draws the button that freezes the game or lets it go on, with the symbols of a media player.
fn draw_button(context: &mut DrawContext, layer: &mut Layer, area: Rect, is_frozen: bool) {
    let is_hovered = context.add_target(area, Event::Time(TimeControl::ToggleFreeze));
    let colour = if is_hovered { colours::ACCENT } else { colours::TEXT };
    let side = scaled(area.height, 0.46);
    let mut square = area.centred(side, side);
    if is_frozen {
        let square = area.centred(side * 5 / 4, side * 5 / 4);
        layer.shape(square, Shape::Arrow(Dir { down: 0, right: 1 }), colour);
    } else {
        let width = scaled(side, 0.34);
        for bar in [square.cut_left(width, 0), square.cut_right(width, 0)] {
            layer.rounded_rect(bar, width / 3, colour);
        }
    }
}
