// The page script works out a choice (see page/choose). This sends each input that it asks for, at most once.
import { Blocked, Failure, Replaced } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { qualifyRefs } from "../frames/refs.js";
import { checkFocusPath, onTarget, retryWhileBlocked, unlessReplaced } from "../frames/target.js";
import { act, deliver } from "../input/deliver.js";
import { textEvents } from "../input/keyboard.js";
import { CONFIRMED } from "../input/sender.js";
import { realClick, scriptedClick } from "./click.js";
import { press } from "./press.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {{frameId: number, path: import("../frames/target.js").FramePath}} Place */

/** Drops the doubt about one input, since the choice as a whole is read back. @template Aim @param {import("../input/deliver.js").Attempt<Aim>} attempt @returns {import("../input/deliver.js").Attempt<Aim>} */
function readBackLater({ aim, send }) {
  return {
    aim,
    async send(aimed, sender) {
      const delivery = await send(aimed, sender);
      return delivery.status === "sent" ? CONFIRMED : delivery;
    },
  };
}

/** @param {number} frameId @returns {import("../input/deliver.js").Attempt<void>} */
function byScript(frameId) {
  return {
    aim: async () => {},
    send: (_, sender) => sender.scripted(frameId, "chooseByScript", undefined).then(() => CONFIRMED),
  };
}

/** @param {Step} step @param {Place} place @param {string} text */
function search(step, { frameId, path }, text) {
  return act(step, "auto", {
    real: readBackLater({
      aim: () => inFrame(step, frameId, "aimSearch").then(() => checkFocusPath(step, path)),
      async send(_, sender) {
        await sender.real(textEvents(text));
        return (await sender.confirm(frameId, "search")).delivery;
      },
    }),
    scripted: byScript(frameId),
  });
}

/** Sends one input, and returns what stood in its way, if anything. @param {Step} step @param {Place} place @param {{kind: string, text: string}} input */
async function send(step, place, { kind, text }) {
  try {
    if (kind === "click") {
      const selector = qualifyRefs(await inFrame(step, place.frameId, "refToClick"));
      const [real, scripted] = [realClick(step, selector), scriptedClick(step, selector)];
      await act(step, "auto", { real: readBackLater(real), scripted: readBackLater(scripted) });
    } else if (kind === "type") await search(step, place, text);
    else if (kind === "escape") await press.run(step, { key: "Escape", input: "auto" });
    else await deliver(step, byScript(place.frameId));
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    return error.reason;
  }
}

/** A link shows no choice, but the navigation that it starts is proof enough. @param {Step} step */
async function hasNavigated({ effects }) {
  await effects?.awaitNavigationStart();
  return /begun|committed|done/.test(effects?.navigation.stage ?? "");
}

/** @type {import("./tool.js").TabTool<"choose">} */
export const choose = {
  needs: "page",
  acts: true,
  mayAskForFiles: true,
  check({ options }) {
    if (options.length === 0 || options.some((text) => !text.trim()))
      throw new Failure("invalid_argument", "options needs the text of at least one option, and no empty text.");
  },
  async run(step, { selector, options }) {
    const place = await retryWhileBlocked(step, () => onTarget(step, "beginChoice", { selector, options }));
    /** The latest input that changes the value. @type {{link?: string} | undefined} */
    let choice;
    /** @type {string | undefined} */
    let obstacle;
    const { traffic } = step.session;
    for (;;) {
      const hasStream = traffic.streams.length > 0;
      const next = await unlessReplaced(inFrame(step, place.frameId, "continueChoice", { obstacle, hasStream }));
      obstacle = undefined;
      if (!next && !choice) throw new Replaced();
      if (!next || next.kind === "done") {
        const { target, value, doubt } = next?.outcome ?? {
          ...place.result,
          doubt: "The page was replaced after the choice, so it was not read back.",
        };
        Object.assign(step.reply, { target, value });
        if (doubt && choice?.link && (await hasNavigated(step))) step.reply.value = choice.link;
        else if (doubt) step.markUnconfirmed(doubt);
        return;
      }
      if (next.kind === "wait") {
        traffic.noteInput(); // the page script is scrolling, which can load more options
        continue;
      }
      if (next.isChoice) choice = next;
      const sending = () => send(step, place, next);
      obstacle = await (choice ? sending() : step.prepare(sending));
    }
  },
};
