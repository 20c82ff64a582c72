// The round in Cubby: as one run, and as single calls. Each browser has its account check already.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { cubby, environment } from "../cubby.mjs";
import { start } from "../harness.mjs";
import { AVATAR, emptyRepository, home, inTurns, NUMBER, password, TITLE } from "./accounts.mjs";

const program = path.join(import.meta.dirname, "../../cubby");
/** The saved task has a repository of its own, or Cubby would take its run for a retry of the one just before. */
const DAILY = "daily";
const step = (tool, args, as) => ({ tool, arguments: args, as });

const signIn = (user) => [
  step("navigate", { url: `${home}/user/login` }),
  step("fill", { selector: "#user_name", value: user }),
  step("fill", { selector: "#password", value: password }),
  step("click", { selector: "label=Remember This Device" }),
  step("click", { selector: "form button.primary" }),
  step("wait", { until: "text", value: "Repositories" }),
];
const signOut = [
  step("choose", { selector: ".dropdown:has(.user-menu)", options: ["Sign Out"] }),
  step("wait", { until: "text", value: "Sign In" }),
];
const fileIssue = (url) => [
  step("navigate", { url }),
  step("fill", { selector: "#issue_title", value: TITLE }),
  step("click", { selector: "text=Create Issue" }),
  step("page", { selector: NUMBER }, "issue"),
];

export async function prepareCubby(dir, accounts) {
  const product = await start(cubby("stdio"), dir);
  const using = (call) => async (tool, args) => JSON.parse(await call(product, `browserIsolation_${tool}`, args));
  const free = using(async (_, tool, args) => (await product.call(tool, args)).text);
  const command = (...args) => execFileSync(program, args, { env: environment(dir) });

  async function run(paid, some, what) {
    const call = using(paid);
    // The benchmark's client waits three minutes for a reply.
    const timeoutMs = 170_000;
    let reply = await call("task_run", { group: "shops", ...what, timeoutMs });
    while (reply.state === "running") reply = await call("task_run", { run: reply.run, timeoutMs });
    // A group's results are sorted by name, so Shop 10 comes before Shop 2.
    return some
      .map(({ name }) => reply.results.find(({ isolationName }) => isolationName === name))
      .map(({ outcome, values }) => ({ outcome, issue: values.issue }));
  }

  return {
    async setUp() {
      await inTurns(accounts, async ({ name: isolationName, user, outcome }) => {
        await free("local_create", { isolationName, defaultUrl: "about:blank" });
        await free("control_batch", { isolationName, steps: signIn(user) });
        await free("control_account", { isolationName, url: home, selector: AVATAR });
        if (outcome !== "done") await free("control_batch", { isolationName, steps: signOut });
        if (outcome === "other_account") await free("control_batch", { isolationName, steps: signIn("bob") });
        await free("local_close", { isolationName });
      });
      const steps = fileIssue(await emptyRepository(DAILY));
      await free("task_run", { browsers: [accounts[0].name], steps, saveAs: TITLE });
    },
    /** Makes the group, and gives the servers that a client needs for these accounts. */
    choose(some) {
      for (const account of accounts) command("group", account.name, ...(some.includes(account) ? ["shops"] : []));
      return [product];
    },
    async stop() {
      for (const { name } of accounts) await free("local_close", { isolationName: name }).catch(() => {});
      await product.stop();
    },
    ways: {
      "Cubby, task_run": (paid, some, url) => run(paid, some, { steps: fileIssue(url) }),
      "Cubby, task_run of a saved task": Object.assign((paid, some) => run(paid, some, { task: TITLE }), {
        repository: DAILY,
      }),
      "Cubby, single calls": (paid, some, url) =>
        inTurns(some, async ({ name: isolationName }) => {
          const call = using(paid);
          await call("local_launch", { isolationName });
          const [{ state }] = (await call("control_account", { isolationName })).accounts;
          const steps = fileIssue(url);
          const batch = state === "signed_in" && (await call("control_batch", { isolationName, steps, brief: true }));
          await call("local_close", { isolationName });
          return batch ? { outcome: "done", issue: batch.values.issue } : { outcome: state };
        }),
    },
  };
}
