// The round's accounts in Gitea, and what Gitea says has come of a round.
import assert from "node:assert/strict";
import { api } from "../tasks/gitea.mjs";

export const { CUBBY_GITEA: home, CUBBY_APPS_PASSWORD: password } = process.env;
export const TITLE = "Morning report";
export const AVATAR = "#navbar .dropdown img.avatar";
export const NUMBER = "h1 .index";
/** The default of maxOpenForRuns. Every way works in this many accounts at a time. */
const AT_ONCE = 3;

/** Every tenth account from the fourth is signed out, and the fifth is signed in as bob. */
export async function makeAccounts(count) {
  const accounts = [];
  for (let n = 1; n <= count; n++) {
    const user = `shop${n}`;
    await api(`/admin/users/${user}?purge=true`, "DELETE");
    await api("/admin/users", "POST", {
      username: user,
      email: `${user}@example.test`,
      password,
      must_change_password: false,
    });
    const outcome = n % 10 === 4 ? "signed_out" : n === 5 ? "other_account" : "done";
    accounts.push({ name: `Shop ${n}`, user, outcome });
  }
  return accounts;
}

export async function inTurns(accounts, visit) {
  const results = [];
  const queue = accounts.entries();
  const work = async () => {
    for (const [index, account] of queue) results[index] = await visit(account);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return results;
}

/** Gives the address of the form for a new issue, in a repository that has none. */
export async function emptyRepository(name) {
  await api(`/repos/alice/${name}`, "DELETE");
  await api("/user/repos", "POST", { name });
  return `${home}/alice/${name}/issues/new`;
}

/** Each result is `{outcome, issue}`. Gitea must have the issues that were reported, each by its own user, and no other. */
export async function check(repository, accounts, results) {
  assert.deepEqual(
    results.map(({ outcome }) => outcome),
    accounts.map(({ outcome }) => outcome),
  );
  const filed = [];
  for (let page = 1; ; page++) {
    const issues = await api(`/repos/alice/${repository}/issues?page=${page}`);
    if (issues.length === 0) break;
    filed.push(...issues.map(({ number, user, title }) => `#${number} ${user.login} ${title}`));
  }
  const reported = results.flatMap(({ outcome, issue }, i) =>
    outcome === "done" ? `${issue} ${accounts[i].user} ${TITLE}` : [],
  );
  assert.deepEqual(filed.sort(), reported.sort());
}
