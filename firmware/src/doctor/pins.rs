//! Finds pins of the board that the kernel has given to a driver.
//!
//! This reads the live device tree. `config.txt` would miss an add-on board's own overlay, and
//! would show changes that still wait for a reboot.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use dot64_boards::Board;

use super::finding::Finding;
use super::machine::{DEVICE_TREE, Machine};

struct KernelBus {
    name: &'static str,
    /// The bus's nodes in the device tree: first that of a Pi 1 to 4, then those of a Pi 5.
    nodes: &'static [&'static str],
    pins: &'static [u8],
    fix: &'static str,
}

const BUSES: [KernelBus; 3] = [
    KernelBus {
        name: "I2S",
        nodes: &["i2s@7e203000", "i2s@a0000", "i2s@a4000"],
        pins: &[18, 19, 20, 21],
        fix: "take dtparam=i2s=on and any sound card's dtoverlay out of config.txt",
    },
    KernelBus {
        name: "SPI",
        nodes: &["spi@7e204000", "spi@50000"],
        pins: &[7, 8, 9, 10, 11],
        fix: "run `sudo raspi-config nonint do_spi 1`",
    },
    KernelBus {
        name: "I2C",
        nodes: &["i2c@7e804000", "i2c@74000"],
        pins: &[2, 3],
        fix: "run `sudo raspi-config nonint do_i2c 1`",
    },
];

const ONE_WIRE_FIX: &str = "run `sudo raspi-config nonint do_onewire 1`";

pub(super) fn conflicts(machine: &Machine, board: &Board) -> Vec<Finding> {
    let tree = machine.root.join(DEVICE_TREE);
    if !tree.is_dir() {
        return vec![Finding::Note("there is no device tree to tell who has which pin".into())];
    }
    let one_wire = machine
        .list(&tree)
        .filter(|node| node.file_name().is_some_and(|name| name.as_bytes().starts_with(b"onewire")))
        .filter(|node| is_enabled(node))
        .filter_map(|node| Some(("1-Wire", vec![gpio(&node)?], ONE_WIRE_FIX)));
    // A Pi 5's pins belong to its RP1 chip, on a PCIe bus whose name differs between kernels.
    let rp1 = machine.list(tree.join("axi")).map(|bus| bus.join("rp1"));
    let parents: Vec<_> = rp1.chain([tree.join("soc")]).collect();
    let is_on = |node: &&str| parents.iter().any(|parent| is_enabled(&parent.join(node)));
    let buses = BUSES.iter().filter(|bus| bus.nodes.iter().any(is_on));
    let buses = buses.map(|bus| (bus.name, bus.pins.to_vec(), bus.fix));

    let ours: Vec<_> = board.pins().into_iter().chain(board.piezo).collect();
    let mut findings = Vec::new();
    for (name, pins, fix) in one_wire.chain(buses) {
        let shared: Vec<_> =
            pins.iter().filter(|pin| ours.contains(pin)).map(u8::to_string).collect();
        if !shared.is_empty() {
            let shared = shared.join(", ");
            findings.push(Finding::Fault(format!("{name} has GPIO {shared}; {fix}, then reboot")));
        }
    }
    if findings.is_empty() {
        findings
            .push(Finding::Fine("1-Wire, I2S, SPI and I2C have none of the board's pins".into()));
    }
    findings
}

/// Whether a node of the device tree is enabled, as one without a status is.
fn is_enabled(node: &Path) -> bool {
    node.is_dir() && fs::read(node.join("status")).map_or(true, |status| status.starts_with(b"ok"))
}

/// The pin of a node. Its `gpios` holds three big-endian words: the controller, the pin and flags.
fn gpio(node: &Path) -> Option<u8> {
    let cells = fs::read(node.join("gpios")).ok()?;
    u32::from_be_bytes(*cells.as_chunks().0.get(1)?).try_into().ok()
}
