// Joins the reads of a document and of its frames: the text of each frame goes where its parent has left room for it.
import { MAX_FRAMES } from "../../shared/budget.js";
import { FRAME, REF } from "../../shared/outlinetext.js";
import { abridge } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { documentOf, findPdfs, pdfAt, pdfIn } from "../documents/shown.js";
import { notesOn, textOf } from "../documents/text.js";
import { frameIdOf } from "../frames/frameid.js";
import { inFrame } from "../frames/pagescript.js";
import { movePointerAway } from "./pointer.js";

/** @typedef {import("../call/step.js").Step} Step */
/** @typedef {Exclude<ReturnType<import("../frames/pagescript.js").Operations["read"]>, string>} Read */
/** @typedef {import("../../page/read/index.js").ReadArgs} ReadArgs */
/** @typedef {Read["frames"][number]} Frame */

/** The mark of an embedded document. What takes the place of its end is as long, so that no offset moves. */
const DOCUMENT_MARK = /(?<!\\)(\[document [^\]\n]*\])\{not read\}/g;
const IS_BELOW = "{is below}";

export class JoinedRead {
  text = "";
  /** One for each REF in the text. @type {string[]} */
  refs = [];
  /** @type {Read["elements"]} */
  elements = [];
  /** The selectors of the editors that draw only a part of their text. @type {string[]} */
  windowed = [];
  /** The addresses of embedded documents that were not read. @type {string[]} */
  documents = [];
  /** @type {{failed: Frame[], beyondLimit: Frame[], notAsked: Frame[]}} */
  skipped = { failed: [], beyondLimit: [], notAsked: [] };
  matches = 0;
  isPartial = false;
  #frameCount = 0;
  #step;
  #args;
  #withFrames;

  /** @param {Step} step @param {ReadArgs} args @param {boolean} withFrames */
  constructor(step, args, withFrames) {
    this.#step = step;
    this.#args = args;
    this.#withFrames = withFrames;
  }

  /** The controls of a json read are listed also from frames whose text has no room. */
  get #isFull() {
    return this.#args.format !== "json" && this.text.length > this.#args.to;
  }

  /** @param {Read} read @param {number} frameId @param {string} prefix makes its selectors valid from the top document */
  async add(read, frameId, prefix) {
    for (const item of [...read.elements.map(({ described }) => described), ...read.frames])
      item.selector = prefix + item.selector;
    this.elements.push(...read.elements);
    this.windowed.push(...read.windowed.map((selector) => prefix + selector));
    const embedded = await this.#embeddedPdfs(read);
    this.matches += read.matches ?? 0;
    this.isPartial ||= read.isPartial;
    let used = 0;
    for (const [at, piece] of read.text.split(FRAME).entries()) {
      if (at > 0 && !this.#isFull) await this.#addFrame(read.frames[at - 1], frameId);
      if (this.#isFull) return;
      const count = piece.split(REF).length - 1;
      this.refs = this.refs.concat(read.refs.slice(used, used + count));
      this.text += piece;
      used += count;
    }
    for (const { mark, text } of embedded) if (text) this.text += `\n\n${mark}\n${text}\n[end of document]`;
  }

  /** @param {import("../documents/shown.js").ShownPdf} pdf */
  async #textOfPdf(pdf) {
    const document = await documentOf(this.#step, pdf);
    for (const note of notesOn(document, false)) this.#step.note(note);
    const { text, matches = 0 } = textOf(document, this.#args.query);
    this.matches += matches;
    return text;
  }

  /** Gives the read of a PDF's frame its text. @param {Read} read @param {number} frameId */
  async completePdf(read, frameId) {
    if (read.isPdf) read.text = await this.#textOfPdf(await pdfIn(this.#step, frameId));
  }

  /** A PDF that cannot be read fails no more than its own part of a page. @param {unknown} error */
  #passOver(error) {
    this.#step.signal.throwIfAborted();
    if (error instanceof Failure) this.#step.note(error.message);
    return undefined;
  }

  /** Reads the PDFs in a document's embeds and objects, whose text follows its own. @param {Read} read */
  async #embeddedPdfs(read) {
    if (!read.documents.length) return [];
    let shown = await findPdfs(this.#step);
    /** @type {{mark: string, text: string | undefined}[]} */
    const embedded = [];
    for (const address of read.documents) {
      const pdf = pdfAt(shown, address);
      shown = shown.filter((other) => other !== pdf);
      const text = pdf && (await this.#textOfPdf(pdf).catch((error) => this.#passOver(error)));
      if (text === undefined) this.documents.push(abridge(address, 200));
      const name = /^(?:https?|file):[^?#]*\/([^/?#[\]@]{1,80})/.exec(address)?.[1] ?? "PDF";
      embedded.push({ mark: `[document ${name}]`, text });
    }
    let at = 0;
    read.text = read.text.replace(DOCUMENT_MARK, (whole, mark) => {
      const one = embedded[at++];
      if (one?.text === undefined || this.#args.query) return whole;
      one.mark = mark;
      return mark + IS_BELOW;
    });
    return embedded;
  }

  /** What stands before and after a frame's text. @param {Frame} frame */
  #borders({ selector, mark }) {
    const lead = this.text === "" || this.text.endsWith("\n") ? "" : "\n";
    if (this.#args.format === "json") return [`\n\n[frame ${selector}]\n`, ""];
    return this.#args.format === "markdown" ? [lead + lead, ""] : [`${lead}${mark}\n`, "\n[end of frame]"];
  }

  /** @param {Frame} frame @param {number} parentId */
  async #addFrame(frame, parentId) {
    if (!this.#withFrames) return this.#skip(frame, "notAsked");
    if (++this.#frameCount > MAX_FRAMES) return this.#skip(frame, "beyondLimit");
    const [opening, closing] = this.#borders(frame);
    const inner = await this.#read(frame, parentId, this.text.length + opening.length);
    if (!inner) return this.#skip(frame, "failed");
    const hasText = inner.read.text !== "";
    if (hasText) this.text += opening;
    await this.add(inner.read, inner.frameId, `${frame.selector} >>> `);
    if (hasText) this.text += closing;
  }

  /** @param {Frame} frame @param {keyof JoinedRead["skipped"]} reason */
  #skip(frame, reason) {
    this.skipped[reason].push(frame);
    if (this.#args.format !== "outline" || this.#args.query) return;
    this.text += `${frame.mark.slice(0, -1)} ${REF}]{not read}`;
    this.refs.push(frame.ref);
  }

  /** @param {Frame} frame @param {number} parentId @param {number} start the offset of its text */
  async #read(frame, parentId, start) {
    const { from, to } = this.#args;
    const args = { ...this.#args, from: Math.max(0, from - start), to: Math.max(0, to - start) };
    try {
      const frameId = await frameIdOf(this.#step, parentId, frame);
      for (;;) {
        const read = await inFrame(this.#step, frameId, "read", args);
        if (typeof read !== "string")
          return await this.completePdf(read, frameId).then(
            () => ({ frameId, read }),
            (error) => this.#passOver(error),
          );
        await movePointerAway(this.#step);
      }
    } catch {
      this.#step.signal.throwIfAborted();
      return undefined;
    }
  }
}
