import assert from "node:assert/strict";
import test from "node:test";
import { intersection } from "../src/page/dom/panes.js";
import { isCutAway } from "../src/page/tree/visibility/hiding.js";
import { boxesOverlap } from "../src/page/tree/visibility/scrolling.js";

const BOX = { width: 100, height: 20 };
const style = (clipPath, clip = "auto") => ({ clipPath, getPropertyValue: () => clip });

test("a clip path hides an element only if it leaves nothing", () => {
  const hiding = [
    "inset(50%)",
    "inset(10px 0px)",
    "inset(0px 100% 0px 0px round 4px)",
    "circle(0px at 50% 50%)",
    "polygon(0px 0px, 0px 50%, 0px 100%)",
  ];
  const showing = [
    "none",
    "inset(49%)",
    "inset(0px 10px)",
    "circle(50%)",
    "polygon(0px 0px, 100% 0px, 0px 100%)",
    'url("#shape")',
  ];
  assert.deepEqual(
    [...hiding, ...showing].filter((path) => isCutAway(style(path), BOX, false)),
    hiding,
  );
});

test("clip counts only for a positioned element", () => {
  const onePixel = style("none", "rect(0px, 1px, 1px, 0px)");
  assert.equal(isCutAway(onePixel, BOX, true), true);
  assert.equal(isCutAway(onePixel, BOX, false), false);
  assert.equal(isCutAway(style("none", "rect(0px, 50px, 10px, 0px)"), BOX, true), false);
});

test("boxes that only touch have nothing in common", () => {
  const edges = (left) => ({ left, top: 0, right: left + 10, bottom: 10 });
  assert.deepEqual(
    [-10, -9, 9, 10].map((left) => boxesOverlap(edges(0), edges(left))),
    [false, true, true, false],
  );
  const square = (at) => ({ x: at, y: at, width: 10, height: 10 });
  assert.deepEqual(intersection(square(0), square(6)), { x: 6, y: 6, width: 4, height: 4 });
  assert.equal(intersection(square(0), square(20)).width, 0);
});
