//! Replaces each `{{NAME}}` in `sim/web/page/index.html` with a file or a part of the program.

use std::num::NonZeroU64;

use base64::prelude::{BASE64_STANDARD, Engine};
use xshell::Shell;
use zopfli::{Format, Options};

use super::wasm::WasmModule;
use super::{bundle, reference};
use crate::{Result, checkout};

pub(super) fn assemble(sh: &Shell, module: &WasmModule) -> Result<String> {
    let folder = checkout().join("sim/web/page");
    let read = |name: &str| Ok(sh.read_file(folder.join(name))?);
    let part = |name: &str| match name {
        // A crate's name needs no escaping: it has only letters, digits, `-` and `_`.
        "title" => Ok(module.name.replace("dot64-sim", "dot64")),
        "wasm" => compressed_base64(&module.wasm),
        "bindings" => Ok(module.bindings.clone()),
        "reference" => reference::gather(sh, &checkout().join("docs")),
        _ if name.ends_with(".js") => bundle::bundle(name, &read),
        _ => read(name),
    };
    let template = read("index.html")?;
    let mut pieces = template.split("{{");
    let mut html = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").ok_or("index.html has a {{ without a }}")?;
        html.extend([&part(name)?, rest]);
    }
    Ok(html)
}

/// The page carries its program compressed, because it is also opened from disk and from hosts that
/// do not compress. Zopfli's output is about 5% smaller than gzip's, even with one iteration.
fn compressed_base64(bytes: &[u8]) -> Result<String> {
    let options = Options { iteration_count: NonZeroU64::MIN, ..Options::default() };
    let mut gzip = Vec::new();
    zopfli::compress(options, Format::Gzip, bytes, &mut gzip)?;
    Ok(BASE64_STANDARD.encode(gzip))
}
