// The guard runs in the page's own world, where it keeps an agent's action away from the person's clipboard and keyboard.
// It acts only during an agent's turn: from an action until ten seconds after it, or until the person clicks or types.
// The worker and the page script begin a turn with an Order, and ../person/turns.js answers the guard's requests.
// Each part of the guard is sent to the page as text, so it can use no import.

/** What was copied, by its media type. @typedef {Record<string, string>} Content */
/**
 * What begins, prolongs or changes a turn. page/call/turn.js sends it too. `paste` and `isSecret` last as long as the input.
 * @typedef {object} Order
 * @property {number} [ms] how long the turn lasts
 * @property {number} [inputMs] for so long, real input is the agent's. Later input is the person's, and ends the turn.
 * @property {boolean} [holdsWindows] the person is busy, so no window may open
 * @property {Content | null} [paste] the caller's clipboard, if its key pastes
 * @property {boolean} [isSecret] the focused field holds what no reply may show
 */
/**
 * What the guard tells the worker, through content/guard.js.
 * @typedef {{kind: "copy", content: Content, isSecret?: boolean} | {kind: "read" | "menu"} | {kind: "window", isLink: boolean}} Request
 */
/** A window that the page wants. `end` opens or drops it, and gives its address if that alone is enough to open it. @typedef {{end: (opens: boolean) => {url: string, referrer: string}}} HeldWindow */
/** Frames of one origin share it, since a script can reach them all. @typedef {{order: Order, until: number, inputUntil: number, asked: Promise<unknown>, held: HeldWindow[], running?: {script: import("./scriptwork.js").Script}}} Turn */
/**
 * What the parts of the guard share.
 * @typedef {object} Kit
 * @property {Turn} turn
 * @property {(event: Event) => boolean} dispatch the window's dispatchEvent from before the page could replace it
 * @property {() => boolean} isAgents whether it is an agent's turn now
 * @property {(request: Request) => Promise<Content | undefined> | undefined} ask gives the worker's answer, or no promise where no content script passes the request on
 * @property {(owner: object | undefined, method: string, around: (original: () => unknown, args: any[], self: any) => unknown) => void} wrap puts `around` in a method's place during a turn
 * @property {(event: Event, path: EventTarget[], last: () => void) => void} beforeDefault runs `last` after the page's listeners, unless they have cancelled the event
 */

/** Begins to follow the turns, and leaves the Kit on the window. After document.open(), which removes all listeners, it does so again. */
export function installTurn() {
  const slot = Symbol.for("cubby.turn");
  /** @type {Kit["dispatch"]} */
  const dispatch = Reflect.get(window, slot)?.dispatch ?? dispatchEvent.bind(window);
  if (!dispatch(new CustomEvent("cubby-turn", { cancelable: true }))) return;
  const inherited = (() => {
    try {
      return Reflect.get(window, slot)?.turn ?? Reflect.get(parent, slot)?.turn;
    } catch {
      return undefined; // the parent is of another origin
    }
  })();
  /** @type {Turn} */
  const turn = inherited ?? { order: {}, until: 0, inputUntil: 0, asked: Promise.resolve(), held: [] };
  const now = Date.now.bind(Date);

  addEventListener("cubby-turn", (event) => {
    event.preventDefault();
    /** @type {Order | null} */
    const order = /** @type {CustomEvent} */ (event).detail;
    if (!order) return;
    if (now() > turn.inputUntil || order.inputMs === -1) turn.order = { holdsWindows: turn.order.holdsWindows };
    Object.assign(turn.order, order);
    if (order.ms !== undefined) turn.until = now() + order.ms;
    if (order.inputMs !== undefined) turn.inputUntil = now() + order.inputMs;
  });
  const notePerson = () => {
    if (now() > turn.inputUntil) turn.until = 0;
  };
  addEventListener("cubby-press", notePerson);
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, (event) => event.isTrusted && notePerson(), true);

  let lastId = 0;
  /** @type {Kit} */
  const kit = {
    turn,
    dispatch,
    isAgents: () => now() < turn.until,

    ask(request) {
      const id = ++lastId;
      if (dispatch(new CustomEvent("cubby-request", { detail: { id, request }, cancelable: true }))) return;
      const answer = new Promise((resolve) => {
        const hear = (/** @type {Event} */ event) => resolve(/** @type {CustomEvent} */ (event).detail ?? undefined);
        addEventListener(`cubby-answer-${id}`, hear, { once: true });
      });
      turn.asked = answer;
      return answer;
    },

    wrap(owner, method, around) {
      const original = owner && Reflect.get(owner, method);
      if (!owner || typeof original !== "function") return;
      /** @type {ProxyHandler<Function>} */
      const handler = {
        apply(_, self, args) {
          const call = () => Reflect.apply(original, self, args);
          return kit.isAgents() ? around(call, args, self) : call();
        },
      };
      Reflect.set(owner, method, new Proxy(original, handler));
    },

    beforeDefault(event, path, last) {
      const ended = new AbortController();
      for (const target of path) {
        const hear = (/** @type {Event} */ heard) => {
          if (heard === event && !event.defaultPrevented && (event.cancelBubble || target === path.at(-1))) last();
        };
        target.addEventListener(event.type, hear, { signal: ended.signal });
      }
      setTimeout(() => ended.abort());
    },
  };
  // The page goes on with the action when its dialog is answered, however long that takes.
  for (const dialog of ["alert", "confirm", "prompt"]) {
    kit.wrap(window, dialog, (original) => {
      const start = now();
      const answer = original();
      turn.until += now() - start;
      return answer;
    });
  }
  Object.defineProperty(window, slot, { value: kit, configurable: true });
}
