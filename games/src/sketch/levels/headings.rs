//! Recognises the headings that published Sokoban collections put between their levels, so that
//! those files load unedited.

/// The words that begin a heading such as `Title: The cellar`.
const HEADINGS: [&str; 12] = [
    "author",
    "collection",
    "comment",
    "comment-end",
    "copyright",
    "date",
    "description",
    "email",
    "homepage",
    "title",
    "url",
    "website",
];

/// The word before the colon, if the line begins with one of the [`HEADINGS`].
fn heading_word(line: &str) -> Option<&'static str> {
    let (word, _) = line.split_once(':')?;
    HEADINGS.into_iter().find(|known| known.eq_ignore_ascii_case(word.trim()))
}

/// Whether a line is like `Title: The cellar`, `Level 2`, `; Level 2` or `; 2`. Unlike other
/// comments, these also end the level above them.
pub(super) fn is_heading(line: &str) -> bool {
    let is_number = |text: &str| {
        let word = text.trim_start().split([' ', ':', '.']).next().unwrap_or("");
        word.parse::<u32>().is_ok()
    };
    let line = line.trim();
    let comment = line.strip_prefix(';').map(str::trim_start);
    let after_level = comment.unwrap_or(line).split_at_checked("level".len());
    heading_word(line).is_some()
        || comment.is_some_and(|comment| comment.parse::<u32>().is_ok())
        || after_level
            .is_some_and(|(word, rest)| word.eq_ignore_ascii_case("level") && is_number(rest))
}

/// Skips the lines that continue a heading: the text of a comment or a description, or a level's
/// name in quotes.
pub(super) fn skip_rest_of_heading<'a>(
    heading: &str,
    lines: &mut (impl Iterator<Item = (usize, &'a str)> + Clone),
) {
    let word = heading_word(heading);
    if word == Some("comment") {
        let mut ahead = lines.clone();
        if ahead.find_map(|(_, line)| heading_word(line)) == Some("comment-end") {
            *lines = ahead;
            return;
        }
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_prose = matches!(word, Some("comment" | "description"));
    let continues = |line: &str, is_after_blank: bool| {
        let words = line.trim();
        let is_name = words.starts_with('\'') && words.ends_with('\'');
        // A later paragraph is aligned with the first, which begins after the heading's word.
        let is_aligned = indent(line) > indent(heading) + word.map_or(0, str::len);
        match is_prose {
            true => words.contains(char::is_lowercase) && (is_aligned || !is_after_blank),
            false => is_name && words.contains(char::is_alphabetic) && !is_after_blank,
        }
    };
    loop {
        let mut ahead = lines.clone();
        match ahead.by_ref().enumerate().find(|(_, (_, line))| !line.trim().is_empty()) {
            Some((blanks, (_, line))) if !is_heading(line) && continues(line, blanks > 0) => {
                *lines = ahead;
            }
            _ => return,
        }
    }
}
