//! Builds every file that a user without Rust can download, for dot64 or for a user's game.

mod licences;
mod product;

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command};
use dot64_boards::Platform;
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use self::product::Product;
use crate::package::{self, OwnGame};
use crate::toolchain::provide_target;
use crate::{Result, game_folder_argument, pico, web};

/// Each part builds its files into a folder.
type Part = fn(&Shell, &Product, &Path) -> Result;

/// The name of each part for `--only`, its name in a sentence, and how to build it.
const PARTS: [(&str, &str, Part); 5] = [
    ("simulator", "the simulator", simulator),
    ("arm64", "the 64-bit Pi's package", |sh, product, folder| {
        debian_package(sh, product, "aarch64-unknown-linux-musl", folder)
    }),
    // A program for the Zero's ARMv6 runs on every 32-bit Pi.
    ("armhf", "the 32-bit Pi's package", |sh, product, folder| {
        debian_package(sh, product, "arm-unknown-linux-musleabihf", folder)
    }),
    ("pico", "the Pico's UF2 files", uf2_files),
    ("web", "the web page", page),
];

pub(crate) fn command() -> Command {
    let only = Arg::new("only").long("only").value_name("PART,...").value_delimiter(',');
    let only = only.value_parser(PARTS.map(|(name, ..)| name));
    Command::new("dist")
        .about("Builds the simulator, the Pi's packages, the Pico's files and the page into target/dist")
        .override_usage("cargo dist [--only PART,...] [FOLDER]")
        .arg(only.help("Build just these parts, and fail unless all of them are built"))
        .arg(game_folder_argument("Cargo.toml"))
}

pub(crate) fn run(sh: &Shell, arguments: &ArgMatches) -> Result {
    let product = Product::find(sh, arguments.get_one::<PathBuf>("FOLDER").cloned())?;
    let only: Vec<&String> = arguments.get_many("only").into_iter().flatten().collect();
    let folder = product.folder().join("target").join("dist");
    sh.remove_path(&folder)?;
    sh.create_dir(&folder)?;

    let mut failures = Vec::new();
    for (name, description, build) in PARTS {
        if only.is_empty() || only.iter().any(|wanted| *wanted == name) {
            eprintln!("Building {description}");
            // Providing a target may set variables, which must not reach the next part.
            let sh = Shell::new()?;
            sh.change_dir(product.folder());
            let failure = build(&sh, &product, &folder).err();
            failures
                .extend(failure.map(|why| format!("This PC could not build {description}: {why}")));
        }
    }
    let has_built = !sh.read_dir(&folder)?.is_empty();
    if has_built {
        licences::write(sh, &product, &folder)?;
        println!("{} has:\n{}", folder.display(), write_checksums(sh, &folder)?);
    }
    failures.iter().for_each(|failure| eprintln!("{failure}"));
    if has_built && (failures.is_empty() || only.is_empty()) {
        Ok(())
    } else {
        Err("the files above are missing".into())
    }
}

fn simulator(sh: &Shell, product: &Product, folder: &Path) -> Result {
    let (program, version) = (&product.program, &product.version);
    cmd!(sh, "cargo build --release --package {program}")
        .quiet()
        .run()
        .map_err(|_| BUILD_FAILED)?;
    let built = product.target_folder.join("release");
    let system = format!("{}-{}", std::env::consts::OS, std::env::consts::ARCH);
    let name = folder.join(format!("{program}-{version}-{system}"));
    if cfg!(windows) {
        return Ok(
            sh.copy_file(built.join(format!("{program}.exe")), name.with_added_extension("exe"))?
        );
    }
    // A download would lose a bare file's permission to run.
    Ok(cmd!(sh, "tar -czf {name}.tar.gz -C {built} {program}").quiet().run()?)
}

const BUILD_FAILED: &str = "the build failed; see above";

fn debian_package(sh: &Shell, product: &Product, target: &str, folder: &Path) -> Result {
    package::check_tools(sh)?;
    let first_game = product.game.as_ref().map(|_| product.first_game(sh)).transpose()?;
    let own = first_game.as_deref().map(|game| OwnGame {
        program: &product.program,
        version: &product.version,
        game,
    });
    let cross = sh.clone();
    provide_target(&cross, target)?;
    // Only rustup's copy of these targets has their C library, so its absence is the likely cause.
    let cause = |_| dot64_deploy::add_target(target).err().unwrap_or(BUILD_FAILED.into());
    cmd!(cross, "cargo build-pi {target}").quiet().run().map_err(cause)?;
    let binary = product.target_folder.join(target).join("release").join(product.name());
    package::assemble(sh, target, &binary, own, folder).map(drop)
}

fn uf2_files(sh: &Shell, product: &Product, folder: &Path) -> Result {
    let firmware = pico::compile(sh, product.game.as_deref())?;
    for board in Platform::Pico.built_in_boards().map(|(name, _)| name).chain([pico::NO_BOARD]) {
        let file = firmware.stamped(pico::load_board(Path::new(board))?.as_ref());
        sh.write_file(folder.join(format!("{}-{board}.uf2", product.name())), file)?;
    }
    Ok(())
}

fn page(sh: &Shell, product: &Product, folder: &Path) -> Result {
    Ok(sh.copy_file(web::build(sh, product.game.as_deref())?, folder)?)
}

/// Writes the file that `sha256sum --check` reads, and returns a list of the folder's files.
fn write_checksums(sh: &Shell, folder: &Path) -> Result<String> {
    let (mut sums, mut list) = (String::new(), String::new());
    for path in sh.read_dir(folder)? {
        let (name, bytes) =
            (path.file_name().unwrap_or_default().display(), sh.read_binary_file(&path)?);
        let digest: String =
            Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        sums += &format!("{digest}  {name}\n");
        list += &format!("{:>8} KB  {name}\n", bytes.len().div_ceil(1000));
    }
    sh.write_file(folder.join("SHA256SUMS"), &sums)?;
    Ok(format!("{list}{:>8} KB  SHA256SUMS", sums.len().div_ceil(1000)))
}
