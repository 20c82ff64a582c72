import assert from "node:assert/strict";
import test from "node:test";
import { TextBuilder } from "../src/page/read/layout.js";

function styled(texts, style = {}) {
  const out = new TextBuilder(1000);
  for (const text of texts) out.addStyled(text, { whiteSpaceCollapse: "collapse", textTransform: "none", ...style });
  return out.text;
}

test("spaces collapse across text nodes, as far as the style says", () => {
  assert.equal(styled([" a \n", " b", "c "]), "a bc");
  assert.equal(styled(["a  b \n c"], { whiteSpaceCollapse: "preserve-breaks" }), "a b\nc");
  assert.equal(styled([" a  \nb"], { whiteSpaceCollapse: "preserve" }), " a  \nb");
});

test("text has the letter case in which it is drawn", () => {
  assert.equal(styled(["élan vital"], { textTransform: "capitalize" }), "Élan Vital");
  assert.equal(styled(["Ab"], { textTransform: "uppercase" }), "AB");
  assert.equal(styled(["Ab"], { textTransform: "lowercase" }), "ab");
});

test("line breaks neither add up nor dangle, and a cell ends without a space", () => {
  const out = new TextBuilder(4);
  out.breakLines(2);
  out.add("a");
  out.breakLines(2);
  out.breakLines(1);
  out.add("b");
  assert.equal(out.isFull, false);
  out.space();
  out.endCell();
  out.add("c");
  out.breakLines(1);
  assert.equal(out.text, "a\n\nb\tc");
  assert.equal(out.isFull, true);
});
