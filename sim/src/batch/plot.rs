//! `--plot`: writes an SVG chart, with one or more subplots that share an x axis.

use std::error::Error;
use std::io::Write;
use std::ops::Range;

use dot64_games::platform::palette::theme;
use dot64_host::Failure;
use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::batch::output::{OutputWriter, Target};

/// The width of a subplot without its legend, in pixels.
const WIDTH: u32 = 720;
/// A line with more points than this is drawn without dots.
const MAX_DOTS: usize = 60;
/// Names are cut to this many characters.
const MAX_NAME: usize = 40;
/// The colours for series that have none of their own. All stand out from the background.
pub(super) const COLOURS: [Rgb888; 10] = [
    theme::ACCENT,
    Rgb888::new(86, 180, 233),
    Rgb888::new(240, 100, 90),
    Rgb888::new(70, 200, 150),
    Rgb888::new(190, 140, 255),
    theme::TEXT,
    Rgb888::new(255, 150, 200),
    Rgb888::new(80, 115, 255),
    Rgb888::new(190, 225, 70),
    Rgb888::new(180, 125, 80),
];

pub(super) struct SvgChart {
    pub(super) title: String,
    /// The label of the x axis.
    pub(super) x_label: String,
    /// The categories of the x axis, if it is not numeric. They are placed at 0, 1, 2 and so on,
    /// and no line joins their points.
    pub(super) categories: Vec<String>,
    pub(super) subplots: Vec<Subplot>,
}

pub(super) struct Subplot {
    /// The label of the y axis. It is empty if the legend names the series.
    pub(super) y_label: String,
    pub(super) legend: Vec<(String, Rgb888)>,
    pub(super) lines: Vec<PlotLine>,
}

pub(super) struct PlotLine {
    pub(super) colour: Rgb888,
    pub(super) width: u32,
    pub(super) points: Vec<PlotPoint>,
}

#[derive(Clone, Copy)]
pub(super) struct PlotPoint {
    pub(super) x: f64,
    pub(super) y: f64,
    /// If the point is a mean, the standard deviation to mark above and below it.
    pub(super) spread: Option<f64>,
}

impl PlotPoint {
    fn low(&self) -> f64 {
        self.y - self.spread.unwrap_or(0.0)
    }

    fn high(&self) -> f64 {
        self.y + self.spread.unwrap_or(0.0)
    }
}

/// The file of a plot. It is opened before the games are played, so that a bad path fails at once.
pub(super) struct Plot {
    output: OutputWriter,
}

impl Plot {
    pub(super) fn create(target: &Target) -> Result<Self, Failure> {
        Ok(Self { output: target.create()? })
    }

    pub(super) fn finish(mut self, chart: &SvgChart) -> Result<(), Failure> {
        let svg = chart.svg().map_err(|error| self.output.failure(error))?;
        self.output.write_all(svg.as_bytes()).map_err(|error| self.output.failure(error))?;
        self.output.finish()
    }
}

impl SvgChart {
    fn svg(&self) -> Result<String, Box<dyn Error>> {
        let names = self.subplots.iter().flat_map(|subplot| &subplot.legend);
        let legend = names.map(|(name, _)| 30 + 9 * short(name).chars().count() as u32).max();
        let size = (WIDTH + legend.unwrap_or(20), 140 + 220 * self.subplots.len() as u32);
        let mut svg = String::new();
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&rgb(theme::BACKGROUND))?;
        let body = page.titled(&xml_text(&self.title), font(20, theme::TEXT))?;
        let areas = body.split_evenly((self.subplots.len().max(1), 1));
        for (area, subplot) in areas.into_iter().zip(&self.subplots) {
            self.draw(&area, subplot)?;
        }
        page.present()?;
        drop((body, page));
        Ok(svg)
    }

    fn points(&self) -> impl Iterator<Item = &PlotPoint> {
        self.subplots.iter().flat_map(Subplot::points)
    }

    fn x_range(&self) -> Range<f64> {
        if !self.categories.is_empty() {
            return -0.5..self.categories.len() as f64 - 0.5;
        }
        let xs = || self.points().map(|point| point.x);
        let min = xs().reduce(f64::min).unwrap_or(0.0);
        let max = xs().fold(min, f64::max);
        min..if max > min { max } else { min + 1.0 }
    }

    fn draw(
        &self,
        area: &DrawingArea<SVGBackend<'_>, Shift>,
        subplot: &Subplot,
    ) -> Result<(), Box<dyn Error>> {
        let min = subplot.points().map(|point| point.y).fold(0.0, f64::min);
        let max = subplot.points().map(PlotPoint::high).fold(1.0, f64::max);
        let is_whole = self.points().all(|point| point.x.fract() == 0.0);
        let tick_label = |&x: &f64| match self.categories.get(x.round() as usize) {
            _ if is_whole && (x - x.round()).abs() > 1e-9 => String::new(),
            Some(word) => short(word),
            None => number(x),
        };

        let (area, legend) = area.split_horizontally(WIDTH);
        let mut chart = ChartBuilder::on(&area)
            .margin(12)
            .x_label_area_size(42)
            .y_label_area_size(if subplot.y_label.is_empty() { 64 } else { 80 })
            .build_cartesian_2d(self.x_range(), min..max * 1.04)?;
        chart
            .configure_mesh()
            .light_line_style(TRANSPARENT)
            .bold_line_style(rgb(theme::CELL))
            .axis_style(rgb(theme::MUTED))
            .label_style(font(15, theme::MUTED))
            .axis_desc_style(font(16, theme::TEXT))
            .x_labels(if self.categories.is_empty() { 10 } else { self.categories.len() + 1 })
            .x_label_formatter(&tick_label)
            .y_labels(6)
            .y_label_formatter(&|&y| number(y))
            .x_desc(short(&self.x_label))
            .y_desc(short(&subplot.y_label))
            .draw()?;
        for (place, PlotLine { colour, width, points }) in subplot.lines.iter().enumerate() {
            let colour = rgb(*colour);
            let means = || points.iter().filter(|point| point.spread.is_some());
            let is_joined = self.categories.is_empty() && points.len() > 1;
            if is_joined && means().next().is_some() {
                let above = means().map(|point| (point.x, point.high()));
                let below = means().rev().map(|point| (point.x, point.low().max(min)));
                let band: Vec<_> = above.chain(below).collect();
                chart.draw_series([Polygon::new(band, colour.mix(0.2))])?;
            }
            if is_joined {
                let line = points.iter().map(|point| (point.x, point.y));
                chart.draw_series(LineSeries::new(line, colour.stroke_width(*width)))?;
            }
            // The marks of one category are placed side by side, so that they do not hide each
            // other.
            let middle = (place as f64 + 0.5) / subplot.lines.len() as f64 - 0.5;
            let shift = if self.categories.is_empty() { 0.0 } else { 0.4 * middle };
            for point in means().filter(|_| !is_joined || points.len() <= MAX_DOTS) {
                let x = point.x + shift;
                chart.draw_series([Circle::new((x, point.y), 3, colour.filled())])?;
                if !is_joined {
                    let bar = [(x, point.low().max(min)), (x, point.high())];
                    chart.draw_series([PathElement::new(bar, colour.stroke_width(*width))])?;
                }
            }
        }
        for (place, (name, colour)) in (0..).zip(&subplot.legend) {
            let top = 14 + 20 * place;
            legend.draw(&Rectangle::new([(0, top + 4), (14, top + 8)], rgb(*colour).filled()))?;
            legend.draw(&Text::new(short(name), (20, top), font(15, theme::TEXT)))?;
        }
        Ok(())
    }
}

impl Subplot {
    fn points(&self) -> impl Iterator<Item = &PlotPoint> {
        self.lines.iter().flat_map(|line| &line.points)
    }
}

/// Formats a tick label, without floating-point rounding noise and without the sign of -0.
fn number(value: f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}

fn short(name: &str) -> String {
    xml_text(name).chars().take(MAX_NAME).collect()
}

/// Replaces control characters and noncharacters, which XML cannot represent at all. Markup is
/// escaped later, by the SVG backend.
fn xml_text(name: &str) -> String {
    let is_noncharacter =
        |c: char| matches!(c, '\u{fdd0}'..='\u{fdef}') || c as u32 & 0xfffe == 0xfffe;
    dot64_games::platform::printable(name).replace(is_noncharacter, "\u{fffd}")
}

fn font(size: u32, colour: Rgb888) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&rgb(colour))
}

fn rgb(colour: Rgb888) -> RGBColor {
    RGBColor(colour.r(), colour.g(), colour.b())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_of_a_name_becomes_one_that_xml_allows() {
        let is_allowed =
            |c| matches!(c, ' '..='\u{d7ff}' | '\u{e000}'..='\u{fffd}' | '\u{10000}'..);
        assert!(xml_text(&('\0'..=char::MAX).collect::<String>()).chars().all(is_allowed));
        assert_eq!(xml_text("é\u{ffff}🐟\u{1fffe}"), "é\u{fffd}🐟\u{fffd}");
    }

    #[test]
    fn no_name_is_ever_markup() {
        let name = || String::from("<script>&\x07");
        let points = vec![PlotPoint { x: 0.0, y: 1.0, spread: Some(0.5) }];
        let lines = vec![PlotLine { colour: COLOURS[0], width: 1, points }];
        let subplots = vec![Subplot { y_label: name(), legend: vec![(name(), COLOURS[0])], lines }];
        let chart = SvgChart { title: name(), x_label: name(), categories: vec![name()], subplots };
        let svg = chart.svg().unwrap();
        assert_eq!(svg.matches("&lt;script&gt;&amp;\u{fffd}").count(), 5);
        assert!(!svg.contains("<script"));
    }
}
