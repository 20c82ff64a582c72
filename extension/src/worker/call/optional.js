// An optional step is skipped when its target is absent from a page at rest, and never for another failure.
import { FrameSearch } from "../frames/search.js";
import { onTarget } from "../frames/target.js";
import { settle } from "../settle/settle.js";
import { Absent, Blocked, Replaced } from "./failure.js";

/** @typedef {import("./step.js").Step} Step */

/** How often the target is looked for while the page is not at rest. */
const LOOK_MS = 300;
/** How long each kind of unrest is waited out. Some pages never stop changing, or keep a request open. */
const LIMIT_MS = { changing: 3000, server: 10_000 };

/** @param {Step} step @param {string} selector */
async function lookFor(step, selector) {
  const { result } = await onTarget(step, "probeElement", { selector });
  const search = new FrameSearch(step);
  const mayBeInFrame = /^\s*(text|label|row)=/.test(selector) && !selector.includes(">>>");
  const inner = await search.ask(0, mayBeInFrame ? result.frames : [], "probeElement", { selector });
  const answers = [result, ...inner.map(({ answer }) => answer)];
  return { exists: answers.some((one) => one.exists), isShown: answers.some((one) => one.isShown), gaps: search.gaps };
}

/** Says whether the page comes to rest without the target. @param {Step} step @param {string} selector @param {"exists" | "isShown"} sign */
async function staysAway(step, selector, sign) {
  const start = performance.now();
  /** @type {string | undefined} */
  let doubt;
  for (let isLast = false; ; ) {
    /** @type {Awaited<ReturnType<typeof lookFor>> | undefined} */
    let seen;
    try {
      await step.aside(async () => {
        seen = await lookFor(step, selector);
      });
    } catch (error) {
      // A frame that has not loaded may hold the target, so the tool itself says what is wrong.
      if (error instanceof Blocked) return false;
      if (!(error instanceof Replaced)) throw error;
    }
    if (seen?.[sign]) return false;
    if (isLast && seen) {
      for (const note of [doubt, seen.gaps]) if (note) step.note(`${note}.`);
      return !step.session.navigation.isWaitingForServer;
    }
    const unrest = await settle(step, { ms: LOOK_MS });
    isLast = !unrest || performance.now() - start > LIMIT_MS[unrest];
    doubt = unrest === "server" ? "The page was still waiting for its server" : undefined;
  }
}

/**
 * Runs an optional step's tool, and gives undefined if the step is skipped.
 * @template Result
 * @param {Step} step @param {import("./run.js").Params} params @param {() => Promise<Result>} run
 */
export async function unlessAbsent(step, params, run) {
  const selector = "selector" in params ? params.selector : undefined;
  // The target of a step with an address is on the page that it opens.
  const navigates = "url" in params;
  if (selector && !navigates && (await staysAway(step, selector, "exists"))) return undefined;
  try {
    return await run();
  } catch (error) {
    if (error instanceof Absent) return undefined;
    // A hidden element may still take input, as a file input does, so only the tool can tell that it is as good as absent.
    const isUntouched = error instanceof Blocked && (navigates || !step.hasActed);
    if (selector && isUntouched && (await staysAway(step, selector, "isShown"))) return undefined;
    throw error;
  }
}
