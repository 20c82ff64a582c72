// The requests that wait for the person in this browser.

/** @typedef {import("../worker/link/status.js").Ask} Ask */
/** @typedef {import("../shared/words.js").Translator} Translator */

const list = /** @type {HTMLElement} */ (document.getElementById("asks"));
const template = /** @type {HTMLTemplateElement} */ (document.getElementById("ask"));

/** @param {Ask} ask @param {Translator} say */
function cardOf({ id, agent, message, held }, say) {
  const card = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLInputElement} */ (card.querySelector(selector));
  card.dataset.id = String(id);
  part("h2").textContent = say("needsYou", agent);
  part("blockquote").textContent = message;
  part("input").placeholder = part("input").ariaLabel = say("comment");
  /** @param {boolean} done */
  const answer = (done) => chrome.runtime.sendMessage({ type: "answer", id, done, comment: part("input").value });
  Object.assign(part(".done"), { textContent: say("done"), onclick: () => answer(true) });
  Object.assign(part(".decline"), { textContent: say("decline"), onclick: () => answer(false) });
  Object.assign(part(".show"), {
    textContent: say("showTab"),
    onclick: () => chrome.runtime.sendMessage({ type: "showAsk", id }),
  });
  // The popup cannot show all that an approval covers, so it only leads to the window.
  if (held) {
    part("blockquote").textContent = say("asksForApproval");
    part(".show").textContent = say("showRequest");
    for (const selector of [".done", ".decline", "input"]) part(selector).remove();
  }
  return card;
}

const HOLD_MS = 600;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let hold;

/** When a request goes, the next takes its place. It takes no answer for a moment, since that was meant for the other. */
function holdAnswers() {
  /** @param {boolean} disabled */
  const turn = (disabled) => {
    for (const button of list.querySelectorAll(".done, .decline")) button.toggleAttribute("disabled", disabled);
  };
  turn(true);
  clearTimeout(hold);
  hold = setTimeout(() => turn(false), HOLD_MS);
}

/** Leaves the cards that are there already, since the person may be typing in one. @param {Ask[]} asks @param {Translator} say */
export function renderAsks(asks, say) {
  const missing = new Map(asks.map((ask) => [String(ask.id), ask]));
  const gone = [...list.querySelectorAll("section")].filter((card) => !missing.delete(card.dataset.id ?? ""));
  for (const card of gone) card.remove();
  list.append(...[...missing.values()].map((ask) => cardOf(ask, say)));
  if (gone.length > 0) holdAnswers();
}
