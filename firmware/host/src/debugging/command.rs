//! Makes a command line that starts this program again in the way that the user started it.

use std::env;
use std::path::PathBuf;

/// Returns a line to paste into the user's shell, which starts this program with these arguments.
pub(super) fn command_line(arguments: impl Iterator<Item = String>) -> String {
    let started_as = env::args_os().next().unwrap_or_default().to_string_lossy().into_owned();
    let program = CargoRun::from_environment().map_or_else(|| vec![started_as], |it| it.words());
    let words = program.into_iter().chain(arguments);
    if cfg!(windows) { windows_line(words) } else { unix_line(words) }
}

/// What Cargo tells a program that it runs.
struct CargoRun {
    package: String,
    package_folder: PathBuf,
    current_folder: PathBuf,
    executable: PathBuf,
}

impl CargoRun {
    fn from_environment() -> Option<Self> {
        Some(Self {
            package: env::var("CARGO_PKG_NAME").ok()?,
            package_folder: env::var_os("CARGO_MANIFEST_DIR")?.into(),
            current_folder: env::current_dir().ok()?,
            executable: env::current_exe().ok()?,
        })
    }

    /// Returns the words of the `cargo run` command, up to and including `--`.
    fn words(&self) -> Vec<String> {
        let (package, current) = (&self.package_folder, &self.current_folder);
        let executable = &self.executable;
        let name = executable.file_stem().unwrap_or_default().to_string_lossy();
        let mut folders = executable.iter().rev().skip(1).map(|it| it.to_string_lossy()).peekable();
        let is_example = folders.next_if(|folder| folder == "examples").is_some();
        let (profile, manifest) = (folders.next(), package.join("Cargo.toml"));
        let manifest = manifest.to_string_lossy();

        let mut words = vec!["cargo", "run"];
        match profile.as_deref() {
            None | Some("debug") => {}
            Some("release") => words.push("--release"),
            Some(other) => words.extend(["--profile", other]),
        }
        let is_in_package = current.starts_with(package);
        // A folder above the package that has a manifest of its own is the root of its workspace.
        let is_in_workspace = package.starts_with(current) && current.join("Cargo.toml").exists();
        if !is_in_package && !is_in_workspace {
            words.extend(["--manifest-path", &manifest]);
        }
        if is_example {
            words.extend(["--example", &name]);
        } else if name != self.package || (is_in_workspace && !is_in_package) {
            words.extend(["--bin", &name]);
        }
        words.into_iter().chain(["--"]).map(String::from).collect()
    }
}

fn unix_line(words: impl Iterator<Item = String>) -> String {
    let quote = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
    // A control character is written as an escape, so that the terminal never receives it.
    let escape =
        |c: char| c.to_string().bytes().map(|it| format!("\\{it:03o}")).collect::<String>();
    let quote_piece = |piece: &str| match piece.chars().next_back().filter(|c| c.is_control()) {
        Some(c) => format!("{}$'{}'", quote(&piece[..piece.len() - c.len_utf8()]), escape(c)),
        None => quote(piece),
    };
    let quote_word = |word: String| match word.as_str() {
        // shlex would quote every NAME=VALUE, which is needed only for the command's own name.
        _ if word.contains('=') && is_plain(&word) => word,
        "" => quote(""),
        _ => word.split_inclusive(char::is_control).map(quote_piece).collect(),
    };
    words.map(quote_word).collect::<Vec<_>>().join(" ")
}

/// Double quotes suit both PowerShell and cmd. A word with a character that either of them would
/// expand there is quoted for PowerShell, which is the default shell of Windows.
fn windows_line(words: impl Iterator<Item = String>) -> String {
    // PowerShell also takes typographic quotation marks as quotes.
    let is_special = |c: char| c.is_control() || "\"$`%\u{201c}\u{201d}\u{201e}".contains(c);
    let escape = |c: char| match c {
        _ if c.is_control() => format!("$([char]{})", u32::from(c)),
        _ if is_special(c) => format!("`{c}"),
        _ => c.into(),
    };
    let quote = |(index, word): (usize, String)| match is_plain(&word.replace(['\\', ':'], "/")) {
        true => word,
        false => {
            let call = if index == 0 { "& " } else { "" };
            format!("{call}\"{}\"", word.chars().map(escape).collect::<String>())
        }
    };
    words.enumerate().map(quote).collect::<Vec<_>>().join(" ")
}

/// Whether no shell gives any character of this argument a meaning.
fn is_plain(word: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./=".contains(c);
    !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: [&str; 9] = [
        "level=first",
        "left*3 .*60",
        "level=Zoé's \"best\"",
        "$(echo no) `echo no` $HOME !!",
        "a\\b;c&d|e>f",
        "~/#x?",
        "",
        "\x1b[31mred\n\u{9b}",
        "100%",
    ];

    #[test]
    #[cfg(unix)]
    fn a_shell_reads_every_word_back_and_the_terminal_gets_no_control_character() {
        let line = unix_line(["printf", "%s\\0"].into_iter().chain(WORDS).map(String::from));
        assert!(!line.contains(char::is_control) && line.contains(" level=first "), "{line}");
        let output = std::process::Command::new("bash").args(["-c", &line]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), WORDS.join("\0") + "\0");
    }

    #[test]
    fn windows_gets_double_quotes_with_powershells_escapes() {
        let line = |words: &[&str]| windows_line(words.iter().copied().map(String::from));
        assert_eq!(
            line(&[r"C:\game.exe", WORDS[0], WORDS[1]]),
            r#"C:\game.exe level=first "left*3 .*60""#
        );
        assert_eq!(
            line(&[r"C:\My games\a.exe", "$x \"y\"\x1b"]),
            r#"& "C:\My games\a.exe" "`$x `"y`"$([char]27)""#
        );
    }

    #[test]
    fn cargo_is_told_the_profile_the_example_and_the_package() {
        let workspace = tempfile::tempdir().unwrap();
        std::fs::write(workspace.path().join("Cargo.toml"), "").unwrap();
        let command = |current: &str, executable: &str| {
            let [package_folder, current_folder, executable] =
                ["pong", current, executable].map(|path| workspace.path().join(path));
            let run =
                CargoRun { package: "pong".into(), package_folder, current_folder, executable };
            run.words().join(" ")
        };
        assert_eq!(command("pong/src", "target/debug/pong"), "cargo run --");
        assert_eq!(command("pong", "target/release/two"), "cargo run --release --bin two --");
        assert_eq!(command("", "target/debug/pong"), "cargo run --bin pong --");
        assert_eq!(
            command("", "target/quick/examples/ball"),
            "cargo run --profile quick --example ball --"
        );
        assert!(command("elsewhere", "target/debug/pong").contains(" --manifest-path "));
    }
}
