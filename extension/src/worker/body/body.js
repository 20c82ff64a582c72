// control_logs with `request`: the body of a response, from the browser's own copy. The server is never asked.
import { fittingLength } from "../../shared/budget.js";
import { cut } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { refused } from "../modes/enforce.js";
import { hostOf, modeOn } from "../modes/verdict.js";
import { MAX_TEXT_CHARS } from "../protocol.js";
import { isCubbysAddress, isFromAllowedSites, isOnAllowedSite, OffSite } from "../rules/sites.js";
import { MAX_BODY_BYTES } from "../tab/responses.js";
import { textOfBody } from "./decode.js";
import { WITHHELD_VALUE, withoutSecrets } from "./secrets.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../tab/responses.js").Response} Response */

const NO_BODY = {
  open: "has not been received to its end: it is a stream, is still loading, or the page has not read it. Ask again later, or read the page.",
  redirected: "is a redirect, which has no body. Give the request of the later entry that it led to.",
  failed: "failed or became a download, so the page has no body. Read a download with control_page and file.",
};

/** @param {number} request @param {string} cause */
function noBody(request, cause) {
  return new Failure("invalid_argument", `The response to request ${request} ${cause}`);
}

/** A body can hold more than the page shows, so each site that had a part in it has to allow more than reading. @param {Step} step @param {string[]} urls */
function requireModes({ call: { modes } }, urls) {
  for (const host of modes ? urls.map(hostOf) : []) {
    const mode = modeOn(modes ?? {}, host);
    if (mode === "browse" || mode === "read-only") throw refused({ host, mode });
  }
}

/** @param {Step} step @param {number} request */
function allowedResponse(step, request) {
  const { log, responses } = step.session.traffic;
  requireModes(step, [step.tab.url ?? ""]);
  const entry = log?.find((one) => one.request === request);
  if (!entry)
    throw new Failure(
      "invalid_argument",
      `This tab's log has no request ${request}, or has forgotten it. Call control_logs with the kind "network", reload or act, and take the request of a new entry.`,
    );
  const response = responses.of(entry);
  const sources = response?.sources ?? [];
  if (!isFromAllowedSites(entry) || !sources.every(isOnAllowedSite))
    throw new OffSite("This request involves", "Read the page instead.", sources.some(isCubbysAddress));
  requireModes(step, sources);
  if (!response || !/^(blob:)?https?:/.test(response.url))
    throw noBody(request, "is not kept, since it is a WebSocket or came from no web server. Read the page instead.");
  return { response, status: entry.status };
}

/** @param {Step} step @param {number} request @param {Response} response */
async function textOf(step, request, response) {
  if (response.state !== "received") throw noBody(request, NO_BODY[response.state]);
  const tooLarge = `is larger than the ${MAX_BODY_BYTES / 1e6} MB that Cubby reads. Have the page ask for less, or use control_extract.`;
  if (response.bytes > MAX_BODY_BYTES) throw noBody(request, tooLarge);
  const kept = await step.session.debugger
    .send("Network.getResponseBody", { requestId: response.id }, response.child)
    .catch(() => undefined);
  // The browser gives an empty body for some that it has dropped.
  if (response.bytes > 0 && !kept?.body)
    throw noBody(
      request,
      "is forgotten: the browser keeps only the latest bodies of the page that it shows. Cubby does not ask the server again. Reload or act, and take the new request.",
    );
  const text = kept ? textOfBody(kept, response) : "";
  if (text === undefined)
    throw noBody(request, "is binary, not text. Download it, and read the file with control_page.");
  if (text.length > MAX_BODY_BYTES) throw noBody(request, tooLarge);
  if (!kept) throw noBody(request, "has no body, or the browser has forgotten it.");
  return text;
}

/** @param {Step} step @param {number} request @param {{textOffset?: number, maxChars?: number}} paging */
export async function readBody(step, request, { textOffset = 0, maxChars = MAX_TEXT_CHARS }) {
  // The end of a response that the page has just read may still be on its way here.
  await step.session.debugger.ping();
  const { response, status } = allowedResponse(step, request);
  const { text: whole, count } = withoutSecrets(await textOf(step, request, response));
  const rest = whole.slice(textOffset, textOffset + maxChars + 1);
  const url = withoutSecrets(response.url).text;
  const length = step.call.room.fittingText(cut(rest, Math.min(maxChars, fittingLength(rest))), url);
  let text = cut(rest, length) || cut(rest, 2);
  if (!step.call.space.addRead(JSON.stringify(text).length)) {
    text = "";
    step.note("The batch's reply had no room left for this body. Repeat this step as a call.");
  }
  if (count) step.note(`Values under keys such as token or password are left out, and read ${WITHHELD_VALUE}.`);
  const end = textOffset + text.length;
  const more = end < whole.length ? { truncated: { text: true }, nextTextOffset: end } : {};
  return { kind: "network", url, status, ...more, text };
}
