import assert from "node:assert/strict";
import test from "node:test";
import { hasOtherIdentifier, hasOtherName, isSameRow, isSameTitle, phrasesOf } from "../src/page/selectors/identity.js";

const [KEPT, REDRAWN] = [false, true];

/** Judges the row that begins with > in two lists. A bar stands between cells, and a semicolon between rows. */
function judge(before, now, isRedrawn, isEdited = false) {
  const [old, fresh] = [before, now].map((list) => {
    const rows = list.split("; ").map((row) => row.replace(">", "").replaceAll("|", "\t"));
    const at = list.split("; ").findIndex((row) => row.startsWith(">"));
    return { text: rows[at], neighbours: [rows[at - 1] ?? "", rows[at + 1] ?? ""], others: rows.toSpliced(at, 1) };
  });
  return isSameRow(old, fresh, fresh.others, { isRedrawn, isEdited });
}

test("a row whose clock, counter, price or status has changed is the same", () => {
  for (const [before, now, ways = [KEPT, REDRAWN]] of [
    [">AAPL 10.5|Buy; MSFT 10.5|Buy", ">AAPL 9.95|Buy; MSFT 11.5|Buy"],
    [">10.5 AAPL|Buy; 10.5 MSFT|Buy", ">9.95 AAPL|Buy; 10.5 MSFT|Buy"],
    ["Item 1|2|Buy; >Item 2|101|Buy", "Item 1|3|Buy; >Item 2|102|Buy"],
    [">苹果￥10|购买; 香蕉￥10|购买", ">苹果￥12|购买; 香蕉￥10|购买"],
    [">Ann|just now|Reply; Bob|12:30|Reply", ">Ann|1 min ago|Reply; Bob|12:31|Reply"],
    [">Ann|3 comments; Bob|3 comments", ">Ann|4 comments; Bob|3 comments"],
    [">SO-17|Pending|Cancel; SO-18|Pending|Cancel", ">SO-17|Shipped|Cancel; SO-18|Shipped|Cancel"],
    [">Pending|Ann|Edit; Pending|Bob|Edit", ">Done|Ann|Edit; Pending|Bob|Edit"],
    [">SO-17|Pending|Cancel", ">SO-17|Shipped|Cancel"],
    [">Ann|Follow; Bob|Follow", ">Ann|Stop following; Bob|Stop following", [KEPT]],
    [">SO-17|Pending; SO-18|Pending", "SO-18|Pending; >SO-17|Shipped", [KEPT]],
    [">Ann; Bob|Edit|Delete", ">Ann|Edit|Delete; Bob", [KEPT]],
  ])
    for (const isRedrawn of ways) assert.equal(judge(before, now, isRedrawn), true, `${before} → ${now}`);
});

test("a row is not the same without evidence", () => {
  for (const [before, now, ways = [KEPT, REDRAWN]] of [
    ["User 1|7|Delete; >User 2|10|Delete", "User 1|7|Delete; >User 3|10|Delete"],
    ["1|Order 16|Delete; >2|Order 17|Delete", "1|Order 16|Delete; >2|Order 18|Delete"],
    ["1|Cy|Delete; >2|Ann|Delete", "1|Cy|Delete; >2|Bob|Delete"],
    ["70|Cy|Pay; >71|Ann|Pay", "70|Cy|Pay; >72|Ann|Pay"],
    [">SO-17|Shoes|Delete; SO-18|Hats|Delete", ">SO-90|Shoes|Delete; SO-91|Hats|Delete"],
    [">Ann|Invoice 71|Pay; Bob|Invoice 80|Pay", ">Ann|Invoice 72|Pay; Bob|Invoice 80|Pay"],
    [">900101|Ann|Cancel; 900102|Bob|Cancel", ">900104|Ann|Cancel; 900105|Bob|Cancel"],
    [">Ann|Admin|Delete; Bob|User|Delete", ">Zed|Admin|Delete; Yan|User|Delete"],
    [">Ann Smith|Delete; Bob|Delete", ">Ann Jones|Delete; Bob|Delete"],
    [">10:00|Book; 10:30|Book", ">11:00|Book; 11:30|Book"],
    [">10.0.0.1|web|Stop; 10.0.0.2|db|Stop", ">10.0.0.3|web|Stop; 10.0.0.2|db|Stop"],
    [">Ann|Delete", ">Bob|Delete"],
    [">Ann|71|Pay; Bob|80|Pay", ">Ann|72|Pay; Bob|80|Pay"],
    [">2026-01-03|71|Pay; 2026-01-04|80|Pay", ">2026-01-03|72|Pay; 2026-01-04|80|Pay"],
    [">Jan 3|Ann|71|Pay; Jan 4|Bob|80|Pay", ">Jan 3|Ann|72|Pay; Jan 4|Bob|80|Pay"],
    [">SO-17|Shoes|Delete; SO-18|Hats|Delete; SO-17|Socks|Delete", "SO-18|Hats|Delete; >SO-17|Socks|Delete", [REDRAWN]],
  ])
    for (const isRedrawn of ways) assert.equal(judge(before, now, isRedrawn), false, `${before} → ${now}`);
});

test("an edit may change its row's numbers and add words to it, but not bring another item", () => {
  for (const [before, now, isSame, ways = [KEPT, REDRAWN]] of [
    [">Rope|1|20|Save; Nails|1|5|Save", ">Rope|2|40|Save; Nails|1|5|Save", true],
    [">Rope|1|20|Save", ">Rope|2|40|Save", true],
    [">Select…|Remove; Select…|Remove", ">Apple|Required|Remove; Select…|Remove", true, [KEPT]],
    [">Ann|71|Pay; Ann|72|Pay", ">Ann|72|Pay", false],
    [">Milk|Delete; Eggs|Delete", ">Bread|Delete; Eggs|Delete", false],
  ])
    for (const isRedrawn of ways) {
      assert.equal(judge(before, now, isRedrawn, true), isSame, `${before} → ${now}`);
      assert.equal(judge(before, now, isRedrawn, false), false, `${before} → ${now}, with no edit`);
    }
});

test("a title may change its count or gain a badge, but not name another item", () => {
  for (const [before, now, isSame] of [
    ["Cart (2)", "Cart (3)", true],
    ["Step 1 of 3", "Step 2 of 3", true],
    ["Invoice 71\tDraft", "Invoice 71\tPaid", true],
    ["Invoice 71", "Invoice 72", false],
    ["Invoice\t71", "Invoice\t72", false],
    ["Invoice 71 for Ann", "Invoice 72 for Ann", false],
    ["Delete Ann?", "Delete Bob?", false],
  ])
    assert.equal(isSameTitle(before, now), isSame, `${before} → ${now}`);
  assert.ok(hasOtherIdentifier("Invoice 71\tAnn", "Invoice 72\tAnn"));
  assert.ok(!hasOtherIdentifier("Saving", "Saved"));
});

test("another name is another record, and another status, time or count is not", () => {
  for (const [before, now, isOther] of [
    ["客户：\t张三", "客户：\t李四", true],
    ["张三\t待审核", "李四\t待审核", true],
    ["Applicant: Ann Lee\t3 days", "Applicant: Bo Li\t3 days", true],
    ["Details\tAnn Lee (32)\tPending", "Details\tBo Li (41)\tPending", true],
    ["Ahmed", "Bo", true],
    ["Ahmed Khan", "Manning Li", true],
    ["张三\t待审核", "张三\t审核中", false],
    ["Applicant: Ann Lee\tPending", "Applicant: Ann Lee\tChecked", false],
    ["Ann Lee\tSaving…\tjust now", "Ann Lee\tAll changes saved\ta minute ago", false],
    ["Ann Lee\t1\titem\tMon 23:59", "Ann Lee\t2\titems\tTue 0:00", false],
    ["Ann Lee", "Welcome back\tAnn Lee", false],
    ["Status: red", "Status: green", false],
    ["Total: $5.00", "Total: $7.50", false],
    ["File:", "File: a.txt", false],
  ])
    assert.equal(hasOtherName(phrasesOf(before), phrasesOf(now)), isOther, `${before} → ${now}`);
});
