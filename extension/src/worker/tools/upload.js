import { abridge } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { findMarked, newMark } from "../frames/marked.js";
import { inFrame } from "../frames/pagescript.js";
import { onTarget, retryWhileBlocked, unlessReplaced } from "../frames/target.js";
import { acceptedTypes, isAccepted } from "../input/accept.js";
import { Sender } from "../input/sender.js";
import { awaitsServer } from "../settle/settle.js";
import { click } from "./click.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {{child?: string, backendNodeId?: number}} FileInput */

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
  const awaitChooser = (/** @type {number} */ ms) => step.until("a file chooser", ms, () => effects.chooser);
  if (!(await awaitChooser(2000)) && awaitsServer(step)) await awaitChooser(3000);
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

/** @param {string} path */
function nameOf(path) {
  return path.split(/[\\/]/).pop() ?? path;
}

/** Runs a function on an object of the debugger's, and lets go of the object. @param {Step} step @param {string | undefined} objectId @param {string} functionDeclaration @param {string} [child] */
async function callOn({ session }, objectId, functionDeclaration, child) {
  const params = { objectId, functionDeclaration, returnByValue: true };
  const { result } = await session.debugger.send("Runtime.callFunctionOn", params, child);
  session.debugger.post("Runtime.releaseObject", { objectId: objectId ?? "" }, child);
  return result.value;
}

/** The types that the browser gives the files. They go to an input of a world that the page cannot see. @param {Step} step @param {string[]} files @returns {Promise<string[]>} */
async function typesOf(step, files) {
  const { debugger: connection } = step.session;
  const frameId = (await connection.send("Page.getFrameTree", undefined)).frameTree.frame.id;
  const world = await connection.send("Page.createIsolatedWorld", { frameId, worldName: "Cubby's file types" });
  const expression = `Object.assign(document.createElementNS("http://www.w3.org/1999/xhtml", "input"), {type: "file", multiple: true})`;
  const { result } = await connection.send("Runtime.evaluate", { expression, contextId: world.executionContextId });
  await connection.send("DOM.setFileInputFiles", { files, objectId: result.objectId });
  return callOn(step, result.objectId, "function () { return [...this.files].map((file) => file.type); }");
}

/** Refuses a file that the input's chooser would not offer a person. @param {Step} step @param {FileInput} input @param {string[]} paths */
async function requireAccepted(step, { child, backendNodeId }, paths) {
  const { attributes = [] } = (await step.session.debugger.send("DOM.describeNode", { backendNodeId }, child)).node;
  const accepted = acceptedTypes(attributes.find((_, at) => at % 2 && attributes[at - 1] === "accept") ?? "");
  if (accepted.length === 0) return;
  const types = await typesOf(step, paths);
  const refused = paths.map(nameOf).filter((name, at) => !isAccepted(accepted, { name, type: types[at] ?? "" }));
  if (refused.length === 0) return;
  throw new Failure(
    "invalid_argument",
    `The input takes only ${abridge(accepted.join(", "), 500)}, and not ${abridge(refused.join(", "), 300)}. No file was given to it. Give a file of such a type, or use another input.`,
  );
}

/** Chrome tells the page nothing if the paths are those that the input holds, though the files may have changed. Emptying it raises no event. @param {Step} step @param {FileInput} input */
async function empty(step, { child, backendNodeId }) {
  const { object } = await step.session.debugger.send("DOM.resolveNode", { backendNodeId }, child);
  await callOn(step, object.objectId, 'function () { if (this.files.length > 0) this.value = ""; }', child);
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
      await requireAccepted(step, { child, backendNodeId }, paths);
      await new Sender(step).direct(async () => {
        await empty(step, { child, backendNodeId });
        await step.session.debugger.send("DOM.setFileInputFiles", { files: paths, backendNodeId }, child);
      });
    } catch (error) {
      await unmark();
      throw error;
    }
    const files = (await unmark()) ?? paths.map(nameOf);
    if (files.length !== paths.length)
      throw new Failure("element_not_actionable", "The input did not take the files. Read the page and try again.");
    return { files };
  },
};
