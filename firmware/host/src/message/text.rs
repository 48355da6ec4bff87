//! Plays the text of `say`, from the arguments or line by line from stdin.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use dot64_core::text::decode;
use dot64_games::platform::{Canvas, Marquee, normalise};
use embedded_graphics::pixelcolor::Rgb888;

use super::escapes::without_escapes;
use super::feed::{Feed, FeedMode};
use super::options::{MessageOptions, Repeat};
use super::state::{MessageState, STALE_AFTER, TICK};
use crate::failure::Failure;
use crate::output::{WarningLog, warn};

/// How long one pass lasts for a text that stands still.
const STILL_PASS: Duration = Duration::from_secs(3);
/// How long a still text is shown when the next line is already waiting.
const MIN_STILL_TIME: Duration = Duration::from_millis(500);
const MAX_LINE_BYTES: usize = 10_000;
/// A warning names this many of the characters that the font lacks, and counts the rest.
const MAX_NAMED: usize = 10;

pub(super) struct TextScroller {
    lines: Feed<String>,
    is_stream: bool,
    speed: u32,
    is_still: bool,
    repeat: Repeat,
    colour: Option<Rgb888>,
    line: Option<ShownLine>,
    /// The characters that the font lacks and that have already been warned about.
    missing: HashSet<char>,
    log: WarningLog,
}

struct ShownLine {
    marquee: Marquee,
    age: Duration,
    /// Whether the last tick ended a pass.
    is_between_passes: bool,
}

impl TextScroller {
    pub(super) fn new(
        words: &[String],
        stdin: Option<(impl Read + Send + 'static, FeedMode)>,
        speed: Option<u32>,
        is_still: bool,
        style: MessageOptions,
    ) -> Self {
        let usual = if style.duration.is_some() { Repeat::Forever } else { Repeat::Times(1) };
        let (text, mut missing) = (without_escapes(&words.join(" ")), HashSet::new());
        // The terminal is not yet in use as the screen, so this warning can be printed at once.
        if let Some(warning) = font_warning(&Marquee::new(&text), &mut missing) {
            warn(warning);
        }
        Self {
            is_stream: stdin.is_some(),
            lines: match stdin {
                Some((stdin, mode)) => Feed::spawn(lines(stdin), mode),
                None => Feed::of([text]),
            },
            speed: speed.unwrap_or(Marquee::USUAL_SPEED),
            is_still,
            repeat: style.repeat.unwrap_or(usual),
            colour: style.colour,
            line: None,
            missing,
            log: WarningLog::default(),
        }
    }

    pub(super) fn tick(&mut self, canvas: &mut Canvas) -> Result<MessageState, Failure> {
        self.lines.poll();
        if self.line.as_ref().is_none_or(|line| self.is_over(line)) {
            self.line = self.lines.take()?.map(|text| self.start(&text, canvas));
        }
        let Some(line) = &mut self.line else {
            return Ok(if self.lines.is_over() { MessageState::Done } else { MessageState::Idle });
        };
        let passes = line.marquee.passes();
        line.marquee.tick();
        line.is_between_passes = line.marquee.passes() > passes;
        line.age += TICK;
        let has_stood_enough = line.marquee.is_still()
            && self.repeat.is_over_after(line.passes())
            && line.age > STALE_AFTER;
        Ok(if has_stood_enough && self.is_stream {
            MessageState::Idle
        } else {
            MessageState::Showing
        })
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        if let Some(line) = &mut self.line {
            line.marquee.show(canvas);
        }
    }

    pub(super) fn is_endless(&self) -> bool {
        self.repeat == Repeat::Forever || self.is_stream && self.is_still
    }

    pub(super) fn skip_line(&mut self) -> bool {
        self.line = None;
        self.is_stream && !self.is_endless()
    }

    fn start(&mut self, text: &str, canvas: &mut Canvas) -> ShownLine {
        let mut marquee = Marquee::new(text).with_speed(self.speed);
        if let Some(warning) = font_warning(&marquee, &mut self.missing) {
            self.log.add(&warning);
        }
        if let Some(colour) = self.colour {
            marquee = marquee.with_colour(colour);
        }
        if self.is_still {
            marquee = marquee.still_if_it_fits();
        }
        // Showing it once tells the marquee how wide the panel is.
        marquee.show(canvas);
        ShownLine { marquee, age: Duration::ZERO, is_between_passes: false }
    }

    /// Whether a line has been shown for long enough. One that stands still, or repeats for ever,
    /// stays until the next line arrives.
    fn is_over(&self, line: &ShownLine) -> bool {
        match (line.marquee.is_still(), self.lines.has_next(), self.repeat) {
            (true, true, _) => line.age >= MIN_STILL_TIME,
            (true, false, _) if !self.lines.is_over() => false,
            (false, true, Repeat::Forever) => line.is_between_passes,
            (.., repeat) => repeat.is_over_after(line.passes()),
        }
    }
}

impl ShownLine {
    fn passes(&self) -> u32 {
        if self.marquee.is_still() {
            self.age.div_duration_f64(STILL_PASS) as u32
        } else {
            self.marquee.passes()
        }
    }
}

/// Returns a warning that names the characters that the font lacks, except those already in
/// `known`.
fn font_warning(marquee: &Marquee, known: &mut HashSet<char>) -> Option<String> {
    let new: Vec<_> = marquee.missing_glyphs().filter(|&c| known.insert(c)).collect();
    let name = |c: &char| format!("{c} (U+{:04X})", u32::from(*c));
    let mut names: Vec<_> = new.iter().take(MAX_NAMED).map(name).collect();
    if new.len() > MAX_NAMED {
        names.push(format!("and {} more", new.len() - MAX_NAMED));
    }
    (!new.is_empty())
        .then(|| format!("the font lacks these, and draws boxes: {}", names.join(", ")))
}

/// Yields each line that is not blank, as soon as it is complete.
fn lines(input: impl Read) -> impl Iterator<Item = Result<String, Failure>> {
    let mut input = BufReader::new(input);
    let read = move |number: u64| {
        let mut bytes = Vec::new();
        match input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes) {
            Ok(0) => None,
            Ok(count) if count > MAX_LINE_BYTES && !bytes.ends_with(b"\n") => {
                Some(Err(Failure::Input(format!(
                    "stdin:{number}: a line has at most {MAX_LINE_BYTES} bytes"
                ))))
            }
            Ok(_) => Some(Ok(without_escapes(normalise(&decode(&bytes)).trim_end_matches('\n')))),
            Err(error) => Some(Err(Failure::System(format!("cannot read stdin: {error}")))),
        }
    };
    (1..).map_while(read).filter(|line| !line.as_ref().is_ok_and(|text| text.trim().is_empty()))
}
