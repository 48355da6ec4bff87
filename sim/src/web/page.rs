//! The data that the page shows as HTML.

use std::hash::{DefaultHasher, Hash, Hasher};

use dot64_games::platform::{Canvas, Cell, Console, PageLine, PanelSpec};
use serde::{Serialize, Serializer};
use web_sys::HtmlCanvasElement;

use super::canvases::{Canvases, PaintedCanvas};
use crate::graphics::context::DrawContext;
use crate::graphics::drawing::Layer;
use crate::graphics::leds::HOUSING;
use crate::graphics::{colours, pieces};

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageData {
    title: String,
    banner: Option<String>,
    lines: Vec<LineData>,
    /// The hints about keys. Each has the names of some keys, and what they do.
    keys: Vec<(String, &'static str)>,
    notices: Vec<String>,
    game: Option<&'static str>,
    panel: String,
    usual_panels: &'static [&'static str],
    /// The panel's columns and rows.
    leds: [usize; 2],
    cells: Option<[usize; 2]>,
    has_chart: bool,
    can_zoom: bool,
    is_typing: bool,
    is_muted: bool,
    has_failed_to_save: bool,
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct LineData {
    text: String,
    value: String,
    gauge: Option<f32>,
    is_selected: bool,
    choice: Option<usize>,
    rank: Option<usize>,
    has_icon: bool,
    pictures: Vec<LinePicture>,
}

/// A picture that is shown before the text of a line.
#[derive(PartialEq)]
pub(super) enum LinePicture {
    Icon(Canvas),
    Piece(Cell),
}

impl PageData {
    pub(super) fn new(console: &Console, canvases: &Canvases, has_failed_to_save: bool) -> Self {
        let scene = console.scene();
        let (page, panel) = (console.page(), scene.canvas().panel());
        let keys = scene.hints(&page).into_iter().map(|(keys, hint)| (keys, hint.meaning));
        Self {
            keys: keys.collect(),
            title: page.title,
            banner: page.banner,
            lines: page.lines.into_iter().map(|line| LineData::new(line, panel)).collect(),
            notices: page.notices,
            game: console.game_in_play().map(|(entry, ..)| entry.name),
            panel: panel.to_string(),
            usual_panels: PanelSpec::USUAL,
            leds: [panel.width(), panel.height()],
            cells: scene.board().map(|board| [board.size().cols, board.size().rows]),
            has_chart: canvases.has_chart,
            can_zoom: canvases.board.can_zoom(),
            is_typing: console.is_typing(),
            is_muted: console.is_muted(),
            has_failed_to_save,
        }
    }

    pub(super) fn picture(&self, line: usize, index: usize) -> Option<&LinePicture> {
        self.lines.get(line)?.pictures.get(index)
    }
}

impl LineData {
    fn new(line: PageLine, panel: PanelSpec) -> Self {
        let icon = line.icon_on(panel).map(LinePicture::Icon);
        let pieces = line.pieces.into_iter().map(LinePicture::Piece);
        Self {
            has_icon: icon.is_some(),
            pictures: icon.into_iter().chain(pieces).collect(),
            text: line.text,
            value: line.value,
            gauge: line.gauge,
            is_selected: line.selected,
            choice: line.choice,
            rank: line.rank,
        }
    }
}

impl LinePicture {
    pub(super) fn draw(&self, canvas: HtmlCanvasElement) {
        let mut canvas = PaintedCanvas::new(canvas);
        let (area, mut layer) = (canvas.area(), Layer::new(canvas.area()));
        match self {
            Self::Icon(icon) => {
                layer.rounded_rect(area, 0, HOUSING);
                layer.leds(area, icon.clone());
            }
            Self::Piece(cell) => {
                layer.rounded_rect(area, 0, cell.ground.unwrap_or(colours::CELL));
                pieces::draw(&DrawContext::default(), &mut layer, cell, area, u8::MAX);
            }
        }
        canvas.paint(vec![layer]);
    }
}

/// A picture is serialised as a hash of its appearance, which tells the page when to have it
/// redrawn.
impl Serialize for LinePicture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut hasher = DefaultHasher::new();
        match self {
            Self::Icon(icon) => icon.pixels().hash(&mut hasher),
            Self::Piece(cell) => {
                (cell.shape, cell.figure(), cell.colour, cell.ground, cell.label())
                    .hash(&mut hasher);
            }
        }
        serializer.serialize_u32(hasher.finish() as u32)
    }
}
