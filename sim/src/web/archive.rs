//! Exports and imports the editor's drafts as one ZIP file. Once unpacked, the file is a folder
//! that `league` accepts.

use std::io::Write;

use crc::{CRC_32_ISO_HDLC, Crc};
use dot64_games::platform::MAX_FILE_BYTES;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::time::UtcDateTime;
use rawzip::{
    CompressionMethod, Crc32Option, ZipArchive, ZipArchiveWriter, ZipFileHeaderRecord,
    ZipSliceArchive, ZipVerification,
};
use wasm_bindgen::prelude::*;

use super::drafts::Draft;

/// The archive's comment, which gives the format's version. In version 1, the comment of each file
/// names its kind.
const COMMENT: &str = "dot64 drafts 1";
const MAX_FILES: usize = 1000;
/// The limit on an archive's unpacked size. It is more than a browser's local storage holds.
const MAX_UNPACKED_BYTES: u64 = 16 * MAX_FILE_BYTES as u64;
/// ZIP's checksum. rawzip has it too, but with a table that would add 15 KB to the page.
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Packs a JSON list of `Draft`s. `now` is the user's local time, in seconds since 1970.
#[wasm_bindgen(js_name = writeArchive)]
pub fn write_archive(drafts: &str, now: f64) -> Result<Vec<u8>, JsError> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    archive.set_comment(COMMENT);
    for Draft { kind, path, text } in serde_json::from_str::<Vec<Draft>>(drafts)? {
        let file = archive.new_file(&path).last_modified(UtcDateTime::from_unix(now as i64));
        let file = file.crc32(Crc32Option::Custom(CRC.checksum(text.as_bytes())));
        // Without Unix permissions, `unzip` decodes the name as an MS-DOS name and garbles its
        // accents.
        let (mut file, config) = file.unix_permissions(0o644).comment(kind).start()?;
        let mut content = config.wrap(&mut file);
        content.write_all(text.as_bytes())?;
        let (_, descriptor) = content.finish()?;
        file.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}

/// A file from an archive.
#[wasm_bindgen(getter_with_clone)]
pub struct UnpackedFile {
    /// The file's name, without its folders.
    pub name: String,
    /// The file's kind, such as `map`, if the archive was made by this page.
    pub kind: Option<String>,
    /// The file's content.
    pub bytes: Vec<u8>,
}

/// Returns the files of any ZIP archive, except the hidden ones that macOS and editors add.
#[wasm_bindgen(js_name = readArchive)]
pub fn read_archive(bytes: &[u8]) -> Result<Vec<UnpackedFile>, JsError> {
    let archive = ZipArchive::from_slice(bytes).map_err(|_| damaged())?;
    let has_kinds = archive.comment().as_bytes() == COMMENT.as_bytes();
    let (mut entries, mut files, mut size) = (archive.entries(), Vec::new(), 0_u64);
    while let Some(entry) = entries.next_entry().map_err(|_| damaged())? {
        let path = String::from_utf8_lossy(entry.file_path().as_bytes()).into_owned();
        let mut parts = path.split(['/', '\\']).filter(|&part| part != ".");
        let is_hidden = parts.clone().any(|part| part.starts_with('.'));
        let Some(name) = parts.next_back().filter(|name| !name.is_empty() && !is_hidden) else {
            continue;
        };
        size = size.saturating_add(entry.uncompressed_size_hint());
        if files.len() == MAX_FILES || size > MAX_UNPACKED_BYTES {
            let why = format!("it holds more than {MAX_FILES} files or {MAX_UNPACKED_BYTES} bytes");
            return Err(JsError::new(&why));
        }
        files.push(UnpackedFile {
            name: name.into(),
            kind: has_kinds.then(|| String::from_utf8_lossy(entry.comment().as_bytes()).into()),
            bytes: unpack(&archive, &entry).ok_or_else(damaged)?,
        });
    }
    Ok(files)
}

fn unpack(archive: &ZipSliceArchive<&[u8]>, header: &ZipFileHeaderRecord<'_>) -> Option<Vec<u8>> {
    let entry = archive.get_entry(header.wayfinder()).ok()?;
    let size = usize::try_from(header.uncompressed_size_hint()).ok()?;
    let bytes = match header.compression_method() {
        CompressionMethod::STORE => entry.data().to_vec(),
        CompressionMethod::DEFLATE => decompress_to_vec_with_limit(entry.data(), size + 1).ok()?,
        _ => return None,
    };
    let found =
        ZipVerification { crc: CRC.checksum(&bytes), uncompressed_size: bytes.len() as u64 };
    entry.claim_verifier().valid(found).ok().map(|()| bytes)
}

fn damaged() -> JsError {
    JsError::new("it is damaged, has a password, or is no ZIP file")
}
