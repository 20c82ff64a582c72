import { inFrame } from "../agent.js";
import { Failure } from "../failure.js";
import { shrink, sizeOf } from "../picture.js";
import { bringToFront, describeTab, findTab } from "../tabs.js";
import { onTarget, retryWhileBlocked, toTop } from "../target.js";

/** @typedef {import("../step.js").Step} Step */
/** @typedef {{format?: "png" | "jpeg", quality?: number, output?: string, focus?: boolean, selector?: string, fullPage?: boolean}} ShotParams */

const MAX_IMAGE_SIDE = 2000;
const MAX_CAPTURE_SIDE = 16_000;
/** Models refuse a larger picture, counted in base64. */
const MAX_IMAGE_CHARS = 5_000_000;
const NUDGE_MS = 500;
const CAPTURE_MS = 15_000;

/** How many pixels of a picture one CSS pixel takes, where no picture says. @param {{width: number, height: number, pixelRatio: number}} view */
export function pixelsPerPoint({ width, height, pixelRatio }) {
  return Math.min(pixelRatio, MAX_IMAGE_SIDE / Math.max(width, height));
}

/** Where the debugger is refused, only the tab in front can be captured. @param {Step} step @param {ShotParams} params */
async function captureVisible({ scope, session, tab }, { format = "png", quality }) {
  const requireInFront = async () => {
    if ((await findTab(tab.id)).active) return;
    throw new Failure(
      "page_not_accessible",
      `The browser refuses its debugger here (${session.refusal}), so the tab has to be in front. Try again with focus.`,
    );
  };
  const capture = async () => {
    await requireInFront();
    return chrome.tabs.captureVisibleTab(tab.windowId, { format, quality });
  };
  const dataUrl = await capture().catch(() => scope.sleep(1000).then(capture)); // two a second are allowed
  await requireInFront();
  return dataUrl.split(",")[1];
}

/** The part of the document to capture, in CSS pixels. @param {Step} step @param {string | undefined} selector */
async function regionOf(step, selector) {
  step.requireDebugger("selector and fullPage");
  /** @type {{x: number, y: number, width: number, height: number} | undefined} */
  let box;
  if (selector) {
    const { result, path } = await retryWhileBlocked(step, () => onTarget(step, "measure", { selector }));
    if (path.length) await step.scope.sleep(50); // a frame's parents scroll a moment later
    const start = await toTop(step, path, result, false);
    const end = await toTop(step, path, { x: result.x + result.width, y: result.y + result.height }, false);
    box = { ...start, width: Math.max(end.x - start.x, 1), height: Math.max(end.y - start.y, 1) };
  }
  const view = await inFrame(step, 0, "viewport");
  box ??= { x: -view.x, y: -view.y, width: view.pageWidth, height: view.pageHeight };
  const most = Math.floor(MAX_CAPTURE_SIDE / view.pixelRatio);
  if (Math.max(box.width, box.height) > most)
    step.note(`Only the first ${most} px are shown. For the rest, pass a selector, or scroll.`);
  const clip = {
    x: box.x + view.x,
    y: box.y + view.y,
    width: Math.min(box.width, most),
    height: Math.min(box.height, most),
  };
  return {
    clip,
    isInView: box.x >= 0 && box.y >= 0 && box.x + box.width <= view.width && box.y + box.height <= view.height,
  };
}

/** @param {Step} step @param {ShotParams} params @param {Awaited<ReturnType<typeof regionOf>>} [region] @returns {Promise<string>} */
async function capture(step, params, region) {
  if (!step.session.attached) return captureVisible(step, params);
  const { format = "png", quality } = params;
  /** @type {Record<string, unknown>} */
  const options = { format, quality: format === "jpeg" ? quality : undefined, optimizeForSpeed: true };
  if (region) {
    const zoom = await chrome.tabs.getZoom(step.tab.id);
    const { x, y, width, height } = region.clip;
    options.clip = { x: x * zoom, y: y * zoom, width: width * zoom, height: height * zoom, scale: 1 };
    options.captureBeyondViewport = !region.isInView;
  }
  return (await step.session.send("Page.captureScreenshot", options)).data;
}

/** @param {Step} step @param {Promise<string>} capturing */
async function awaitPicture({ scope, session }, capturing) {
  let data = await scope.within(NUDGE_MS, capturing);
  if (data) return data;
  // A minimised window draws nothing, unless it is being recorded.
  session.post("Page.startScreencast", { format: "jpeg", quality: 0, maxWidth: 16, maxHeight: 16 });
  data = await scope.within(CAPTURE_MS, capturing).finally(() => session.post("Page.stopScreencast"));
  if (data) return data;
  throw new Failure(
    "timeout",
    "The browser drew no picture: its window may be minimised, or the page stuck. Try again with focus.",
  );
}

/** @param {string} whole @param {ShotParams} params */
async function fitForModels(whole, params) {
  let [data, { width, height }] = [whole, sizeOf(whole)];
  let scale = Math.min(1, MAX_IMAGE_SIDE / Math.max(width, height));
  while (scale < 1 || data.length > MAX_IMAGE_CHARS) {
    if (scale === 1) scale = 0.95 * Math.sqrt(MAX_IMAGE_CHARS / data.length);
    [width, height, scale] = [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale)), 1];
    data = await shrink(whole, width, height, params);
  }
  return { data, width, height };
}

/** @type {import("../step.js").TabTool} */
export const screenshot = {
  needs: "page",
  async run(step, /** @type {ShotParams} */ params) {
    const needsRegion = params.selector || params.fullPage;
    const raised = params.focus === false ? undefined : bringToFront(step.tab);
    // A tab that is in front already looks the same once its window is.
    if (needsRegion || !step.tab.active || !step.session.attached) await raised;
    const region = needsRegion ? await regionOf(step, params.selector) : undefined;
    const [whole, tab] = await Promise.all([
      awaitPicture(step, capture(step, params, region)),
      findTab(step.tab.id).then(describeTab),
      raised,
    ]);
    const { data, width, height } =
      (params.output ?? "image") === "image" ? await fitForModels(whole, params) : { data: whole, ...sizeOf(whole) };
    step.session.lastPicture = { width, clip: region?.clip };
    return {
      tab: { ...tab, url: tab.url.slice(0, 300), title: tab.title.slice(0, 100) },
      width,
      height,
      picture: data,
    };
  },
};
