//! A temporary folder in which batch commands are run.

use std::fs;

use tempfile::TempDir;

use crate::simulator;

pub(crate) struct Folder(pub(crate) TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().expect("a parent")).expect("a new folder");
            fs::write(path, text).expect("a new file");
        }
        Self(folder)
    }

    /// Runs a command that must end with this status, and returns its stdout and stderr. In `line`,
    /// `_` stands for a space within an argument.
    pub(crate) fn call(&self, line: &str, status: i32) -> (Vec<u8>, String) {
        let arguments = line.split(' ').map(|word| word.replace('_', " "));
        let output = simulator(&[]).args(arguments).current_dir(&self.0).output();
        let output = output.expect("the simulator starts");
        let stderr = String::from_utf8_lossy(&output.stderr).into();
        assert_eq!(output.status.code(), Some(status), "{line}: {stderr}");
        (output.stdout, stderr)
    }

    /// Runs `run` with these arguments, and returns its stdout and stderr.
    pub(crate) fn run(&self, line: &str) -> (Vec<u8>, String) {
        self.call(&format!("run {line}"), 0)
    }

    /// Runs a command that must succeed, and returns its stdout and stderr as text.
    pub(crate) fn prints(&self, line: &str) -> (String, String) {
        let (stdout, stderr) = self.call(line, 0);
        (String::from_utf8(stdout).expect("UTF-8"), stderr)
    }

    pub(crate) fn assert_refuses(&self, line: &str, said: &str) {
        let (stdout, stderr) = self.call(line, 2);
        assert!(stdout.is_empty() && stderr.contains(said), "{line}: {stderr}");
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).expect("the file was written")
    }
}
