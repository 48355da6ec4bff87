//! dot64 on a Pico, with the built-in games.
#![cfg_attr(target_os = "none", no_std, no_main)]

#[cfg(target_os = "none")]
#[cortex_m_rt::entry]
fn main() -> ! {
    match dot64_pico::App::new().run() {}
}

#[cfg(not(target_os = "none"))]
fn main() -> std::process::ExitCode {
    eprintln!("This runs on a Pico. Build it with firmware/pico/build.");
    std::process::ExitCode::FAILURE
}
