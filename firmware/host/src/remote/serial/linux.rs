//! Finds USB serial ports in sysfs, which needs neither libudev nor any permission.

use std::fs;
use std::path::{Path, PathBuf};

pub(super) fn ports_with_serial_number(wanted: &str) -> Vec<PathBuf> {
    find(Path::new("/sys/class/tty"), wanted)
}

fn find(terminals: &Path, wanted: &str) -> Vec<PathBuf> {
    let terminals = fs::read_dir(terminals).into_iter().flatten().flatten();
    // A port's `device` is a USB interface, whose parent is the USB device.
    let matching = terminals.filter(|terminal| {
        let number = fs::read_to_string(terminal.path().join("device/../serial"));
        number.is_ok_and(|number| number.trim_end() == wanted)
    });
    matching.map(|terminal| Path::new("/dev").join(terminal.file_name())).collect()
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn only_the_port_of_a_device_with_that_serial_number_is_found() {
        let root = tempfile::tempdir().unwrap();
        let class = root.path().join("class");
        for (port, number) in [("ttyACM0", "E6614C30\n"), ("ttyACM1", "dot64\n")] {
            let interface = root.path().join(port).join("1-1:1.0");
            for folder in [&interface, &class.join(port), &class.join("tty0")] {
                fs::create_dir_all(folder).unwrap();
            }
            fs::write(root.path().join(port).join("serial"), number).unwrap();
            symlink(interface, class.join(port).join("device")).unwrap();
        }
        assert_eq!(find(&class, "dot64"), [Path::new("/dev/ttyACM1")]);
    }
}
