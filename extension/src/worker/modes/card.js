// What the person is shown of a held step, and the print that ties their approval to it.

import { abridge } from "../../shared/strings.js";
import { sleep, within } from "../call/abort.js";
import { inFrame } from "../frames/pagescript.js";
import { toTop } from "../frames/target.js";
import { captureWindow } from "../picture/capture.js";
import { decode, encode, newDrawing } from "../picture/picture.js";
import { settle } from "../settle/settle.js";
import { findTab } from "../tab/tabs.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("./inspect.js").Finding} Finding */
/** @typedef {import("./inspect.js").Target} Target */
/** @typedef {import("../../page/dom/panes.js").Rect} Rect */
/**
 * See bridge.Held.
 * @typedef {object} Held
 * @property {number} step
 * @property {number} from
 * @property {number} tabId
 * @property {string} print
 * @property {string[]} hosts
 * @property {Record<number, boolean>} secrets
 * @property {string} [address]
 * @property {string} [target]
 * @property {Record<number, string>} [targets]
 * @property {string} [dialog]
 * @property {{name: string, value?: string, isSecret?: boolean}[]} [fields]
 * @property {number} [moreFields]
 * @property {string[]} [changing]
 * @property {string} [picture]
 */

/** @type {import("../picture/picture.js").Encoding} */
const ENCODING = { format: "jpeg", quality: 75 };
const MAX_WIDTH = 1100;
const PICTURE_MS = 5000;
/** What the scroll to the target sets off belongs to the page that the person sees, so it is given this long. */
const REST_MS = 1000;
/** A page that has just changed is watched for up to this many more looks, to see whether it keeps doing so. */
const MAX_LOOKS = 10;
const LOOK_MS = 300;

/** Tells a dialog from a later one with the same words. @type {WeakMap<object, number>} */
const dialogIds = new WeakMap();

/** @param {unknown} value */
export async function digestOf(value) {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(value)));
  return btoa(String.fromCharCode(...new Uint8Array(bytes)));
}

/** @param {Step} step @param {Finding} finding */
async function describe(step, { hosts, target }) {
  const { dialog } = step.session;
  if (dialog && !dialogIds.has(dialog)) dialogIds.set(dialog, Math.random());
  const { url } = await findTab(step.tab.id);
  const form = target && (await inFrame(step, target.frameId, "describeInspected"));
  const texts = [];
  for (const frameId of target ? new Set([0, target.frameId]) : [])
    texts.push(await inFrame(step, frameId, "printOfText"));
  const print = await digestOf([step.tab.id, url, hosts, dialog && dialogIds.get(dialog), form?.print, texts]);
  return { form, url, print };
}

/** @param {Step} step @param {Finding} finding */
export async function printOf(step, finding) {
  return (await describe(step, finding)).print;
}

/** @param {Step} step @param {Target["path"]} path @param {Rect} box @returns {Promise<Rect>} */
async function boxInTop(step, path, { x, y, width, height }) {
  const from = await toTop(step, path, { x, y }, false);
  const to = await toTop(step, path, { x: x + width, y: y + height }, false);
  return { ...from, width: to.x - from.x, height: to.y - from.y };
}

/** The secret fields of the target's document and of those around it, and all other frames. @param {Step} step @param {Target} target */
async function hiddenBoxes(step, { frameId, path }) {
  const boxes = [];
  for (const [depth, own] of [...path, { frameId, key: undefined }].entries()) {
    for (const box of await inFrame(step, own.frameId, "boxesToHide", { sparedKey: own.key }))
      if (box.width > 0) boxes.push(await boxInTop(step, path.slice(0, depth), box));
  }
  return boxes;
}

/** @param {Step} step @param {Target} target @param {Rect} [box] */
async function takePicture(step, target, box) {
  const view = await inFrame(step, 0, "viewport");
  // The page can scroll during the capture, so both places of each box are hidden.
  const before = await hiddenBoxes(step, target);
  const bitmap = await decode(await captureWindow(step, ENCODING), ENCODING);
  const hidden = [...before, ...(await hiddenBoxes(step, target))];
  const width = Math.min(bitmap.width, MAX_WIDTH);
  const drawing = newDrawing(width, Math.round((bitmap.height * width) / bitmap.width));
  drawing.drawImage(bitmap, 0, 0, width, drawing.canvas.height);
  drawing.scale(width / view.width, width / view.width);
  drawing.fillStyle = "#8a93a5";
  for (const { x, y, width, height } of hidden) drawing.fillRect(x - 1, y - 1, width + 2, height + 2);
  const mark = box && (await boxInTop(step, target.path, box));
  for (const [strokeStyle, lineWidth] of Object.entries({ white: 11, "#e11d48": 6 })) {
    Object.assign(drawing, { strokeStyle, lineWidth });
    if (mark) drawing.strokeRect(mark.x - 6, mark.y - 6, mark.width + 12, mark.height + 12);
  }
  return encode(drawing.canvas, ENCODING);
}

/** Gives the words of the parts that keep changing, which the print then leaves out. @param {Step} step @param {Target} target */
async function revealAndWatch(step, { frameId }) {
  await inFrame(step, frameId, "revealInspected");
  await settle(step, { ms: REST_MS });
  for (let looks = 0; looks < MAX_LOOKS && (await inFrame(step, frameId, "probeChanging")).isUnsure; looks++)
    await sleep(step.signal, LOOK_MS);
  return (await inFrame(step, frameId, "excuseChanging")).changing;
}

/** @param {Step} step @param {Finding} finding @param {string[]} hosts those that ask @returns {Promise<Held>} */
export async function cardOf(step, finding, hosts) {
  const { target } = finding;
  const changing = target && (await revealAndWatch(step, target));
  const { form, url, print } = await describe(step, finding);
  const { dialog } = step.session;
  // Without a picture, the card still says what would be done.
  const picture =
    target && (await within(step.signal, PICTURE_MS, takePicture(step, target, form?.box)).catch(() => ""));
  return {
    step: 0,
    from: 0,
    tabId: step.tab.id,
    print,
    hosts,
    secrets: target ? { 0: target.isSecret } : {},
    // A query can hold a token.
    address: target || dialog ? abridge(url?.replace(/[?#].*/s, "").replace(/\/\/[^/]*@/, "//") ?? "", 200) : undefined,
    target: form?.target,
    dialog: dialog && abridge(dialog.message, 2000),
    fields: form?.fields,
    moreFields: form?.moreFields,
    changing,
    picture,
  };
}
