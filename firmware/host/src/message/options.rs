//! The command lines of `say` and `show`.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::time::Duration;

use clap::{Args, Command, ValueHint};
use dot64_games::platform::{Marquee, read_colour};
use embedded_graphics::pixelcolor::Rgb888;

use crate::pictures::ReadOptions;

pub(super) const FPS: RangeInclusive<f64> = 0.001..=240.0;
/// The range of `--for`, which goes up to a year.
const SECONDS: RangeInclusive<f64> = 0.01..=31_536_000.0;
/// A prefix that stops clap from taking a word for an option. No real argument can contain it.
pub(super) const PLAIN_WORD: &str = "\0";

/// Scroll a text, or with `-` each line that arrives on stdin
#[derive(Args, Clone, Debug)]
pub struct SayOptions {
    /// The words to scroll
    #[arg(required = true, allow_negative_numbers = true)]
    pub(super) text: Vec<String>,

    #[arg(
        long,
        value_name = "COLUMNS_PER_SECOND",
        value_parser = speed,
        help = format!("How fast it scrolls [default: {}]", Marquee::USUAL_SPEED)
    )]
    pub(super) speed: Option<u32>,

    /// Let a text that fits the panel stand still
    #[arg(long)]
    pub(super) still: bool,

    #[command(flatten)]
    pub(super) style: MessageOptions,
}

/// Show a picture or an animation until stopped, or with `-` each picture that arrives on stdin
#[derive(Args, Clone, Debug)]
pub struct ShowOptions {
    /// An image, a program or a file of text, or eight rows of eight hex digits, separated by / or white space
    #[arg(required = true, value_hint = ValueHint::FilePath)]
    pub(super) picture: Vec<String>,

    /// Pictures a second [default: a file's own pace, 60 from stdin, else 4]
    #[arg(long, value_name = "N", value_parser = |word: &str| number(word, FPS))]
    pub(super) fps: Option<f64>,

    /// Print the buttons, such as "left down" and "left up"; Back or Pause ends it
    #[arg(long)]
    pub(super) keys: bool,

    #[command(flatten)]
    pub(super) style: MessageOptions,

    #[command(flatten)]
    pub(super) reading: ReadOptions,
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub(super) struct MessageOptions {
    /// How often to play it
    #[arg(long, value_name = "N|forever", value_parser = repeat)]
    pub(super) repeat: Option<Repeat>,

    /// End after this long
    #[arg(long = "for", value_name = "SECONDS", value_parser = seconds)]
    pub(super) duration: Option<Duration>,

    /// If stdin is faster than the panel, drop all but the latest rather than fall behind
    #[arg(long)]
    pub(super) latest: bool,

    /// From 1 to 100 [default: the console's setting]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    pub(super) brightness: Option<u8>,

    /// The colour of a text or of a grey picture: a name such as orange, or ff8800
    #[arg(long, alias = "color", value_parser = colour)]
    pub(super) colour: Option<Rgb888>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Repeat {
    Times(u32),
    Forever,
}

impl Repeat {
    pub(super) fn is_over_after(self, passes: u32) -> bool {
        matches!(self, Self::Times(times) if passes >= times)
    }
}

/// Prepares a command line for `command`, so that a word after `say` such as `-5°C` or `-->` is
/// parsed as text.
///
/// clap's own setting for this would also take the real options as text.
pub(crate) fn arguments(
    command: &Command,
    given: impl IntoIterator<Item = OsString>,
) -> Vec<OsString> {
    let say = command.find_subcommand("say").into_iter().flat_map(Command::get_arguments);
    let options = command.get_arguments().chain(say).filter(|it| it.get_action().takes_values());
    let takes_value: Vec<_> =
        options.filter_map(|option| Some(format!("--{}", option.get_long()?))).collect();
    let (mut is_in_say, mut is_value) = (false, false);
    let mark = |argument: OsString| {
        let word = argument.to_str().unwrap_or_default();
        let name = word.trim_start_matches('-');
        let is_text = word.starts_with('-')
            && !matches!(word, "-" | "--")
            && !name.starts_with(|c: char| c.is_ascii_alphabetic());
        let marked = (is_in_say && is_text && !is_value).then(|| format!("{PLAIN_WORD}{word}"));
        is_in_say |= word == "say" && !is_value;
        is_value = takes_value.iter().any(|option| option == word);
        marked.map_or(argument, OsString::from)
    };
    given.into_iter().map(mark).collect()
}

fn number(word: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = word.trim().replace(',', ".").parse().ok().filter(|it| range.contains(it));
    number.ok_or_else(|| format!("it takes a number from {} to {}", range.start(), range.end()))
}

fn whole_number(word: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let number = word.trim().parse().ok().filter(|it| range.contains(it));
    number
        .ok_or_else(|| format!("it takes a whole number from {} to {}", range.start(), range.end()))
}

fn speed(word: &str) -> Result<u32, String> {
    whole_number(word, Marquee::SPEEDS)
}

fn seconds(word: &str) -> Result<Duration, String> {
    number(word, SECONDS).map(Duration::from_secs_f64)
}

fn percent(word: &str) -> Result<u8, String> {
    whole_number(word.trim_end_matches('%'), 1..=100).map(|percent| percent as u8)
}

fn repeat(word: &str) -> Result<Repeat, String> {
    if word.eq_ignore_ascii_case("forever") {
        return Ok(Repeat::Forever);
    }
    whole_number(word, 1..=1_000_000).map(Repeat::Times).map_err(|why| why + ", or forever")
}

fn colour(word: &str) -> Result<Rgb888, String> {
    read_colour(word).map_err(|error| error.to_string())
}
