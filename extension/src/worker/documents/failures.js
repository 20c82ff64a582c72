// What can be wrong with a PDF that a tab shows, wherever Cubby gets its file from.

import { MAX_PDF_BYTES } from "../../shared/budget.js";
import { Failure } from "../call/failure.js";

export function tooLarge() {
  return new Failure(
    "invalid_argument",
    `The PDF is larger than ${MAX_PDF_BYTES >> 20} MB. Ask for a smaller part of it, or see it with control_screenshot.`,
  );
}

export function damaged() {
  return new Failure("invalid_argument", "The PDF is damaged or incomplete. Download it again.");
}

export function wentAway() {
  return new Failure("page_not_accessible", "The PDF went away while it was read. Read the page again.");
}
