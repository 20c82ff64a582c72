// Playwright MCP has no batch. It fills several fields in one call, takes locators for refs, and can search its snapshot.
// An action can tell what it changed, which saves calls and costs tokens, so it is measured both with and without.
import assert from "node:assert/strict";
import { playwright } from "../../peers.mjs";

const FIELD_TYPES = { fill: "textbox", tick: "checkbox", select: "combobox" };
const byText = (text) => `text="${text}" >> visible=true`;

const byRole = ({ role, name }) => `role=${role}[name="${name}"]`;

function locate(session, target) {
  const { role, name, row } = target;
  // A kit's radio button lies hidden under its label.
  if (role === "radio") return session.ref({ role: "generic", name }) ?? byText(name);
  const byWords = role === "button" || role === "link" ? byRole(target) : `getByLabel('${name}')`;
  return session.ref(target) ?? (row ? `tr:has-text("${row}") >> ${byWords}` : byWords);
}

/** Looks once the page shows the text. The looks before that are free. */
function view(session, tool, args, text) {
  return session.call(tool, args, async (first) => {
    const end = Date.now() + 15_000;
    let reply = first;
    while (!reply.includes(text)) {
      assert(Date.now() < end, `${tool} does not show ${text}`);
      reply = await session.free(tool, args);
    }
    return reply;
  });
}

/** Takes the first of the steps, and those that fit into the same call. */
async function act(session, steps) {
  const click = (target) => session.call("browser_click", { target });
  const fields = [];
  while (FIELD_TYPES[steps[0]?.kind]) fields.push(steps.shift());
  if (fields.length === 1 && fields[0].kind === "fill") {
    const submit = steps[0]?.key === "Enter" ? Boolean(steps.shift()) : undefined;
    return session.call("browser_type", { target: locate(session, fields[0].target), text: fields[0].value, submit });
  }
  if (fields.length) {
    const field = ({ kind, target, value = "true" }) => ({
      target: locate(session, target),
      name: target.name,
      type: FIELD_TYPES[kind],
      value,
    });
    return session.call("browser_fill_form", { fields: fields.map(field) });
  }
  const { kind, target, url, key, text, options } = steps.shift();
  if (kind === "open") return session.call("browser_navigate", { url });
  if (kind === "press") return session.call("browser_press_key", { key });
  if (kind === "streamed") return session.call("browser_wait_for", { text });
  let reply = await click(locate(session, target.shows ? { name: target.shows } : target));
  for (const option of options ?? []) reply = await click(byText(option));
  return reply;
}

/** A reply without the lines that its changes give as gone. */
const present = (reply) => reply.replace(/^- +- .*\n?/gm, "");

/** Whether an action's changes show a text, other than in the field where it was typed. */
const tells = (reply, text) => reply.split("\n").some((line) => /^\+(?! +- textbox)/.test(line) && line.includes(text));

const driver = (snapshotMode) => ({
  // Replies leave out the generated code. The wait after an action is the default one, which saves calls.
  adapter: {
    ...playwright,
    launch(dir) {
      const spec = playwright.launch(dir);
      const waits = ["--timeout-settle", "500", "--timeout-action", "15000"];
      return { ...spec, args: [...spec.args, "--codegen", "none", ...waits, "--snapshot-mode", snapshotMode] };
    },
  },
  controls: (reply) =>
    present(reply)
      .split("\n")
      .map((line) => {
        const [, role, name, ref, text] = line.match(/- '?(\w+)(?: "(.*)")?.*?\[ref=(\w+)\][^:]*(?:: (.*))?/) ?? [];
        return { line, role, name: name ?? text ?? "", ref };
      }),

  async turn(session, steps, end) {
    const replies = [];
    while (steps.length) replies.push(await act(session, steps));
    if (tells(replies.at(-1), end.text)) return present(replies.join("\n"));
    if (end.kind === "confirm") return session.call("browser_wait_for", { text: end.text });
    if (end.about.length === 0) return view(session, "browser_snapshot", {}, end.text);
    const search = end.about.length === 1 ? { text: end.about[0] } : { regex: `/${end.about.join("|")}/i` };
    return view(session, "browser_find", search, end.text);
  },

  async table(session, next, marks) {
    const pages = [];
    for (const text of marks) {
      // A snapshot of a part ends the refs outside it.
      const reply = await session.call("browser_click", { target: byRole(next) });
      pages.push(
        tells(reply, text) ? present(reply) : await view(session, "browser_snapshot", { target: "tbody" }, text),
      );
    }
    return pages;
  },
});

export const playwrightQuietDriver = { ...driver("none"), wholePage: async (product) => [(await product.read()).text] };
export const playwrightChangesDriver = driver("full");
