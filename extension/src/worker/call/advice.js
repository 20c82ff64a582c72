// Gives each sentence of general advice once to a caller. What a note says of the call itself always stays.
import { REMEMBERED_MS } from "../changes/shown.js";

/** Each follows a sentence or a field that states the fact. A test checks that some note still has it. */
export const ADVICE = [
  "Try fewer words; or wait or scroll, if the page has not drawn it yet.",
  "For all rows of a list, or to find one, use control_extract.",
  "For all of an editor or a field, read with it as the selector.",
  "For what follows, use control_wait with observe.",
  "If the field needs one, use control_choose.",
  'output "csv" takes far more rows at once.',
];

/** When each was said and to which program, by caller and sentence. @type {Map<string, {at: number, program?: string}>} */
const said = new Map();

/** Takes out of a reply's notes, and those of its steps, the advice that the caller already has. @param {{client: string, program?: string}} call @param {{note?: string, results?: object[]}} reply */
export function dropRepeatedAdvice({ client, program }, reply, now = Date.now()) {
  for (const [key, { at }] of said) if (now - at > REMEMBERED_MS) said.delete(key);
  for (const part of /** @type {{note?: string}[]} */ ([...(reply.results ?? []), reply])) {
    for (const sentence of ADVICE.filter((one) => part.note?.includes(one))) {
      const key = `${client} ${sentence}`;
      if (!said.has(key) || said.get(key)?.program !== program) said.set(key, { at: now, program });
      else part.note = part.note?.replace(` ${sentence}`, "").replace(sentence, "").trim() || undefined;
    }
  }
}
