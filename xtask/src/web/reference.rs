//! Extracts the editor's reference text from the manual, so that the two never differ.
//!
//! A part begins at `<!-- reference: KIND -->` and ends at `<!-- end -->`.

use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};
use xshell::Shell;

use crate::Result;

/// Returns an `<article data-kind="KIND">` for each marked part of the Markdown files in `manual`.
pub(super) fn gather(sh: &Shell, manual: &Path) -> Result<String> {
    let mut paths = sh.read_dir(manual)?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.sort();
    paths.iter().map(|path| articles(&sh.read_file(path)?)).collect()
}

fn articles(markdown: &str) -> Result<String> {
    let mut articles = String::new();
    for part in markdown.split("<!-- reference: ").skip(1) {
        let cut = part.split_once("<!-- end -->").and_then(|(part, _)| part.split_once(" -->"));
        let (kind, text) = cut.ok_or("a reference in the manual has no end")?;
        // Links become plain text, because the rest of the manual is not in the page.
        let events = Parser::new_ext(text, Options::ENABLE_TABLES)
            .filter(|it| !matches!(it, Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link)));
        articles += &format!("<article data-kind=\"{kind}\">");
        html::push_html(&mut articles, events);
        articles += "</article>";
    }
    Ok(articles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_marked_parts_are_taken_and_their_links_become_words() {
        let manual = "No.\n<!-- reference: map -->\nSee [`a<b`](other.md).\n<!-- end -->\nNo.";
        let expected = "<article data-kind=\"map\"><p>See <code>a&lt;b</code>.</p>\n</article>";
        assert_eq!(articles(manual).unwrap().replace(">\n<p>", "><p>"), expected);
        assert!(articles("<!-- reference: map -->\nNo end.").is_err());
    }
}
