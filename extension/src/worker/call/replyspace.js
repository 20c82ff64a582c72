// Shares the room in one reply among the pictures of a call, which may be a batch.

/** What pictures and reads may take of a reply's 900,000 characters. The rest is for its other fields. */
const REPLY_CHARS = 850_000;
/** The pictures keep this much when reads have taken the rest. */
const KEPT_FOR_PICTURES = 60_000;
/** Even a picture of one pixel needs a header. */
const SMALLEST_PICTURE = 2000;
/** Cubby drops a connection that sends a message over 48 MiB. This leaves some for the reply's text. */
const MESSAGE_CHARS = 46 << 20;

export class Room {
  /** The image blocks that are still to come. */
  images = 0;
  #imageChars = 0;
  #readChars = 0;
  #attachedChars = 0;

  /** How many characters of base64 the next image block may have. */
  get forImage() {
    const left = Math.max(REPLY_CHARS - this.#readChars, KEPT_FOR_PICTURES) - this.#imageChars;
    return Math.max(left / Math.max(this.images, 1), SMALLEST_PICTURE);
  }

  /** @param {number} chars */
  addRead(chars) {
    this.#readChars += chars;
  }

  /** Says whether the picture can be sent at all. @param {number} chars @param {boolean} isImage whether it is an image block */
  addPicture(chars, isImage) {
    if (this.#attachedChars + chars > MESSAGE_CHARS) return false;
    this.#attachedChars += chars;
    if (isImage) [this.images, this.#imageChars] = [this.images - 1, this.#imageChars + chars];
    return true;
  }
}

/** @type {WeakMap<object, Room>} */
const rooms = new WeakMap();
/** @type {Room | undefined} */
let forming;

/**
 * The room of the call that a step belongs to. A tool first asks in its `check`: all the steps of a call
 * are checked in one go before any runs, so those that ask together share a room.
 * @param {object} params of the step
 */
export function roomOf(params) {
  let room = rooms.get(params);
  if (room) return room;
  if (!forming) queueMicrotask(() => (forming = undefined));
  room = forming ??= new Room();
  rooms.set(params, room);
  return room;
}
