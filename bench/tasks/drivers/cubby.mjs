// Cubby takes a turn in one call, and sees its outcome through `observe`, or through a search for the task's words.
import { cubby } from "../../cubby.mjs";

const call = (session, tool, args) => session.call(`browserIsolation_${tool}`, { isolationName: "Bench", ...args });

function selector(session, target) {
  const byWords = `${target.role === "button" || target.role === "link" || target.role === "radio" ? "text" : "label"}=${target.name}`;
  return session.ref(target) ?? (target.row ? `row=${target.row} >> ${byWords}` : byWords);
}

function action(session, { kind, target, url, key, value, options }) {
  const at = target && { selector: selector(session, target) };
  return {
    open: ["control_navigate", { url }],
    press: ["control_press", { key }],
    click: ["control_click", at],
    tick: ["control_click", at],
    fill: ["control_fill", { ...at, value }],
    select: ["control_choose", { ...at, options: [value] }],
    choose: ["control_choose", { ...at, options }],
    streamed: ["control_wait", { until: "stable" }],
  }[kind];
}

async function send(session, actions, more) {
  if (actions.length === 1) return call(session, actions[0][0], { ...actions[0][1], ...more });
  const steps = actions.map(([tool, args]) => ({ tool: tool.replace("control_", ""), arguments: args }));
  try {
    return await call(session, "control_batch", { steps, ...more });
  } catch (failure) {
    // Where a link has a button's text, the error gives both refs, and a second call goes on from there.
    const { error, failedStep } = JSON.parse(failure.cause ?? "{}");
    const button = error?.code === "ambiguous" && error.message.match(/@\d+(?= <button)|(?<=\[button [^\]]*)@\d+/);
    if (!button) throw failure;
    return send(session, [["control_click", { selector: button[0] }], ...actions.slice(failedStep)], more);
  }
}

/** The page's text in a reply, out of its JSON. */
function shown(reply) {
  const { changes, text, results } = JSON.parse(reply);
  return [changes, text ?? results?.at(-1)?.text].filter(Boolean).join("\n");
}

export const cubbyDriver = {
  adapter: cubby("stdio"),
  controls: (reply) =>
    shown(reply)
      .split("\n")
      .flatMap((line) => [
        { line, name: "" },
        ...[...line.matchAll(/\[(\w+) ?((?:\\.|[^[\]])*?) ?(@\d+)\]/g)].map(([, role, name, ref]) => ({
          line,
          role,
          name,
          ref,
        })),
      ]),

  async turn(session, steps, end) {
    const actions = steps.filter((step) => !step.leavesList).map((step) => action(session, step));
    if (end.kind === "confirm")
      return send(session, [...actions, ["control_wait", { until: "text", value: end.text }]], { brief: true });
    // It searches where Playwright MCP's driver does, and for the same words.
    const search = { format: "outline", query: end.about.join("|") };
    if (search.query && steps.length === 1 && steps[0].url)
      return shown(await call(session, "control_research_query", { url: steps[0].url, waitMs: 0, ...search }));
    if (search.query) actions.push(["control_page", search]);
    const changes = shown(await send(session, actions, search.query ? { brief: true } : { observe: true }));
    if (changes.includes(end.text)) return changes;
    // Unlike a peer, Cubby pays for a look that came too early.
    const again = [
      ["control_wait", { until: "text", value: end.text }],
      ["control_page", { format: "outline" }],
    ];
    return shown(await send(session, again));
  },

  async wholePage(product) {
    const replies = [];
    for (let textOffset = 0; textOffset !== undefined; textOffset = JSON.parse(replies.at(-1)).nextTextOffset)
      replies.push((await call(product, "control_page", { format: "outline", textOffset })).text);
    return replies;
  },

  async table(session, next, _, headings) {
    const columns = Object.fromEntries(headings.map((heading) => [heading, `column=${heading}`]));
    return [await call(session, "control_extract", { next: selector(session, next), columns })];
  },
};
