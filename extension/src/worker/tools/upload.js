import { Failure } from "../failure.js";
import { findMarked, newMark } from "../marked.js";
import { inFrame } from "../pagescript.js";
import { onTarget, retryWhileBlocked, unlessReplaced } from "../target.js";
import { click } from "./click.js";

/** @typedef {import("../step.js").Step} Step */

/** @param {Step} step @param {string} mark */
async function findInput(step, mark) {
  const found = await findMarked(step, mark);
  if (found) return found;
  step.requireDebugger("uploads");
  throw new Failure("element_not_actionable", "The file input went away. Read the page and try again.");
}

/** Clicks a button and catches the file chooser that it opens. @param {Step} step @param {string} selector @param {number} count */
async function chooserOf(step, selector, count) {
  await click.run(step, { selector });
  const effects = step.beginActing();
  await effects.until(2000, () => effects.chooser);
  const { chooser } = effects;
  effects.chooser = undefined;
  if (!chooser?.backendNodeId) {
    throw new Failure(
      "element_not_actionable",
      "The element was clicked, but opened no file chooser. Give the selector of a file input, or of the button that opens one.",
    );
  }
  if (count > 1 && chooser.mode !== "selectMultiple")
    throw new Failure("invalid_argument", "This chooser takes one file. Give one path.");
  return chooser;
}

/** @type {import("./tool.js").TabTool<"upload">} */
export const upload = {
  needs: "page",
  acts: true,
  mayAskForFiles: true,
  /** @returns {Promise<import("./tool.js").Result<"upload">>} */
  async run(step, { selector, paths }) {
    step.requireDebugger("uploads");
    const mark = newMark();
    const { result, frameId } = await retryWhileBlocked(step, () =>
      onTarget(step, "markFileInput", { selector, mark, count: paths.length }),
    );
    const unmark = async () =>
      result.isInput ? (await unlessReplaced(inFrame(step, frameId, "unmarkFileInput")))?.names : undefined;
    try {
      const { child, backendNodeId } = await (result.isInput
        ? findInput(step, mark)
        : step.prepare(() => chooserOf(step, selector, paths.length)));
      step.beginActing();
      await step.session.debugger.send("DOM.setFileInputFiles", { files: paths, backendNodeId }, child);
    } catch (error) {
      await unmark();
      throw error;
    }
    const files = (await unmark()) ?? paths.map((path) => path.split(/[\\/]/).pop() ?? path);
    if (files.length !== paths.length)
      throw new Failure("element_not_actionable", "The input did not take the files. Read the page and try again.");
    return { files };
  },
};
