// Tasks in DokuWiki. Each is checked in the files of its pages and of their history.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { click, confirm, fill, fillBefore, look, open, press, read } from "./steps.mjs";

const { CUBBY_DOKUWIKI: home, CUBBY_APPS: apps, CUBBY_APPS_PASSWORD: password } = process.env;
const folder = `${apps}/dokuwiki`;
const page = (id) => `${home}/doku.php?id=${id}`;

const reset = () => execFileSync("bash", ["-c", '. scripts/apps/dokuwiki.sh && write_wiki_pages "$0"', folder]);

/** A page's source, and the user and the summary of its latest change. */
function saved(path) {
  const file = (name) => fs.readFileSync(`${folder}/data/${name}`, "utf8").trim();
  const [, , , , user, summary] = file(`meta/${path}.changes`).split("\n").at(-1).split("\t");
  return [file(`pages/${path}.txt`), user, summary];
}

const tasks = [
  {
    name: "sign in and create a page",
    words: `Log in at ${page("holidays")} as the user admin with the password ${password}, create that page with the text “国庆节放假七天。” and the summary “First version”, and save it.`,
    async run(agent) {
      await agent.turn(open(page("holidays")), look("Log In", "log in"));
      await agent.turn(click("link", "Log In"), look("Username", "user", "password", "log in"));
      await agent.turn(
        fill("Username", "admin"),
        fill("Password", password),
        click("button", "Log In"),
        look("Create this page", "create"),
      );
      await agent.turn(click("link", "Create this page"), look("Edit summary", "text", "summary", "save"));
      await agent.turn(
        fillBefore("Edit summary", "国庆节放假七天。"),
        fill("Edit summary", "First version"),
        click("button", "Save"),
        confirm("国庆节放假七天。"),
      );
    },
    check: () => assert.deepEqual(saved("holidays"), ["国庆节放假七天。", "admin", "First version"]),
  },
  {
    name: "follow a link and read a price",
    words: `On ${page("start")}, follow the link “so-12”, and tell me the price on its page.`,
    run: (agent) => agent.turn(open(page("start")), click("link", "so-12"), read("The price is", "price")),
    check(reply) {
      const [, price] = fs.readFileSync(`${folder}/data/pages/orders/so-12.txt`, "utf8").match(/\*\*(.*)\*\*/);
      assert(reply.includes(price), `the reply lacks ${price}`);
    },
  },
  {
    name: "search for a page and replace it",
    words: `Search ${page("start")} for 1221, edit the order that has this price so that its whole text is “This order is cancelled.”, and save it with the summary “Cancelled”.`,
    async run(agent) {
      await agent.turn(open(page("start")), look("Search", "search"));
      // The peers name the search field after its access key.
      const search = fill("[F]", "1221", { before: { role: "button", name: "Search" } });
      await agent.turn(search, press("Enter"), look("Hits", "1221", "order"));
      await agent.turn(click("link", "so-33"), look("Edit", "edit"));
      await agent.turn(click("link", "Edit this page"), look("Edit summary", "text", "summary", "save"));
      await agent.turn(
        fillBefore("Edit summary", "This order is cancelled."),
        fill("Edit summary", "Cancelled"),
        click("button", "Save"),
        confirm("This order is cancelled."),
      );
    },
    check: () => assert.deepEqual(saved("orders/so-33"), ["This order is cancelled.", "admin", "Cancelled"]),
  },
];

export const dokuwiki = {
  name: "DokuWiki",
  reset,
  signIn: tasks[0],
  tasks,
  pages: [page("start"), page("orders:so-7")],
};
