// Plays a task's turns through a product's driver, counts what that costs, and holds it to what it can know.
import assert from "node:assert/strict";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export const tokens = (text) => countTokens(text, { disallowedSpecial: new Set() });

const plain = (name) => name.replace(/[\s*:：[\]()\p{Co}]/gu, "").toLowerCase();

const FIELD = /^(textbox|combobox|password)$/;

/** Finds a target among the controls of one reply, as a model would: by its whole name first, and then by a part. */
function pick(controls, { role, name, row, last, before }) {
  if (before) {
    const named = controls.find((control) => control.ref && FIELD.test(control.role) && control.name === name);
    if (named) return named;
    const at = Math.max(0, controls.indexOf(pick(controls, before)));
    return controls.slice(0, at).findLast((control) => control.ref && FIELD.test(control.role));
  }
  const start = row ? controls.findLastIndex((control) => control.line.includes(row)) : 0;
  if (start < 0) return undefined;
  const fits = [
    (control) => control.role === role && plain(control.name) === plain(name),
    (control) => control.role === role && plain(control.name).startsWith(plain(name)),
    (control) => plain(control.name) === plain(name),
    (control) => plain(control.name).startsWith(plain(name)),
  ];
  const rest = controls.slice(start).filter((control) => control.ref);
  return fits.map((fit) => (last ? rest.findLast(fit) : rest.find(fit))).find(Boolean);
}

/** What a client puts before the model on every turn: each tool's name, description and schema, and the server's instructions. */
export async function toolListTokens({ client }) {
  const tools = [];
  let cursor;
  do {
    const page = await client.listTools({ cursor });
    tools.push(...page.tools);
    cursor = page.nextCursor;
  } while (cursor);
  const list = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return {
    tools: tools.length,
    list: tokens(JSON.stringify(list)),
    instructions: tokens(client.getInstructions() ?? ""),
  };
}

export function newAgent(product, driver, words) {
  // The model takes one turn for its first call, and one more after each reply. `conversation` adds up what it reads of the task on each.
  const cost = { calls: 0, sent: 0, received: 0, conversation: tokens(words) };
  const replies = [];
  const isQuoted = (text) => words.includes(`“${text}”`);

  /** A call that is not counted. It only waits for a peer's page, so that a slow machine costs the peer nothing. */
  const free = async (tool, args) => (await product.call(tool, args)).text;

  /** `mend` may put a later reply in the place of one that came too early. */
  async function call(tool, args, mend = (text) => text) {
    const request = `${tool} ${JSON.stringify(args)}`;
    if (process.env.TRACE) console.error(`\n> ${request}`);
    cost.calls++;
    cost.sent += tokens(request);
    try {
      return receive(await mend(await free(tool, args)));
    } catch (error) {
      receive(error.cause ?? "");
      throw error;
    }
  }

  function receive(text) {
    if (process.env.TRACE) console.error(`< ${tokens(text)} tokens\n${text}`);
    cost.received += tokens(text);
    cost.conversation += tokens(words) + cost.sent + cost.received;
    replies.unshift(text);
    return text;
  }

  /** Gives the ref that the latest possible reply has for a target, or nothing if the task's words have to serve. */
  function ref(target) {
    for (const reply of replies) {
      const control = pick(driver.controls(reply), target);
      if (control) return control.ref;
    }
    const isKnown = isQuoted(target.name) || (target.row && replies.some((reply) => reply.includes(target.name)));
    assert(isKnown, `neither the task nor a reply has told of the ${target.role} ${target.name}`);
  }

  const session = { call, free, ref };
  return {
    cost,
    /** Gives the reply that ended the turn. */
    async turn(...steps) {
      const end = steps.pop();
      const quoted = [end.kind === "confirm" && end.text, ...steps.flatMap((step) => step.options ?? [])];
      for (const text of quoted.filter(Boolean)) assert(isQuoted(text), `the task's words do not quote ${text}`);
      for (const word of end.about ?? [])
        assert(words.toLowerCase().includes(word.toLowerCase()), `the task does not say ${word}`);
      return driver.turn(session, steps, end);
    },
    /** Gives replies that together hold all pages of the table, whose first page the agent has read. The task asks for the columns under `headings`. */
    table(next, marks, headings) {
      for (const heading of headings) assert(replies[0].includes(heading), `no reply has told of ${heading}`);
      return driver.table(session, next, marks, headings);
    },
  };
}
