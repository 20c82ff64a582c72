import assert from "node:assert/strict";
import { test } from "node:test";
import { withoutTyped } from "../src/shared/typedwords.js";

test("a name loses what was typed, and keeps what the control does", () => {
  for (const [typed, name, want] of [
    ["DELETE", "Delete account", "Delete account"],
    ["delete account", "Delete account", "Delete …"],
    ["delete", "Search for delete", "Search for …"],
    ["Buy milk with Anna", "Remove Anna", "Remove …"],
    ["4111 1111 1111 9876", "Pay with card ending 9876", "Pay with card ending …"],
    ["ada.lovelace@example.com", "Continue as lovelace", "Continue as …"],
    ["the password is hunter2", "hunter2", ""],
    ["删除", "删除账号", "删除账号"],
    ["请转给张伟明", "发送至张伟明", "发送至…"],
    ["on", "Continue?", "Continue?"],
    ["something else", "→", "→"],
  ])
    assert.equal(withoutTyped(name, [typed]), want);
});
