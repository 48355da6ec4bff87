// Opens the user's files as drafts, and downloads drafts as files.

import { make, messageOf, warn } from "./dom.js";

/** A larger file is refused without being read. Each kind of file also has its own, lower limit. */
const MAX_OPENED_BYTES = 32 << 20;
/** More warnings than this would cover the page. */
const MAX_REFUSALS_SHOWN = 4;

/**
 * @param {Draft} draft
 * @returns {{ error?: string, warnings: string[] }}
 */
export function review(draft) {
  try {
    return { warnings: wasm_bindgen.reviewDraft(JSON.stringify(draft)) };
  } catch (error) {
    return { error: messageOf(error), warnings: [] };
  }
}

/**
 * Reads the user's files, and shows a warning for those that cannot be read.
 * @param {File[]} files
 * @param {FileKind[]} kinds in order of preference, for a file that could be of several
 * @returns {Promise<{ name: string, kind: FileKind, text: string }[]>}
 */
export async function readFiles(files, kinds) {
  const read = [];
  /** @type {string[]} */
  const refusals = [];
  /** @type {(name: string, error: unknown) => never[]} */
  const refuse = (name, error) => {
    refusals.push(`Cannot open ${name}: ${messageOf(error)}.`);
    return [];
  };
  for (const file of files) {
    for (const content of await contentsOf(file).catch((error) => refuse(file.name, error))) {
      try {
        read.push({ name: content.name, ...readFile(content, kinds) });
      } catch (error) {
        refuse(content.name, error);
      }
    }
  }
  refusals.slice(0, MAX_REFUSALS_SHOWN).forEach((refusal) => warn(refusal));
  if (refusals.length > MAX_REFUSALS_SHOWN) warn(`In all, ${refusals.length} files cannot be opened.`);
  return read;
}

/**
 * Returns the files in a ZIP archive, or else the file itself.
 * @param {File} file
 * @returns {Promise<{ name: string, bytes: Uint8Array, kind?: string }[]>}
 */
async function contentsOf(file) {
  if (file.size > MAX_OPENED_BYTES) throw new Error(`it is larger than ${MAX_OPENED_BYTES} bytes`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!/\.zip$/i.test(file.name)) return [{ name: file.name, bytes }];
  const files = wasm_bindgen.readArchive(bytes);
  if (files.length === 0) throw new Error("it holds no files");
  return files;
}

const BYTE_ORDER_MARKS = new Map([
  ["255,254", "utf-16le"],
  ["254,255", "utf-16be"],
]);

/**
 * Decodes UTF-8, UTF-16 with a byte-order mark, or Latin-1, as the desktop's `decode` does.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const marked = BYTE_ORDER_MARKS.get(bytes.subarray(0, 2).join());
  if (marked) return new TextDecoder(marked).decode(bytes);
  // A file that was edited on two machines can hold both UTF-8 and Latin-1.
  const [utf8, latin1] = [new TextDecoder(), new TextDecoder("windows-1252")];
  return latin1.decode(bytes).replace(/\P{ASCII}+/gu, (run, /** @type {number} */ start) => {
    const text = utf8.decode(bytes.subarray(start, start + run.length));
    return text.includes("\ufffd") ? run : text;
  });
}

/**
 * Finds a file's kind and text. A draft from this page's own archive is accepted unchecked, because
 * it may be the only copy.
 * @param {{ name: string, bytes: Uint8Array, kind?: string }} file
 * @param {FileKind[]} kinds
 * @returns {{ kind: FileKind, text: string }}
 */
function readFile({ name, bytes, kind: packedAs }, kinds) {
  const known = kinds.find(({ noun }) => noun === packedAs);
  if (known) return { kind: known, text: new TextDecoder().decode(bytes) };
  const decoded = decode(bytes.subarray(0, Math.max(0, ...kinds.map(({ maxBytes }) => maxBytes))));
  const nouns = kinds.map(({ noun }) => noun);
  const kind = kinds[nouns.indexOf(wasm_bindgen.guessKind(nouns, name, decoded) ?? "")];
  if (!kind) throw new Error("no game here reads files");
  const text = wasm_bindgen.normaliseFile(kind.noun, decoded.slice(0, kind.maxBytes));
  const { error, warnings } = review({ kind: kind.noun, path: name, text });
  if (/(?![\t\n])\p{Cc}/u.test(text) && (error || warnings.length > 0)) throw new Error("it is not text");
  if (bytes.length > kind.maxBytes) throw new Error(`it is larger than ${kind.maxBytes} bytes`);
  return { kind, text };
}

/** @param {Draft} draft */
export function download(draft) {
  saveAs(draft.path, draft.text);
}

/** @param {Draft[]} drafts */
export function downloadAll(drafts) {
  // A ZIP file stores local time, not UTC.
  const now = Date.now() / 1000 - new Date().getTimezoneOffset() * 60;
  saveAs("dot64-drafts.zip", new Uint8Array(wasm_bindgen.writeArchive(JSON.stringify(drafts), now)));
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function saveAs(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
