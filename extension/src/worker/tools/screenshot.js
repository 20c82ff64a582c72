import { Failure } from "../call/failure.js";
import { lookForRevertsEarly } from "../fill/reverts.js";
import { status } from "../link/status.js";
import { showTab } from "../person/front.js";
import { captureWindow } from "../picture/capture.js";
import { isBlank, shrink } from "../picture/picture.js";
import { stitch } from "../picture/stitch.js";
import { takeTiles } from "../picture/tiles.js";
import { describeTab, findTab } from "../tab/tabs.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../protocol.js").Params["screenshot"]} ShotParams */
/** What the mouse's x and y refer to. Only a picture of an element or of the whole page has a layout. @typedef {{width: number, layout?: import("../picture/stitch.js").Layout}} LastPicture */
/** @typedef {{whole: string, encoder: import("../picture/picture.js").Encoder, layout?: import("../picture/stitch.js").Layout}} Taken */

const MAX_IMAGE_SIDE = 2000;
/** Below this share of its size on the screen, ordinary text is hard to read. */
const LEGIBLE_SCALE = 0.6;

/** How many pixels of a picture one CSS pixel takes, where no picture says. @param {{width: number, height: number, pixelRatio: number}} view */
export function pixelsPerPoint({ width, height, pixelRatio }) {
  return Math.min(pixelRatio, MAX_IMAGE_SIDE / Math.max(width, height));
}

/** Scales a picture down to what models take, and further until the reply has room for it. @param {Step} step @param {string} whole @param {ShotParams} params */
async function fitForModels(step, whole, params) {
  const maxChars = step.call.space.forImage;
  const remedy = params.format === "jpeg" ? "A lower quality would keep it larger." : "As JPEG it would be sharper.";
  let picture = await shrink(whole, MAX_IMAGE_SIDE, params);
  while (picture.data.length > maxChars) {
    step.note(`The picture is scaled down to fit the reply. ${remedy}`);
    const scale = 0.95 * Math.sqrt(maxChars / picture.data.length);
    picture = await shrink(whole, scale * Math.max(picture.width, picture.height), params);
  }
  return picture;
}

/** @param {ShotParams} params */
function isImageBlock({ output = "image" }) {
  return output === "image";
}

/** Makes the picture one that the reply has room for, or refuses it. @param {Step} step @param {string} whole @param {ShotParams} params */
async function fitIntoReply(step, whole, params) {
  const picture = await (isImageBlock(params) ? fitForModels(step, whole, params) : shrink(whole, Infinity, params));
  if (!step.call.space.addPicture(picture.data.length, isImageBlock(params))) {
    throw new Failure(
      "invalid_argument",
      `The picture, of ${picture.width} by ${picture.height} px, is too large to send: the pictures of one call can have 34 MB in all. Pass format "jpeg" or a lower quality, or a selector for a part.`,
    );
  }
  return picture;
}

/** @param {Step} step @param {ShotParams} params @returns {Promise<Taken>} */
async function takePicture(step, params) {
  if (!params.selector && !params.fullPage) {
    const whole = await captureWindow(step, params);
    return { whole, encoder: step.session.debugger.attached ? "debugger" : "tabs" };
  }
  step.requireDebugger("selector and fullPage");
  return { ...(await stitch(await takeTiles(step, params.selector), params)), encoder: "canvas" };
}

/** @param {Step} step @param {ShotParams} params */
async function bringForward(step, { focus }) {
  if (focus === undefined && status.readOnly && !step.tab.active)
    step.note("This browser is read-only, so the tab stays in the background.");
  else if (focus !== false) await showTab(step, { raises: true });
}

/** @type {import("./tool.js").TabTool<"screenshot">} */
export const screenshot = {
  needs: "page",
  intent: () => "looks",
  givesImage: isImageBlock,
  /** @returns {Promise<import("./tool.js").Result<"screenshot">>} */
  async run(step, params) {
    const raised = bringForward(step, params);
    // A plain capture of the active tab need not wait, since raising its window does not change the picture.
    if (params.selector || params.fullPage || !step.tab.active || !step.session.debugger.attached) await raised;
    const [{ whole, encoder, layout }, tab] = await Promise.all([
      takePicture(step, params),
      findTab(step.tab.id).then(describeTab),
      raised,
      lookForRevertsEarly(step),
    ]);
    const { data, width, height } = await fitIntoReply(step, whole, params);
    const scale = data === whole ? 1 : width / (layout?.width ?? (step.tab.width || width));
    if (scale < LEGIBLE_SCALE)
      step.note(
        `The picture is shrunk to ${Math.round(scale * 100)}%, so small text cannot be read. Pass a selector for a part, or output "file" for the full size.`,
      );
    if (await isBlank(whole, params, encoder))
      step.note("The picture is blank: it is all one colour. If the page is still loading, use control_wait first.");
    step.session.lastPicture = { width, layout };
    return {
      tab: { ...tab, url: tab.url.slice(0, 300), title: tab.title.slice(0, 100) },
      width,
      height,
      picture: step.addAttachment(data),
    };
  },
};
