import assert from "node:assert/strict";
import test from "node:test";
import "./fake-chrome.js";
import { meaningOf } from "../src/shared/accountwords.js";
import { handleCall } from "../src/worker/call/calls.js";
import { covering } from "../src/worker/rules/accounts.js";
import { runToEnd } from "./clock.js";
import { request } from "./fake-chrome.js";

test("words in the place of a name are told from names", () => {
  const texts = {
    nobody: [
      "Sign in",
      "Hello, sign in",
      "Login",
      "Log in / Register",
      "Not signed in",
      "Guest",
      "你好，请登录",
      "登录/注册",
    ],
    wait: ["Loading…", "...", "加载中", "{{ user.name }}", "undefined"],
    "": [
      "ann",
      "Signed in as ann",
      "Login: ann",
      "Catalogin",
      "guest42",
      "张三",
      "已登录：张三",
      "ann 退出登录",
      "ann Sign out",
    ],
  };
  for (const [meaning, all] of Object.entries(texts))
    for (const text of all) assert.equal(meaningOf(text), meaning, text);
});

test("an address has its site's check, or else all of its domain", () => {
  const all = [
    { site: "git.example.com", domain: "example.com" },
    { site: "example.com:8080", domain: "example.com" },
    { site: "other.com", domain: "other.com" },
  ];
  const counts = {
    "https://git.example.com./a": 1,
    "http://www.example.com:8080/": 1,
    "https://git.example.com:81/": 2,
    "blob:https://example.com/1": 2,
    "https://a.other.com/": 1,
    "https://another.com/": 0,
    "about:blank": 0,
  };
  for (const [url, count] of Object.entries(counts)) assert.equal(covering(all, url).length, count, url);
});

test("a click is refused if the tab reaches another account's site while its target is looked up", async () => {
  let url = "https://example.test/";
  const sent = [];
  chrome.webNavigation.getFrame = async () => ({ url });
  chrome.scripting.executeScript = async ({ args }) => {
    if (JSON.parse(args[1]).name === "aim") url = "https://shop.test/";
    return [{ result: JSON.stringify({ value: { x: 1, y: 1 } }) }];
  };
  chrome.debugger.sendCommand = async (_, method) => {
    if (method.startsWith("Input.")) sent.push(method);
    return {};
  };
  const accounts = [{ site: "shop.test", domain: "shop.test", refusal: { code: "other_account", message: "bob" } }];
  const { error } = await runToEnd(handleCall({ ...request("click", { tabId: 1, selector: "#go" }), accounts }));
  assert.deepEqual([error?.code, sent], ["other_account", []]);
});
