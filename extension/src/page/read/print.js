// A saved PDF can be read and passed on, so it shows a secret field as dots.

import { walk } from "../dom/drawn.js";
import { isSecret } from "../tree/secrets.js";

const MASK = "-webkit-text-security";
/** A call has ended by then, so a later print is the person's. */
const PRINT_MS = 30_000;

/** @param {HTMLElement} field */
function maskUntilPrinted(field) {
  const { style } = field;
  const [value, priority] = [style.getPropertyValue(MASK), style.getPropertyPriority(MASK)];
  style.setProperty(MASK, "disc", "important");
  addEventListener("afterprint", () => style.setProperty(MASK, value, priority), { once: true });
}

function maskSecrets() {
  walk(document.documentElement, (element) => {
    if (element instanceof HTMLElement && isSecret(element)) maskUntilPrinted(element);
    return true;
  });
}

export function maskSecretsInPrint() {
  removeEventListener("beforeprint", maskSecrets);
  addEventListener("beforeprint", maskSecrets, { once: true, signal: AbortSignal.timeout(PRINT_MS) });
  return {};
}
