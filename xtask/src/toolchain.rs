//! Provides Rust's standard library for a cross-compilation target.
//!
//! Normally rustup installs it. Where rustup is missing or cannot download it, micromamba fetches the
//! library's source from conda-forge, and cargo compiles that.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, ExitCode};

use clap::{Arg, ArgMatches, Command, value_parser};
use xshell::{Shell, cmd};

use crate::Result;

pub(crate) fn command() -> Command {
    let command = Arg::new("COMMAND").required(true).num_args(1..).trailing_var_arg(true);
    Command::new("with-target")
        .about("Runs a command after providing the standard library of a target")
        .arg(Arg::new("TARGET").required(true).help("A target, such as thumbv6m-none-eabi"))
        .arg(command.value_parser(value_parser!(OsString)).help("A program and its arguments"))
}

pub(crate) fn run(sh: &Shell, arguments: &ArgMatches) -> Result<ExitCode> {
    provide_target(sh, arguments.get_one::<String>("TARGET").expect("it is required"))?;
    let mut words = arguments.get_many::<OsString>("COMMAND").into_iter().flatten();
    let program = words.next().expect("it is required");
    let status = process::Command::from(sh.cmd(program).args(words)).status();
    let status = status.map_err(|error| format!("cannot run {}: {error}", program.display()))?;
    Ok(dot64_deploy::exit_code(status))
}

/// Makes sure that cargo commands which `sh` runs from now on can build for `target`.
pub(crate) fn provide_target(sh: &Shell, target: &str) -> Result {
    let Err(advice) = dot64_deploy::add_target(target) else { return Ok(()) };
    if cmd!(sh, "micromamba --version").read().is_err() {
        return Err(advice.into());
    }
    eprintln!("rustup cannot provide {target}, so its standard library comes from conda-forge.");
    // Compiling the standard library is an unstable feature of cargo, and the last variable is the
    // only way to use a source that rustup did not install.
    let crates = if target.contains("-none-") { "core,alloc" } else { "std,panic_abort" };
    sh.set_var("RUSTC_BOOTSTRAP", "1");
    sh.set_var("CARGO_UNSTABLE_BUILD_STD", crates);
    sh.set_var("__CARGO_TESTS_ONLY_SRC_ROOT", download_library_source(sh)?);
    Ok(())
}

/// Puts the source of this compiler's standard library in the user's cache, and returns its folder.
fn download_library_source(sh: &Shell) -> Result<PathBuf> {
    let version = cmd!(sh, "rustc --version").read()?;
    let version = version.split(' ').nth(1).ok_or("rustc did not print its version")?;
    let cache = env::var_os("XDG_CACHE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache")));
    let cache = cache.ok_or("there is no home folder; set XDG_CACHE_HOME")?;
    let folder = cache.join("dot64").join(format!("rust-src-{version}"));
    // The marker is written last, so an interrupted download is started again.
    let marker = folder.join("complete");
    if !marker.exists() {
        sh.remove_path(&folder)?;
        let download =
            cmd!(sh, "micromamba create -q -y -p {folder} -c conda-forge rust-src={version}");
        download.read().map_err(|_| {
            format!("cannot download rust-src {version}; check the connection to the internet")
        })?;
        sh.write_file(marker, "")?;
    }
    Ok(folder.join("lib/rustlib/src/rust/library"))
}
