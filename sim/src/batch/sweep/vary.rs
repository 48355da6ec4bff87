//! Parses `--vary`, and makes the grid of all combinations of the varied settings.

use dot64_games::platform::{SettingKind, Settings};
use dot64_host::Failure;

/// The most rows of a whole sweep, and so also the most values of one range.
pub(super) const MAX_ROWS: usize = 10_000;
/// Ranges count in millionths, so that steps of 0.1 add up exactly.
const DECIMALS: usize = 6;
const ONE: i64 = 10_i64.pow(DECIMALS as u32);
const FORM: &str = "--vary takes NAME=FROM..TO:STEP or NAME=A,B,C";

pub(super) struct SweepAxis {
    pub(super) names: Vec<String>,
    pub(super) values: Vec<String>,
    /// False if the values are words or names, even ones such as `007` and `1e3`.
    is_numeric: bool,
}

impl SweepAxis {
    /// Parses one `--vary`. It does not check that the settings allow the values.
    pub(super) fn read(text: &str, settings: &Settings) -> Result<Self, Failure> {
        let (names, values) =
            text.split_once('=').ok_or_else(|| Failure::Input(format!("{FORM}, not '{text}'")))?;
        let list = |text: &str| text.split(',').map(|word| word.trim().into()).collect();
        let names: Vec<String> = list(names);
        let values = match values.split_once("..") {
            Some((from, rest)) => range(from, rest),
            None if values.trim().is_empty() => Err(format!("there are no values; {FORM}")),
            None => Ok(list(values)),
        };
        let values = values.map_err(|why| {
            let allowed = names.iter().filter_map(|name| allowed(settings, name));
            Failure::Input(format!("--vary {text}: {why}{}", allowed.collect::<String>()))
        })?;
        let takes_words = |name: &String| {
            let setting = settings.iter().find(|(it, _)| it.name.eq_ignore_ascii_case(name));
            setting
                .is_some_and(|(it, _)| matches!(it.kind, SettingKind::Choice | SettingKind::Text))
        };
        Ok(Self { is_numeric: !names.iter().any(takes_words), names, values })
    }

    /// Returns one of the values as a number, if the settings of this axis take numbers.
    pub(super) fn number(&self, value: &str) -> Option<f64> {
        value.parse().ok().filter(|number: &f64| self.is_numeric && number.abs() < 1e15)
    }
}

fn allowed(settings: &Settings, name: &str) -> Option<String> {
    let is_it = |other: &str| other.to_lowercase() == name.to_lowercase();
    let of_setting = settings.iter().find(|(setting, _)| is_it(setting.name));
    let allowed =
        of_setting.map(|(setting, _)| settings.allowed(setting).to_string()).or_else(|| {
            let range = settings.parameters().iter().find(|it| is_it(it.name()))?.range();
            Some(format!("{} to {}", range.start(), range.end()))
        })?;
    Some(format!(". {name} takes {allowed}"))
}

fn range(from: &str, rest: &str) -> Result<Vec<String>, String> {
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let (from, to, step) = (millionths(from)?, millionths(to)?, millionths(step)?);
    if from > to || step <= 0 {
        return Err("the range is empty; FROM is at most TO, and STEP is above 0".into());
    }
    let count = (to - from) / step + 1;
    if count > MAX_ROWS as i64 {
        return Err(format!("that is {count} values, and the most is {MAX_ROWS}"));
    }
    Ok((0..count).map(|index| decimal(from + index * step)).collect())
}

fn millionths(text: &str) -> Result<i64, String> {
    let text = text.trim();
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let is_plain = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    let fits =
        (whole.len() <= 12 && fraction.len() <= DECIMALS) && whole.len() + fraction.len() > 0;
    let number = format!("{whole}{fraction:0<DECIMALS$}").parse::<i64>().ok();
    number.filter(|_| is_plain && fits).map(|number| sign * number).ok_or_else(|| {
        format!("'{text}' is not a number of up to 12 digits and {DECIMALS} decimals; {FORM}")
    })
}

fn decimal(millionths: i64) -> String {
    let (sign, size) = (if millionths < 0 { "-" } else { "" }, millionths.abs());
    let text = format!("{sign}{}.{:0DECIMALS$}", size / ONE, size % ONE);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// Every combination of the axes' values. The first axis changes most slowly.
pub(super) struct SweepGrid {
    pub(super) axes: Vec<SweepAxis>,
    pub(super) rows: usize,
}

impl SweepGrid {
    pub(super) fn new(axes: Vec<SweepAxis>) -> Result<Self, Failure> {
        let names: Vec<_> =
            axes.iter().flat_map(|it| &it.names).map(|it| it.to_lowercase()).collect();
        if let Some(twice) = (1..names.len()).find(|&at| names[..at].contains(&names[at])) {
            return Err(Failure::Input(format!("--vary names '{}' twice", names[twice])));
        }
        let rows = axes.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul);
        if rows > MAX_ROWS {
            return Err(Failure::Input(format!(
                "--vary makes {rows} rows, and the most is {MAX_ROWS}; take larger steps"
            )));
        }
        Ok(Self { axes, rows })
    }

    /// Returns how many rows there are for each value of the first axis.
    pub(super) fn rows_per_value(&self) -> usize {
        self.axes.iter().skip(1).map(|axis| axis.values.len()).product()
    }

    /// Returns each axis with its value in this row.
    pub(super) fn values(&self, row: usize) -> impl Iterator<Item = (&SweepAxis, &str)> {
        let mut stride = self.rows;
        self.axes.iter().map(move |axis| {
            stride /= axis.values.len();
            (axis, axis.values[row / stride % axis.values.len()].as_str())
        })
    }

    /// Describes a row in the form that `--set` takes, for messages.
    pub(super) fn label(&self, row: usize) -> String {
        let changes = self.changes(row).map(|(name, value)| format!("{name}={value}"));
        changes.collect::<Vec<_>>().join(" ")
    }

    /// Returns the name of each varied setting with its value in this row.
    pub(super) fn changes(&self, row: usize) -> impl Iterator<Item = (&str, &str)> {
        self.values(row).flat_map(|(axis, value)| axis.names.iter().map(move |it| (&**it, value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<String, String> {
        let (from, rest) = text.split_once("..").unwrap();
        range(from, rest).map(|values| values.join(" "))
    }

    #[test]
    fn decimal_steps_do_not_drift() {
        assert_eq!(values("0..1:0.1").unwrap(), "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1");
        assert_eq!(values("-0,1..0,1:.05").unwrap(), "-0.1 -0.05 0 0.05 0.1");
        assert_eq!(values("10..105:45").unwrap(), "10 55 100");
        assert_eq!(values(" 2 .. 4.0").unwrap(), "2 3 4");
    }

    #[test]
    fn a_range_that_is_empty_huge_or_no_range_is_refused() {
        for (text, said) in [
            ("2..1:1", "empty"),
            ("1..2:0", "empty"),
            ("1..2:-1", "empty"),
            ("0..10000", "10001 values"),
            ("-999999999999..999999999999:0.000001", "the most is"),
            ("0..1:0.0000001", "6 decimals"),
            ("0..1e99", "'1e99' is not"),
            ("..5", "'' is not"),
            ("--1..+5", "'--1' is not"),
        ] {
            assert!(values(text).unwrap_err().contains(said), "{text}");
        }
    }
}
