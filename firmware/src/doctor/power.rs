//! Checks the power supply and the temperature with the kernel's sensors.

use std::iter;

use super::finding::Finding::{self, Fault, Fine, Note};
use super::machine::Machine;

/// A Pi slows its processor down from this temperature on.
const HOT_MILLICELSIUS: u32 = 80_000;

pub(super) fn heat(machine: &Machine) -> Option<Finding> {
    let heat: u32 = machine.read("sys/class/thermal/thermal_zone0/temp")?.parse().ok()?;
    let degrees = heat / 1000;
    Some(if heat < HOT_MILLICELSIUS {
        Fine(format!("the processor is at {degrees} °C"))
    } else {
        Fault(format!("the processor is throttled, at {degrees} °C; give it air or a heat sink"))
    })
}

/// Reads the undervoltage alarm now, and again after each of `waits`. The kernel clears the alarm
/// every two seconds, so it says nothing about earlier times. `when` describes the period for the
/// message.
pub(super) fn supply(machine: &Machine, when: &str, waits: impl Iterator<Item = ()>) -> Finding {
    let is_ours = |sensor: &_| machine.read(sensor).is_some_and(|name| name == "rpi_volt");
    let sensor = machine.list("sys/class/hwmon").map(|sensor| sensor.join("name")).find(is_ours);
    let is_low =
        |()| Some(machine.read(sensor.as_ref()?.with_file_name("in0_lcrit_alarm"))? != "0");
    match iter::once(()).chain(waits).filter_map(is_low).max() {
        Some(true) => Fault(format!(
            "undervoltage {when}; use the official 5.1 V supply for this model, or a shorter, \
             thicker cable"
        )),
        Some(false) => Fine(format!("no undervoltage {when}")),
        None => Note("this kernel does not report undervoltage".into()),
    }
}
