use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use dot64_boards::{Board, Platform, StickError};
use dot64_core::{Rgb888, RgbColor};
use evdev::KeyCode;
use tempfile::TempDir;

use super::controls::stick_finding;
use super::machine::{DEVICE_TREE as TREE, Machine, READ_WRITE};
use super::{patterns, power};
use crate::hardware::{Fault, HardwareError, PinAccess};

const HEAT: &str = "sys/class/thermal/thermal_zone0/temp";

/// The files of a healthy Pi, with a keyboard and a power button.
struct FakePi(TempDir);

impl FakePi {
    fn new() -> Self {
        let pi = Self(TempDir::new().unwrap());
        pi.write("dev/gpiomem", "").write("dev/gpiochip0", "").write(HEAT, "48300\n");
        pi.write(&format!("{TREE}/soc/i2s@7e203000/status"), "disabled\0");
        pi.plug(0, "pwr_button", KeyCode::KEY_POWER).plug(2, "Keys", KeyCode::KEY_SPACE);
        pi
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    fn forbid(&self, path: &str) -> &Self {
        fs::set_permissions(self.0.path().join(path), fs::Permissions::from_mode(0o500)).unwrap();
        self
    }

    fn plug(&self, number: u32, name: &str, key: KeyCode) -> &Self {
        let (words, bit) = (u32::from(key.0) / usize::BITS, u32::from(key.0) % usize::BITS);
        let keys = format!("{:x}{}\n", 1_usize << bit, " 0".repeat(words as usize));
        self.write(&format!("sys/class/input/event{number}/device/capabilities/key"), keys)
            .write(&format!("sys/class/input/event{number}/device/name"), format!("{name}\n"))
            .write(&format!("dev/input/event{number}"), "")
    }

    fn machine(&self, has_real_time: bool) -> Machine<'_> {
        // Root may open any file, so the tests decide by the file's mode.
        let may = |path: &Path, _| path.metadata().is_ok_and(|file| !file.permissions().readonly());
        // The pins open through the registers if they can, and otherwise through the first chip.
        let device = |name: &str| self.0.path().join("dev").join(name);
        let usable = |name: &str| may(&device(name), READ_WRITE);
        let chip = ["gpiochip0", "gpiochip11"].into_iter().find(|chip| device(chip).exists());
        let pin_access = match chip {
            Some("gpiochip0") if usable("gpiomem") || usable("gpiomem0") => {
                Ok(PinAccess::Registers)
            }
            Some(chip) if usable(chip) => Ok(PinAccess::Device(Path::new("/dev").join(chip))),
            Some(chip) => {
                Err(HardwareError::Denied { path: format!("/dev/{chip}"), group: "gpio" })
            }
            None => Err(HardwareError::NoGpioChip),
        };
        Machine { root: self.0.path(), may, has_real_time, pin_access }
    }

    /// The doctor's report for a built-in board, or for the text of a board file.
    fn report(&self, board: &str, has_real_time: bool) -> Vec<String> {
        let board = Board::built_in(board).unwrap_or_else(|| Board::parse(board).unwrap());
        let state = self.0.path().join("state");
        let findings = self.machine(has_real_time).examine(&board, Some(&state));
        findings.iter().map(ToString::to_string).collect()
    }

    #[track_caller]
    fn assert_faults(&self, board: &str, expected: &[(&str, &str)]) {
        let mut faults = self.report(board, true);
        faults.retain(|line| line.starts_with("FAULT"));
        assert_eq!(faults.len(), expected.len(), "{faults:#?}");
        for (fault, (cause, fix)) in faults.iter().zip(expected) {
            let (said, advised) = fault.split_once("\n       fix: ").unwrap();
            assert!(said.contains(cause) && advised.contains(fix), "{fault}");
        }
    }
}

#[test]
fn a_healthy_pi_lists_its_keyboards_and_pads() {
    let pi = FakePi::new();
    pi.plug(10, "Pad\x1b", KeyCode::BTN_SOUTH).plug(3, "Stick", KeyCode::BTN_TRIGGER);
    pi.write("etc/default/keyboard", "XKBMODEL=\"pc105\"\nXKBLAYOUT=\"fr,us\"\n");
    let report = pi.report("pi3", true);
    assert!(report.iter().all(|line| line.starts_with("ok ") && !line.contains('\x1b')));
    let controls = &report[report.len() - 4..];
    assert_eq!(controls[..2], ["ok     keyboard \"Keys\"", "ok     pad \"Stick\""]);
    assert!(controls[2].starts_with("ok     pad \"Pad"));
    assert_eq!(controls[3], "ok     keys are read as French AZERTY");
}

#[test]
fn each_missing_permission_names_its_group() {
    let pi = FakePi::new();
    fs::create_dir(pi.0.path().join("state")).unwrap();
    pi.forbid("dev/gpiomem").forbid("dev/gpiochip0").forbid("dev/input/event2").forbid("state");
    pi.write("dev/spidev0.0", "").forbid("dev/spidev0.0");
    pi.assert_faults(
        "pi3-joystick",
        &[
            ("/dev/gpiochip0", "usermod -aG gpio"),
            ("/dev/spidev0.0", "usermod -aG spi"),
            ("cannot be saved", "--state"),
            ("keyboard \"Keys\"", "usermod -aG input"),
        ],
    );
}

#[test]
fn a_module_needs_its_bus_and_no_real_time() {
    let pi = FakePi::new();
    pi.forbid("dev/gpiomem").forbid("dev/gpiochip0");
    pi.assert_faults("ht16k33", &[("/dev/i2c-1", "do_i2c 0")]);
    pi.assert_faults("max7219", &[("/dev/spidev0.0", "do_spi 0")]);
    let asks = |board| pi.report(board, false).iter().any(|line| line.contains("rtprio 49"));
    assert_eq!([asks("pi3"), asks("max7219")], [true, false]);
}

#[test]
fn only_drivers_on_the_boards_own_pins_are_faults() {
    let pi = FakePi::new();
    let one_wire = |pin| [0, 0, 0, 7, 0, 0, 0, pin, 0, 0, 0, 0];
    pi.write(&format!("{TREE}/onewire@c/gpios"), one_wire(12));
    pi.write(&format!("{TREE}/soc/spi@7e204000/status"), "okay\0").assert_faults("pi3", &[]);
    pi.write(&format!("{TREE}/onewire@0/gpios"), one_wire(4));
    pi.write(&format!("{TREE}/soc/i2s@7e203000/status"), "okay\0").assert_faults(
        "pi3",
        &[("1-Wire has GPIO 4", "do_onewire 1"), ("I2S has GPIO 18, 19, 20, 21", "config.txt")],
    );
}

#[test]
fn a_pi_5_has_its_own_device_and_its_own_nodes() {
    for bus in ["pcie@120000", "pcie@1000120000"] {
        let pi = FakePi::new();
        pi.write(&format!("{TREE}/compatible"), "raspberrypi,5-model-b\0brcm,bcm2712\0");
        fs::rename(pi.0.path().join("dev/gpiomem"), pi.0.path().join("dev/gpiomem0")).unwrap();
        let node = |name| format!("{TREE}/axi/{bus}/rp1/{name}/status");
        pi.write(&node("i2s@a0000"), "disabled\0").assert_faults("pi3", &[]);
        for name in ["i2s@a4000", "spi@50000", "i2c@74000"] {
            pi.write(&node(name), "okay\0");
        }
        pi.forbid("dev/gpiomem0").forbid("dev/gpiochip0").assert_faults(
            &(Board::built_in("pi3").unwrap().to_text(dot64_boards::Platform::Pi)
                + "[buttons]\na = 2\nb = 7"),
            &[
                ("/dev/gpiochip0", "usermod -aG gpio"),
                ("I2S has GPIO 18", "config.txt"),
                ("SPI has GPIO 7", "do_spi 1"),
                ("I2C has GPIO 2", "do_i2c 1"),
            ],
        );
    }
}

#[test]
fn pins_that_work_without_their_registers_are_no_fault_and_the_cause_is_named() {
    let pi = FakePi::new();
    let assert_note = |device: &str, cause: &str| {
        pi.assert_faults("pi3", &[]);
        let note = &pi.report("pi3", true)[0];
        let start = format!("note   the pins are driven through {device},");
        assert!(note.starts_with(&start) && note.ends_with(cause), "{note}");
    };
    pi.forbid("dev/gpiomem");
    assert_note("/dev/gpiochip0", "you may not open /dev/gpiomem");
    pi.write(&format!("{TREE}/compatible"), "raspberrypi,5-model-b\0brcm,bcm2712\0");
    assert_note("/dev/gpiochip0", "this kernel has no /dev/gpiomem0");
    pi.write("dev/gpiomem0", "").write("dev/gpiochip11", "");
    fs::remove_file(pi.0.path().join("dev/gpiochip0")).unwrap();
    assert_note("/dev/gpiochip11", "this kernel has no /dev/gpiochip0");
}

#[test]
fn a_priority_that_only_waits_for_a_login_is_no_fault() {
    let pi = FakePi::new();
    let said = || pi.report("pi3", false).into_iter().find(|line| line.contains("real-time"));
    pi.write("etc/security/limits.conf", "#@gpio - rtprio 49\n@audio - rtprio 95\n");
    pi.write("etc/security/limits.d/dot64.conf.dpkg-old", "@gpio - rtprio 49\n");
    assert!(said().is_some_and(|line| line.starts_with("FAULT") && !line.contains("dot64.conf")));
    pi.write("etc/security/limits.d/dot64.conf", include_str!("../../package/limits.conf"));
    assert!(said().is_some_and(|line| line.starts_with("note") && line.contains("next login")));
}

#[test]
fn a_board_file_that_flickers_is_pointed_out() {
    let old = Board::built_in("pi3")
        .unwrap()
        .to_text(dot64_boards::Platform::Pi)
        .replace("spread = 1", "spread = 3");
    assert!(FakePi::new().report(&old, true).iter().any(|line| line.contains("`spread = 3`")));
}

#[test]
fn a_dip_in_the_supply_counts_even_if_it_has_passed() {
    let pi = FakePi::new();
    let during = |alarms: &[&str]| {
        let set = |alarm: &&str| _ = pi.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", alarm);
        power::supply(&pi.machine(true), "then", alarms.iter().map(set)).to_string()
    };
    pi.write("sys/class/hwmon/hwmon0/name", "cpu_thermal\n");
    assert_eq!(during(&["0\n"]), "note   this kernel does not report undervoltage");
    pi.write("sys/class/hwmon/hwmon1/name", "rpi_volt\n");
    assert_eq!(during(&["0\n", "0\n"]), "ok     no undervoltage then");
    assert!(during(&["0\n", "1\n", "0\n"]).starts_with("FAULT  undervoltage then"));
}

#[test]
fn a_hot_pi_is_a_fault() {
    FakePi::new().write(HEAT, "81000\n").assert_faults("pi3", &[("throttled, at 81", "air")]);
}

#[test]
fn a_stick_is_judged_by_how_it_ended() {
    let cause = StickError::<String>::NoAnswer.to_string();
    let faults = [Fault::Began { part: "joystick", cause }, Fault::Ended { part: "joystick" }];
    let [well, missing, loose] =
        [0, 1, 2].map(|count| stick_finding(faults[..count].iter().cloned()).to_string());
    assert!(well.starts_with("ok ") && loose.starts_with("note "));
    assert!(missing.starts_with("FAULT") && missing.contains("the MCP3008 does not answer"));
}

#[test]
fn ws2812s_need_their_bus_and_a_buffer_that_holds_a_picture() {
    let pi = FakePi::new();
    pi.assert_faults("ws2812", &[("/dev/spidev0.0", "do_spi 0")]);
    pi.write("dev/spidev0.0", "").write("sys/module/spidev/parameters/bufsiz", "4096\n");
    pi.assert_faults("ws2812-16x16", &[]);
    let large = "version = 1\n[panel]\ndriver = 'ws2812'\nwidth = 32\nheight = 16";
    pi.assert_faults(large, &[("SPI buffer", "`spidev.bufsiz=8192`")]);
    pi.write("sys/module/spidev/parameters/bufsiz", "8192\n").assert_faults(large, &[]);
}

#[test]
fn ws2812s_need_a_steady_core_clock_and_each_model_has_its_own_way_to_one() {
    for (model, config, fix) in [
        ("3 Model B Rev 1.2", "", Some("`core_freq=250`")),
        ("3 Model B Rev 1.2", "#core_freq=250\n[pi4]\ncore_freq=250", Some("`core_freq=250`")),
        ("3 Model B Rev 1.2", "core_freq=250\ncore_freq=400", Some("`core_freq=250`")),
        ("3 Model B Rev 1.2", "[cm4]\notg_mode=1\n[all]\r\ncore_freq=250\r\n", None),
        ("Zero 2 W Rev 1.0", "force_turbo=1", None),
        ("Zero W Rev 1.1", "", Some("`core_freq=250`")),
        ("4 Model B Rev 1.4", "core_freq=250", Some("`core_freq_min=500`")),
        ("400 Rev 1.0", "[pi4]\ncore_freq_min=500", None),
        ("5 Model B Rev 1.0", "", None),
    ] {
        let pi = FakePi::new();
        pi.write("dev/spidev0.0", "").write("boot/firmware/config.txt", config);
        pi.write(&format!("{TREE}/model"), format!("Raspberry Pi {model}\0"));
        pi.assert_faults("ws2812", fix.map(|fix| ("core clock", fix)).as_slice());
    }
}

#[test]
fn a_sense_hat_needs_its_group_and_the_text_console_elsewhere() {
    let pi = FakePi::new();
    pi.assert_faults("sense-hat", &[("no Sense HAT", "dtoverlay=rpi-sense")]);
    pi.write("sys/class/graphics/fb0/name", "RPi-Sense FB\n").write("dev/fb0", "");
    pi.plug(5, "Raspberry Pi Sense HAT Joystick", KeyCode::KEY_ENTER);
    assert!(pi.report("sense-hat", false).iter().all(|line| line.starts_with("ok ")));
    pi.write("sys/class/vtconsole/vtcon1/name", "(M) frame buffer device\n");
    pi.write("sys/class/vtconsole/vtcon1/bind", "1\n").forbid("dev/fb0").assert_faults(
        "sense-hat",
        &[("/dev/fb0", "usermod -aG video"), ("text console", "fbcon=map:1")],
    );
}

#[test]
fn a_piezo_needs_the_overlay_on_its_own_pin() {
    let (pi, overlay) = (FakePi::new(), "`dtoverlay=pwm,pin=12,func=4`");
    let board = &(Board::built_in("pi3").unwrap().to_text(dot64_boards::Platform::Pi)
        + "[piezo]\npin = 12");
    pi.assert_faults(board, &[("GPIO 12 has no PWM", overlay)]);
    pi.write("sys/class/pwm/pwmchip0/export", "");
    symlink("../../../3f20c000.pwm", pi.0.path().join("sys/class/pwm/pwmchip0/device")).unwrap();
    let pins = format!("{TREE}/soc/gpio@7e200000/pwm_pins/brcm,pins");
    pi.write(&pins, [0, 0, 0, 18]).assert_faults(board, &[("another pin", overlay)]);
    pi.write(&pins, [0, 0, 0, 12]).assert_faults(board, &[]);
    pi.forbid("sys/class/pwm/pwmchip0/export").assert_faults(board, &[("export", "-aG gpio")]);
}

#[test]
fn the_patterns_fill_each_panel_and_try_what_it_has() {
    for (name, _) in Platform::Pi.built_in_boards() {
        let board = Board::built_in(name).unwrap();
        let patterns = patterns::for_board(&board);
        let pictures = || patterns.iter().flat_map(|pattern| &pattern.pictures);
        assert!(pictures().all(|picture| picture.panel() == board.panel()), "{name}");
        assert!(patterns[0].pictures[0].pixels().iter().all(|&led| led == Rgb888::WHITE), "{name}");
        let has_blue = pictures().any(|picture| picture.pixels().contains(&Rgb888::BLUE));
        let has_greys =
            pictures().any(|it| it.pixels().iter().any(|led| (1..255).contains(&led.r())));
        assert_eq!(has_greys, !board.panel().is_on_off(), "{name}");
        let sweeps = patterns.iter().any(|pattern| pattern.pictures.len() > 1);
        assert_eq!(
            (has_blue, sweeps),
            (board.panel().is_colour(), board.panel().led_count() > 64),
            "{name}"
        );
    }
}
