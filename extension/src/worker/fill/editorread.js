// Reads all of an editor that draws only a part. That takes keys, so it is not done where Cubby may send none.

import { abortable } from "../call/abort.js";
import { Blocked } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { onTarget, unlessReplaced } from "../frames/target.js";
import { deliver } from "../input/deliver.js";
import { CONFIRMED } from "../input/sender.js";
import { status } from "../link/status.js";
import { isPersonTyping } from "../person/person.js";

/** @typedef {import("../call/step.js").Step} Step */

function reasonToSendNoKeys() {
  if (status.readOnly) return "this browser is read-only. Ask the person to scroll the editor, or to allow changes";
  return isPersonTyping() ? "the person is typing. Read it again in a few seconds" : undefined;
}

/** Has the focused frame remember its focus. It gives undefined if extensions are kept out of that frame. @param {Step} step */
function rememberFocus(step) {
  return onTarget(step, "rememberFocus", {}).catch((error) => {
    if (error instanceof Blocked) return undefined;
    throw error;
  });
}

/** Gives the editor's whole text, or notes why it cannot. @param {Step} step @param {number} frameId @param {string} selector within its frame */
export async function readEditor(step, frameId, selector) {
  const focus = await rememberFocus(step);
  const reason = reasonToSendNoKeys();
  if (reason) {
    step.note(`Only the lines that the editor draws are given. The rest takes keys, and ${reason}.`);
    return undefined;
  }
  await abortable(step.signal, step.session.debugger.emulateFocus());
  /** @type {{whole?: ReturnType<typeof import("../../page/editor/copy.js").copyWhole>}} */
  const copy = {};
  await deliver(step, {
    aim: async () => {},
    async send(_, sender) {
      copy.whole = await sender.scripted(frameId, "copyEditor", { selector });
      return CONFIRMED;
    },
  });
  if (focus) await unlessReplaced(inFrame(step, focus.frameId, "restoreFocus"));
  else step.note("The focus could not be put back, and is in the editor.");
  if (!copy.whole)
    step.note("The editor gives only the lines that it draws. Scroll it with control_mouse, and read again for more.");
  else if (!copy.whole.selected) step.note("The editor's selection may have changed.");
  return copy.whole?.text;
}
