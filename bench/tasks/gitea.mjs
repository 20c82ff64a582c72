// Tasks in Gitea. Each is checked through Gitea's API.
import assert from "node:assert/strict";
import { choose, click, confirm, fill, leaveList, look, open, read, tick } from "./steps.mjs";

const { CUBBY_GITEA: home, CUBBY_APPS_PASSWORD: password } = process.env;
const shop = `${home}/alice/shop`;

export async function api(path, method = "GET", body = undefined) {
  const headers = { "content-type": "application/json", authorization: `Basic ${btoa(`alice:${password}`)}` };
  const response = await fetch(`${home}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
  if (method === "DELETE") return;
  assert(response.ok, `Gitea answers ${method} ${path} with ${response.status}`);
  return response.json();
}
const inShop = (path, ...rest) => api(`/repos/alice/shop${path}`, ...rest);

const ISSUES = [
  "Cart total ignores the coupon",
  "搜索结果没有分页",
  "Invoice PDF cuts off long addresses",
  "Add Alipay to the checkout",
  "Stock count goes negative",
  "订单导出缺少备注列",
  "Slow product page on phones",
  "Password reset mail arrives twice",
];
const limits = (upload) =>
  btoa(
    `"""Limits of the shop."""\n\nMAX_CART_ITEMS = 50\nMAX_COUPONS = 2\nMAX_UPLOAD_MB = ${upload}\nSESSION_MINUTES = 30\nPAGE_SIZE = 20\n`,
  );
const PULL = ISSUES.length + 1;

async function reset() {
  for (const name of ["shop", "handbook"]) await api(`/repos/alice/${name}`, "DELETE");
  await api("/user/repos", "POST", { name: "shop", auto_init: true, default_branch: "main" });
  for (const name of ["bug", "feature", "question"]) await inShop("/labels", "POST", { name, color: "#ee0701" });
  for (const title of ISSUES) await inShop("/issues", "POST", { title, body: "A customer reported this on Monday." });
  const { content } = await inShop("/contents/limits.py", "POST", { content: limits(16) });
  await inShop("/contents/limits.py", "PUT", { content: limits(384), sha: content.sha, new_branch: "uploads" });
  await inShop("/pulls", "POST", { title: "Allow larger uploads", base: "main", head: "uploads" });
}

const tasks = [
  {
    name: "sign in",
    words: `At ${home}/user/login, enter alice as “Username or Email Address” and ${password} as “Password”, and press “Sign In”. You then see “Repositories”.`,
    run: (agent) =>
      agent.turn(
        open(`${home}/user/login`),
        fill("Username or Email Address", "alice"),
        fill("Password", password),
        click("button", "Sign In"),
        confirm("Repositories"),
      ),
    check: async (_, began) => assert(Date.parse((await api("/user")).last_login) >= began - 1000),
  },
  {
    name: "create a repository",
    words: `At ${home}/repo/create, set “Repository Name” to handbook and “Description” to 员工手册, tick “Make repository private”, and press “Create Repository”. You then see “Quick Guide”.`,
    run: (agent) =>
      agent.turn(
        open(`${home}/repo/create`),
        fill("Repository Name", "handbook"),
        fill("Description", "员工手册"),
        tick("Make repository private"),
        click("button", "Create Repository"),
        confirm("Quick Guide"),
      ),
    async check() {
      const made = await api("/repos/alice/handbook");
      assert.deepEqual([made.description, made.private], ["员工手册", true]);
    },
  },
  {
    name: "file an issue with a label",
    words: `In ${shop}/issues, file the new issue “Refund mail has no amount”, with the text “Seen on order 1042.” and the label “bug”.`,
    async run(agent) {
      await agent.turn(open(`${shop}/issues`), look("New Issue", "new issue"));
      await agent.turn(click("link", "New Issue"), look("Create Issue"));
      await agent.turn(
        choose("Labels", ["bug"]),
        leaveList("Title"),
        fill("Title", "Refund mail has no amount"),
        fill("Leave a comment", "Seen on order 1042."),
        click("button", "Create Issue"),
        confirm("Refund mail has no amount"),
      );
    },
    async check() {
      const { title, body, labels } = await inShop(`/issues/${PULL + 1}`);
      assert.deepEqual(
        [title, body, labels.map(({ name }) => name)],
        ["Refund mail has no amount", "Seen on order 1042.", ["bug"]],
      );
    },
  },
  {
    name: "answer and close an issue",
    words: `In ${shop}/issues, close “Stock count goes negative” with the comment “已在 2.4 修复。”`,
    async run(agent) {
      await agent.turn(
        open(`${shop}/issues`),
        click("link", "Stock count goes negative"),
        look("Close Issue", "close", "comment"),
      );
      await agent.turn(
        fill("Leave a comment", "已在 2.4 修复。"),
        click("button", "Close Issue"),
        confirm("已在 2.4 修复。"),
      );
    },
    async check() {
      assert.equal((await inShop("/issues/5")).state, "closed");
      assert.deepEqual(
        (await inShop("/issues/5/comments")).map(({ body }) => body),
        ["已在 2.4 修复。"],
      );
    },
  },
  {
    name: "read a diff and merge it",
    words: `Tell me the new value of “MAX_UPLOAD_MB” in ${shop}/pulls/${PULL}/files, and merge ${shop}/pulls/${PULL}.`,
    async run(agent) {
      const diff = await agent.turn(open(`${shop}/pulls/${PULL}/files`), read("MAX_UPLOAD_MB", "MAX_UPLOAD_MB"));
      await agent.turn(open(`${shop}/pulls/${PULL}`), look("Create merge commit", "merge"));
      await agent.turn(click("button", "Create merge commit"), look("Cancel", "merge"));
      await agent.turn(click("button", "Create merge commit"), read("successfully merged", "merge"));
      return diff;
    },
    async check(diff) {
      assert.match(diff, /\b384\b/);
      assert.equal((await inShop("/contents/limits.py")).content, limits(384));
    },
  },
];

export const gitea = {
  name: "Gitea",
  reset,
  signIn: tasks[0],
  tasks,
  pages: [`${home}/`, shop, `${shop}/issues`, `${shop}/issues/1`, `${shop}/pulls/${PULL}/files`, `${home}/repo/create`],
};
