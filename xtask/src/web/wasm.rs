//! Compiles a crate to WebAssembly, and generates the JavaScript that loads it.

use std::path::PathBuf;

use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use super::function_order::order_by_name;
use crate::toolchain::provide_target;
use crate::{BadInput, Result, checkout};

const TARGET: &str = "wasm32-unknown-unknown";

pub(super) struct WasmModule {
    /// The name of the crate's program.
    pub(super) name: String,
    /// Cargo's target folder for that crate.
    pub(super) target_folder: PathBuf,
    pub(super) wasm: Vec<u8>,
    /// JavaScript that defines the global `wasm_bindgen`.
    pub(super) bindings: String,
    /// TypeScript declarations for `bindings`.
    pub(super) types: String,
}

/// Builds the crate in the current folder of `sh`.
pub(super) fn build(sh: &Shell) -> Result<WasmModule> {
    let path = compile(sh)?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&path).typescript(true).no_modules(true)?;
    let mut output = bindgen.generate_output()?;
    Ok(WasmModule {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        // The path is TARGET_FOLDER/TARGET/PROFILE/NAME.wasm.
        target_folder: path.ancestors().nth(3).ok_or("cargo gave no target folder")?.into(),
        wasm: order_by_name(&output.wasm_mut().emit_wasm())?,
        bindings: output.js().into(),
        types: output.ts().unwrap_or_default().into(),
    })
}

/// Returns the path of the `.wasm` file.
fn compile(sh: &Shell) -> Result<PathBuf> {
    provide_target(sh, TARGET)?;
    let profile = checkout().join("sim/web/profile.toml");
    let messages =
        cmd!(sh, "cargo build --bins --target {TARGET} --config {profile} --profile wasm")
            .args(["--message-format", "json-render-diagnostics"])
            .read()
            .map_err(|_| "the build failed; see above")?;
    let messages = serde_json::Deserializer::from_str(&messages).into_iter::<Value>();
    let programs: Vec<PathBuf> =
        messages.filter_map(|message| Some(message.ok()?["executable"].as_str()?.into())).collect();
    match &programs[..] {
        [only] => Ok(only.clone()),
        all => {
            let message = format!("a page holds one program, but this crate has {}", all.len());
            Err(BadInput(message).into())
        }
    }
}
