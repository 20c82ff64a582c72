import assert from "node:assert/strict";
import test from "node:test";
import { looksSecret } from "../src/page/tree/secretwords.js";

test("a field's words and its value make a secret together", () => {
  for (const [words, value, isSecret] of [
    ["payment[card_number]", "4111 11", true],
    ["ccNum", "4111111111111111", true],
    ["银行卡号", "6222 0212 3456 7890 123", true],
    ["Card", "4111-1111-1111-1111", true],
    ["CVV2", "737", true],
    ["app_otp", "481516", true],
    ["2FA", "481516", true],
    ["Verification code", "ABCDEF", true],
    ["Card", "4111-1111-1111-1112", false],
    ["Order", "4111111111111111", false],
    ["Name on credit card", "ANN LEE", false],
    ["Credit card expiry", "12/31", false],
    ["Credit card limit", "5000", false],
    ["OTP provider", "Twilio", false],
    ["Promo code", "SPRING25", false],
    ["Footprint", "1200", false],
  ])
    assert.equal(
      looksSecret(value, () => words),
      isSecret,
      words,
    );
});
