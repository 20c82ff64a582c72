import { inFrame } from "../agent.js";
import { fillEditor } from "../editor.js";
import { Failure } from "../failure.js";
import { act } from "../input.js";
import { parseStroke, strokeEvents } from "../keyboard.js";
import { CONFIRMED, unconfirmed } from "../sender.js";
import { checkFocusPath, onTarget, unlessReplaced } from "../target.js";
import { realClick, scriptedClick } from "./click.js";

/** @typedef {import("../step.js").Step} Step */
/** @typedef {import("../sender.js").Sender} Sender */
/** @typedef {{selector: string, value: string, mode?: "replace" | "insert" | "keys", input?: import("../input.js").InputMode}} FillParams */

/** @template Aim @param {import("../input.js").Attempt<Aim>} attempt @param {number} round */
async function aimed(attempt, round) {
  const aim = await attempt.aim(round);
  return (/** @type {Sender} */ sender) => attempt.send(aim, sender);
}

/** @param {Step} step @param {FillParams} params @param {boolean} real @param {number} round */
async function aim(step, { selector, value }, real, round) {
  const { result: plan, frameId, path, rest = "" } = await onTarget(step, "prepareFill", { selector, value, real });
  const typed = real && (plan.kind === "text" || plan.kind === "editor");
  if (typed) await checkFocusPath(step, path);
  const clicks = plan.kind === "tick" && !plan.isThere;
  const click =
    clicks && (await (real ? aimed(realClick(step, selector), round) : aimed(scriptedClick(step, selector), round)));
  return { plan, frameId, path, rest, typed, click };
}

/** @param {Step} step @param {FillParams} params @param {boolean} real @returns {import("../input.js").Attempt<Awaited<ReturnType<typeof aim>>>} */
function attempt(step, params, real) {
  const { value, input, mode = "replace" } = params;
  return {
    aim: (round) => aim(step, params, real, round),
    async send({ plan, frameId, path, rest, typed, click }, sender) {
      if (plan.kind === "editor")
        return fillEditor(step, sender, { frameId, path, selector: rest, value: plan.wanted, mode, real });
      if (click) {
        const delivery = await click(sender);
        if (delivery.status === "notSent") return delivery;
      } else if (typed) {
        await sender.real(
          plan.wanted ? [["Input.insertText", { text: plan.wanted }]] : strokeEvents(parseStroke("Backspace")),
        );
      } else if (plan.kind !== "tick") {
        if (real && input === "real") {
          throw new Failure(
            "element_not_actionable",
            'This field is set in a pop-up of the browser, which real input cannot reach. Use input "auto".',
          );
        }
        if (real) step.note("The browser's own pop-up cannot take real input, so script was used.");
        step.reply.input = "scripted";
        await sender.scripted(frameId, "fillByScript", { selector: rest, value });
      }
      return readBack(step, sender, frameId, typed);
    },
  };
}

/** @param {Step} step @param {Sender} sender @param {number} frameId @param {boolean} typed */
async function readBack(step, sender, frameId, typed) {
  const held = await unlessReplaced(inFrame(step, frameId, "finishFill", { typed }));
  if (!held || held.gone)
    return unconfirmed("The field went away after the input, so its value could not be read back.");
  if (!held.verdict) return sender.judge(held.receipt, "text");
  if (held.verdict === "dropped") {
    const now = held.value === undefined ? "something else" : JSON.stringify(held.value.slice(0, 200));
    const length = held.value && held.value.length > 200 ? `… (${held.value.length} characters)` : "";
    throw new Failure(
      "element_not_actionable",
      `The page did not keep the value: ${held.target} now holds ${now}${length}. Check what the field accepts, or type with control_press.`,
    );
  }
  step.reply.value = held.value;
  step.reply.target = held.target;
  if (held.verdict === "reformatted") step.note("The page reformatted the value; check it.");
  if (held.offersOptions)
    step.note("The text is typed, but no option is chosen. If the field needs one, read the page and click it.");
  return CONFIRMED;
}

/** @type {import("../step.js").TabTool} */
export const fill = {
  needs: "page",
  acts: true,
  run: (step, /** @type {FillParams} */ params) =>
    act(step, params.input, { real: attempt(step, params, true), scripted: attempt(step, params, false) }),
};
