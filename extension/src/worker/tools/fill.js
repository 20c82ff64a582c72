import { Failure } from "../call/failure.js";
import { fillEditor } from "../fill/editor.js";
import { expectReverts, lastRevertAt } from "../fill/pending.js";
import { Typist } from "../fill/typing.js";
import { judgeField } from "../fill/verdict.js";
import { inFrame } from "../frames/pagescript.js";
import { qualifyRefs } from "../frames/refs.js";
import { checkFocusPath, onTarget, unlessReplaced } from "../frames/target.js";
import { act } from "../input/deliver.js";
import { strokeInit, strokesAround, textEvents } from "../input/keyboard.js";
import { CONFIRMED, unconfirmed } from "../input/sender.js";
import { realClick, scriptedClick } from "./click.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../input/sender.js").Sender} Sender */
/** @typedef {import("../protocol.js").Params["fill"]} FillParams */
/** @typedef {Awaited<ReturnType<typeof aimFill>>} Aim */

/** Aims an attempt, and returns its sending half. @template Point @param {import("../input/deliver.js").Attempt<Point>} attempt */
async function aimed(attempt) {
  const aim = await attempt.aim();
  return (/** @type {Sender} */ sender) => attempt.send(aim, sender);
}

/** @param {Step} step @param {FillParams} params @param {boolean} real */
async function aimFill(step, { selector, value, mode = "replace" }, real) {
  const keyDown = strokeInit(strokesAround(value).down);
  const found = await onTarget(step, "prepareFill", { selector, value, mode, real, keyDown });
  const { result: plan, frameId, path, rest = "" } = found;
  if (real && !/^(tick|picked|editor)$/.test(plan.kind) && !plan.isIdle) await checkFocusPath(step, path);
  const isAtOnce = plan.kind === "text" && !plan.byKeys && value.length > 1;
  // Each trusted event costs about a tenth of a fill, so the page script gives the two key events around a longer text.
  const keyUp = isAtOnce && !plan.needsRealKeyUp ? strokeInit(strokesAround(value).up) : undefined;
  const clickable = plan.standIn ? qualifyRefs(plan.standIn) : selector;
  const clicks = plan.kind === "tick" && !plan.isIdle;
  const click = clicks && (await (real ? aimed(realClick(step, clickable)) : aimed(scriptedClick(step, clickable))));
  return { plan, frameId, path, rest, click, real, keyUp };
}

/** Gives any field but a checkbox its value, and says whether trusted keys still wait for their receipt. @param {Step} step @param {Sender} sender @param {Aim} aim @param {FillParams} params */
async function enterValue(step, sender, { plan, frameId, real, keyUp }, { value, input }) {
  const [text] = plan.texts;
  const isOneKey = plan.kind === "text" && real && (!plan.byKeys || !text);
  if (isOneKey) {
    await sender.real(keyUp ? [["Input.insertText", { text }]] : textEvents(text));
    return true;
  }
  if (plan.kind === "slider" || plan.kind === "sections" || (plan.kind === "text" && plan.byKeys && text)) {
    const typist = new Typist(step, sender, frameId, real);
    await (plan.kind === "slider"
      ? typist.slide(Number(plan.before), Number(plan.wanted))
      : typist.typeKeys(plan.texts));
    return real && typist.hasUnseenKeys;
  }
  if (real && input === "real") {
    throw new Failure(
      "element_not_actionable",
      'This field is set in a pop-up of the browser, which real input cannot reach. Use input "auto".',
    );
  }
  if (real) step.note("The browser's own pop-up cannot take real input, so script was used.");
  step.reply.input = "scripted";
  const { down, up } = strokesAround(text);
  await sender.scripted(frameId, "fillByScript", { value, down: strokeInit(down), up: strokeInit(up) });
  return false;
}

/** @param {Step} step @param {Sender} sender @param {Aim} aim @param {boolean} typed */
async function readBack(step, sender, { plan, frameId, keyUp }, typed) {
  const since = lastRevertAt(step, frameId);
  const read = await unlessReplaced(inFrame(step, frameId, "finishFill", { typed, since, keyUp }));
  if (read?.isStopped) return sender.judge(read.receipt, "text");
  if (read?.later) expectReverts(step, frameId, read.later);
  const { report, waitsFor } =
    (read?.mayChange
      ? await sender.scripted(frameId, "commitFill", undefined)
      : { report: read?.report, waitsFor: undefined }) ?? {};
  const { kept, notes, isUnchosen } = judgeField(report, {
    ...plan,
    wasLeft: Boolean(read?.mayChange) && !waitsFor,
    waitsFor,
  });
  if (report)
    Object.assign(step.reply, { value: report.onlyTakesKeys ? undefined : report.value, target: report.target });
  if (kept === "no") throw new Failure("element_not_actionable", notes.join(" "));
  if (kept === "unknown") return unconfirmed(notes.join(" "));
  if (isUnchosen) step.reply.chosen = false;
  for (const note of notes) step.note(note);
  return CONFIRMED;
}

/** @param {Step} step @param {FillParams} params @param {boolean} real @returns {import("../input/deliver.js").Attempt<Aim>} */
function attempt(step, params, real) {
  return {
    aim: () => aimFill(step, params, real),
    async send(aim, sender) {
      const { plan, frameId, path, rest, click } = aim;
      const { mode = "replace" } = params;
      if (plan.kind === "editor")
        return fillEditor(step, sender, { frameId, path, selector: rest, value: plan.wanted, mode, real });
      if (click) {
        const delivery = await click(sender);
        if (delivery.status === "notSent") return delivery;
      }
      const typed = !click && !plan.isIdle && (await enterValue(step, sender, aim, params));
      return readBack(step, sender, aim, typed);
    },
  };
}

/** @type {import("./tool.js").TabTool<"fill">} */
export const fill = {
  needs: "page",
  acts: true,
  run: (step, params) =>
    act(step, params.input, { real: attempt(step, params, true), scripted: attempt(step, params, false) }),
};
