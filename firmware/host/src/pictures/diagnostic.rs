//! The errors and warnings that the readers of pictures report.

pub(crate) const MAX_PICTURES: usize = 1000;
pub(super) const SHAPE: &str = "a picture is 8 rows of 8 hex digits, separated by / or spaces";
pub(super) const FORMATS: &str = "show takes PNG, GIF, JPEG, WebP, BMP and PNM, rows of hex digits or \
                                  of # and ., arrays from a sketch, and Sense HAT and micro:bit pictures";

/// An error or a warning about a file. The caller adds the file's path.
#[derive(Clone, Debug)]
pub(super) struct Diagnostic {
    pub(super) line: Option<usize>,
    pub(super) text: String,
}

pub(super) fn check_count(pictures: usize) -> Result<(), Diagnostic> {
    if pictures > MAX_PICTURES {
        return Err(Diagnostic::new(format!(
            "an animation may have at most {MAX_PICTURES} pictures"
        )));
    }
    Ok(())
}

impl Diagnostic {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { line: None, text: text.into() }
    }

    pub(super) fn at(line: usize, text: impl Into<String>) -> Self {
        Self { line: Some(line), text: text.into() }
    }

    pub(super) fn about(&self, path: &str) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{path}{line}: {}", self.text)
    }
}
