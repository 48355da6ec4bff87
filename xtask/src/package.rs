//! Builds the Debian package from the Pi's binary and the files in `firmware/package`.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use clap::{Arg, ArgAction, ArgMatches, Command};
use xshell::{Shell, cmd};

use crate::{BadInput, Result, checkout};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MAINTAINER: &str = "dot64 maintainers <maintainers@dot64.example>";
/// The target that the alias `cargo pi` builds for.
const DEFAULT_TARGET: &str = "aarch64-unknown-linux-gnu";

/// A Pi has one console. With these fields, installing a game's package removes any other.
const REPLACES_DOT64: &str = "Provides: dot64\nConflicts: dot64\nReplaces: dot64\n";
const UNIT: &str = "usr/lib/systemd/system/dot64.service";

/// The files of `firmware/package` that are installed unchanged, and their paths in the package.
const STATIC_FILES: [(&str, &str); 6] = [
    ("dot64.service", UNIT),
    ("sysusers.conf", "usr/lib/sysusers.d/dot64.conf"),
    ("tmpfiles.conf", "usr/lib/tmpfiles.d/dot64.conf"),
    ("udev.rules", "usr/lib/udev/rules.d/99-dot64.rules"),
    ("limits.conf", "etc/security/limits.d/dot64.conf"),
    ("lintian-overrides", "usr/share/lintian/overrides/${name}"),
];

/// The files that `generate` writes, apart from the man pages, and their paths in the package.
const GENERATED_FILES: [(&str, &str); 5] = [
    ("copyright", "usr/share/doc/${name}/copyright"),
    ("changelog.gz", "usr/share/doc/${name}/changelog.gz"),
    ("dot64.bash", "usr/share/bash-completion/completions/dot64"),
    ("dot64.fish", "usr/share/fish/vendor_completions.d/dot64.fish"),
    ("_dot64", "usr/share/zsh/vendor-completions/_dot64"),
];

/// A user's program, whose package takes the place of dot64's own.
#[derive(Clone, Copy)]
pub(crate) struct OwnGame<'a> {
    pub(crate) program: &'a str,
    pub(crate) version: &'a str,
    /// The game that the service starts.
    pub(crate) game: &'a str,
}

struct Identity {
    name: String,
    version: String,
    architecture: &'static str,
}

pub(crate) fn command() -> Command {
    let no_build = Arg::new("no-build").long("no-build").action(ArgAction::SetTrue);
    Command::new("package")
        .about("Builds the Debian package in target/debian, and prints its path")
        .override_usage("firmware/package/build [--no-build] [TARGET]")
        .arg(no_build.help("Package the binary that is already built"))
        .arg(Arg::new("TARGET").help("The target for `cargo build-pi`; by default, run `cargo pi`"))
}

pub(crate) fn run(sh: &Shell, arguments: &ArgMatches) -> Result {
    let given_target = arguments.get_one::<String>("TARGET");
    let target = given_target.map_or(DEFAULT_TARGET, String::as_str);
    debian_architecture(target)?;
    check_tools(sh)?;

    sh.change_dir(checkout());
    let target_folder = checkout().join(sh.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    if !arguments.get_flag("no-build") {
        let alias = if given_target.is_some() { "build-pi" } else { "pi" };
        let built = cmd!(sh, "cargo {alias} {given_target...}").quiet().run();
        built.map_err(|_| "the build failed; see above. docs/pi.md says what each target needs")?;
    }
    let binary = target_folder.join(target).join("release/dot64");
    if !binary.is_file() {
        return Err(format!("{} is missing; run without --no-build", binary.display()).into());
    }

    let package =
        assemble(sh, target, &binary, None, &sh.create_dir(target_folder.join("debian"))?)?;
    println!("{}", package.display());
    Ok(())
}

pub(crate) fn check_tools(sh: &Shell) -> Result {
    let missing = "dpkg-deb is missing; build the package on Debian, Ubuntu, WSL or the Pi";
    Ok(cmd!(sh, "dpkg-deb --version").read().map(drop).map_err(|_| missing)?)
}

/// Makes the package of a binary in `folder`, and returns its path.
pub(crate) fn assemble(
    sh: &Shell,
    target: &str,
    binary: &Path,
    own: Option<OwnGame<'_>>,
    folder: &Path,
) -> Result<PathBuf> {
    let identity = Identity {
        name: own.map_or("dot64".into(), |own| {
            format!("dot64-{}", own.program.to_lowercase().replace('_', "-"))
        }),
        // In Debian's versions, a tilde marks one that comes before a release.
        version: own.map_or(VERSION, |own| own.version).replace('-', "~"),
        architecture: debian_architecture(target)?,
    };
    sh.change_dir(checkout());
    // With a fixed locale and date, the same commit always gives the same package.
    sh.set_var("LC_ALL", "C");
    let date = source_date(sh)?;
    sh.set_var("SOURCE_DATE_EPOCH", &date);

    let scratch = sh.create_temp_dir()?;
    let (generated, root) = (scratch.path(), scratch.path().join("root"));
    generate(sh, &identity, generated, &date)?;
    install_contents(sh, &identity, binary, generated, &root)?;
    own.map(|own| boot_into(sh, own, &root)).transpose()?;
    install_metadata(sh, &identity, generated, &root)?;

    let Identity { name, version, architecture } = identity;
    let package = folder.join(format!("{name}_{version}_{architecture}.deb"));
    // Ubuntu compresses with zstd by default, which older releases of Raspberry Pi OS cannot unpack.
    cmd!(sh, "dpkg-deb --root-owner-group -Zxz --build {root} {package}").read()?;
    Ok(package)
}

fn debian_architecture(target: &str) -> Result<&'static str> {
    if target.starts_with("aarch64-") {
        Ok("arm64")
    } else if target.starts_with("arm") && target.ends_with("hf") {
        Ok("armhf")
    } else {
        Err(BadInput(format!("{target:?} is not a Pi's target; docs/pi.md lists them")).into())
    }
}

/// The package's date in seconds since 1970. By default it is the date of the last commit.
fn source_date(sh: &Shell) -> Result<String> {
    let given = sh.var("SOURCE_DATE_EPOCH").ok().filter(|date| !date.is_empty());
    match given.or_else(|| cmd!(sh, "git log -1 --format=%ct").ignore_stderr().read().ok()) {
        Some(date) => Ok(date),
        None => Ok(UNIX_EPOCH.elapsed()?.as_secs().to_string()),
    }
}

/// Writes the man pages, the shell completions, the copyright file and the changelog into `folder`.
fn generate(sh: &Shell, identity: &Identity, folder: &Path, date: &str) -> Result {
    cmd!(sh, "cargo run --quiet --package dot64 -- --generate {folder}").quiet().run()?;

    // Debian's format indents the text of a licence, and writes an empty line as a dot.
    let mut copyright = sh.read_file("firmware/package/copyright")?;
    for line in sh.read_file("LICENSE-MIT")?.lines() {
        copyright.extend([" ", if line.is_empty() { "." } else { line }, "\n"]);
    }
    sh.write_file(folder.join("copyright"), copyright)?;

    let changelog = folder.join("changelog");
    let date = cmd!(sh, "date -uR -d @{date}").read()?;
    let Identity { name, version, .. } = identity;
    let entry = format!("{name} ({version}) stable; urgency=medium\n\n  * Version {version}.\n");
    sh.write_file(&changelog, format!("{entry}\n -- {MAINTAINER}  {date}\n"))?;

    let man_pages = files_in(sh, folder, |name| name.ends_with(".1"))?;
    Ok(cmd!(sh, "gzip -9n {changelog} {man_pages...}").quiet().run()?)
}

/// Copies everything that the package installs into `root`.
fn install_contents(
    sh: &Shell,
    identity: &Identity,
    binary: &Path,
    generated: &Path,
    root: &Path,
) -> Result {
    let place = |path: &str| root.join(path.replace("${name}", &identity.name));
    install(sh, "755", binary, &root.join("usr/bin/dot64"))?;
    for (name, path) in STATIC_FILES {
        install(sh, "644", &Path::new("firmware/package").join(name), &place(path))?;
    }
    for (name, path) in GENERATED_FILES {
        install(sh, "644", &generated.join(name), &place(path))?;
    }
    let is_pi_board =
        |name: &str| name.ends_with(".toml") && name != "Cargo.toml" && !name.starts_with("pico");
    let boards = files_in(sh, Path::new("boards"), is_pi_board)?;
    let man_pages = files_in(sh, generated, |name| name.ends_with(".1.gz"))?;
    for (files, folder) in [(boards, "usr/share/dot64/boards"), (man_pages, "usr/share/man/man1")] {
        cmd!(sh, "install -D -m 644 -t {root}/{folder} {files...}").quiet().run()?;
    }
    Ok(())
}

/// Has the service start the user's game, and gives the program its own name beside `dot64`.
fn boot_into(sh: &Shell, OwnGame { program, game, .. }: OwnGame<'_>, root: &Path) -> Result {
    const COMMAND: &str = "ExecStart=/usr/bin/dot64";
    let unit = root.join(UNIT);
    sh.write_file(&unit, sh.read_file(&unit)?.replace(COMMAND, &format!("{COMMAND} {game}")))?;
    // A folder of its own keeps the name from clashing with a program of the system's.
    let games = root.join("usr/games");
    cmd!(sh, "install -d -m 755 {games}").quiet().run()?;
    Ok(cmd!(sh, "ln -s ../bin/dot64 {games}/{program}").quiet().run()?)
}

/// Adds the folder `DEBIAN`, which describes the files that are already in `root`.
fn install_metadata(sh: &Shell, identity: &Identity, scratch: &Path, root: &Path) -> Result {
    let sources = checkout().join("firmware/package");
    let _in_root = sh.push_dir(root);
    let size = cmd!(sh, "du -sk --apparent-size .").read()?;
    let control = sh
        .read_file(sources.join("control"))?
        .replace("${name}", &identity.name)
        .replace("${relations}", if identity.name == "dot64" { "" } else { REPLACES_DOT64 })
        .replace("${version}", &identity.version)
        .replace("${maintainer}", MAINTAINER)
        .replace("${size}", size.trim_end_matches(['\t', '.']))
        .replace("${architecture}", identity.architecture);
    let files = cmd!(sh, "find usr -type f").read()?;
    let mut files: Vec<_> = files.lines().collect();
    files.sort_unstable();
    let md5sums = cmd!(sh, "md5sum {files...}").read()? + "\n";
    let conffiles = cmd!(sh, "find etc -type f -printf /%p\\n").read()? + "\n";

    for (name, text) in [("control", control), ("md5sums", md5sums), ("conffiles", conffiles)] {
        sh.write_file(scratch.join(name), text)?;
        install(sh, "644", &scratch.join(name), &root.join("DEBIAN").join(name))?;
    }
    for script in ["postinst", "prerm", "postrm"] {
        install(sh, "755", &sources.join(script), &root.join("DEBIAN").join(script))?;
    }
    Ok(())
}

/// Copies a file. Its mode, and that of any new folder, does not depend on the user's umask.
fn install(sh: &Shell, mode: &str, from: &Path, to: &Path) -> Result {
    Ok(cmd!(sh, "install -D -m {mode} {from} {to}").quiet().run()?)
}

fn files_in(sh: &Shell, folder: &Path, is_wanted: fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let mut files = sh.read_dir(folder)?;
    files.retain(|path| path.file_name().and_then(|name| name.to_str()).is_some_and(is_wanted));
    Ok(files)
}
