//! Finds USB serial ports on Windows and macOS.

use std::path::PathBuf;

use serialport::SerialPortType;

pub(super) fn ports_with_serial_number(wanted: &str) -> Vec<PathBuf> {
    let ports = serialport::available_ports().unwrap_or_default().into_iter();
    let matching = ports.filter(|port| {
        let SerialPortType::UsbPort(usb) = &port.port_type else { return false };
        // Windows writes the number in capitals. macOS lists each port twice, and opening the name
        // with `tty` would wait for a carrier.
        usb.serial_number.as_ref().is_some_and(|number| number.eq_ignore_ascii_case(wanted))
            && !port.port_name.starts_with("/dev/tty.")
    });
    matching.map(|port| port.port_name.into()).collect()
}
