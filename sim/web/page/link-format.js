// Reads and writes a link to a game. It is the URL's fragment, which a browser sends to no server.
//
//   game=robots&seed=7&panel=8x8&set=terrain%3Dfort&files=PACKED&v=1
//
// PACKED is a JSON list of [kind, name, text], compressed by `pack`. The version comes last, so
// that a truncated link can be detected.

import { pack, unpack } from "./gzip.js";

const LINK_VERSION = "1";
const MAX_LINK_LENGTH = 32_000;
const MAX_LINKED_BYTES = 1 << 20;
const MAX_LINKED_FILES = 8;

/**
 * @param {Setup} setup
 * @returns {Promise<string>}
 */
export async function writeLink({ game, seed, panel, settings, files }) {
  const fields = new URLSearchParams({ game, ...(seed && { seed }), ...(panel && { panel }) });
  settings.forEach((setting) => fields.append("set", setting.join("=")));
  const json = JSON.stringify(files.map(({ kind, level, text }) => [kind, level, text]));
  if (files.length > 0) fields.set("files", await pack(json));
  fields.set("v", LINK_VERSION);
  if (String(fields).length > MAX_LINK_LENGTH || new Blob([json]).size > MAX_LINKED_BYTES) {
    throw new Error(`it would be longer than ${MAX_LINK_LENGTH} characters. Download the file, and send that`);
  }
  return String(fields);
}

/**
 * Parses a link. The caller must still give each file a path.
 * @param {string} link
 * @returns {Promise<Setup>}
 */
export async function readLink(link) {
  if (link.length > MAX_LINK_LENGTH) throw new Error(`it is longer than ${MAX_LINK_LENGTH} characters`);
  // A mail program may HTML-escape a link, or include the punctuation that follows it.
  const fields = new URLSearchParams(link.replaceAll("&amp;", "&").replace(/([.,;:!?)\]>"']|%3E|%22|%20){1,9}$/i, ""));
  const [game, version, files] = [fields.get("game"), fields.get("v"), fields.get("files")];
  if (Number(version) > Number(LINK_VERSION)) throw new Error("it is from a newer dot64");
  if (!game) throw new Error("it names no game");
  if (version !== LINK_VERSION && [...fields].length > 1)
    throw new Error("its end is missing. Copy all of it, or if you typed it, end it with &v=1");
  /** @type {(setting: string) => [string, string]} */
  const split = (setting) => {
    const [name = "", ...value] = setting.split("=");
    return [name, value.join("=")];
  };
  return {
    game,
    seed: fields.get("seed"),
    panel: fields.get("panel"),
    settings: fields.getAll("set").map(split),
    files: files === null ? [] : await readLinkedFiles(files),
  };
}

/**
 * @param {string} packed
 * @returns {Promise<Setup["files"]>}
 */
async function readLinkedFiles(packed) {
  /** @type {unknown} */
  let files;
  try {
    const bytes = await unpack(packed, MAX_LINKED_BYTES);
    files = bytes && JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // `files` stays undefined, and is reported as damaged below.
  }
  if (files === null) throw new Error(`its files are larger than ${MAX_LINKED_BYTES} bytes`);
  /**
   * @param {unknown} file
   * @returns {file is [string, string, string]}
   */
  const isFile = (file) => Array.isArray(file) && file.length === 3 && file.every((it) => typeof it === "string");
  if (!Array.isArray(files) || !files.every(isFile)) throw new Error("its files are damaged");
  if (files.length > MAX_LINKED_FILES) throw new Error(`it has more than ${MAX_LINKED_FILES} files`);
  return files.map(([kind, level, text]) => ({ kind, level, path: "", text }));
}
