// A look at the page that is taken during the wait for quiet. It counts only if the page has shown the same ever since.
import { inFrame } from "../frames/pagescript.js";

/** @typedef {import("../call/step.js").Step} Step */

/** A page that keeps changing would be read again and again. */
const MAX_DRAFTS = 2;

/** @template Value */
export class Draft {
  /** @type {{state: string, value: Value, note?: string} | undefined} */
  #made;
  #count = 0;
  #step;
  #look;

  /** @param {Step} step @param {() => Promise<Value>} look must be safe to repeat */
  constructor(step, look) {
    this.#step = step;
    this.#look = look;
  }

  /** The mark of what the tab shows, if nothing can change that unseen. */
  async #state() {
    const step = this.#step;
    const state = await inFrame(step, 0, "markState").catch(() => step.signal.throwIfAborted());
    return state && !step.effects?.hasNews ? `${state} ${step.session.traffic.answeredAt}` : undefined;
  }

  async make() {
    const { reply, signal } = this.#step;
    const state = this.#count < MAX_DRAFTS && (await this.#state());
    if (!state || state === this.#made?.state) return;
    this.#count++;
    const { note } = reply;
    reply.note = undefined;
    try {
      const value = await this.#look();
      this.#made = { state, value, note: reply.note };
    } catch {
      signal.throwIfAborted(); // any other error will come again when the look counts
    } finally {
      reply.note = note;
    }
  }

  /** Gives the draft if it still holds, and otherwise looks anew. */
  async finish() {
    const made = this.#made;
    if (!made || made.state !== (await this.#state())) return this.#look();
    if (made.note) this.#step.note(made.note);
    return made.value;
  }
}
