//! Lets programs on the host log in to the Debian guest's OpenSSH server.
//!
//! The key, the settings and the known hosts are in a temporary folder, and not in `~/.ssh`.

use std::ffi::OsStr;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Instant;
use std::{env, fs, thread};

use serde_json::json;
use tempfile::TempDir;

use crate::guest::{BETWEEN_TRIES, Guest, TIMEOUT};

/// What to give `ssh` to log in as a user who is in the groups gpio and input.
pub(crate) const ADDRESS: &str = "player@emulated-pi";

/// The arguments are the forwarded port and the guest's public key.
const SET_UP_CLIENT: &str = r#"
    ssh-keygen -q -t ed25519 -N '' -C test -f key
    echo "emulated-pi $2" >known_hosts
    cat >config <<END
        HostName 127.0.0.1
        Port $1
        HostKeyAlias emulated-pi
        UserKnownHostsFile "$PWD/known_hosts"
        GlobalKnownHostsFile none
        StrictHostKeyChecking yes
        IdentityFile "$PWD/key"
        IdentityAgent none
        BatchMode yes
END
    mkdir bin
    printf '#!/bin/sh\nexec "%s" -F "%s" "$@"\n' "$(command -v ssh)" "$PWD/config" >bin/ssh
    chmod +x bin/ssh"#;

pub(crate) struct Ssh {
    folder: TempDir,
}

impl Ssh {
    /// Starts the guest's server, and gives it a new key of the host's.
    pub(crate) fn set_up(pi: &mut Guest) -> Self {
        const HOST_KEY: &str = "/etc/ssh/ssh_host_ed25519_key";
        // QEMU forwards to this address. The network is up only from now on, because polling the
        // adapter slows the guest down.
        pi.until("busybox ifconfig usb0 10.0.2.15 up");
        pi.run(&format!("[ -e {HOST_KEY} ] || ssh-keygen -q -t ed25519 -N '' -f {HOST_KEY}"));
        let host_key = pi.run(&format!("systemctl start ssh && cat {HOST_KEY}.pub"));

        let folder = TempDir::new().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-ec", SET_UP_CLIENT, "-", &forwarded_port(pi), host_key.trim()]);
        assert!(shell.current_dir(&folder).status().unwrap().success());

        let key = fs::read_to_string(folder.path().join("key.pub")).unwrap();
        let authorize = format!("mkdir -p ~/.ssh && echo {} >>~/.ssh/authorized_keys", key.trim());
        pi.run(&format!("su player -c 'umask 77 && {authorize}'"));
        Self { folder }
    }

    /// A command for a program on the host, whose `ssh` reaches the guest and nothing else.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let path = env::var_os("PATH").unwrap();
        let folders = [self.folder.path().join("bin")].into_iter().chain(env::split_paths(&path));
        let mut command = Command::new(program);
        // With the terminal as its input, `ssh -t` would put that into raw mode.
        command.env("PATH", env::join_paths(folders).unwrap()).stdin(Stdio::null());
        command
    }
}

/// Waits for a program on the host to end.
#[track_caller]
pub(crate) fn await_exit(program: &mut Child) -> ExitStatus {
    let start = Instant::now();
    loop {
        if let Some(status) = program.try_wait().unwrap() {
            return status;
        }
        if start.elapsed() > TIMEOUT {
            program.kill().unwrap();
            panic!("the program on the host never ended");
        }
        thread::sleep(BETWEEN_TRIES);
    }
}

/// The port on the host's loopback address that QEMU forwards to the guest's server.
fn forwarded_port(pi: &mut Guest) -> String {
    let table = pi.ask_qemu("human-monitor-command", json!({"command-line": "info usernet"}));
    let row = table.as_str().unwrap().lines().find(|row| row.contains("HOST_FORWARD")).unwrap();
    let mut from_address = row.split_whitespace().skip_while(|&word| word != "127.0.0.1");
    from_address.nth(1).unwrap().into()
}
