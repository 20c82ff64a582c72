// Drops files on an element, as a person does from a file manager.

import { Failure } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { unlessReplaced } from "../frames/target.js";
import { runInMainWorld } from "../tab/inject.js";
import { CONFIRMED, unconfirmed } from "./sender.js";

const COPY = 1;

/** Runs in the page's own world. Many pages cancel every drop and ignore it, so only asking for the files counts as taking them. */
function reportReadsOfFiles() {
  for (const name of ["files", "items"]) {
    const original = Object.getOwnPropertyDescriptor(DataTransfer.prototype, name) ?? {};
    Object.defineProperty(DataTransfer.prototype, name, {
      ...original,
      get() {
        dispatchEvent(new Event("cubby-files-read"));
        return original.get?.call(this);
      },
    });
    const restore = () => Object.defineProperty(DataTransfer.prototype, name, original);
    addEventListener("cubby-upload", restore, { once: true });
  }
}

/**
 * @param {import("../call/step.js").Step} step @param {import("./sender.js").Sender} sender
 * @param {import("../tools/click.js").Aim} aim @param {string[]} files
 * @returns {Promise<import("./sender.js").Delivery | undefined>} undefined if the page has left the files alone
 */
export async function dropFiles(step, sender, { point, frameId, isOnFrame }, files) {
  if (isOnFrame)
    throw new Failure("element_not_actionable", "This is a frame. Give the selector of the drop zone inside it.");
  const data = { items: [], files, dragOperationsMask: COPY };
  /** @param {"dragEnter" | "dragOver" | "drop" | "dragCancel"} type @returns {import("./sender.js").Command} */
  const event = (type, at = point) => ["Input.dispatchDragEvent", { type, ...at, data }];
  await inFrame(step, frameId, "watchDrag");
  await runInMainWorld({ tabId: step.tab.id, frameIds: [frameId] }, reportReadsOfFiles);
  let isDropped = false;
  try {
    await sender.real([event("dragEnter")]);
    // A page may answer the first event with a layer, which then takes the drop.
    for (let round = 0; round < 2; round++) {
      await inFrame(step, frameId, "isDragWelcome");
      await sender.real([event("dragOver")]);
    }
    // The browser itself would open a file that the page does not want.
    if (!(await inFrame(step, frameId, "isDragWelcome"))) return undefined;
    await inFrame(step, frameId, "aimDrop");
    isDropped = true;
    await sender.real([event("drop")]);
    const drop = await unlessReplaced(inFrame(step, frameId, "awaitDrop"));
    const { delivery } = await sender.confirm(frameId, "drop");
    if (delivery !== CONFIRMED) return delivery;
    if (!drop) return unconfirmed("The files were dropped, and the page was replaced.");
    return drop.wasRead ? CONFIRMED : undefined;
  } finally {
    if (!isDropped) {
      // Leaving the page has it take down what it shows for a drag.
      sender.cancel(event("dragOver", { x: -1, y: -1 }));
      sender.cancel(event("dragCancel"));
    }
  }
}
