//! Reads the text that Cargo prints when a build fails.
//!
//! Cargo's JSON output has only the compiler's errors. Its text also has those of manifests and
//! build scripts, in the same form.

/// Returns the first error on one line, after its file, line and column if it has them.
pub(crate) fn first(output: &str) -> Option<String> {
    let mut lines = output.lines().skip_while(|line| !line.starts_with("error"));
    let message = lines.next()?;
    let place =
        lines.take_while(|line| !line.is_empty() && !line.starts_with("error")).find_map(place);
    Some(place.map_or(message.into(), |place| format!("{place}: {message}")))
}

/// Returns the `FILE:LINE:COLUMN` that a line points to.
fn place(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix("--> ")
}

/// Returns the files that the errors point to, and any quoted text that may be the name of a
/// missing file.
pub(super) fn paths(output: &str) -> impl Iterator<Item = &str> {
    let places = output.lines().filter_map(|line| place(line)?.rsplitn(3, ':').nth(2));
    let messages = output.lines().filter(|it| it.starts_with("error") || it.contains("= help:"));
    let quoted = messages.flat_map(|line| line.split(['`', '"']).skip(1).step_by(2));
    places.chain(quoted.filter(|text| text.contains('.')))
}

#[cfg(test)]
mod tests {
    use super::*;

    const OUTPUT: &str = r#"   Compiling my-game v0.1.0 (/home/jo/my-game)
warning: unused variable: `error`
 --> src/cup.rs:2:9
  |

error[E0583]: file not found for module `rain`
 --> src/main.rs:3:1
  |
3 | mod rain;
  | ^^^^^^^^^
  |
  = help: to create the module `rain`, create file "src/rain.rs" or "src/rain/mod.rs"

error: could not compile `my-game` (bin "my-game") due to 1 previous error
"#;

    #[test]
    fn the_first_error_has_its_own_place_and_not_that_of_a_warning() {
        let expected = "src/main.rs:3:1: error[E0583]: file not found for module `rain`";
        assert_eq!(first(OUTPUT).unwrap(), expected);
        let placeless = "error: linking with `cc` failed\n  |\n\nwarning: x\n --> src/cup.rs:2:9\n";
        assert_eq!(first(placeless).unwrap(), "error: linking with `cc` failed");
        assert_eq!(first("   Compiling error v1.0.0\n"), None);
    }

    #[test]
    fn a_missing_module_is_among_the_paths() {
        let expected = ["src/cup.rs", "src/main.rs", "src/rain.rs", "src/rain/mod.rs"];
        assert_eq!(paths(OUTPUT).collect::<Vec<_>>(), expected);
    }
}
