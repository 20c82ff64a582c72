// The round in Playwright MCP. A server has one profile, so each account has a server of its own.
import { start } from "../harness.mjs";
import { playwrightQuietDriver } from "../tasks/drivers/playwright.mjs";
import { AVATAR, home, inTurns, NUMBER, password, TITLE } from "./accounts.mjs";

const CODE = "browser_run_code_unsafe";

const signIn = (user) => `async (page) => {
  await page.goto("${home}/user/login");
  await page.fill("#user_name", "${user}");
  await page.fill("#password", "${password}");
  await page.getByLabel("Remember This Device").check();
  await page.click("form button.primary");
  await page.waitForSelector(".user-menu", { state: "attached" });
}`;

/** As short as a model could write it, since it is sent again for each account. */
const fileIssue = (url, user) =>
  `async p=>{await p.goto('${url}');if(p.url().includes('login'))return 'signed_out';` +
  `if(await p.getAttribute('${AVATAR}','title')!='${user}')return 'other_account';` +
  `await p.fill('#issue_title','${TITLE}');await p.click('text=Create Issue');return p.innerText('${NUMBER}')}`;

export async function preparePlaywright(dir, accounts) {
  const servers = new Map();
  await inTurns(accounts, async (one) =>
    servers.set(one, await start(playwrightQuietDriver.adapter, `${dir}/${one.user}`)),
  );

  /** Closing the browser is not counted. */
  const inEach = (some, visit) =>
    inTurns(some, async (account) => {
      const result = await visit(servers.get(account), account);
      await servers.get(account).call("browser_close");
      return result;
    });

  return {
    setUp: () =>
      inEach(
        accounts.filter(({ outcome }) => outcome !== "signed_out"),
        (server, { user, outcome }) => server.call(CODE, { code: signIn(outcome === "done" ? user : "bob") }),
      ),
    choose: (some) => some.map((account) => servers.get(account)),
    stop: () => Promise.all([...servers.values()].map((server) => server.stop())),
    ways: {
      "Playwright MCP": (paid, some, url) =>
        inEach(some, async (server, { user }) => {
          const opened = await paid(server, "browser_navigate", { url });
          if (opened.includes("/user/login")) return { outcome: "signed_out" };
          const avatar = await paid(server, "browser_snapshot", { target: AVATAR });
          if (!avatar.includes(`"${user}"`)) return { outcome: "other_account" };
          await paid(server, "browser_type", { target: "#issue_title", text: TITLE });
          const clicked = await paid(server, "browser_click", { target: "text=Create Issue" });
          // The new address has the number. If the reply came before it, the wait is free.
          const shown = /issues\/\d/.test(clicked)
            ? clicked
            : (await server.call(CODE, { code: "async p=>{await p.waitForURL(/issues\\/\\d/);return p.url()}" })).text;
          return { outcome: "done", issue: `#${shown.match(/issues\/(\d+)/)[1]}` };
        }),
      "Playwright MCP, code": (paid, some, url) =>
        inEach(some, async (server, { user }) => {
          const [, result] = (await paid(server, CODE, { code: fileIssue(url, user) })).match(/Result\s+"(.*)"/);
          return result.startsWith("#") ? { outcome: "done", issue: result } : { outcome: result };
        }),
    },
  };
}
