// Nobody watches a run, so its targets are strict: CSS has to match exactly one element, and words a whole text or label.

let isOn = false;

/** @param {boolean} value that of the call under way */
export function setStrict(value) {
  isOn = value;
}

export function isStrict() {
  return isOn;
}

/** Looks something up as a single call would. @template T @param {() => T} look */
export function loosely(look) {
  const was = isOn;
  isOn = false;
  try {
    return look();
  } finally {
    isOn = was;
  }
}
