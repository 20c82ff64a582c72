// Asks the same question in every visible frame of a page, again and again, for control_wait.
import { within } from "../call/abort.js";
import { frameIdOf } from "./frameid.js";
import { inFrame } from "./pagescript.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {import("./pagescript.js").FrameReference & {selector: string}} ShownFrame */

const MAX_FRAMES = 30;
/** A frame that hangs must not keep the others from being asked again. */
const FRAME_MS = 2000;

export class FrameSearch {
  /** The selectors of the frames that did not answer the last time. @type {string[]} */
  #missed = [];
  /** The ids of frames are kept while they work, because finding one asks all its siblings. @type {Map<string, number>} */
  #ids = new Map();
  #step;

  /** @param {Step} step */
  constructor(step) {
    this.#step = step;
  }

  /** Names the frames that did not answer, in a sentence without its full stop. It is "" if all did. */
  get gaps() {
    const more = this.#missed.length > 3 ? ` and ${this.#missed.length - 3} more` : "";
    return this.#missed.length
      ? `These frames could not be searched: ${this.#missed.slice(0, 3).join(", ")}${more}`
      : "";
  }

  /**
   * Gives the answers of the frames and of those inside them, each with the selector of its frame.
   * @template {"probeText" | "probeElement" | "probeChange"} Name
   * @param {number} parentId @param {ShownFrame[]} frames
   * @param {Name} name @param {Parameters<import("./pagescript.js").Operations[Name]>[0]} args
   */
  async ask(parentId, frames, name, args) {
    const step = this.#step;
    const answers = [];
    let level = frames.map((frame) => ({ ...frame, parentId }));
    this.#missed = [];
    while (level.length) {
      const room = Math.max(0, MAX_FRAMES - answers.length - this.#missed.length);
      const asked = level.map(async (frame, index) => {
        const key = `${frame.parentId} ${frame.key} ${frame.index} ${frame.selector}`;
        const asking = async () => {
          const frameId = this.#ids.get(key) ?? (await frameIdOf(step, frame.parentId, frame));
          return { frameId, answer: await inFrame(step, frameId, name, args) };
        };
        const reply = index < room ? await within(step.signal, FRAME_MS, asking()).catch(() => undefined) : undefined;
        if (reply) this.#ids.set(key, reply.frameId);
        else this.#ids.delete(key);
        return { frame: frame.selector, reply };
      });
      level = [];
      for (const { frame, reply } of await Promise.all(asked)) {
        if (!reply) {
          this.#missed.push(frame);
          continue;
        }
        answers.push({ frame, answer: reply.answer });
        for (const inner of reply.answer.frames)
          level.push({ ...inner, parentId: reply.frameId, selector: `${frame} >>> ${inner.selector}` });
      }
      step.signal.throwIfAborted();
    }
    return answers;
  }
}
