// Turns a body as the debugger gives it into text.

const BINARY_TYPE = /^(image\/(?!svg)|audio\/|video\/|font\/|application\/(pdf|zip|wasm)$)/;
const TEXT_TYPE = /^text\/|json|xml|javascript/;
/** No text has these control characters. */
const BINARY_SIGN = /[^\t-\r\P{Cc}\x7f-\x9f]/u;

/** @param {Uint8Array} bytes @param {string} charset */
function decode(bytes, charset, fatal = true) {
  try {
    return new TextDecoder(charset, { fatal }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The charset that a byte order mark, or the start of HTML or XML, names. @param {string} bytes one in each character */
function ownCharset(bytes) {
  const marked = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[bytes.slice(0, 2)];
  return marked ?? /<(?:meta|\?xml)[^>]+(?:charset|encoding)=["']?([\w-]+)/i.exec(bytes.slice(0, 1024))?.[1];
}

/** The debugger takes text that names no charset for Windows-1252, where a page's script takes it for UTF-8. @param {string} text */
function asUtf8(text) {
  if (!/[\xc2-\xf4]/.test(text)) return undefined;
  const alphabet = decode(Uint8Array.from(Array(256).keys()), "windows-1252") ?? "";
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    const byte = alphabet.indexOf(text[at]);
    if (byte < 0) return undefined;
    bytes[at] = byte;
  }
  return decode(bytes, "utf-8");
}

/** Gives undefined for a binary body. @param {{body: string, base64Encoded: boolean}} kept @param {{mimeType?: string, charset?: string}} response */
export function textOfBody({ body, base64Encoded }, { mimeType = "", charset }) {
  if (BINARY_TYPE.test(mimeType)) return undefined;
  let text = /** @type {string | undefined} */ (body);
  if (base64Encoded) {
    const bytes = Uint8Array.from(atob(body), (byte) => byte.charCodeAt(0));
    text = decode(bytes, charset || "utf-8");
    // The network's copy of a recent answer comes undecoded.
    if (text === undefined && TEXT_TYPE.test(mimeType))
      text = decode(bytes, charset || ownCharset(atob(body.slice(0, 1368))) || "windows-1252", false);
  } else if (!charset) text = asUtf8(body) ?? body;
  text = text?.replace(/^\ufeff/, "");
  const isBinary = text?.startsWith("%PDF-") || (base64Encoded ? BINARY_SIGN.test(text ?? "") : text?.includes("\0"));
  return isBinary ? undefined : text;
}
