import assert from "node:assert/strict";
import { test } from "node:test";
import { Requests } from "../src/worker/settle/answer.js";

const PAGE = "https://www.shop.com.cn";
const ABORTED = { error: "net::ERR_ABORTED" };

/** Each request is [method, url, outcome, more]. */
function verdictOf(requests, log = new Requests(true)) {
  log.domains.add("shop.com.cn");
  for (const [index, [method, url, outcome, more]] of requests.entries()) {
    log.begin(String(index), { method, url: new URL(url, PAGE).href, from: PAGE, kind: "data", ...more });
    if (outcome) log.end(String(index), typeof outcome === "number" ? { status: outcome } : outcome);
  }
  const { pending, networkError, httpStatus } = log.verdict;
  return pending ? "pending" : (networkError ?? httpStatus);
}

// biome-ignore format: a table
for (const [name, want, ...requests] of [
  ["no request", 0],
  ["an open write", "pending", ["POST", "/a", 200], ["POST", "/b"]],
  ["the worst write", 500, ["POST", "/a", 500], ["POST", "https://api.shop.com.cn/b", 200]],
  ["statistics beside a write", 201, ["POST", "/a", 201], ["POST", "https://count.com.cn/"], ["GET", "/icon", 404]],
  ["a write to another site alone", 422, ["POST", "https://api.test/", 422], ["GET", "/list", 200]],
  ["a read alone", 503, ["GET", "/delete?id=1", 503]],
  ["a write that is repeated after a new login", 200, ["POST", "/a", 401], ["POST", "/token", 200], ["POST", "/a", 200]],
  ["a write that a navigation cuts off", ABORTED.error, ["POST", "/a", ABORTED], ["GET", "/next", 200, { kind: "page" }]],
  ["a write that a service worker takes", "pending", ["POST", "/a", undefined, { isEcho: true }]],
  ["a write that the debugger has lost sight of", 200, ["POST", "/a", undefined, { isEcho: true }], ["POST", "/a", 200]],
])
  test(`the answer to an action with ${name}`, () => assert.equal(verdictOf(requests), want));

test("a new action forgets earlier answers and long polls, but not a write that is on its way", () => {
  const log = new Requests(true);
  const post = (id, at) => log.begin(id, { method: "POST", url: `${PAGE}/${id}`, kind: "data" }, at);
  post("poll", 0);
  post("refused", 4000);
  post("draft", 4000);
  log.end("refused", { status: 422 });
  log.noteAction(5000);
  assert.equal(verdictOf([["POST", "/poll"]], log), "pending");
  log.end("draft", { status: 200 });
  assert.equal(verdictOf([], log), 200);
});

test("a worker that has missed the action cannot say that it was answered", () => {
  assert.equal(verdictOf([], new Requests(false)), "pending");
});

test("a write that is redirected to a sign-in page is no success, unless it was about signing in or out", () => {
  for (const [want, method, ...addresses] of [
    [true, "POST", "/post", "/user/login?next=/post"],
    [true, "POST", "/post", "https://passport.shop.com.cn/"],
    [false, "POST", "/post", "/posts/login-tips"],
    [false, "POST", "/post", "/login", "/done"],
    [false, "POST", "/user/logout", "/login"],
    [false, "POST", "/login", "/login/code"],
    [false, "GET", "/enter", "/login"],
  ]) {
    const log = new Requests(true);
    for (const url of addresses) log.begin("1", { method, url: new URL(url, PAGE).href, kind: "page" });
    assert.equal(log.verdict.ledToSignIn, want, addresses.join(" "));
  }
});

test("only a page or the site's own answer to this action is evidence", () => {
  for (const [want, request] of [
    [true, ["POST", "https://api.shop.com.cn/save", 200]],
    [true, ["GET", "https://pay.test/", 200, { kind: "page" }]],
    [false, ["POST", "https://count.com.cn/", 200]],
    [false, ["POST", "https://myshop.com.cn/", 200]],
    [false, ["POST", "/count", 204, { kind: "beacon" }]],
  ]) {
    const log = new Requests(true);
    verdictOf([request], log);
    assert.equal(log.verdict.fromSite, want, request[1]);
  }
  const log = new Requests(true);
  verdictOf([["POST", "/draft"]], log);
  log.noteAction();
  log.end("0", { status: 200 });
  assert.equal(log.verdict.fromSite, false);
});

test("only the site's own answer to a request other than a GET is a write", () => {
  for (const [want, request] of [
    [true, ["POST", "https://api.shop.com.cn/save", 200]],
    [false, ["GET", "/next", 200, { kind: "page" }]],
    [false, ["POST", "https://count.test/", 200]],
    [false, ["POST", "/count", 204, { kind: "beacon" }]],
  ]) {
    const log = new Requests(true);
    verdictOf([request], log);
    assert.equal(log.verdict.hasWrite, want, request.join(" "));
  }
});
