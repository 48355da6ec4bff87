//! Checks what a WS2812 panel, a Sense HAT and a piezo need besides access to their device.

use std::fs;
use std::path::{Path, PathBuf};

use dot64_boards::{Board, PanelDriver};
use dot64_host::pads::linux::{DeviceKind, list_devices};
use nix::unistd::AccessFlags;

use super::core_clock;
use super::finding::Finding::{self, Fault, Fine, Note};
use super::machine::{DEVICE_TREE, Machine};
use crate::hardware::{HardwareError, Pwm, check_spi_buffer, pwm_overlay, sense_hat};

pub(super) fn examine(machine: &Machine, board: &Board) -> Vec<Finding> {
    let mut findings = match board.driver {
        PanelDriver::Ws2812(options) => vec![
            match check_spi_buffer(machine.root, board.panel()) {
                Ok(()) => Fine("a picture fits the kernel's SPI buffer".into()),
                Err(error) => Fault(error.to_string()),
            },
            core_clock::check(machine),
            Note(format!("the LEDs' supply must give {} mA, their cap", options.max_milliamps)),
        ],
        PanelDriver::SenseHat => sense_hat(machine),
        _ if !board.pins().is_empty() && sense_hat::is_fitted(machine.root) => {
            vec![Note("there is a Sense HAT, which `--board sense-hat` would use".into())]
        }
        _ => Vec::new(),
    };
    findings.extend(board.piezo.map(|pin| piezo(machine, pin)));
    findings
}

fn sense_hat(machine: &Machine) -> Vec<Finding> {
    let device = match sense_hat::framebuffer(machine.root) {
        Ok(device) => device,
        Err(error) => return vec![Fault(error.to_string())],
    };
    let mut findings = vec![machine.port(device.display().to_string(), "video")];
    if device.ends_with("fb0") && has_framebuffer_console(machine) {
        findings.push(Fault(
            "Linux draws its text console on the Sense HAT; add `fbcon=map:1` to the line in \
             /boot/firmware/cmdline.txt (or install the package), then reboot"
                .into(),
        ));
    }
    if !list_devices(machine.root).iter().any(|device| device.kind == DeviceKind::Stick) {
        findings
            .push(Note("the Sense HAT's stick is missing: play with a keyboard or a pad".into()));
    }
    findings
}

/// Whether Linux draws its text console on the first framebuffer, as it does by default.
fn has_framebuffer_console(machine: &Machine) -> bool {
    let says = |path: &Path, text| machine.read(path).is_some_and(|all| all.contains(text));
    let is_bound = |console: PathBuf| {
        says(&console.join("name"), "frame buffer") && says(&console.join("bind"), "1")
    };
    machine.list("sys/class/vtconsole").any(is_bound)
        && !says(Path::new("proc/cmdline"), "fbcon=map:1")
}

fn piezo(machine: &Machine, pin: u8) -> Finding {
    match Pwm::find(machine.root, pin) {
        Err(error) => Fault(error.to_string()),
        Ok(_) if overlay_pins(machine).is_some_and(|pins| !pins.contains(&pin.into())) => {
            Fault(format!(
                "PWM is on another pin than GPIO {pin}; change its line in \
                 /boot/firmware/config.txt to `{}`, then reboot",
                pwm_overlay(pin)
            ))
        }
        Ok(pwm) if (machine.may)(&pwm.export, AccessFlags::W_OK) => {
            Fine(format!("the piezo has PWM on GPIO {pin}"))
        }
        Ok(pwm) => Fault(
            HardwareError::Denied { path: pwm.export.display().to_string(), group: "gpio" }
                .to_string(),
        ),
    }
}

/// The pins that `dtoverlay=pwm` was given, on a Pi 1 to 4. Without a `pin`, it takes GPIO 18.
fn overlay_pins(machine: &Machine) -> Option<Vec<u32>> {
    let node = machine.root.join(DEVICE_TREE).join("soc/gpio@7e200000/pwm_pins");
    let cells = fs::read(node.join("brcm,pins")).ok()?;
    Some(cells.as_chunks().0.iter().map(|&cell| u32::from_be_bytes(cell)).collect())
}
