//! Tests `--on` through a real SSH connection. The example Sokoban runs on the host, as a user's
//! game would on their PC.

use std::env;
use std::process::Child;

use tempfile::TempDir;

use crate::commands::{LETTER_F, await_frame};
use crate::guest::Guest;
use crate::reference::Reference;
use crate::service;
use crate::sokoban::FIRST_LEVEL;
use crate::ssh::{ADDRESS, Ssh, await_exit};

/// The program on the host. Dropping it kills it, with no chance to tell the Pi.
struct Sender {
    process: Child,
    _saves: TempDir,
}

impl Sender {
    fn start(ssh: &Ssh, arguments: &[&str]) -> Self {
        let saves = TempDir::new().unwrap();
        let mut command =
            ssh.command(env::var_os("DOT64_SOKOBAN").expect("run this through .ci/pi"));
        command
            .args(arguments)
            .args(["--terminal", "--on", ADDRESS])
            .stdout(std::process::Stdio::null());
        command.envs(["XDG_DATA_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, saves.path())));
        Self { process: command.spawn().unwrap(), _saves: saves }
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

pub(crate) fn beside_the_service_and_alone(pi: &mut Guest) {
    service::start(pi);
    let ssh = Ssh::set_up(pi);
    let game = Sender::start(&ssh, &["sokoban"]);
    await_frame(pi, FIRST_LEVEL[0]);
    pi.press("right");
    await_frame(pi, FIRST_LEVEL[1]);
    drop(game);
    pi.leds.await_any(&Reference::in_menu(1).icon());

    let mut show = Sender::start(&ssh, &["show", LETTER_F]);
    await_frame(pi, LETTER_F);
    assert!(await_exit(&mut Sender::start(&ssh, &["off"]).process).success());
    assert!(await_exit(&mut show.process).success());

    // With no console on the Pi, the link drives the pins itself, and leaves them dark.
    pi.run("systemctl stop dot64");
    pi.leds.catch_up();
    let game = Sender::start(&ssh, &["sokoban"]);
    await_frame(pi, FIRST_LEVEL[0]);
    drop(game);
    pi.until("! pidof dot64");
    assert_eq!(pi.high_pins(), 0);
}
