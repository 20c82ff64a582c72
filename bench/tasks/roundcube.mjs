// Tasks in Roundcube. Each is checked in its database or in the mailbox's files. Many of its fields have hidden labels.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { click, confirm, fill, fillBefore, inFrame, look, open, press, read } from "./steps.mjs";

const { CUBBY_ROUNDCUBE: home, CUBBY_APPS: apps, CUBBY_APPS_PASSWORD: password } = process.env;
const folder = `${apps}/roundcube`;

const reset = () => execFileSync("bash", ["-c", '. scripts/apps/roundcube.sh && write_mail "$0"', folder]);

/** The messages of a mail folder. The inbox has no name. */
const messages = (name = "") =>
  ["cur", "new"].flatMap((part) => {
    const path = `${folder}/mail/${name}/${part}`;
    return fs.readdirSync(path).map((file) => fs.readFileSync(`${path}/${file}`, "utf8"));
  });
const subjects = (name) => messages(name).map((message) => message.match(/^Subject: (.*)/m)[1]);

function signedInUsers() {
  const code = `echo (new PDO("sqlite:$argv[1]"))->query('select group_concat(username) from users')->fetchColumn();`;
  return execFileSync("php", ["-r", code, `${folder}/roundcube.db`], { encoding: "utf8" });
}

const tasks = [
  {
    name: "sign in",
    words: `Sign in at ${home}/ as alice with the password ${password}, which shows the mail “Order SO-65 is ready”.`,
    async run(agent) {
      await agent.turn(open(`${home}/`), look("Roundcube Webmail"));
      const second = { before: { role: "button", name: "Login" } };
      await agent.turn(
        fill("Username", "alice", { before: second }),
        fill("Password", password, second),
        click("button", "Login"),
        confirm("Order SO-65 is ready"),
      );
    },
    check: () => assert.equal(signedInUsers(), "alice"),
  },
  {
    name: "save a draft",
    words: `At ${home}/?_task=mail, compose a mail to bo@example.test with the subject “Delivery on Friday” and the text “周五前送达。”, and save it as a draft.`,
    async run(agent) {
      await agent.turn(open(`${home}/?_task=mail`), look("Compose", "compose"));
      await agent.turn(click("button", "Compose"), look("Subject"));
      await agent.turn(
        fillBefore("Subject", "bo@example.test"),
        fill("Subject", "Delivery on Friday"),
        fill("Message Body", "周五前送达。", { before: { role: "button", name: "Send" } }),
        click("button", "Save"),
        read("Message saved to Drafts", "draft"),
      );
    },
    check() {
      assert.deepEqual(subjects(".Drafts"), ["Delivery on Friday"]);
      assert.match(messages(".Drafts")[0], /^To: .*bo@example\.test.*周五前送达。/ms);
    },
  },
  {
    name: "search for a mail, read it and delete it",
    words: `At ${home}/?_task=mail, search for the message “Order SO-12 is ready”, tell me what the order costs, and delete the message.`,
    async run(agent) {
      await agent.turn(open(`${home}/?_task=mail`), look("Refresh", "search"));
      await agent.turn(
        fill("Search terms", "SO-12", { before: { role: "textbox", name: "Current page" } }),
        press("Enter"),
        look("Order SO-12 is ready", "SO-12"),
      );
      const mail = await agent.turn(click("link", "Order SO-12 is ready"), inFrame(read("costs", "costs", "delete")));
      await agent.turn(click("button", "Delete"), read("moved to Trash", "message"));
      return mail;
    },
    check(mail) {
      assert.match(mail, /444\.50/);
      assert.deepEqual([subjects(".Trash"), subjects().length], [["Order SO-12 is ready"], 64]);
    },
  },
];

export const roundcube = { name: "Roundcube", reset, signIn: tasks[0], tasks, pages: [`${home}/?_task=mail`] };
