import assert from "node:assert/strict";
import test from "node:test";
import { isSameRow } from "../src/page/selectors/rows.js";

const [REDRAWN, KEPT] = [true, false];

test("a row whose text has changed is told from another row", () => {
  for (const [before, now, others, how, isSame] of [
    ["AAPL 10.5 Buy", "AAPL 9.95 Buy", ["MSFT 10.5 Buy"], REDRAWN, true],
    ["10.5 AAPL Buy", "9.95 AAPL Buy", ["10.5 MSFT Buy"], REDRAWN, true],
    ["Item 2 101 Buy", "Item 2 102 Buy", ["Item 1 2 Buy", "Item 3 101 Buy"], REDRAWN, true],
    ["苹果￥10 购买", "苹果￥12 购买", ["香蕉￥10 购买"], REDRAWN, true],
    ["Ann Follow", "Ann Stop following", ["Bob Follow"], KEPT, true],
    ["Pending Ann", "Done Ann", ["Pending Bob"], KEPT, true],
    ["User 2 10 Delete", "User 3 10 Delete", ["User 1 7 Delete"], REDRAWN, false],
    ["User 2 10 Delete", "User 3 10 Delete", ["User 1 7 Delete"], KEPT, false],
    ["2 Order 17 Delete", "2 Order 18 Delete", ["1 Order 16 Delete"], REDRAWN, false],
    ["2 Ann Delete", "2 Bob Delete", ["1 Cy Delete"], KEPT, false],
    ["Bob SO-17 Delete", "Bob SO-18 Delete", ["Ann SO-16 Delete", "Bob SO-18 Delete"], KEPT, false],
    ["SO-17 Shoes Delete", "SO-90 Shoes Delete", ["SO-89 Hats Delete"], KEPT, false],
    ["Ann Delete", "Bob Delete", [], REDRAWN, false],
  ])
    assert.equal(isSameRow(before, now, others, how), isSame, `${before} → ${now}`);
});
