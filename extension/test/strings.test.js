import assert from "node:assert/strict";
import test from "node:test";
import { abridge, cut, oneLine, patternOf, searchable } from "../src/shared/strings.js";

test("text is cut at every limit without splitting a character", () => {
  const text = "a😀汉😀😀b";
  for (let limit = 1; limit <= text.length; limit++) {
    for (const part of [cut(text, limit), abridge(text, limit)]) {
      assert.ok(part.isWellFormed(), `${JSON.stringify(part)} at ${limit}`);
      assert.ok([limit - 1, limit].includes(part.length), `${JSON.stringify(part)} at ${limit}`);
    }
  }
  assert.equal(abridge("abcd", 4), "abcd");
  assert.equal(abridge("abcde", 4), "abc…");
});

test("spacing is evened out", () => {
  assert.equal(oneLine(" a\n\tb\u00a0 c "), "a b c");
  assert.equal(oneLine(null), "");
  assert.equal(searchable(" Order\u300012 "), "order12");
});

test("a query matches in any case and spacing, and its marks are plain text", () => {
  assert.match("the ORDER\n12", patternOf("order 12"));
  assert.match("确 定", patternOf("确定"));
  assert.doesNotMatch("1x5", patternOf("1.5"));
  for (let code = 33; code < 127; code++) {
    const query = `a${String.fromCharCode(code)}😀`;
    assert.equal(patternOf(query).exec(`aa ${query} b`)?.[0].endsWith(query), true, query);
  }
});

test("words match as they are shown, whichever side has the typography", () => {
  for (const pair of [
    ["Save\u200b draft", "save draft"],
    ["Steuer\u00adnummer", "Steuernummer"],
    ["to \u2068Dana\u2069 now", "to Dana now"],
    ["Don’t “send”", `Don't "send"`],
    ["oﬃce ofﬁce staﬀ ﬂow", "OFFICE office staff flow"],
    ["ＩＮＶ－４５（新）", "inv-45(新)"],
    ["Cafe\u0301 한글".normalize("NFD"), "CAFÉ 한글"],
    ["ｶﾞｲﾄﾞ", "ガイド"],
    ["More… −5 ❤\ufe0f it", "More... -5 ❤ it"],
  ]) {
    for (const [text, query] of [pair, pair.toReversed()]) {
      assert.equal(searchable(text), searchable(query));
      assert.equal(patternOf(query).exec(`1 ${text} 2`)?.[0], text);
    }
  }
});

test("what looks different does not match", () => {
  for (const [text, query] of [
    ["10²", "102"],
    ["résumé", "resume"],
  ]) {
    assert.notEqual(searchable(text), searchable(query));
    assert.doesNotMatch(text, patternOf(query));
  }
});
