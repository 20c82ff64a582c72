// Hands an element from the page script to the debugger, by an attribute that it carries for a moment.

/** @typedef {import("../call/step.js").Step} Step */

export function newMark() {
  return `data-${crypto.randomUUID()}`;
}

/** Searches each of the tab's processes, through shadow roots too. @param {Step} step @param {string} mark */
export async function findMarked(step, mark) {
  const { session } = step;
  for (const child of [undefined, ...session.debugger.frameSessions]) {
    /** @type {typeof session.debugger.send} */
    const send = (method, params) => session.debugger.send(method, params, child);
    try {
      await send("DOM.getDocument", { depth: 0 });
      const { searchId, resultCount } = await send("DOM.performSearch", { query: mark });
      if (resultCount !== 1) continue;
      const { nodeIds } = await send("DOM.getSearchResults", { searchId, fromIndex: 0, toIndex: 1 });
      return { child, backendNodeId: (await send("DOM.describeNode", { nodeId: nodeIds[0] })).node.backendNodeId };
    } catch {
      // That frame has gone.
    } finally {
      session.debugger.post("DOM.disable", undefined, child);
    }
  }
  return undefined;
}
