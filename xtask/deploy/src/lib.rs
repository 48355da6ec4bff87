//! `cargo run-pi`: builds dot64 or a user's game for a Pi, copies it there and starts it.
//!
//! This is a crate of its own because two programs use it: `xtask` deploys dot64, and a user's game
//! deploys itself, so that the user has no tool to install. It needs only cargo and ssh, which
//! Linux, macOS and Windows all have. One connection both detects the model and receives the binary,
//! and a second one starts it, so ssh asks for a password only twice.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};
use std::{env, fs};

use clap::{Arg, ArgMatches};

const EXAMPLES: &str = "\
Examples:
  cargo run-pi me@raspberrypi.local doctor
  cargo run-pi ssh://me@raspberrypi.local:2222 --board max7219";

/// The script that runs on the Pi. It prints the processor's name, then reads a line with the size
/// of the binary, and the binary itself. Only a complete binary replaces the old one, by a rename,
/// which works even while the old one is running.
const RECEIVE: &str = "sh -c 'echo; echo processor: $(uname -m); read size && \
    mkdir -p .local/bin && cd .local/bin || exit; \
    cat >{program}.new && test $(wc -c <{program}.new) -eq $size && chmod +x {program}.new && \
    mv {program}.new {program} || { rm -f {program}.new; exit 1; }'";

/// The command line of `cargo run-pi`, for the program with this name.
pub fn command(program: &str) -> clap::Command {
    // The address and the program's arguments are one list, so that clap leaves everything after the
    // address alone, even `--help`.
    let words = Arg::new("words").required(true).num_args(1..).trailing_var_arg(true).hide(true);
    clap::Command::new("run-pi")
        .about(format!("Builds {program} for a Pi, copies it to ~/.local/bin there, and starts it"))
        .override_usage("cargo run-pi USER@ADDRESS [ARGUMENTS FOR THE PROGRAM]")
        .after_help(EXAMPLES)
        .arg_required_else_help(true)
        .arg(words.value_name("USER@ADDRESS"))
}

/// Deploys `program`, the binary that the alias `cargo build-pi` builds, and returns the status with
/// which it ended on the Pi. The `arguments` are those that [`command`] has parsed.
///
/// # Errors
/// If the program cannot be built, copied or started. The message says what to do.
pub fn run(program: &str, arguments: &ArgMatches) -> Result<ExitCode, String> {
    let mut words = arguments.get_many::<String>("words").into_iter().flatten();
    let pi = words.next().expect("clap requires an address");
    install(program, pi)?;
    start(program, pi, words)
}

/// Has rustup install the standard library for `target`, unless it is there already.
///
/// # Errors
/// If it is missing, and rustup cannot install it. The message says what to do.
pub fn add_target(target: &str) -> Result<(), String> {
    let query =
        Command::new("rustc").args(["--print", "target-libdir", "--target", target]).output();
    if query.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim_end()).is_dir()) {
        return Ok(());
    }
    match Command::new("rustup").args(["target", "add", target]).stdin(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(()),
        _ => Err(format!(
            "Rust's standard library for {target} is missing, and `rustup target add {target}` \
             failed. Check the connection to the internet, or install Rust from https://rustup.rs"
        )),
    }
}

/// The exit code that passes on a child's `status`. A child that was killed counts as a failure.
pub fn exit_code(status: ExitStatus) -> ExitCode {
    status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from)
}

fn install(program: &str, pi: &str) -> Result<(), String> {
    // The name becomes part of a shell command. Cargo allows only these characters in it.
    if !program.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_') {
        return Err(format!("'{program}' is not a valid name for a crate"));
    }
    let mut ssh = Command::new("ssh");
    // The connection is idle during the build, and a router may drop an idle connection.
    ssh.args([
        "-T",
        "-o",
        "ServerAliveInterval=30",
        "--",
        pi,
        &RECEIVE.replace("{program}", program),
    ]);
    let mut ssh = spawn(ssh.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
    let sent = build_and_send(program, pi, &mut ssh);
    let received = ssh.wait().is_ok_and(|status| status.success());
    if sent? && received {
        Ok(())
    } else {
        Err(format!("cannot copy {program} to {pi}; see above"))
    }
}

/// Builds the binary for the Pi's processor, and returns whether all of it was sent.
fn build_and_send(program: &str, pi: &str, ssh: &mut Child) -> Result<bool, String> {
    let (mut input, output) = ssh.stdin.take().zip(ssh.stdout.as_mut()).expect("both are piped");
    // A login script may print other lines first.
    let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
    let processor = lines.find_map(|line| Some(line.strip_prefix(b"processor: ")?.to_vec()));
    let processor = processor.ok_or_else(|| {
        format!("cannot log in to {pi}; check that the Pi is on, has SSH enabled, and that `ssh {pi}` works")
    })?;
    let target = match processor.trim_ascii() {
        // A static binary depends only on the kernel, so this one also runs on a Pi 4 or 5 that has
        // a 32-bit system on a 64-bit kernel.
        b"aarch64" => "aarch64-unknown-linux-musl",
        b"armv7l" | b"armv8l" => "armv7-unknown-linux-musleabihf",
        b"armv6l" => "arm-unknown-linux-musleabihf",
        other => {
            return Err(format!(
                "{pi} is not a Raspberry Pi: its processor is {}",
                other.escape_ascii()
            ));
        }
    };
    let binary = build(program, target)?;
    eprintln!("Copying {program} to {pi}");
    Ok(writeln!(input, "{}", binary.len()).and_then(|()| input.write_all(&binary)).is_ok())
}

fn build(program: &str, target: &str) -> Result<Vec<u8>, String> {
    add_target(target)?;
    let folder = target_folder().ok_or("cannot find cargo's target folder")?;
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build-pi", target, "--target-dir"]).arg(&folder).stdin(Stdio::null());
    if !spawn(&mut cargo)?.wait().is_ok_and(|status| status.success()) {
        return Err("the build failed; nothing on the Pi was changed".into());
    }
    let binary = folder.join(target).join("release").join(program);
    fs::read(&binary).map_err(|error| format!("cannot read {}: {error}", binary.display()))
}

/// Cargo's target folder. Without `CARGO_TARGET_DIR`, it is the one that holds this program.
fn target_folder() -> Option<PathBuf> {
    let own = || Some(env::current_exe().ok()?.parent()?.parent()?.to_owned());
    env::var_os("CARGO_TARGET_DIR").map(PathBuf::from).or_else(own)
}

fn start<'a>(
    program: &str,
    pi: &str,
    arguments: impl Iterator<Item = &'a String>,
) -> Result<ExitCode, String> {
    // ssh passes its command to a shell on the Pi, so each argument is quoted.
    let quoted = arguments.map(|word| format!("'{}'", word.replace('\'', r"'\''")));
    let mut ssh = Command::new("ssh");
    ssh.args(["-t", "--", pi, &format!(".local/bin/{program}")]).args(quoted);
    Ok(spawn(&mut ssh)?.wait().map_or(ExitCode::FAILURE, exit_code))
}

fn spawn(command: &mut Command) -> Result<Child, String> {
    command.spawn().map_err(|error| {
        format!("cannot run {}: {error}; is it installed?", command.get_program().display())
    })
}
