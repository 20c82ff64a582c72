import { abortable, sleep, within } from "../call/abort.js";
import { isCausedBy, messageOf } from "../call/classify.js";
import { asFailure, Failure } from "../call/failure.js";
import { inFrame } from "../frames/pagescript.js";
import { keepWindowBehind, moveToNewTab, showTab } from "../person/front.js";
import { readPage } from "../read/read.js";
import { isWebAddress } from "../rules/access.js";
import { isCubbysAddress } from "../rules/sites.js";
import { remedyFor } from "../settle/navigation.js";
import { awaitsServer, settle } from "../settle/settle.js";
import { cancelResend } from "../tab/boxcheck.js";
import { listen } from "../tab/events.js";
import { SIGN_IN_ERROR } from "../tab/prompts.js";
import { NOT_KEPT, RESEND_REMEDY, wouldResend } from "../tab/resend.js";
import { findTab, noteReplacement } from "../tab/tabs.js";

/** @typedef {import("../call/step.js").Step} Step */

const SERVER_MS = 25_000;
/** A navigation that takes longer may be waiting for the answer to a box, such as the choice of a certificate. */
const BOX_MS = 1000;

/** Says whether the old document went in time. @param {Step} step @param {import("../settle/effects.js").Effects} effects */
async function awaitDeparture(step, effects) {
  const { box } = step.session.prompts;
  const hadBox = box.isOpen;
  if (await effects.awaitNavigation(BOX_MS)) return true;
  if (!hadBox && !step.session.dialog && (await box.probe()) && effects.navigation.stage !== "committed") {
    if (await cancelResend(step)) throw wouldResend();
    if (box.isOpen) throw new Failure("navigation_failed", "The page has not loaded yet.");
  }
  return effects.awaitNavigation(SERVER_MS - BOX_MS);
}

/**
 * Starts a navigation and waits until the old document is gone.
 * @param {Step} step @param {() => Promise<unknown>} start @param {string} [url] where it is known
 */
export async function navigateBy(step, start, url) {
  const { signal, session } = step;
  if (isWebAddress(step.tab.url ?? "")) await abortable(signal, session.debugger.attach());
  // Commands that a blank page has not answered would reach the new one only after its first requests.
  if ((step.tab.url || "about:blank") === "about:blank") await within(signal, 3000, session.debugger.ping());
  await keepWindowBehind(step); // the new page may open a dialog as it loads
  const effects = step.beginActing();
  effects.navigation.expect(url);
  const refused = start().then(
    () => new Promise(() => {}),
    (error) => {
      // Leaving for a protected page ends the debugger's connection, and with it the command.
      if (isCausedBy(error, "detached", "documentGone")) return new Promise(() => {});
      throw new Failure(
        "navigation_failed",
        `The browser would not go there (${messageOf(error)}). Check the address.`,
      );
    },
  );
  // The browser's own pages, such as that of a new tab, refuse the debugger until they have gone.
  const stop = listen(step.tab.id, ({ name, detail }) => {
    if (name === "committed" && detail.frameId === 0 && isWebAddress(detail.url)) void session.debugger.attach();
  });
  if (!(await Promise.race([awaitDeparture(step, effects), refused]).finally(stop))) {
    session.debugger.post("Page.stopLoading");
    throw new Failure(
      "timeout",
      `The server did not answer within ${SERVER_MS / 1000} s, so the navigation was stopped. Check the address, or try later.`,
    );
  }
  step.reply.httpStatus = effects.navigation.errorStatus;
  if (!effects.navigation.failure) return void session.debugger.attach();
  await effects.report();
  if (step.reply.download) return;
  const { url: address, error } = effects.navigation.failure;
  if (error === SIGN_IN_ERROR) throw new Failure("navigation_failed", "The page has not loaded.");
  if (error === NOT_KEPT) {
    throw new Failure(
      "navigation_failed",
      `That page was the answer to a form, and to show it would send the form again. Nothing was sent, and the tab shows the browser's notice in its place. Go back or forward past it. ${RESEND_REMEDY}`,
    );
  }
  const { httpStatus } = step.reply;
  const message = `${address.slice(0, 300)} did not load (${error}). ${remedyFor(error)}`;
  throw new Failure("navigation_failed", message, httpStatus ? { httpStatus } : undefined);
}

/** @param {Step} step @param {string} address */
export async function goTo(step, address) {
  if (!URL.canParse(address))
    throw new Failure("invalid_argument", "The browser cannot parse this url. Check its host and port.");
  const url = new URL(address).href;
  if (url.startsWith("data:")) return replaceTab(step, url);
  if (step.session.isHung && !step.session.dialog) await replaceTab(step, "about:blank");
  if (url.startsWith("about:")) return goBlank(step, url);
  // A box over the tab stays until the tab leaves its site.
  if (step.session.prompts.box.isOpen) await goBlank(step, "about:blank");
  const go = () => navigateBy(step, () => chrome.tabs.update(step.tab.id, { url }), url);
  await go().catch(async (error) => {
    // At its limit of processes, Chrome can end a new blank page's in mid-navigation.
    const hasFailed = step.tab.url === "about:blank" && asFailure(error).code === "navigation_failed";
    if (!hasFailed || (await findTab(step.tab.id)).status !== "unloaded") throw error;
    await go();
  });
}

/**
 * A blank page inherits the origin of whoever asked for it, and Cubby's would let scripts read its secret.
 * So the page has to go there by itself, or else a new tab takes its place.
 * @param {Step} step @param {string} url
 */
async function goBlank(step, url) {
  const { signal, session, tab } = step;
  if (isCubbysAddress(tab.url)) return replaceTab(step, url);
  if (isWebAddress(tab.url ?? "") && !tab.discarded) await abortable(signal, session.debugger.attach());
  const isLive = session.debugger.attached && !session.dialog && !session.crashed;
  if (!isLive || !(await within(signal, 1000, session.debugger.ping()))) return replaceTab(step, url);
  await navigateBy(
    step,
    () => session.debugger.send("Runtime.evaluate", { expression: `location.assign(${JSON.stringify(url)})` }),
    url,
  );
}

/** Opens the address in a new tab in place of the old. Chrome lets an extension load data: only so, and a page in an endless loop goes only with its tab. @param {Step} step @param {string} url */
async function replaceTab(step, url) {
  const { id, index, windowId, active } = await findTab(step.tab.id);
  await moveToNewTab(step, { url, index, windowId, active });
  const removal = chrome.tabs.remove(id).catch(() => {});
  const isRemoved = removal.then(() => true);
  if (!(await within(step.signal, 3000, isRemoved))) {
    return step.note(`This needed a new tab. The old one, ${id}, is still open: it asks about unsaved work.`);
  }
  noteReplacement(id, step.tab.id);
  step.note("This needed a new tab, which has replaced the old one. Both ids now mean it.");
}

/** Gives the print of the page's text, without its clocks, if the address differs only after its #, so that the browser will load nothing. @param {Step} step @param {string} url */
async function textBeforeMove(step, url) {
  const [base, fragment] = (URL.parse(url)?.href ?? "").split("#");
  const { session, tab } = step;
  if (fragment === undefined || base !== tab.url?.split("#")[0] || session.isHung) return undefined;
  const probing = step.enterPage().then(() => inFrame(step, 0, "probeChange", {}));
  // A page that cannot be read can still be left.
  return (await within(step.signal, BOX_MS, probing).catch(() => undefined))?.figures;
}

/** A page that reads its address only when it loads would show the old thing under the new address. @param {Step} step @param {string} before */
async function noteIfUnchanged(step, before) {
  const isUnchanged = async () => (await inFrame(step, 0, "probeChange", {})).figures === before;
  if (!(await isUnchanged()) || (await settle(step)) === "server" || !(await isUnchanged())) return;
  step.note(
    'The address differs only after its #, so the page neither loaded nor changed its text, times aside. If it should show something else now, use control_tab with action "reload".',
  );
}

/** @type {import("./tool.js").TabTool<"navigate">} */
export const navigate = {
  onAnySite: () => true,
  needs: "tab",
  acts: true,
  intent: () => "navigates",
  async run(step, { url, background }) {
    if (!background) await showTab(step, { raises: false });
    const before = await textBeforeMove(step, url);
    await goTo(step, url);
    if (before && step.effects?.navigation.isWithinDocument) await noteIfUnchanged(step, before);
  },
};

/** @type {import("./tool.js").TabTool<"research">} */
export const research = {
  onAnySite: () => true,
  needs: "tab",
  intent: () => "navigates",
  async run(step, { url, waitMs, background, ...read }) {
    await navigate.run(step, { url, background });
    if (step.reply.download) {
      throw new Failure(
        "navigation_failed",
        "The address is a download, not a page, so there is nothing to read. The reply's download says where it went.",
        step.reply,
      );
    }
    if (waitMs) await sleep(step.signal, waitMs);
    if (awaitsServer(step) && (await settle(step)) === "server")
      step.note("The page is still waiting for its server, so it may not show its data yet.");
    step.tab = await findTab(step.tab.id);
    await step.enterPage();
    return readPage(step, read);
  },
};
