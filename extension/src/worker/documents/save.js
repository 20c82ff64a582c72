// Makes the PDF of a page, or gives the one that it shows. Cubby writes the file.

import { MAX_PDF_BYTES } from "../../shared/budget.js";
import { abridge } from "../../shared/strings.js";
import { abortable, within } from "../call/abort.js";
import { Failure } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { onTarget, retryWhileBlocked } from "../frames/target.js";
import { isAllowed, OffSite, rule } from "../rules/sites.js";
import { findPdfs, originalOf, pdfAt, pdfIn } from "./shown.js";

/** @typedef {import("../call/step.js").Step} Step */

const FRAMES_MS = 3000;
const A4_INCHES = { paperWidth: 8.27, paperHeight: 11.69 };

/** Paper shows frames that the screen hides, so any frame of another site forbids it. @param {Step} step */
async function requireAllowedFrames({ tab }) {
  if (!rule.sites) return;
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: tab.id })) ?? [];
  if (frames.some(({ url }) => /^(blob:)?http/.test(url) && !isAllowed(url)))
    throw new OffSite("The PDF would show a frame of", 'Save its text with output "file" instead.');
}

/** A frame that takes no script, such as an error page, has no fields. @param {Step} step */
async function maskSecrets(step) {
  await inFrame(step, 0, "maskSecretsInPrint");
  const frames = (await chrome.webNavigation.getAllFrames({ tabId: step.tab.id })) ?? [];
  const inner = frames.filter(({ frameId }) => frameId !== 0);
  const masking = inner.map(({ frameId }) => inFrame(step, frameId, "maskSecretsInPrint"));
  await within(step.signal, FRAMES_MS, Promise.allSettled(masking));
}

/** @param {Step} step */
async function print(step) {
  step.requireDebugger("a PDF of the page");
  await requireAllowedFrames(step);
  await maskSecrets(step);
  const { session } = step;
  const options = {
    printBackground: true,
    preferCSSPageSize: true,
    ...(navigator.language === "en-US" ? {} : A4_INCHES),
  };
  session.prompts.isPrintingToFile = true;
  const printing = session.debugger.send("Page.printToPDF", options).finally(() => {
    session.prompts.isPrintingToFile = false;
  });
  const { data } = await abortable(step.signal, printing);
  await requireAllowedFrames(step);
  if ((await findPdfs(step)).length)
    step.note("The page embeds a PDF, which this file does not hold. To save that, pass its selector.");
  return data;
}

/** @param {Step} step @param {string | undefined} selector */
async function contentOf(step, selector) {
  const { result, frameId } = await retryWhileBlocked(step, () => onTarget(step, "identifyDocument", { selector }));
  if (result.isPdf) return { ...result, data: await originalOf(step, await pdfIn(step, frameId)) };
  if (!selector) return { ...result, data: await print(step) };
  const embedded = result.embedded && pdfAt(await findPdfs(step), result.embedded);
  if (embedded) return { ...result, data: await originalOf(step, embedded) };
  throw new Failure(
    "invalid_argument",
    'With output "pdf", selector has to name a frame, embed or object that shows a PDF. Leave it out to save the whole page.',
  );
}

/** @param {Step} step @param {import("../protocol.js").Params["page"]} params @returns {Promise<import("../tools/tool.js").Result<"page">>} */
export async function savePdf(step, { selector }) {
  const { data, title, url, loading } = await contentOf(step, selector);
  if (data.length > Math.ceil(MAX_PDF_BYTES / 3) * 4 || !step.call.space.addPicture(data.length, false))
    throw new Failure(
      "invalid_argument",
      `The PDF is too large to save: one call can save ${MAX_PDF_BYTES >> 20} MB. Show less on the page, or use a call of its own.`,
    );
  if (loading) step.note("The page is still loading.");
  return {
    tabId: step.tab.id,
    title: abridge(title, 200),
    url: abridge(url, 1000),
    truncated: { text: false, elements: false },
    elements: [],
    text: "",
    pdf: step.addAttachment(data),
  };
}
