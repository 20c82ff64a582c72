import assert from "node:assert/strict";
import test from "node:test";
import { compareValues, looksLikeDate } from "../src/page/fill/compare.js";

const CASES = {
  reformatted: [
    ["100", "100.00"],
    ["1234.5", "$1,234.50"],
    ["12.5", "12,50 €"],
    ["-5", "-$5.00"],
    ["-5", "($5.00)"],
    ["5", "5%"],
    ["1234567", "12,34,567"],
    ["1234.5", "1.234,50"],
    ["1234", "1.234", { decimalMark: "," }],
    ["007", "7", { isNumeric: true }],
    ["１２", "12"],
    ["5551234567", "(555) 123-4567"],
    ["5551234567", "555.123.4567"],
    ["4111-1111-1111-1111", "4111 1111 1111 1111"],
    ["ab12", "AB-12"],
    [" a  b ", "a b"],
    ["2026/5/6", "2026-05-06"],
    ["2026-05-06", "2026年5月6日"],
    ["2026-05-06", "2026-05-06 00:00:00"],
    ["9:30", "09:30:00"],
    ["20260506", "2026-05-06"],
    ["2027-01-05", "Jan 5, 2027"],
  ],
  unclear: [["2027-01-05", "01/05/2027"]],
  different: [
    ["100", "1.00"],
    ["1234.5", "1234.05"],
    ["100", "-100"],
    ["5", "50"],
    ["-5", "5"],
    ["12.50", "1.250"],
    ["1.5", "15"],
    ["1234", "1.234"],
    ["1234", "1,234", { decimalMark: "," }],
    ["0100", "01.00"],
    ["01234", "1234"],
    ["$5", "€5"],
    ["9007199254740993", "9007199254740992"],
    ["5", "5 kg"],
    ["v0", "mv0psover"],
    ["new", "oldnew"],
    ["abcdefgh", "abcde"],
    ["abc", "cba"],
    ["a@b.cn", "abcn"],
    ["two words", "twowords"],
    ["x", ""],
    ["", "x"],
    ["!", "?"],
    ["555", "(555) ___-____"],
    ["5551234567", "+1 555 123 4567"],
    ["192.168.1.1", "19216811"],
    ["2026-1-11", "2026-11-1"],
    ["01/05/2027", "05/01/2027"],
    ["2026-05-06", "2026-05-06 09:00"],
    ["02:30 PM", "02:30 AM"],
    ["2027-01-05", "May 1, 2027"],
  ],
};

for (const [comparison, cases] of Object.entries(CASES)) {
  for (const [wanted, held, reading] of cases) {
    test(`${JSON.stringify(wanted)} held as ${JSON.stringify(held)} is ${comparison}`, () => {
      assert.equal(compareValues(wanted, held, reading), comparison);
    });
  }
}

test("a number is the same in each of its spellings, and no other number is", () => {
  for (let cents = 1; cents < 1e11; cents = cents * 3 + 7) {
    for (const [language, decimalMark] of [
      ["en", "."],
      ["de", ","],
      ["fr", ","],
    ]) {
      const spell = (amount) => amount.toLocaleString(language, { style: "currency", currency: "EUR" });
      const wanted = (cents / 100).toFixed(2);
      assert.equal(compareValues(wanted, spell(cents / 100), { decimalMark }), "reformatted", wanted);
      for (const other of [cents, cents / 10, -cents / 100, (cents + 1) / 100])
        assert.equal(compareValues(wanted, spell(other), { decimalMark }), "different", `${wanted} ${other}`);
    }
  }
});

test("only dates and times look like them", () => {
  for (const text of ["2026-03", "2026/5/6", "5.6.2026", "9:30", "2026年5月", "5 March 2026"])
    assert.ok(looksLikeDate(text), text);
  for (const text of ["2026", "1234.5", "555-123-4567", "v12", "market 2026", "hello"])
    assert.ok(!looksLikeDate(text), text);
});
