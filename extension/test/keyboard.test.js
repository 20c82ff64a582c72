import assert from "node:assert/strict";
import test from "node:test";
import { parseStroke, strokeEvents, textEvents } from "../src/worker/input/keyboard.js";

test("a combination gives the key, code and text of a US keyboard", () => {
  for (const [combination, ...expected] of [
    ["a", "a", "KeyA", "a"],
    ["Shift+1", "!", "Digit1", "!"],
    ["ctrl+A", "a", "KeyA", ""],
    ["Control++", "+", "Equal", ""],
    ["return", "Enter", "Enter", "\r"],
    ["space", " ", "Space", " "],
    ["中", "中", "", "中"],
  ]) {
    const { key, code, text } = parseStroke(combination);
    assert.deepEqual([key, code, text], expected, combination);
  }
});

test("what is no key is refused", () => {
  for (const wrong of ["hello", "a+b", "Hyper+a", "Control+", "constructor"])
    assert.throws(() => parseStroke(wrong), { code: "invalid_argument" }, wrong);
});

test("modifiers go down in order, and come up in reverse", () => {
  const events = strokeEvents(parseStroke("Control+Shift+Tab")).map(([, e]) => `${e.type} ${e.key} ${e.modifiers}`);
  assert.equal(
    events.join(", "),
    "rawKeyDown Control 2, rawKeyDown Shift 10, rawKeyDown Tab 10, keyUp Tab 10, keyUp Shift 2, keyUp Control 0",
  );
});

test("a line feed goes in as text and never as Enter, and no text is a Backspace", () => {
  const keysOf = (text) => textEvents(text).map(([, event]) => event.key ?? event.text);
  assert.deepEqual(keysOf("\n"), ["Unidentified", "\n", "Unidentified"]);
  assert.deepEqual(keysOf(""), ["Backspace", "Backspace"]);
});
