//! Plays the pictures of `show` in order, from the arguments or from stdin.

use std::io::Read;
use std::mem;
use std::time::Duration;

use dot64_games::{Canvas, PanelSpec};

use super::feed::{Feed, FeedMode};
use super::options::{FPS, MessageOptions, Repeat};
use super::state::{MessageState, STALE_AFTER, TICK};
use crate::failure::Failure;
use crate::output::{WarningLog, warn};
use crate::pictures::{
    Animation, MAX_PICTURES, PictureStream, ReadOptions, ReadRequest, SourcePicture,
};

const DEFAULT_DELAY: Duration = Duration::from_millis(250);
/// The last picture of a stream stays this long, because it would otherwise never be seen.
const LAST_DELAY: Duration = Duration::from_secs(1);

pub(super) struct Slideshow {
    pictures: Feed<SourcePicture>,
    is_stream: bool,
    /// The time for each picture, if `--fps` was given.
    delay: Option<Duration>,
    style: MessageOptions,
    repeat: Repeat,
    /// The number of the current pass through the pictures, from 1.
    pass: u32,
    /// The pictures of this pass so far, kept only if there will be another pass.
    shown: Vec<SourcePicture>,
    picture: Option<SourcePicture>,
    is_drawn: bool,
    age: Duration,
    /// Created by a stream's first warning, so that only one is given.
    log: Option<WarningLog>,
}

impl Slideshow {
    pub(super) fn new(
        words: &[String],
        reading: &ReadOptions,
        stdin: Option<(impl Read + Send + 'static, FeedMode)>,
        panel: PanelSpec,
        fps: Option<f64>,
        style: MessageOptions,
    ) -> Result<Self, Failure> {
        let is_stream = stdin.is_some();
        let (pictures, usual) = match stdin {
            Some(_) if reading.is_any_given() => {
                let why = "--size, --array, --format, --zigzag and --background are for files; \
                           on stdin, print a size such as 16x16 before the pictures";
                return Err(Failure::Input(why.into()));
            }
            Some((stdin, mode)) => {
                (Feed::spawn(PictureStream::new(stdin, panel), mode), Repeat::Times(1))
            }
            None => {
                let animation = Animation::from_words(words, ReadRequest::new(panel, reading))?;
                animation.hints().iter().for_each(warn);
                (Feed::of(animation.pictures().iter().cloned()), Repeat::Forever)
            }
        };
        Ok(Self {
            pictures,
            is_stream,
            delay: fps.map(|fps| Duration::from_secs_f64(fps.recip())),
            style,
            repeat: style.repeat.unwrap_or(usual),
            pass: 1,
            shown: Vec::new(),
            picture: None,
            is_drawn: false,
            age: Duration::ZERO,
            log: None,
        })
    }

    pub(super) fn tick(&mut self) -> Result<MessageState, Failure> {
        self.pictures.poll();
        self.age += TICK;
        while let Some(late) = self.age.checked_sub(self.delay())
            && let Some(next) = self.next()?
        {
            // Carry over less than a tick to keep the frame rate, but do not catch up after waiting
            // for stdin.
            self.age = if late < TICK { late } else { Duration::ZERO };
            (self.picture, self.is_drawn) = (Some(next), false);
        }
        let is_timed_stream = self.is_stream && self.style.duration.is_some();
        let last_delay = if self.is_stream { self.delay().max(LAST_DELAY) } else { self.delay() };
        Ok(if is_timed_stream && self.picture.is_some() {
            MessageState::Showing
        } else if self.pictures.is_over() && self.age >= last_delay {
            MessageState::Done
        } else if self.picture.is_none() || self.age > self.delay() + STALE_AFTER {
            MessageState::Idle
        } else {
            MessageState::Showing
        })
    }

    /// Whether the current picture has been drawn. Scaling it again at every tick would be wasted.
    pub(super) fn is_drawn(&self) -> bool {
        self.is_drawn
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        self.is_drawn = true;
        if let Some(picture) = &self.picture {
            picture.draw(canvas, self.style.colour);
        }
    }

    pub(super) fn is_endless(&self) -> bool {
        self.is_stream || self.repeat == Repeat::Forever
    }

    /// The minimum time for which the current picture stays.
    fn delay(&self) -> Duration {
        let Some(picture) = &self.picture else { return Duration::ZERO };
        let usual = if self.is_stream { TICK } else { DEFAULT_DELAY };
        let least = Duration::from_secs_f64(FPS.end().recip());
        self.delay.or(picture.delay()).unwrap_or(usual).max(least)
    }

    fn next(&mut self) -> Result<Option<SourcePicture>, Failure> {
        if self.pictures.is_over() && !self.shown.is_empty() {
            self.pictures = Feed::of(mem::take(&mut self.shown));
            self.pass = self.pass.saturating_add(1);
        }
        let Some(picture) = self.pictures.take()? else { return Ok(None) };
        if self.is_stream
            && self.log.is_none()
            && let Some(hint) = picture.hint()
        {
            self.log.insert(WarningLog::default()).add(hint);
        }
        if !self.repeat.is_over_after(self.pass) {
            if self.shown.len() == MAX_PICTURES {
                let why = format!("stdin: --repeat takes at most {MAX_PICTURES} pictures");
                return Err(Failure::Input(why));
            }
            self.shown.push(picture.clone());
        }
        Ok(Some(picture))
    }
}
