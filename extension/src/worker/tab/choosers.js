// A file chooser would block the person's window, so one that an action opens is only reported.

/** The browser lets a page open a chooser for this long after a click, as one does that first asks its server. */
const GESTURE_MS = 5000;

export const FILE_NOTE = "This asked for a file, and none was given. Use control_upload with the same selector.";

export class FileChoosers {
  /** Whether a chooser was caught after its action's reply. The next reply says so. */
  hasMissedOne = false;
  /** Settles once choosers are being caught. @type {Promise<unknown> | undefined} */
  catching;
  #endedAt = Number.POSITIVE_INFINITY;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #debugger;

  /** @param {import("./debugger.js").Debugger} connection */
  constructor(connection) {
    this.#debugger = connection;
  }

  beginAction() {
    clearTimeout(this.#timer);
    this.#endedAt = Number.POSITIVE_INFINITY;
    this.catching ??= this.#intercept(true);
  }

  endAction() {
    this.#endedAt = Date.now();
    this.#timer = setTimeout(() => this.#stop(), GESTURE_MS);
  }

  /** @param {import("./events.js").TabEvent} event */
  note({ name, detail }) {
    // The person's own click gets its chooser.
    if (name === "press" && detail.at > this.#endedAt) this.#stop();
    else if (name === "Page.fileChooserOpened") this.hasMissedOne = Date.now() > this.#endedAt;
    else if (name === "Target.attachedToTarget" && this.catching) this.catching = this.#intercept(true);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#endedAt = Number.POSITIVE_INFINITY;
    this.catching = undefined;
    void this.#intercept(false);
  }

  /** @param {boolean} enabled */
  #intercept(enabled) {
    const processes = [undefined, ...this.#debugger.frameSessions];
    return Promise.allSettled(
      processes.map((child) => this.#debugger.send("Page.setInterceptFileChooserDialog", { enabled }, child)),
    );
  }
}
