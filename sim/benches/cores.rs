//! Times a league and a sweep on one core and on two, and fails if their results differ. It needs
//! Linux's `taskset`, and an idle machine.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const ROBOTS: usize = 30;
const TRIES: usize = 3;
const JOBS: [&str; 2] = [
    "league . --runs 100",
    "sweep schelling --vary rate-a,rate-b=0.1..0.9:0.05 --runs 50 --steps 200",
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    for number in 0..ROBOTS {
        fs::write(folder.path().join(format!("{number}.rbt")), robot(number))?;
    }
    for job in JOBS {
        let (mut fastest, mut results) = ([f64::MAX; 2], Vec::new());
        for _ in 0..TRIES {
            for (seconds, cores) in fastest.iter_mut().zip(["0", "0,1"]) {
                let start = Instant::now();
                results.push(play(job, cores, folder.path())?);
                *seconds = seconds.min(start.elapsed().as_secs_f64());
            }
        }
        if results.iter().any(|result| *result != results[0]) {
            return Err(format!("{job}: the results differ").into());
        }
        let [one, two] = fastest;
        println!("{job}\n  one core {one:.2} s, two {two:.2} s: {:.2} times as fast", one / two);
    }
    Ok(())
}

/// Returns a robot's program, which is different for each number below 64.
fn robot(number: usize) -> String {
    const STEPS: [&str; 8] = ["AL", "PS", "FT", "TH", "TV", "MI", "TT TH PS", "TT FT AL"];
    let steps = [number, number / 8, 3 * number + 1, 0, 5 * number + 2];
    format!("; Robot {number}\nAL\n{}\n", steps.map(|step| STEPS[step % 8]).join("\n"))
}

fn play(job: &str, cores: &str, folder: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", cores, env!("CARGO_BIN_EXE_dot64-sim")]).args(job.split(' '));
    let output = command.current_dir(folder).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(output.stdout)
}
