// Random targets. With CUBBY_FUZZ_SECONDS, each property runs for that long, from a seed that a failure names.
import assert from "node:assert/strict";
import test from "node:test";
import { parseSelector, wholeWordsPattern } from "../src/page/selectors/parse.js";
import { hasText, patternOf } from "../src/shared/strings.js";
import { seeded } from "./clock.js";

const SECONDS = Number(process.env.CUBBY_FUZZ_SECONDS ?? 0);
const LETTERS = [..."aZ1张😀İß-_.@>=\"'\\[](){}^$*+?|/ \t\n\u00a0\u3000\0", "\ud800"];
const PIECES = [...LETTERS, ">>", ">>>", " >> ", " >>> ", "text=", "label=", "row=", "frame=", "@1", "frame=2"];

/** Tries a property, which draws its input with pick and text. */
function property(name, holds) {
  test(name, () => {
    const first = SECONDS ? Math.floor(Math.random() * 1e9) : 0;
    const end = process.uptime() + SECONDS;
    for (let seed = first; seed < first + 200 || process.uptime() < end; seed++) {
      const random = seeded(seed);
      const pick = (list) => list[Math.floor(random() * list.length)];
      const text = (list) => Array.from({ length: 1 + random() * 12 }, () => pick(list)).join("");
      assert.doesNotThrow(() => holds(pick, text), `seed ${seed}`);
    }
  });
}

property("any text is split into steps, each of which reads the same by itself", (_, text) => {
  const selector = text(PIECES);
  const steps = parseSelector(selector);
  assert.equal(steps[0].rest, selector);
  for (const [index, step] of steps.entries()) {
    assert.deepEqual(parseSelector(step.rest), [{ ...step, pierces: false }, ...steps.slice(index + 1)]);
    if (step.kind === "ref" || step.kind === "frame") assert.match(step.value, /^\d+$/);
    // The worker puts the way to a frame before a selector.
    assert.deepEqual(parseSelector(`frame=7 >>> ${step.rest}`).at(-1).value.trim(), steps.at(-1).value.trim());
  }
});

property("steps that are joined come apart as they were", (pick, text) => {
  const without = (letters) => text(LETTERS.filter((letter) => !letters.includes(letter)));
  const forms = [
    (kind, value = `${without('">')}x`) => [`${kind}=${value}`, kind, value],
    (kind, value = `${without('"')} >> x`) => [`${kind}="${value}"`, kind, value],
    (_, value = `a[b="${text(PIECES).replace(/["\\]/g, "\\$&")}"] > c`) => [value, "css", value],
    () => ["@12", "ref", "12"],
    () => ["frame=3", "frame", "3"],
  ];
  const steps = [false, pick([true, false]), pick([true, false])].map((pierces) => [
    pierces,
    ...pick(forms)(pick(["text", "label", "row"])),
  ]);
  const selector = steps.map(([pierces, written], at) => (at ? (pierces ? " >>> " : " >> ") : "") + written).join("");
  assert.deepEqual(
    parseSelector(selector).map(({ pierces, kind, value }) => [pierces, kind, value.trim()]),
    steps.map(([pierces, , kind, value]) => [pierces, kind, value.trim()]),
  );
});

property("words are found as they are written, and are never a pattern", (_, text) => {
  const words = `${text(LETTERS)}x`;
  for (const pattern of [patternOf(words), wholeWordsPattern(words)]) {
    assert.match(`( ${words} )`, pattern);
    assert.doesNotMatch(words.slice(0, -1), pattern);
  }
});

test("words past the limit are refused, and the longest ones are found", () => {
  for (const kind of ["text", "label", "row"]) {
    assert.throws(() => parseSelector(`a >> ${kind}=${"字".repeat(1_000_000)}`), {
      code: "invalid_argument",
      message: /at most 1000 characters/,
    });
  }
  const [{ value }] = parseSelector(`row=${"字".repeat(1000)}`);
  assert.ok(patternOf(value).test(value) && wholeWordsPattern(value).test(value));
});

test("a text of any length can be waited for", () => {
  const wanted = "Word 字".repeat(100_000);
  assert.ok(hasText(`(${wanted.toUpperCase().replaceAll(" ", "\n")})`, wanted));
  assert.ok(!hasText(wanted.slice(1), wanted));
});

// A parser that is quadratic in any of these takes many minutes.
test("a target of a million characters is read to its end", () => {
  const spaces = " ".repeat(1_000_000);
  for (const start of [`text=a${spaces}`, `text=${spaces}"`, `${spaces}a${spaces}`, `[a="${'\\"'.repeat(500_000)}`]) {
    const selector = `${start} >> @1`;
    assert.equal(parseSelector(selector).at(-1).kind, "ref");
  }
  assert.equal(parseSelector(`text=a${spaces}`)[0].value, "a");
});
