// Has Cubby parse a document, and keeps the text for a while, so that paging through it does not parse it again.

import { within } from "../call/abort.js";
import { messageOf } from "../call/classify.js";
import { Failure } from "../call/failure.js";
import { askForDocument } from "../link/connection.js";
import { Recent } from "./recent.js";

/** @typedef {import("./text.js").Document} Document */

/** A call has 30 s. Parsing goes on after this, for the next call. */
const WAIT_MS = 25_000;

/** @type {Recent<Promise<Document>>} */
const parsed = new Recent(8, 5 * 60_000);

/** @param {AbortSignal} signal @param {string} key is another for any other content @param {() => Promise<Document>} parse */
export async function parseOnce(signal, key, parse) {
  const parsing = parsed.get(key) ?? parsed.set(key, parse());
  // Damage lasts, and the viewer tells of it only once.
  parsing.catch((error) => messageOf(error).startsWith("The PDF is damaged") || parsed.delete(key));
  const document = await within(signal, WAIT_MS, parsing);
  if (document) return document;
  throw new Failure("timeout", "The document is still being read. Make the same call again.");
}

/** @param {string} base64 */
export async function parsePdf(base64) {
  return /** @type {Document} */ (await askForDocument("pdfText", base64));
}

/** Cubby checks each time that agents may use the file, and says whether it has changed. @param {AbortSignal} signal @param {string} path */
export async function parseFile(signal, path) {
  const version = await askForDocument("fileVersion", path);
  return parseOnce(
    signal,
    `${version} ${path}`,
    async () => /** @type {Document} */ (await askForDocument("fileText", path)),
  );
}
