//! The pictures of `show`: reading them from files, arguments and pipes, and fitting them to a panel.
//!
//! A file's format is told from its contents. Each picture keeps its own size until it is drawn. The
//! panel tells an icon from a larger image, and tells a stream where each picture ends.

mod image;
mod options;
mod picture;
mod stream;
#[cfg(test)]
mod tests;
mod text;

use std::io::ErrorKind;
use std::path::Path;

use dot64_core::text::decode;
use dot64_games::platform::{PanelSpec, normalise};

use crate::failure::Failure;
use crate::files::read_limited;
pub(crate) use options::ReadOptions;
use options::Size;
pub(crate) use picture::Picture;
pub(crate) use stream::Stream;
use text::Ones;

pub(crate) const MAX_PICTURES: usize = 1000;
const MEGABYTE: usize = 1 << 20;
const MAX_IMAGE_BYTES: usize = 16 * MEGABYTE;
const MAX_TEXT_BYTES: usize = MEGABYTE;
/// Of the bare matrix.
const SIDE: usize = 8;
/// Of any panel, and so of any picture that is kept.
const MAX_SIDE: usize = 64;
const SHAPE: &str = "a picture is 8 rows of 8 hex digits, separated by / or spaces";
const FORMATS: &str = "show takes PNG, GIF, JPEG, WebP, BMP and PNM, rows of hex digits or \
                       of # and ., arrays from a sketch, and Sense HAT and micro:bit pictures";
/// After this many warnings about its files, `show` counts the rest.
const MAX_HINTS: usize = 5;
/// It comes along unseen when a picture is copied from a file.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// One picture or more.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Animation {
    pictures: Vec<Picture>,
    hints: Vec<String>,
}

/// The panel that pictures are read for, and how.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    panel: Size,
    options: &'a ReadOptions,
}

/// What a reader found, and what it has to say about that.
#[derive(Clone, Default)]
struct Found {
    pictures: Vec<Picture>,
    remarks: Vec<Remark>,
}

/// An error or a hint, which lacks only the file's path.
#[derive(Clone, Debug)]
struct Remark {
    line: Option<usize>,
    text: String,
}

impl<'a> Request<'a> {
    pub(crate) fn new(panel: PanelSpec, options: &'a ReadOptions) -> Self {
        Self { panel: panel.into(), options }
    }
}

impl Animation {
    /// The arguments of `show`: a picture in any form of text, or else the paths of files.
    pub(crate) fn from_words(words: &[String], request: Request<'_>) -> Result<Self, Failure> {
        let typed = words.join(" ").replace(BYTE_ORDER_MARK, "");
        let why = match text::read(&typed, Ones::Faint, request.options) {
            Ok(Found { pictures, remarks }) => {
                let hints = remarks.into_iter().map(|remark| remark.text).collect();
                return Ok(Self { pictures, hints });
            }
            Err(why) => why.text,
        };
        match words {
            _ if words.iter().any(|word| is_path(word)) => Self::from_files(words, request),
            [word] if word.len() < SIDE && !word.is_empty() => {
                Err(Failure::Input(format!("'{word}' is neither a file nor a picture; {SHAPE}")))
            }
            _ => Err(Failure::Input(why)),
        }
    }

    fn from_files(paths: &[String], request: Request<'_>) -> Result<Self, Failure> {
        let mut all = Self::default();
        for path in paths {
            let bytes = read_limited(path.as_ref(), MAX_IMAGE_BYTES).map_err(|error| {
                Failure::Input(match error.kind() {
                    ErrorKind::NotFound => format!("cannot read {path}: there is no such file"),
                    _ => format!("cannot read {path}: {error}"),
                })
            })?;
            let Self { pictures, hints } = Self::from_bytes(path, &bytes, request)?;
            all.pictures.extend(pictures);
            all.hints.extend(hints);
            check_count(all.pictures.len()).map_err(|why| Failure::Input(why.about(path)))?;
        }
        Ok(all)
    }

    /// The contents of a file.
    fn from_bytes(path: &str, bytes: &[u8], request: Request<'_>) -> Result<Self, Failure> {
        let found = read(bytes, request).map_err(|why| Failure::Input(why.about(path)))?;
        let hints = found.remarks.iter().map(|hint| hint.about(path)).collect();
        Ok(Self { pictures: found.pictures, hints })
    }

    /// Never empty.
    pub(crate) fn pictures(&self) -> &[Picture] {
        &self.pictures
    }

    /// Why the user may see something other than was meant.
    pub(crate) fn hints(&self) -> Vec<String> {
        let mut hints: Vec<_> = self.hints.iter().take(MAX_HINTS).cloned().collect();
        if self.hints.len() > MAX_HINTS {
            hints.push(format!("there are {} more such warnings", self.hints.len() - MAX_HINTS));
        }
        if self.pictures.iter().all(Picture::is_faint) {
            hints.extend(self.pictures.iter().find_map(Picture::hint).map(String::from));
        }
        hints
    }
}

fn read(bytes: &[u8], request: Request<'_>) -> Result<Found, Remark> {
    let within = |limit: usize, what: &str| match bytes.len() > limit {
        true => Err(Remark::new(format!("{what} may have at most {} MB", limit / MEGABYTE))),
        false => Ok(()),
    };
    if let Some(file_type) = image::FileType::of(bytes) {
        if request.options.are_for_arrays() {
            let why = "this is an image, and --array, --format and --zigzag are for programs";
            return Err(Remark::new(why));
        }
        within(MAX_IMAGE_BYTES, "an image")?;
        return image::read(file_type, bytes, request);
    }
    let start = normalise(&decode(&bytes[..bytes.len().min(1024)]));
    if start.chars().filter(|&c| c < ' ' && c != '\n').count() > 2 {
        return Err(Remark::new(format!("this is not a picture in a known format; {FORMATS}")));
    }
    within(MAX_TEXT_BYTES, "a file of text")?;
    text::read(&normalise(&decode(bytes)), Ones::On, request.options)
}

/// Whether a word that is no picture was meant for a file.
fn is_path(word: &str) -> bool {
    let path = Path::new(word);
    let is_name_letter = |c: &char| c.is_alphabetic() && !"abcdefxABCDEFX".contains(*c);
    let is_name =
        word.chars().filter(is_name_letter).count() > 2 && !word.contains(['{', '=', '"']);
    let ending = path.extension().and_then(|ending| ending.to_str()).unwrap_or_default();
    let has_ending = ending.starts_with(|c: char| c.is_alphabetic() && !"xX".contains(c));
    is_name || has_ending || path.exists() && word.contains(char::is_alphanumeric)
}

fn check_count(pictures: usize) -> Result<(), Remark> {
    if pictures > MAX_PICTURES {
        return Err(Remark::new(format!("an animation may have at most {MAX_PICTURES} pictures")));
    }
    Ok(())
}

impl Remark {
    fn new(text: impl Into<String>) -> Self {
        Self { line: None, text: text.into() }
    }

    fn at(line: usize, text: impl Into<String>) -> Self {
        Self { line: Some(line), text: text.into() }
    }

    fn about(&self, path: &str) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{path}{line}: {}", self.text)
    }
}
