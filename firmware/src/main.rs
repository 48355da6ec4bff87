//! dot64 on a Raspberry Pi. On systems other than Linux it only prints an error, so that the
//! workspace still builds there.

use std::process::ExitCode;

use dot64_host::Failure;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    let result = dot64::run("dot64", dot64_games::platform::Catalogue::built_in());
    #[cfg(not(target_os = "linux"))]
    let result = Err(Failure::System(
        "this needs Linux on a Raspberry Pi; to play here, run dot64-sim".into(),
    ));
    Failure::exit("dot64", result)
}
