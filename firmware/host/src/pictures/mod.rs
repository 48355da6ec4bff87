//! Reads the pictures of `show` from files, arguments and pipes, and fits them to a panel.
//!
//! A file's format is detected from its contents. Each picture keeps its own size until it is
//! drawn. The panel's size is needed earlier only to tell an icon from a larger image, and to find
//! where each picture of a stream ends.

mod diagnostic;
mod image;
mod options;
mod picture;
mod stream;
#[cfg(test)]
mod tests;
mod text;

use std::io::ErrorKind;
use std::path::Path;

pub(crate) use diagnostic::MAX_PICTURES;
use diagnostic::{Diagnostic, FORMATS, SHAPE, check_count};
use dot64_core::SIDE;
use dot64_core::text::decode;
use dot64_games::platform::normalise;
pub use image::decode_icon;
pub(crate) use options::{ReadOptions, ReadRequest};
use picture::Parsed;
pub(crate) use picture::SourcePicture;
pub(crate) use stream::PictureStream;
use text::Ones;
use text::digits::BYTE_ORDER_MARK;

use crate::failure::Failure;
use crate::files::read_limited;

const MEGABYTE: usize = 1 << 20;
const MAX_IMAGE_BYTES: usize = 16 * MEGABYTE;
const MAX_TEXT_BYTES: usize = MEGABYTE;
/// `show` prints this many warnings about its files, and counts the rest.
const MAX_HINTS: usize = 5;
/// One or more pictures, and the warnings from reading them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Animation {
    pictures: Vec<SourcePicture>,
    hints: Vec<String>,
}

impl Animation {
    /// Reads the arguments of `show`, which are either a picture in a text format or the paths of
    /// files.
    pub(crate) fn from_words(words: &[String], request: ReadRequest<'_>) -> Result<Self, Failure> {
        let typed = words.join(" ").replace(BYTE_ORDER_MARK, "");
        let why = match text::read(&typed, Ones::Faint, request.options) {
            Ok(Parsed { pictures, warnings }) => {
                let hints = warnings.into_iter().map(|diagnostic| diagnostic.text).collect();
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

    fn from_files(paths: &[String], request: ReadRequest<'_>) -> Result<Self, Failure> {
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

    /// Reads the contents of a file. The path is only used in messages.
    fn from_bytes(path: &str, bytes: &[u8], request: ReadRequest<'_>) -> Result<Self, Failure> {
        let found = read(bytes, request).map_err(|why| Failure::Input(why.about(path)))?;
        let hints = found.warnings.iter().map(|hint| hint.about(path)).collect();
        Ok(Self { pictures: found.pictures, hints })
    }

    /// There is always at least one picture.
    pub(crate) fn pictures(&self) -> &[SourcePicture] {
        &self.pictures
    }

    /// Returns warnings about anything that may not look as the user intended.
    pub(crate) fn hints(&self) -> Vec<String> {
        let mut hints: Vec<_> = self.hints.iter().take(MAX_HINTS).cloned().collect();
        if self.hints.len() > MAX_HINTS {
            hints.push(format!("there are {} more such warnings", self.hints.len() - MAX_HINTS));
        }
        if self.pictures.iter().all(SourcePicture::is_faint) {
            hints.extend(self.pictures.iter().find_map(SourcePicture::hint).map(String::from));
        }
        hints
    }
}

fn read(bytes: &[u8], request: ReadRequest<'_>) -> Result<Parsed, Diagnostic> {
    let within = |limit: usize, what: &str| match bytes.len() > limit {
        true => Err(Diagnostic::new(format!("{what} may have at most {} MB", limit / MEGABYTE))),
        false => Ok(()),
    };
    if let Some(file_type) = image::FileType::of(bytes) {
        if request.options.are_for_arrays() {
            let why = "this is an image, and --array, --format and --zigzag are for programs";
            return Err(Diagnostic::new(why));
        }
        within(MAX_IMAGE_BYTES, "an image")?;
        return image::read(file_type, bytes, request);
    }
    let start = normalise(&decode(&bytes[..bytes.len().min(1024)]));
    if start.chars().filter(|&c| c < ' ' && c != '\n').count() > 2 {
        return Err(Diagnostic::new(format!("this is not a picture in a known format; {FORMATS}")));
    }
    within(MAX_TEXT_BYTES, "a file of text")?;
    text::read(&normalise(&decode(bytes)), Ones::On, request.options)
}

/// Whether an argument that is not a picture was probably meant as a path.
fn is_path(word: &str) -> bool {
    let path = Path::new(word);
    let is_name_letter = |c: &char| c.is_alphabetic() && !"abcdefxABCDEFX".contains(*c);
    let is_name =
        word.chars().filter(is_name_letter).count() > 2 && !word.contains(['{', '=', '"']);
    let ending = path.extension().and_then(|ending| ending.to_str()).unwrap_or_default();
    let has_ending = ending.starts_with(|c: char| c.is_alphabetic() && !"xX".contains(c));
    is_name || has_ending || path.exists() && word.contains(char::is_alphanumeric)
}
