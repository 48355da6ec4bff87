//! Chooses which of a program's lists to show, and warns about the others.

use dot64_core::text::quoted;

use crate::pictures::diagnostic::{Diagnostic, FORMATS, check_count};
use crate::pictures::options::ReadOptions;
use crate::pictures::picture::Parsed;

/// A message names this many lists, and counts the rest.
const MAX_NAMED: usize = 8;
const ADVICE: &str = "--array chooses lists by name";

/// How sure it is that a list is meant as a picture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Confidence {
    /// Its name or its use shows that it holds pins, times or similar data. It is shown only if
    /// `--array` names it.
    OtherData,
    /// It holds decimals that look like pins or flags.
    Unlikely,
    /// It holds decimals with no helpful type, round numbers such as times, or single-bit masks.
    Possible,
    /// It holds decimals in a table, or decimals of a type such as `byte`.
    Likely,
    /// It is drawn, or written in hex, binary or colours, or as a table of ones and zeros.
    Sure,
}

/// A list or a string that may be a picture, with its pictures or the reason why it has none.
pub(super) struct PictureCandidate<'a> {
    pub(super) name: Option<&'a str>,
    pub(super) line: usize,
    pub(super) confidence: Confidence,
    pub(super) found: Result<Parsed, Diagnostic>,
}

/// Returns the pictures that `--array` names, or else the likeliest ones, with a warning for each
/// guess.
pub(super) fn choose(
    all: &[PictureCandidate<'_>],
    options: &ReadOptions,
) -> Result<Parsed, Diagnostic> {
    use Confidence::{Likely, OtherData, Possible, Sure, Unlikely};

    if !options.arrays.is_empty() {
        return choose_by_name(all, &options.arrays);
    }
    let select = |is: &dyn Fn(&PictureCandidate<'_>) -> bool| {
        all.iter().filter(|it| is(it)).collect::<Vec<_>>()
    };
    // If a list that is surely a picture has a mistake, a doubtful list must not be shown in its
    // place.
    let counts = |it: &&PictureCandidate<'_>| it.found.is_ok() || it.confidence == Sure;
    let best = all.iter().filter(counts).map(|it| it.confidence).max().unwrap_or(OtherData);
    let least = best.clamp(Unlikely, Likely);
    let shown = select(&|it| it.found.is_ok() && it.confidence >= least);
    let Some(first) = shown.first() else { return Err(why_none(all)) };

    let is_told = options.format.is_some() || options.size.is_some();
    if best <= Possible && !is_told && shown.iter().any(|it| it.name != first.name) {
        let why = format!(
            "nothing says which of {} are pictures; name them with --array, or take them all with \
             --format rows",
            names(&shown)
        );
        return Err(Diagnostic::at(first.line, why));
    }

    let mut found = Parsed::default();
    shown.iter().try_for_each(|candidate| found.add(candidate))?;
    let taken = select(&|it| it.found.is_ok() && it.confidence == Likely && best == Sure);
    let left = select(&|it| it.found.is_ok() && it.confidence == Possible && best > Possible);
    for (lists, fate) in [(taken, "taken for pictures too"), (left, "left out")] {
        let hint = format!("plain numbers are {fate}: {}; {ADVICE}", names(&lists));
        found.warnings.extend(lists.first().map(|first| Diagnostic::at(first.line, hint)));
    }
    let refusals =
        all.iter().filter(|it| it.confidence >= Likely).filter_map(PictureCandidate::refusal);
    let left_out =
        |why: Diagnostic| Diagnostic { text: format!("a list is left out: {}", why.text), ..why };
    found.warnings.extend(refusals.map(left_out));
    Ok(found)
}

/// Returns the error of the likeliest list, or says that there is no picture.
fn why_none(all: &[PictureCandidate<'_>]) -> Diagnostic {
    let refused = all.iter().filter(|it| it.found.is_err() && it.confidence > Confidence::Unlikely);
    let likeliest =
        refused.rev().max_by_key(|it| it.confidence).and_then(PictureCandidate::refusal);
    likeliest.unwrap_or_else(|| match all.first() {
        Some(first) => {
            let lists = names(&all.iter().collect::<Vec<_>>());
            let why = "there is no picture in it, only what seems to be pins, times or the like";
            Diagnostic::at(first.line, format!("{why}: {lists}; {ADVICE}"))
        }
        None => Diagnostic::new(format!("there is no picture in it; {FORMATS}")),
    })
}

impl PictureCandidate<'_> {
    fn refusal(&self) -> Option<Diagnostic> {
        self.found.as_ref().err().cloned()
    }
}

fn choose_by_name(
    candidates: &[PictureCandidate<'_>],
    wanted: &[String],
) -> Result<Parsed, Diagnostic> {
    let mut found = Parsed::default();
    for name in wanted {
        let mut named = candidates.iter().filter(|it| it.name == Some(name.trim())).peekable();
        if named.peek().is_none() {
            let known = if candidates.is_empty() {
                "none".into()
            } else {
                names(&candidates.iter().collect::<Vec<_>>())
            };
            let why = format!("no picture is named {}; it has {known}", quoted(name));
            return Err(Diagnostic::new(why));
        }
        named.try_for_each(|candidate| found.add(candidate))?;
    }
    Ok(found)
}

impl Parsed {
    fn add(&mut self, candidate: &PictureCandidate<'_>) -> Result<(), Diagnostic> {
        let Self { pictures, warnings } = candidate.found.clone()?;
        self.pictures.extend(pictures);
        self.warnings.extend(warnings);
        check_count(self.pictures.len())
    }
}

/// Lists candidates for a message, as in `'heart', 'times' and the list on line 9`.
fn names(candidates: &[&PictureCandidate<'_>]) -> String {
    let name = |it: &&PictureCandidate<'_>| {
        it.name.map_or(format!("the list on line {}", it.line), quoted)
    };
    let mut names: Vec<_> = candidates.iter().map(name).collect();
    names.dedup();
    if names.len() > MAX_NAMED {
        let more = format!("{} more", names.len() - MAX_NAMED);
        names.splice(MAX_NAMED.., [more]);
    }
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
