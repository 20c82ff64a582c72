// chrome-devtools-mcp acts only on the uids of a snapshot. It fills several fields in one call, and an action can bring
// the next snapshot with it.
import { devtools } from "../../peers.mjs";

const isField = (step) => ["fill", "tick", "select"].includes(step?.kind);
const snapshot = (session, text) => session.call("take_snapshot", {}, (reply) => whenReady(session, reply, text));
const whenReady = (session, reply, text) =>
  !text || reply.replace(/description=".*?"/g, "").includes(text)
    ? reply
    : session.free("wait_for", { text: [text], timeout: 15_000 });

/** With `text`, the reply has a snapshot that shows it. */
const act = (session, tool, args, text) =>
  session.call(tool, { ...args, ...(text && { includeSnapshot: true }) }, (reply) => whenReady(session, reply, text));

/** The text that a snapshot has to show after a step, if what follows cannot go on without one. */
function needed(session, following, end) {
  if (!following) return end.text;
  const { target } = following;
  return target && !session.ref(target) ? (target.row ?? target.name) : undefined;
}

async function take(session, steps, end) {
  const uid = (target) => session.ref(target.shows ? { name: target.shows } : target);
  if (isField(steps[0])) {
    const elements = [];
    while (isField(steps[0])) {
      const { target, value = "true" } = steps.shift();
      elements.push({ uid: uid(target), value });
    }
    const [tool, args] = elements.length > 1 ? ["fill_form", { elements }] : ["fill", elements[0]];
    return act(session, tool, args, needed(session, steps[0], end));
  }
  const { kind, target, url, key, text, options = [] } = steps.shift();
  const after = needed(session, steps[0], end);
  if (kind === "streamed") return session.call("wait_for", { text: [text] });
  if (kind === "press") return act(session, "press_key", { key }, after);
  if (kind === "open") {
    await session.call("navigate_page", { url });
    return snapshot(session, after);
  }
  let reply = await act(session, "click", { uid: uid(target) }, options[0] ?? after);
  for (const [index, name] of options.entries()) {
    // Only a verbose snapshot has the options of some lists.
    if (!uid({ name })) await session.call("take_snapshot", { verbose: true });
    reply = await act(session, "click", { uid: uid({ name, last: true }) }, options[index + 1] ?? after);
  }
  return reply;
}

export const devtoolsDriver = {
  // The tools that no task needs are off, and so is the page's ID in each call.
  adapter: {
    launch(dir) {
      const spec = devtools.launch(dir);
      const off = ["Emulation", "Performance", "Memory"].map((name) => `--category${name}=false`);
      return { ...spec, args: [...spec.args, ...off, "--no-page-id-routing"] };
    },
    ops: (call) => ({ navigate: (url) => call("navigate_page", { url }) }),
  },
  controls: (reply) =>
    reply.split("\n").map((line) => {
      const [, ref, role, name] = line.match(/uid=(\S+)(?: (\w+))?(?: "(.*?)"(?: |$))?/) ?? [];
      return { line, role, name: name ?? line.match(/value="(.*?)"/)?.[1] ?? "", ref };
    }),

  async turn(session, steps, end) {
    let reply;
    while (steps.length) reply = await take(session, steps, end);
    return reply;
  },

  async table(session, next, marks) {
    const pages = [];
    for (const text of marks) pages.push(await act(session, "click", { uid: session.ref(next) }, text));
    return pages;
  },
};
