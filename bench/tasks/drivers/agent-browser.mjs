// agent-browser has locators and a batch among the tools that `--tools all` turns on. Its batch saves calls and costs
// tokens, since each command gets a long result, so it is measured both with and without.
import { agentBrowser } from "../../peers.mjs";

/** A command is written twice: as a tool with its arguments, and as words for a batch. */
const command = (tool, args, words) => ({ tool: `agent_browser_${tool}`, args, words });
const waitFor = (text) => command("wait_for_text", { text }, ["wait", "--text", text]);
const loaded = command("wait_for_load", { state: "load" }, ["wait", "--load", "load"]);
const idle = command("wait_for_load", { state: "networkidle" }, ["wait", "--load", "networkidle"]);
const withText = command("snapshot", { interactive: false }, ["snapshot"]);
const textOf = (selector) => command("get_text", { selector }, ["get", "text", selector]);

/** Locators do not wait, and a list or a dialog moves while it opens. */
const pause = { ...command("wait_ms", { ms: 500 }, ["wait", "500"]), isFree: true };

function at(selector, action, text) {
  const value = action === "select" ? { values: [text] } : { text };
  return command(action, { selector, ...value }, [action, selector, text].filter(Boolean));
}

function find(locator, value, action, { text, name, exact } = {}) {
  const words = ["find", locator, value, action, text, name && "--name", name, exact && "--exact"];
  return command("find", { locator, value, action, text, name, exact }, words.filter(Boolean));
}

function on(session, target, action, text) {
  const { role, name, row } = target;
  // A kit's radio button lies hidden under its label.
  const ref = session.ref(role === "radio" ? { name } : target);
  if (ref) return at(ref, action, text);
  if (row) return at(`xpath=//tr[contains(.,'${row}')]//button[contains(.,'${name}')]`, action);
  if (role === "radio") return find("text", name, action);
  if (role === "button" || role === "link") return find("role", role, action, { name, exact: true });
  if (action === "select") return at(`xpath=//select[@id=//label[.='${name}']/@for]`, action, text);
  return find("label", name, action, { text });
}

function commands(session, { kind, target, url, key, text, value, options = [] }) {
  if (kind === "open") return [command("open", { url }, ["open", url])];
  if (kind === "press") return [command("press", { key }, ["press", key])];
  if (kind === "streamed") return [waitFor(text)];
  if (kind === "tick") return [on(session, target, "check")];
  if (kind === "fill" || kind === "select") return [on(session, target, kind, value)];
  return [
    ...(target.row ? [guard(waitFor(target.row))] : []),
    on(session, target.shows ? { name: target.shows } : target, "click"),
    ...options.flatMap((option) => [pause, find("text", option, "click", { exact: true })]),
    ...(options.length ? [pause] : []),
  ];
}

function view({ kind, about }) {
  if (kind === "read")
    return about.length ? command("read", { filter: about[0] }, ["read", "--filter", about[0]]) : textOf("body");
  return command("snapshot", { compact: true }, ["snapshot", "-i", "-c", "--delta"]);
}

/** A wait that only guards what follows is free, except inside a batch. */
const guard = (wait) => ({ ...wait, isFree: true });

async function oneByOne(session, list) {
  const replies = [];
  for (const { tool, args, isFree } of list) {
    if (isFree) await session.free(tool, args);
    else replies.push(await session.call(tool, args));
  }
  return replies.join("\n");
}

const inBatch = (session, list) =>
  session.call("agent_browser_batch", { commands: list.map(({ words }) => words), bail: true, omitCommand: true });

const driver = (send) => ({
  adapter: {
    ...agentBrowser,
    launch(dir, port) {
      const spec = agentBrowser.launch(dir, port);
      return { ...spec, args: [...spec.args, "--tools", "all"] };
    },
  },
  controls: (reply) =>
    reply
      .replaceAll('\\"', '"')
      .split(/\n|(?<!\\)\\n/)
      .map((line) => {
        const [, role, name, ref, text] = line.match(/- (\w+)(?: "(.*)")? \[[^\]]*ref=(\w+)\](?:: (.*))?/) ?? [];
        return { line, role, name: name ?? text ?? "", ref: ref && `@${ref}` };
      }),

  async turn(session, steps, end) {
    // A model's own turn would give the dialog that time.
    if (steps[0].target?.isOpening) await session.free(pause.tool, pause.args);
    const list = steps.flatMap((step) => commands(session, step));
    if (steps[0].kind === "open" && steps.length > 1) list.splice(1, 0, guard(loaded));
    // Its waits and reads see only the top document, and its snapshot sees frames too.
    if (end.isInFrame) return send(session, [...list, pause, guard(idle), withText]);
    if (end.kind === "confirm") return send(session, [...list, waitFor(end.text)]);
    return send(session, [...list, ...(steps.at(-1).kind === "streamed" ? [] : [guard(waitFor(end.text))]), view(end)]);
  },

  async table(session, next, marks) {
    const turnPage = (text) => [on(session, next, "click"), guard(waitFor(text)), textOf("tbody")];
    return [await send(session, marks.flatMap(turnPage))];
  },
});

export const agentBrowserDriver = driver(oneByOne);
export const agentBrowserBatchDriver = driver(inBatch);
