import { Failure } from "../call/failure.js";
import { fillEditor } from "../fill/editor.js";
import { AS_SOURCE, fillMarkdown } from "../fill/markdown.js";
import { fillPassage } from "../fill/passage.js";
import { expectReverts } from "../fill/pending.js";
import { Typist } from "../fill/typing.js";
import { judgeField } from "../fill/verdict.js";
import { inFrame } from "../frames/pagescript.js";
import { qualifyRefs } from "../frames/refs.js";
import { checkFocusPath, onTarget, unlessReplaced } from "../frames/target.js";
import { act } from "../input/deliver.js";
import { insertionEvents, strokeInit, strokesAround, textEvents } from "../input/keyboard.js";
import { CONFIRMED, unconfirmed } from "../input/sender.js";
import { realClick, scriptedClick } from "./click.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("../input/sender.js").Sender} Sender */
/** Cubby adds `html` for the mode markdown. @typedef {import("../protocol.js").Params["fill"] & {html?: string}} FillParams */
/** @typedef {Awaited<ReturnType<typeof aimFill>>} Aim */

/** Text that a US keyboard has, and that is short enough to type. A person would paste any other, or use an input method. */
const TYPABLE = /^[ -~]{2,100}$/;

/** Aims an attempt, and returns its sending half. @template Point @param {import("../input/deliver.js").Attempt<Point>} attempt */
async function aimed(attempt) {
  const aim = await attempt.aim();
  return (/** @type {Sender} */ sender) => attempt.send(aim, sender);
}

/** Markdown replaces all the text too. @param {FillParams} params */
function modeOf({ mode = "replace" }) {
  return mode === "markdown" ? "replace" : mode;
}

/** @param {Step} step @param {FillParams} params @param {boolean} real */
async function aimFill(step, params, real) {
  const { selector, value, find } = params;
  const mode = modeOf(params);
  const {
    result,
    frameId,
    path,
    rest = "",
  } = await onTarget(step, "prepareFill", { selector, value, mode, find, real });
  const plan = { isIdle: false, standIn: undefined, heard: /** @type {string[]} */ ([]), ...result };
  if (real && !/^(tick|picked|editor)$/.test(plan.kind) && !plan.isIdle) await checkFocusPath(step, path);
  // Text that goes in at once brings no keypress.
  plan.byKeys ||=
    real && !find && plan.kind === "text" && plan.heard.includes("keypress") && TYPABLE.test(plan.texts[0]);
  const clickable = plan.standIn ? qualifyRefs(plan.standIn) : selector;
  const clicks = plan.kind === "tick" && !plan.isIdle;
  const click = clicks && (await (real ? aimed(realClick(step, clickable)) : aimed(scriptedClick(step, clickable))));
  return { plan, frameId, path, rest, click, real };
}

/** Gives any field but a checkbox its value, and says whether real keys still wait for their receipt. @param {Step} step @param {Sender} sender @param {Aim} aim @param {FillParams} params */
async function enterValue(step, sender, { plan, frameId, real }, { value, find, input }) {
  const [text] = plan.texts;
  if (plan.kind === "slider" || plan.kind === "sections" || (plan.kind === "text" && plan.byKeys && text)) {
    const typist = new Typist(step, sender, frameId, real);
    await (plan.kind === "slider"
      ? typist.slide(Number(plan.before), Number(plan.wanted))
      : typist.typeKeys(plan.texts));
    return real && typist.hasUnseenKeys;
  }
  if (real && plan.kind === "text") {
    // Each real event costs about a tenth of a fill, so the keys around the text are left out where nothing hears them.
    const needsKeys = !text || plan.heard.length > 0;
    const events = find && text ? insertionEvents : textEvents;
    await sender.real(needsKeys ? events(text) : [["Input.insertText", { text }]]);
    return true;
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

/** Whether the typing has started a request, whose answer then opens a list of suggestions. @param {Step} step @param {number} frameId */
async function opensListLate(step, frameId) {
  const { effects, session } = step;
  const { traffic } = session;
  const hasAsked = traffic.answeredAt >= traffic.inputAt || traffic.isLoadingSince(traffic.inputAt);
  if (!hasAsked || effects?.navigation.stage !== "none") return false;
  return Boolean(await unlessReplaced(inFrame(step, frameId, "awaitSuggestions")));
}

/** @param {Step} step @param {Sender} sender @param {Aim} aim @param {boolean} typed */
async function readBack(step, sender, { plan, frameId }, typed) {
  expectReverts(step, frameId);
  const read = await unlessReplaced(inFrame(step, frameId, "finishFill", { typed }));
  if (read?.isStopped) return sender.judge(read.receipt, "text");

  const committed = read?.needsCommit ? await sender.scripted(frameId, "commitFill", undefined) : undefined;
  const report = (read?.needsCommit ? committed : read)?.report;
  if (report?.comparison === "same") report.offersOptions ||= await opensListLate(step, frameId);
  const waitsFor = committed?.waitsFor;
  const { kept, notes, isUnchosen } = judgeField(report, { ...plan, wasLeft: !!committed && !waitsFor, waitsFor });
  if (report)
    Object.assign(step.reply, {
      value: report.onlyTakesKeys ? undefined : report.value,
      line: report.line,
      target: report.target,
    });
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
      if (plan.kind === "editor") {
        const target = { frameId, path, selector: rest, value: plan.wanted, mode: modeOf(params), real };
        if (params.find) return fillPassage(step, sender, target, params.find);
        if (params.html !== undefined) return fillMarkdown(step, sender, target, params.html);
        return fillEditor(step, sender, target);
      }
      if (params.html !== undefined) step.note(AS_SOURCE);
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
