// Text that goes in at once brings no keypress, so a field whose page listens for that has to get its text key by key.
import { abortable } from "../call/abort.js";

/** Text that a US keyboard has, and that is short enough to type. A person would paste any other, or use an input method. */
const TYPABLE = /^[ -~]{2,100}$/;

/**
 * Runs in the page's own world, and is sent as text. Says whether a listener hears a keypress in the focused field.
 * @param {(target: EventTarget) => Record<string, {listener: Function}[] | undefined>} getEventListeners the debugger's own
 */
function hearsKeypress(getEventListeners) {
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  if (!field?.matches("input, textarea")) return true; // it is in a closed shadow root
  /** @type {EventTarget[]} */
  const path = [window];
  for (let /** @type {any} */ node = field; node; node = node.assignedSlot ?? node.parentNode ?? node.host)
    path.push(node);

  return path.some((target) => {
    const own = (/** @type {RegExp} */ pattern) =>
      Reflect.get(target, Object.keys(target).find((key) => pattern.test(key)) ?? "");
    // React's root listens for every event with the same function, which passes it on to the handlers in the elements' props.
    const props = own(/^__react(Props|EventHandlers)\$/);
    if (props?.onKeyPress || props?.onKeyPressCapture) return true;
    const { keypress = [], auxclick = [] } = getEventListeners(target);
    const reacts = own(/^_reactListening/) ? auxclick.map(({ listener }) => listener) : [];
    return keypress.some(({ listener }) => !reacts.includes(listener));
  });
}

/**
 * Decides for the focused field, after the guard could not rule a listener out. Where the debugger cannot tell either, keys are the safe choice.
 * @param {import("../call/step.js").Step} step @param {number} frameId @param {string} text
 */
export async function needsKeypresses({ session, signal }, frameId, text) {
  if (!TYPABLE.test(text)) return false;
  // The debugger answers nothing while a navigation waits for its server.
  if (frameId !== 0 || session.navigation.isWaitingForServer) return true;
  const expression = `(${hearsKeypress})(getEventListeners)`;
  const asking = session.debugger.send("Runtime.evaluate", { expression, includeCommandLineAPI: true });
  const answer = await abortable(
    signal,
    asking.catch(() => undefined),
  );
  return answer?.result.value !== false;
}
