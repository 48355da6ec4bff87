//! Messages: the texts of `say` and the pictures of `show`.
//!
//! The same [`MessagePlayer`] plays a message on its own panel, into a recording, or through a
//! running console.

mod escapes;
mod feed;
mod key_printer;
mod options;
mod player;
mod slides;
mod state;
#[cfg(test)]
pub(crate) mod tests;
mod text;

use std::io::{self, Read};

use dot64_games::{Canvas, PanelSpec, TICKS_PER_SECOND};
pub(crate) use escapes::without_escapes;
use feed::FeedMode;
pub(crate) use key_printer::KeyPrinter;
pub(crate) use options::arguments;
use options::{MessageOptions, PLAIN_WORD, Repeat};
pub use options::{SayOptions, ShowOptions};
use player::ContentPlayer;
pub(crate) use player::MessagePlayer;
use slides::Slideshow;
pub(crate) use state::MessageState;
use text::TextScroller;

use crate::failure::Failure;
use crate::pictures::ReadOptions;

/// A text or pictures, and how to show them. It is made from [`SayOptions`] or [`ShowOptions`].
#[derive(Clone, Debug)]
pub struct Message {
    content: Content,
    is_from_stdin: bool,
    style: MessageOptions,
    /// Whether it is being recorded. A recording waits for its input, and does not run in real
    /// time.
    is_recorded: bool,
}

#[derive(Clone, Debug)]
enum Content {
    Text { words: Vec<String>, speed: Option<u32>, is_still: bool },
    Pictures { words: Vec<String>, fps: Option<f64>, prints_keys: bool, reading: ReadOptions },
}

impl Message {
    /// Plays the message as fast as possible, and passes the canvas to `take` at every `ticks`th
    /// tick, until `take` returns false. A message that would repeat for ever is played once.
    ///
    /// # Errors
    /// If the input is refused, or `take` fails.
    pub fn record(
        mut self,
        panel: PanelSpec,
        ticks: u32,
        mut take: impl FnMut(&Canvas) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        if self.prints_keys() {
            return Err(Failure::Input("a recording has no buttons for --keys to print".into()));
        }
        (self.is_recorded, self.style.latest) = (true, false);
        if self.style.duration.is_none() && !matches!(self.style.repeat, Some(Repeat::Times(_))) {
            self.style.repeat = Some(Repeat::Times(1));
        }
        if let (Content::Pictures { fps, .. }, true) = (&mut self.content, self.is_from_stdin) {
            // Match the recording's frame rate, so that no picture falls between two frames.
            fps.get_or_insert(f64::from(TICKS_PER_SECOND) / f64::from(ticks.max(1)));
        }
        let mut player = self.open(panel)?.simulated();
        for tick in (0..ticks.max(1)).cycle() {
            if player.tick()? == MessageState::Done || tick == 0 && !take(player.canvas())? {
                break;
            }
        }
        Ok(())
    }

    /// Reads and checks any files, and starts to read stdin if that is the source.
    pub(crate) fn open(&self, panel: PanelSpec) -> Result<MessagePlayer, Failure> {
        self.open_with(panel, io::stdin())
    }

    fn open_with(
        &self,
        panel: PanelSpec,
        stdin: impl Read + Send + 'static,
    ) -> Result<MessagePlayer, Failure> {
        let style = self.style;
        let mode = match (self.is_recorded, style.latest) {
            (true, _) => FeedMode::Lockstep,
            (false, true) => FeedMode::Latest,
            (false, false) => FeedMode::Every,
        };
        let stdin = self.is_from_stdin.then_some((stdin, mode));
        let content = match &self.content {
            Content::Text { words, speed, is_still } => {
                ContentPlayer::Text(TextScroller::new(words, stdin, *speed, *is_still, style))
            }
            Content::Pictures { words, fps, reading, .. } => {
                ContentPlayer::Slideshow(Slideshow::new(words, reading, stdin, panel, *fps, style)?)
            }
        };
        Ok(MessagePlayer::new(content, panel, style))
    }

    /// Whether `--keys` was given, so that button presses are printed on standard output.
    pub fn prints_keys(&self) -> bool {
        matches!(self.content, Content::Pictures { prints_keys: true, .. })
    }

    /// The command-line arguments that may name files to read.
    pub fn paths(&self) -> &[String] {
        match &self.content {
            Content::Pictures { words, .. } if !self.is_from_stdin => words,
            _ => &[],
        }
    }

    /// Whether the message lasts until stdin ends, which may never happen.
    pub fn may_be_endless(&self) -> bool {
        self.is_from_stdin && self.style.duration.is_none()
    }

    /// Whether it reads stdin.
    pub fn is_from_stdin(&self) -> bool {
        self.is_from_stdin
    }

    fn new(content: Content, style: MessageOptions) -> Self {
        let (Content::Text { words, .. } | Content::Pictures { words, .. }) = &content;
        Self { is_from_stdin: words == &["-"], content, style, is_recorded: false }
    }
}

impl From<SayOptions> for Message {
    fn from(SayOptions { text, speed, still, style }: SayOptions) -> Self {
        let words = text.iter().map(|word| word.replace(PLAIN_WORD, "")).collect();
        Self::new(Content::Text { words, speed, is_still: still }, style)
    }
}

impl From<ShowOptions> for Message {
    fn from(ShowOptions { picture, fps, keys, style, reading }: ShowOptions) -> Self {
        Self::new(Content::Pictures { words: picture, fps, prints_keys: keys, reading }, style)
    }
}
