// Converts between bytes and gzip in base 64, for the embedded program and for links.

/**
 * @param {string} text
 * @returns {Promise<string>} gzip, in URL-safe base 64
 */
export async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} packed gzip, in standard or URL-safe base 64
 * @param {number} maxBytes
 * @returns {Promise<Uint8Array<ArrayBuffer> | null>} null if the result would exceed `maxBytes`
 */
export async function unpack(packed, maxBytes = Infinity) {
  const gzip = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
  // A Blob would need less code, but its data passes through another process.
  const source = new ReadableStream({
    start(controller) {
      controller.enqueue(gzip);
      controller.close();
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("gzip")).getReader();
  /** @type {[Uint8Array, number][]} */
  const parts = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push([part.value, size]);
    size += part.value.length;
    if (size > maxBytes) return null;
  }
  const bytes = new Uint8Array(size);
  parts.forEach(([part, start]) => bytes.set(part, start));
  return bytes;
}

/**
 * @param {string} text
 * @returns {Uint8Array}
 */
function fromBase64(text) {
  // Browsers since 2025 have a built-in decoder, which is much faster.
  if ("fromBase64" in Uint8Array && typeof Uint8Array.fromBase64 === "function") return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
