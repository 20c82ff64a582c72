import { abridge } from "../../shared/strings.js";
import { within } from "../call/abort.js";
import { Failure } from "../call/failure.js";
import { findMarked, newMark } from "../frames/marked.js";
import { inFrame } from "../frames/pagescript.js";
import { onTarget, retryWhileBlocked, unlessReplaced } from "../frames/target.js";
import { acceptedTypes, isAccepted } from "../input/accept.js";
import { deliver } from "../input/deliver.js";
import { dropFiles } from "../input/drop.js";
import { CONFIRMED, Sender } from "../input/sender.js";
import { awaitsServer } from "../settle/settle.js";
import { aimAt, click } from "./click.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {{child?: string, backendNodeId?: number}} FileInput */
/** Cubby adds the number of files in each path that is a folder. @typedef {import("../protocol.js").Params["upload"] & {folders?: Record<string, number>}} UploadParams */

const FOLDER_MS = 10_000;
const MAX_LISTED = 100;

/** @param {Step} step @param {string} mark */
async function findInput(step, mark) {
  const found = await findMarked(step, mark);
  if (found) return found;
  step.requireDebugger("uploads");
  throw new Failure("element_not_actionable", "The file input went away. Read the page and try again.");
}

/** Clicks a button and catches the file chooser that it opens. @param {Step} step @param {string} selector */
async function chooserOf(step, selector) {
  await click.run(step, { selector });
  const effects = step.beginActing();
  const awaitChooser = (/** @type {number} */ ms) => step.until("a file chooser", ms, () => effects.chooser);
  if (!(await awaitChooser(2000)) && awaitsServer(step)) await awaitChooser(3000);
  const { chooser } = effects;
  effects.chooser = undefined;
  return chooser?.backendNodeId ? chooser : undefined;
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

/** Refuses a file that the input's chooser would not offer a person. @param {Step} step @param {string} accept @param {string[]} paths */
async function requireAccepted(step, accept, paths) {
  const accepted = acceptedTypes(accept);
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

/** Gives a folder input its folder. The browser lists that in its own time. @param {Step} step @param {FileInput} input @param {string} folder @param {number} count @returns {Promise<string[]>} */
async function giveFolder(step, { child, backendNodeId }, folder, count) {
  const { debugger: connection } = step.session;
  const { objectId } = (await connection.send("DOM.resolveNode", { backendNodeId }, child)).object;
  const functionDeclaration = `function () {
    const names = () => [...this.files].map((file) => file.webkitRelativePath);
    return new Promise((done) => this.getRootNode().addEventListener("input", () => done(names()), {capture: true, once: true}));
  }`;
  const params = { objectId, functionDeclaration, returnByValue: true, awaitPromise: true };
  const listing = connection.send("Runtime.callFunctionOn", params, child).catch(() => undefined);
  await connection.send("DOM.setFileInputFiles", { files: [folder], backendNodeId }, child);
  const names = (await within(step.signal, FOLDER_MS, listing))?.result.value ?? [];
  connection.post("Runtime.releaseObject", { objectId: objectId ?? "" }, child);
  if (names.length !== count)
    step.markUnconfirmed(`The folder has ${count} files, and the input was seen to get ${names.length}.`);
  if (names.length > MAX_LISTED) step.note(`These are the first ${MAX_LISTED} of ${names.length} files.`);
  return names.slice(0, MAX_LISTED);
}

/** The browser takes any path of a folder input for a folder, so the input is an ordinary one while it gets loose files. @param {Step} step @param {FileInput} input @param {() => Promise<unknown>} give */
async function asPlainInput(step, { child, backendNodeId }, give) {
  const takeFolders = async (/** @type {boolean} */ takes) => {
    const { object } = await step.session.debugger.send("DOM.resolveNode", { backendNodeId }, child);
    await callOn(step, object.objectId, `function () { this.webkitdirectory = ${takes}; }`, child);
  };
  step.note("The input asks for a folder, and got the files without one. If the page needs one, give its path.");
  await takeFolders(false);
  await give().finally(() => takeFolders(true).catch(() => {}));
}

/** @param {Step} step @param {FileInput} input @param {UploadParams} params @returns {Promise<string[] | undefined>} the files of a folder */
async function giveToInput(step, input, { paths, folders = {} }) {
  const { child, backendNodeId } = input;
  const { attributes = [] } = (await step.session.debugger.send("DOM.describeNode", { backendNodeId }, child)).node;
  const attribute = (/** @type {string} */ name) => attributes.find((_, at) => at % 2 && attributes[at - 1] === name);
  const [takesFolder, hasFolder] = [attribute("webkitdirectory") !== undefined, paths.some((path) => folders[path])];
  if (hasFolder && !takesFolder)
    throw new Failure("invalid_argument", "This input takes files, and no folder. Give each file's own path.");
  if (hasFolder ? paths.length > 1 : attribute("name") === "cubby-folder")
    throw new Failure("invalid_argument", "This chooser takes one folder. Give its path alone.");
  if (paths.length > 1 && !takesFolder && attribute("multiple") === undefined)
    throw new Failure("invalid_argument", "This chooser takes one file. Give one path.");
  if (!hasFolder) await requireAccepted(step, attribute("accept") ?? "", paths);
  return new Sender(step).direct(async () => {
    await empty(step, input);
    if (hasFolder) return giveFolder(step, input, paths[0], folders[paths[0]]);
    const give = () => step.session.debugger.send("DOM.setFileInputFiles", { files: paths, backendNodeId }, child);
    await (takesFolder ? asPlainInput(step, input, give) : give());
    return undefined;
  });
}

/** Says whether the page may have taken the files. @param {Step} step @param {UploadParams} params */
async function drop(step, { selector, paths }) {
  let isTaken = false;
  await deliver(step, {
    aim: () => aimAt(step, selector, false),
    async send(aim, sender) {
      const delivery = await dropFiles(step, sender, aim, paths);
      isTaken = delivery !== undefined;
      return delivery ?? CONFIRMED;
    },
  });
  if (isTaken) step.note("The files were dropped on it. Read the page to see whether it accepts them.");
  return isTaken;
}

/** Tries each way until one has handed the files over. @param {Step} step @param {readonly ("click" | "drop")[]} ways @param {UploadParams} params */
async function giveToElement(step, ways, params) {
  for (const way of ways) {
    if (way === "drop" && (await drop(step, params))) return undefined;
    const chooser = way === "click" && (await step.prepare(() => chooserOf(step, params.selector)));
    if (chooser) return giveToInput(step, chooser, params);
  }
  const tried = ways.map((way) => (way === "click" ? "was clicked, but opened no file chooser" : "took no drop"));
  throw new Failure(
    "element_not_actionable",
    `The element ${tried.join(", and ")}. Give the selector of a file input, of the button that opens one, or of a drop zone.`,
  );
}

/** @type {import("./tool.js").TabTool<"upload">} */
export const upload = {
  needs: "page",
  acts: true,
  mayAskForFiles: true,
  /** @param {Step} step @param {UploadParams} params @returns {Promise<import("./tool.js").Result<"upload">>} */
  async run(step, params) {
    const { selector, paths, folders = {} } = params;
    step.requireDebugger("uploads");
    const args = { selector, mark: newMark(), count: paths.length, hasFolder: Object.keys(folders).length > 0 };
    const { result, frameId } = await retryWhileBlocked(step, () => onTarget(step, "markFileInput", args));
    const end = async () => (await unlessReplaced(inFrame(step, frameId, "unmarkFileInput")))?.names;
    let inFolder;
    try {
      inFolder = await (result.ways
        ? giveToElement(step, result.ways, params)
        : giveToInput(step, await findInput(step, args.mark), params));
    } catch (error) {
      await end();
      throw error;
    }
    const files = (await end()) ?? paths.map(nameOf);
    if (!inFolder && files.length !== paths.length)
      throw new Failure("element_not_actionable", "The input did not take the files. Read the page and try again.");
    return { files: inFolder ?? files };
  },
};
