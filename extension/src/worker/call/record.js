// What the activity record learns of a step: its site, its control and its outcome, and nothing that was typed.
import { abridge } from "../../shared/strings.js";
import { withoutTyped } from "../../shared/typedwords.js";
import { asFailure } from "./failure.js";

/** @typedef {{site: string, control?: string, outcome?: string, unconfirmed?: boolean, sentNothing?: boolean, skipped?: boolean, secret?: boolean, aimedAt?: number, endedAt?: number, held?: import("../modes/card.js").Held}} StepRecord */

const MAX_NAME = 60;
const MAX_TYPED = 100;

/** The beginnings of the texts that agents typed last. A page may show them in a name after their field has gone. @type {{text: string, at: number}[]} */
const typed = [];

/** Gives only the host, because a path or a query can hold secrets. @param {string} [url] */
export function siteOf(url = "") {
  if (!URL.canParse(url)) return "";
  const { host, protocol } = new URL(url);
  return protocol.startsWith("http") ? host : protocol;
}

/**
 * A name can quote only what was typed before the page had it. A link is often named by its own address, of which only the site is kept.
 * @param {string} name
 */
export function safeName(name, namedAt = Number.POSITIVE_INFINITY) {
  const earlier = typed.filter(({ at }) => at < namedAt).map(({ text }) => text);
  const withoutPaths = name.slice(0, 1000).replace(/(:\/\/)(?:[^\s/]*@)?([^\s/?#]*)\S*|\?\S*=\S*/g, "$1$2");
  return abridge(withoutTyped(withoutPaths, earlier), MAX_NAME);
}

/**
 * Runs a step, and adds its line to the call's record.
 * @template {{unconfirmed?: boolean}} Reply
 * @param {StepRecord[]} lines @param {import("../tab/tabs.js").Tab} tab @param {import("./run.js").Params} params
 * @param {(line: StepRecord) => Promise<Reply>} work
 */
export async function recording(lines, tab, params, work) {
  /** @type {StepRecord} */
  const line = { site: siteOf(("url" in params && params.url) || tab.url) };
  lines.push(line);
  try {
    const reply = await work(line);
    Object.assign(line, { outcome: "ok", unconfirmed: reply.unconfirmed });
    return reply;
  } catch (error) {
    line.outcome = asFailure(error).code;
    throw error;
  } finally {
    line.endedAt = Date.now();
    const text = "until" in params ? undefined : (Reflect.get(params, "value") ?? Reflect.get(params, "text"));
    if (text && typed.push({ text: text.slice(0, 2000), at: line.aimedAt ?? 0 }) > MAX_TYPED) typed.shift();
  }
}
