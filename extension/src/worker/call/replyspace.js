// Shares the space in one reply among the pictures and the reads of a call, which may be a batch.

/** What pictures and reads may take of a reply's 900,000 characters. The rest is for its other fields. */
const REPLY_CHARS = 850_000;
/** A read has to fit within this, which leaves space for `changes`. */
const READS_CHARS = 780_000;
/** The pictures keep this much when reads have taken the rest. */
const KEPT_FOR_PICTURES = 60_000;
/** Even a picture of one pixel needs a header. */
const SMALLEST_PICTURE = 2000;
/** Cubby drops a connection that sends a message over 48 MiB. This leaves some for the reply's text. */
const MESSAGE_CHARS = 46 << 20;

export class ReplySpace {
  #images;
  #imageChars = 0;
  #readChars = 0;
  #attachedChars = 0;

  /** @param {number} images how many image blocks are to come */
  constructor(images) {
    this.#images = images;
  }

  /** How many characters of base64 the next image block may have. */
  get forImage() {
    const left = Math.max(REPLY_CHARS - this.#readChars, KEPT_FOR_PICTURES) - this.#imageChars;
    return Math.max(left / Math.max(this.#images, 1), SMALLEST_PICTURE);
  }

  /** Says whether the read still fits. @param {number} chars */
  addRead(chars) {
    if (this.#readChars + this.#imageChars + chars > READS_CHARS) return false;
    this.#readChars += chars;
    return true;
  }

  /** Says whether the picture can be sent at all. @param {number} chars @param {boolean} isImage whether it is an image block */
  addPicture(chars, isImage) {
    if (this.#attachedChars + chars > MESSAGE_CHARS) return false;
    this.#attachedChars += chars;
    if (isImage) [this.#images, this.#imageChars] = [this.#images - 1, this.#imageChars + chars];
    return true;
  }
}
