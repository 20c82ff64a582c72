// Fills that take several keys, between which the page has to react: one key at a time, sections and sliders.

import { inFrame } from "../frames/pagescript.js";
import { unlessReplaced } from "../frames/target.js";
import { parseStroke, strokeEvents, strokeFor, strokeInit, textEvents } from "../input/keyboard.js";

/** A slider that is further from its value than this many arrow keys is tried with the page keys. */
const NEAR_STEPS = 30;
const MAX_PRESSES = 1000;

export class Typist {
  /** Whether keys have gone out since the page last gave a receipt. */
  hasUnseenKeys = false;
  #step;
  #sender;
  #frameId;
  #real;

  /** @param {import("../call/step.js").Step} step @param {import("../input/sender.js").Sender} sender @param {number} frameId @param {boolean} real */
  constructor(step, sender, frameId, real) {
    this.#step = step;
    this.#sender = sender;
    this.#frameId = frameId;
    this.#real = real;
  }

  /** @param {import("../input/keyboard.js").Stroke} stroke */
  async #press(stroke, times = 1) {
    this.hasUnseenKeys = true;
    if (this.#real) return this.#sender.real(Array.from({ length: times }, () => strokeEvents(stroke)).flat());
    const args = { edits: false, init: strokeInit(stroke), text: stroke.text };
    for (let count = 0; count < times; count++) await this.#sender.scripted(this.#frameId, "pressByScript", args);
  }

  /** @param {string} character */
  #type(character) {
    const stroke = strokeFor(character);
    if (stroke) return this.#press(stroke);
    this.hasUnseenKeys = true;
    if (this.#real) return this.#sender.real(textEvents(character));
    return this.#press({ key: "Unidentified", code: "", keyCode: 0, held: [], modifiers: 0, text: character });
  }

  /** Lets the page react. It gives undefined if no more keys may follow. @param {number} [section] */
  async #pause(section) {
    const next = await unlessReplaced(
      inFrame(this.#step, this.#frameId, "continueFill", { real: this.#real, section }),
    );
    if (!next) return undefined;
    if (this.#real) this.#sender.judge(next.receipt, "text");
    this.hasUnseenKeys = false;
    return next;
  }

  /** Types each text into its section. A plain field has one. @param {string[]} texts */
  async typeKeys(texts) {
    for (const [section, text] of texts.entries()) {
      const characters = text ? [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment) : [""];
      for (const character of characters) {
        if (this.hasUnseenKeys && !(await this.#pause(section))) return;
        await (character ? this.#type(character) : this.#press(parseStroke("Delete")));
      }
    }
  }

  /** Moves a slider by its keys, whose strides it learns as it goes. @param {number} from @param {number} goal */
  async slide(from, goal) {
    let now = from;
    let keys = ["ArrowRight", "ArrowLeft"];
    /** Presses the key that leads to the goal, and gives how far each press went. @param {string[]} pair */
    const move = async ([up, down], times = 1) => {
      if (times < 1) return 0;
      const start = now;
      await this.#press(parseStroke(goal > now ? up : down), Math.min(times, MAX_PRESSES));
      now = Number((await this.#pause())?.held ?? Number.NaN);
      return Math.abs(now - start) / times;
    };
    const strides = (/** @type {number} */ stride) => (stride > 0 ? Math.round(Math.abs(goal - now) / stride) || 0 : 0);

    const wasBelow = goal > from;
    let stride = await move(keys);
    if (stride === 0) {
      keys = ["ArrowUp", "ArrowDown"];
      stride = await move(keys);
    } else if (now > from !== wasBelow) keys.reverse(); // it runs from right to left
    if (strides(stride) > NEAR_STEPS) {
      const pageKeys = ["PageUp", "PageDown"];
      await move(pageKeys, strides(await move(pageKeys)));
    }
    // A slider that redraws between keys can miss some of those that come together.
    for (let left = strides(stride); left > 0; ) {
      await move(keys, left);
      left = strides(stride) < left ? strides(stride) : 0;
    }
  }
}
