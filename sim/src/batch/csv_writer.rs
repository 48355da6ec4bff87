//! Writes CSV files, in which a name from a user's file can never act as a formula.

use dot64_games::platform::printable;
use dot64_host::Failure;

use crate::batch::output::{OutputWriter, Target};

pub(super) struct CsvWriter {
    target: Target,
    writer: csv::Writer<OutputWriter>,
}

impl CsvWriter {
    pub(super) fn create(
        target: &Target,
        headings: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Failure> {
        let writer = csv::Writer::from_writer(target.create()?);
        let mut table = Self { target: target.clone(), writer };
        table.add(distinct(headings))?;
        Ok(table)
    }

    pub(super) fn add(&mut self, fields: impl IntoIterator<Item = String>) -> Result<(), Failure> {
        self.writer.write_record(fields).map_err(|error| self.target.failure(error))
    }

    pub(super) fn has_reader(&self) -> bool {
        self.writer.get_ref().has_reader()
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        self.writer.into_inner().map_err(|error| self.target.failure(error.error()))?.finish()
    }

    pub(super) fn flush(&mut self) -> Result<(), Failure> {
        self.writer.flush().map_err(|error| self.target.failure(error))
    }
}

/// Makes a field from a user's name. A name that a spreadsheet would take for a formula gets a
/// leading apostrophe.
pub(super) fn text(name: &str) -> String {
    let name = printable(name);
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}

/// Makes headings from names, and adds apostrophes to one that repeats an earlier heading.
fn distinct(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut headings = Vec::new();
    for name in names {
        let mut heading = text(name.as_ref());
        while headings.contains(&heading) {
            heading.insert(0, '\'');
        }
        headings.push(heading);
    }
    headings
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_heading_is_a_formula_or_a_twin() {
        assert_eq!(
            super::distinct(["seed", "=1+1", "@x", "seed", "été"]),
            ["seed", "'=1+1", "'@x", "'seed", "été"]
        );
    }
}
