// What an operation throws. main.js sends each as JSON, and the worker throws its own class of the same name.

/** A failure with one of the contract's codes. */
export class Failure extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** The action under way was begun in a document that has gone since. */
export class Replaced extends Failure {
  constructor() {
    super("replaced", "The page was replaced.");
  }
}

/** Something between a person and an element. It may go away by itself, so the worker tries again for a moment. */
export class Blocked extends Error {
  /** @param {"missing" | "disabled" | "moving" | "unreachable" | "covered" | "hasStandIn" | "takesNoKeys"} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** The selector goes on inside a frame, where the worker has to repeat the operation. */
export class Descend extends Error {
  /** @param {Element} frame @param {string} [rest] */
  constructor(frame, rest) {
    super();
    this.frame = frame;
    this.rest = rest;
  }
}
