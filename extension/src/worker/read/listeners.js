// Finds the elements that listen for a press of the mouse, or for scrolling. Only the debugger can see listeners,
// so its world hands each such element to the page script's, where page/tree/listening.js takes over.
import { LONGEST_SEARCHED_LIST } from "../../shared/budget.js";
import { NEVER_ABORTED, within } from "../call/abort.js";
import { inFrame } from "../frames/pagescript.js";
import { announce, partsToSearch, receive } from "./listenerscripts.js";
import { mayLoadMore } from "./scrollhandlers.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../tab/debugger.js").Debugger["send"]} Send */
/** @typedef {import("devtools-protocol").Protocol.DOMDebugger.EventListener} Listener */
/** @typedef {keyof typeof EVENTS} Kind */

const EVENTS = { press: /^(click|dblclick|contextmenu|mousedown|mouseup|pointerdown|pointerup)$/, scroll: /^scroll$/ };
/** A framework's root listens for every kind of event, on behalf of the elements in it. */
const MOST_KINDS = 25;
/** Each element costs a command, so a read hands over this many and leaves the rest to the next. */
const MOST_PER_READ = 500;
const MOST_FRAMES = 10;
const WAIT_MS = 2000;
/** A timer can add a listener and change nothing else, so a read trusts a search only for this long. */
const RECENT_MS = 1000;

/** The search in one process of a tab. It lasts until a frame of the tab navigates. */
export class ListenerSearch {
  isRunning = false;
  /** When the last search began that found all there was. */
  completeAt = 0;
  /** Whether the last search told the page script of any element. */
  hasFoundMore = false;
  /** The nodes that have been handed over. @type {Record<Kind, Set<number>>} */
  #known = { press: new Set(), scroll: new Set() };
  /** The handle of each frame's document in the page's own world. @type {Map<string, string>} */
  #documents = new Map();
  /** @type {string[] | undefined} */
  #frames;
  /** @type {Map<string, number>} */
  #worlds = new Map();
  #tabId;
  #send;

  /** @param {number} tabId @param {Send} send */
  constructor(tabId, send) {
    this.#tabId = tabId;
    this.#send = send;
  }

  /** @param {boolean} withFrames @param {string} [knownTop] the id of the outermost frame, which spares the wait for the list of frames */
  async run(withFrames, knownTop) {
    this.isRunning = true;
    this.hasFoundMore = false;
    this.completeAt = Date.now();
    try {
      const top = knownTop ?? (await this.#frameIds())[0];
      const searchInner = async () =>
        Promise.all((await this.#frameIds()).slice(1).map((frame) => this.#search(frame)));
      await Promise.all([this.#findTopDocument(top), this.#search(top), withFrames && searchInner()]);
    } catch {
      // A document has gone, and its handles with it.
      this.completeAt = 0;
      this.#frames = undefined;
      this.#documents.clear();
      this.#worlds.clear();
    } finally {
      this.isRunning = false;
    }
  }

  /** A page cannot redefine `document`, so this runs none of its code. @param {string} top */
  async #findTopDocument(top) {
    if (this.#documents.has(top)) return;
    const { objectId } = (await this.#send("Runtime.evaluate", { expression: "document" })).result;
    if (objectId) this.#documents.set(top, objectId);
  }

  /** @param {string} frame */
  async #search(frame) {
    const contextId = await this.#worldOf(frame);
    const listeners = await this.#listenersIn(frame, contextId);
    for (const kind of /** @type {Kind[]} */ (["press", "scroll"])) {
      const fresh = listeningFor(kind, listeners).filter((node) => !this.#known[kind].has(node));
      if (fresh.length > MOST_PER_READ) this.completeAt = 0;
      const nodes = fresh.slice(0, MOST_PER_READ);
      const wanted = kind === "scroll" ? await this.#thatMayLoad(nodes) : nodes;
      if (wanted.length) await this.#handOver(kind, wanted, contextId);
    }
  }

  /** Leaves out the panes whose listeners are seen to load nothing. @param {number[]} panes */
  async #thatMayLoad(panes) {
    const asking = panes.map((backendNodeId) =>
      mayLoadOnScroll(this.#send, async (objectGroup) => {
        return (await this.#send("DOM.resolveNode", { backendNodeId, objectGroup })).object;
      }).catch(() => true),
    );
    const answers = await Promise.all(asking);
    return panes.filter((_, at) => answers[at]);
  }

  async #frameIds() {
    /** @param {import("devtools-protocol").Protocol.Page.FrameTree} tree @returns {string[]} */
    const idsIn = ({ frame, childFrames = [] }) => [frame.id, ...childFrames.flatMap(idsIn)];
    this.#frames ??= idsIn((await this.#send("Page.getFrameTree")).frameTree).slice(0, MOST_FRAMES);
    return this.#frames;
  }

  /** The name is that of the world in which the page script runs on about:blank and data: pages. @param {string} frameId */
  async #worldOf(frameId) {
    const world =
      this.#worlds.get(frameId) ??
      (await this.#send("Page.createIsolatedWorld", { frameId, worldName: "cubby" })).executionContextId;
    this.#worlds.set(frameId, world);
    return world;
  }

  /**
   * Chrome mixes up two worlds' objects, and can crash the tab, when one world asks for the listeners of another.
   * So the handle has to be of the page's own world, and `pierce`, which reports those of every world, stays off.
   * @param {string} objectId
   */
  async #listenersBelow(objectId) {
    return (await this.#send("DOMDebugger.getEventListeners", { objectId, depth: -1 })).listeners;
  }

  /** Exchanges a node's handle for one in the page's own world. That runs none of the page's code. @param {string} objectId */
  async #inPageWorld(objectId) {
    const { backendNodeId } = (await this.#send("DOM.describeNode", { objectId, depth: 0 })).node;
    this.#release(objectId);
    return (await this.#send("DOM.resolveNode", { backendNodeId })).object.objectId ?? "";
  }

  /** Handles have no group, since Chrome would then describe each listener's function too. @param {string} objectId */
  #release(objectId) {
    this.#send("Runtime.releaseObject", { objectId }).catch(() => {});
  }

  /** @param {string} frame @param {number} contextId */
  async #listenersIn(frame, contextId) {
    const evaluate = async (/** @type {string} */ expression) =>
      (await this.#send("Runtime.evaluate", { expression, contextId })).result.objectId;
    const parts = await evaluate(`(${partsToSearch})(${LONGEST_SEARCHED_LIST})`);
    if (parts) return this.#listenersOfParts(parts);
    const whole = this.#documents.get(frame) ?? (await this.#inPageWorld((await evaluate("document")) ?? ""));
    this.#documents.set(frame, whole);
    return this.#listenersBelow(whole);
  }

  /** @param {string} objectId of an array of nodes */
  async #listenersOfParts(objectId) {
    const { result } = await this.#send("Runtime.getProperties", { objectId, ownProperties: true });
    this.#release(objectId);
    const searches = result
      .flatMap(({ value }) => value?.objectId ?? [])
      .map(async (part) => {
        const handle = await this.#inPageWorld(part);
        return this.#listenersBelow(handle).finally(() => this.#release(handle));
      });
    return (await Promise.all(searches)).flat();
  }

  /** @param {Kind} kind @param {number[]} nodes @param {number} executionContextId */
  async #handOver(kind, nodes, executionContextId) {
    // The elements travel as events of a kind that the page cannot guess, and so cannot listen for.
    const secret = crypto.randomUUID();
    const target = { tabId: this.#tabId, allFrames: true };
    const receiving = chrome.scripting.executeScript({
      target,
      injectImmediately: true,
      func: receive,
      args: [secret, kind],
    });
    // Another frame may hang, and about:blank admits no script.
    const isReceiving = within(NEVER_ABORTED, WAIT_MS / 2, receiving).catch(() => {});
    const resolving = nodes.map((backendNodeId) =>
      this.#send("DOM.resolveNode", { backendNodeId, executionContextId, objectGroup: secret }).catch(() => undefined),
    );
    const handles = (await Promise.all(resolving)).flatMap((found) => found?.object.objectId ?? []);
    await isReceiving;
    await this.#send("Runtime.callFunctionOn", {
      executionContextId,
      functionDeclaration: `${announce}`,
      arguments: [{ value: secret }, { value: kind }, ...handles.map((objectId) => ({ objectId }))],
    });
    this.#send("Runtime.releaseObjectGroup", { objectGroup: secret }).catch(() => {});
    for (const node of nodes) this.#known[kind].add(node);
    this.hasFoundMore = true;
  }
}

/** The nodes that listen for one kind, without the roots that listen for everything. @param {Kind} kind @param {Listener[]} listeners */
function listeningFor(kind, listeners) {
  return [...Map.groupBy(listeners, ({ backendNodeId }) => backendNodeId)].flatMap(([node, own]) => {
    const kinds = [...new Set(own.map(({ type }) => type))];
    return node && kinds.length <= MOST_KINDS && kinds.some((type) => EVENTS[kind].test(type)) ? node : [];
  });
}

/**
 * Whether a target listens for scrolling with a function that may load rows. Chrome gives the functions only for a handle in a group.
 * @param {Send} send @param {(objectGroup: string) => Promise<{objectId?: string}>} handleOf gives the target, in the page's own world
 */
async function mayLoadOnScroll(send, handleOf) {
  const objectGroup = crypto.randomUUID();
  const { objectId = "" } = await handleOf(objectGroup);
  const { listeners } = await send("DOMDebugger.getEventListeners", { objectId });
  send("Runtime.releaseObjectGroup", { objectGroup }).catch(() => {});
  return listeners.some(({ type, handler }) => type === "scroll" && mayLoadMore(handler?.description));
}

/** @param {Step} step */
export function hasRecentListeners({ session }) {
  const search = session.debugger.listenerSearches.get(undefined);
  return search !== undefined && !search.isRunning && Date.now() - search.completeAt < RECENT_MS;
}

/** A script may add listeners and change nothing else. @param {Step} step */
export function forgetListeners({ session }) {
  for (const search of session.debugger.listenerSearches.values()) search.completeAt = 0;
}

/** A page that loads more at its end listens on its window, which no search of the document finds. @param {Step} step */
export async function windowMayLoadMore({ session: { debugger: connection }, signal }) {
  if (!connection.attached) return false;
  const asking = mayLoadOnScroll(
    (method, params) => connection.send(method, params),
    async (objectGroup) => (await connection.send("Runtime.evaluate", { expression: "window", objectGroup })).result,
  );
  return (await within(signal, WAIT_MS, asking).catch(() => false)) === true;
}

/**
 * Lets the page script know which elements have a listener. It never fails, and gives up on a page that is slow to answer.
 * @param {Step} step @param {boolean} [withFrames] whether frames are searched too
 * @returns {Promise<boolean>} whether the page script has learnt of more elements
 */
export async function markListeners(step, withFrames = true) {
  const { signal, session, tab } = step;
  const { debugger: connection } = session;
  // The debugger answers nothing while a navigation waits for its server.
  if (!connection.attached || session.navigation.isWaitingForServer) return false;
  const children = withFrames ? [...connection.frameSessions].slice(0, MOST_FRAMES) : [];
  const searches = [undefined, ...children].map((child) => {
    const search =
      connection.listenerSearches.get(child) ??
      new ListenerSearch(tab.id, (method, params) => connection.send(method, params, child));
    connection.listenerSearches.set(child, search);
    if (search.isRunning) return undefined;
    return within(signal, WAIT_MS, search.run(withFrames, child ? undefined : connection.topFrameId));
  });
  // A new document loads the page script meanwhile, since a read follows.
  const loading = session.mayHaveScript ? undefined : within(signal, WAIT_MS, inFrame(step, 0, "viewport"));
  await Promise.allSettled([...searches, loading]);
  return [...connection.listenerSearches.values()].some(({ hasFoundMore }) => hasFoundMore);
}
