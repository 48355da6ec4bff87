//! Runs a Pi in QEMU, with a shell on its serial port, a USB keyboard, and a view of its pins.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::leds::{CLEAR_REGISTER, COLUMNS, LedTrace, ROWS, SET_REGISTER};

/// Nothing is timed. This timeout only ends a test that would otherwise hang.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(240);
pub(crate) const BETWEEN_TRIES: Duration = Duration::from_millis(100);

/// The arguments are the model's folder, the folder of these tests, and the model's `add_files`.
const MAKE_INITRD: &str = r#"
    mkdir -p root/bin root/guest && cd root
    cp "$1"/*.ko "$1/modules" "$2/shell" guest
    install "$1/busybox" bin
    install "$2/init" .
    eval "$3"
    chmod -R a+rX . && find . | cpio --quiet -o -H newc -R 0:0 >../initrd"#;

const ADD_PROGRAMS: &str = r#"
    install "$DOT64_BINARIES"/* bin
    aarch64-linux-gnu-gcc -static -s -Wall -Werror "$2/stick.c" -o bin/stick"#;

const QEMU_OPTIONS: &str = "-initrd initrd -nic none -display none -monitor none \
    -serial stdio -device usb-kbd,id=kbd -qmp unix:qmp,server=on,wait=off \
    -trace memory_region_ops_write";

pub(crate) struct Model {
    /// QEMU's name for the model.
    pub(crate) machine: &'static str,
    /// The folder in `DOT64_GUESTS` with its kernel.
    pub(crate) files: &'static str,
    /// The address of its GPIO registers.
    pub(crate) gpio: u32,
    pub(crate) options: &'static [&'static str],
    /// The part of `MAKE_INITRD` that adds this guest's own files.
    pub(crate) add_files: &'static str,
    /// The commands that end each boot.
    pub(crate) start_up: &'static [&'static str],
}

pub(crate) const PI_3: Model = Model {
    machine: "raspi3b",
    files: "raspi3b",
    gpio: 0x3f20_0000,
    options: &[],
    add_files: ADD_PROGRAMS,
    start_up: &[],
};
/// The Zero's time is counted in instructions. On the host's clock, an alarm can be in the past
/// before it is set, and the Zero's timer then waits for an hour.
pub(crate) const ZERO: Model = Model {
    machine: "raspi0",
    files: "raspi0",
    gpio: 0x2020_0000,
    options: &["-icount", "shift=3"],
    ..PI_3
};

const LEVEL_REGISTER: u32 = 0x34;

pub(crate) struct Guest {
    pub(crate) leds: LedTrace,
    model: Model,
    qemu: Qemu,
    serial: Receiver<String>,
    monitor: BufReader<UnixStream>,
    /// How many lines of the running command's log have been awaited.
    log_seen: usize,
    _folder: TempDir,
}

struct Qemu(Child);

impl Drop for Qemu {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

impl Guest {
    pub(crate) fn boot(model: Model) -> Self {
        let Model { machine, files, gpio, options, add_files, .. } = model;
        let guests = env::var("DOT64_GUESTS").expect("run this test through .ci/pi");
        let (files, folder) = (Path::new(&guests).join(files), TempDir::new().unwrap());
        let tests = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/emulated");
        let mut shell = Command::new("sh");
        shell.args(["-ec", MAKE_INITRD, "-"]).arg(&files).args([tests, add_files]);
        shell.current_dir(&folder);
        assert!(shell.status().unwrap().success());

        let mut qemu = Command::new("qemu-system-aarch64");
        qemu.args(["-M", machine]).args(options).args(QEMU_OPTIONS.split(' ')).current_dir(&folder);
        qemu.arg("-kernel").arg(files.join("kernel")).arg("-dtb").arg(files.join("dtb"));
        // Debian's kernel has no /dev/gpiomem, so root reaches the pins through /dev/mem.
        qemu.args(["-append", "console=ttyAMA0 loglevel=1 iomem=relaxed"]);
        qemu.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut qemu = Qemu(qemu.spawn().unwrap());

        let leds = LedTrace::follow(qemu.0.stderr.take().unwrap(), gpio);
        let (output, (sender, serial)) = (BufReader::new(qemu.0.stdout.take().unwrap()), channel());
        thread::spawn(move || {
            let mut lines = output.split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().into()))
        });
        reply(&serial, "booting");

        let monitor = UnixStream::connect(folder.path().join("qmp")).unwrap();
        monitor.set_read_timeout(Some(TIMEOUT)).unwrap();
        let monitor = BufReader::new(monitor);
        let mut guest = Self { leds, model, qemu, serial, monitor, log_seen: 0, _folder: folder };
        guest.ask_qemu("qmp_capabilities", json!({}));
        guest.finish_booting();
        guest
    }

    /// Restarts a guest that has systemd.
    pub(crate) fn reboot(&mut self) {
        // This command replaces the shell, so the next status comes from the next boot.
        self.run("exec systemctl reboot");
        self.finish_booting();
    }

    fn finish_booting(&mut self) {
        self.until("stop_key_repeat");
        self.run(&take_console_off_framebuffer());
        self.model.start_up.iter().for_each(|command| _ = self.run(command));
    }

    /// Waits until the guest has turned its power off. QEMU must have the option `-no-shutdown`.
    #[track_caller]
    pub(crate) fn await_power_off(&mut self) {
        let start = Instant::now();
        while self.ask_qemu("query-status", json!({}))["status"] != "shutdown" {
            assert!(start.elapsed() < TIMEOUT, "the guest never powered off");
            thread::sleep(BETWEEN_TRIES);
        }
    }

    /// Runs a shell command, and returns its exit status and its output.
    pub(crate) fn try_run(&mut self, command: &str) -> (u8, String) {
        writeln!(self.qemu.0.stdin.as_mut().unwrap(), "{command}").unwrap();
        reply(&self.serial, command)
    }

    #[track_caller]
    pub(crate) fn run(&mut self, command: &str) -> String {
        let (status, output) = self.try_run(command);
        assert_eq!(status, 0, "{command}\n{output}");
        output
    }

    /// Repeats a command until it succeeds.
    #[track_caller]
    pub(crate) fn until(&mut self, command: &str) -> String {
        let start = Instant::now();
        loop {
            if let (0, output) = self.try_run(command) {
                return output;
            }
            assert!(start.elapsed() < TIMEOUT, "never: {command}\n{}", self.run("cat /tmp/log"));
            thread::sleep(BETWEEN_TRIES);
        }
    }

    /// Starts a command in the background. `how` is `start` or `start_on_console`, the shell
    /// functions of `shell`, followed by the command.
    pub(crate) fn start(&mut self, how: &str) {
        self.log_seen = 0;
        self.leds.catch_up();
        self.run(how);
    }

    /// Waits for a line that the command logs after the last one awaited.
    #[track_caller]
    pub(crate) fn await_log(&mut self, text: &str) {
        let next = self.log_seen + 1;
        let found = self.until(&format!("tail -n +{next} /tmp/log | grep -n '{text}'"));
        self.log_seen += found.split(':').next().unwrap().parse::<usize>().unwrap();
    }

    /// Starts `$reader`, which copies to `/tmp/typed` the lines typed into the Pi's console.
    pub(crate) fn start_console_reader(&mut self) {
        self.run("stty -F /dev/tty1 sane; cat /dev/tty1 >/tmp/typed & reader=$!");
        self.until("ls -l /proc/$reader/fd | grep -q tty1");
    }

    /// Installs the default board as the machine's board file, with `spread = 3` so that levels can
    /// be told apart, and with `more` appended.
    pub(crate) fn spread_the_dim_leds(&mut self, more: &str) {
        let board = format!(
            "version = 1\\n[panel]\\nrows = {ROWS:?}\\ncolumns = {COLUMNS:?}\\nspread = 3\\n{more}"
        );
        self.run(&format!("printf '{board}' >/etc/dot64/board.toml"));
        self.leds.is_spread = true;
    }

    /// Takes away the board file, and all that was saved.
    pub(crate) fn reset(&mut self) {
        self.run("rm -rf /etc/dot64/* /var/lib/dot64/*");
        self.leds.is_spread = false;
        self.leds.catch_up();
    }

    /// Presses keys such as `ctrl+c`, by QEMU's names, and lets them go.
    pub(crate) fn press(&mut self, chord: &str) {
        self.leds.catch_up();
        let event = |name: &str, down: bool| json!({"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": name}}});
        let downs = chord.split('+').map(|name| event(name, true));
        let events: Vec<_> =
            downs.chain(chord.rsplit('+').map(|name| event(name, false))).collect();
        self.ask_qemu("input-send-event", json!({ "events": events }));
    }

    /// Which of the matrix's pins are high now, a bit for each.
    pub(crate) fn high_pins(&mut self) -> u32 {
        let dump =
            json!({"command-line": format!("xp /1wx {:#x}", self.model.gpio + LEVEL_REGISTER)});
        let dump = self.ask_qemu("human-monitor-command", dump);
        let (_, levels) = dump.as_str().unwrap().trim().split_once(": 0x").unwrap();
        u32::from_str_radix(levels, 16).unwrap() & self.leds.pins
    }

    /// Sets the level that an input reads. QEMU has no pull-ups, and reads back what was last written.
    pub(crate) fn set_input(&mut self, pin: u32, is_high: bool) {
        let register = self.model.gpio + if is_high { SET_REGISTER } else { CLEAR_REGISTER };
        self.run(&format!("devmem {register:#x} 32 {:#x}", 1 << pin));
    }

    pub(crate) fn ask_qemu(&mut self, command: &str, arguments: Value) -> Value {
        let request = json!({"execute": command, "arguments": arguments}).to_string();
        self.monitor.get_mut().write_all(request.as_bytes()).unwrap();
        let mut messages =
            (&mut self.monitor).lines().map(|line| line.unwrap().parse::<Value>().unwrap());
        let answer = |mut message: Value| {
            assert!(message.get("error").is_none(), "{request}: {message}");
            message.get_mut("return").map(Value::take)
        };
        messages.find_map(answer).unwrap()
    }
}

/// The package's own command for a Sense HAT that is the only framebuffer, as the Pi 3's 8x8 is.
fn take_console_off_framebuffer() -> String {
    let (_, command) = include_str!("../../package/udev.rules").split_once("RUN+=").unwrap();
    command.trim().trim_matches('"').replace("$$", "$")
}

fn reply(serial: &Receiver<String>, to: &str) -> (u8, String) {
    let mut output = String::new();
    loop {
        let line = serial.recv_timeout(TIMEOUT).unwrap_or_else(|_| panic!("{to} hung:\n{output}"));
        match line.split_once("@status ") {
            Some((last, status)) => return (status.parse().unwrap(), output + last),
            None => output += &(line + "\n"),
        }
    }
}
