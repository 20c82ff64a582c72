// The window's way to Cubby. While Cubby is off, any program can take its port, and with it this origin.
// So the session's key stays in memory and is never sent, and the token is good for one run of Cubby alone.

import { t } from "./words.js";

/** @typedef {{signal?: AbortSignal, onProgress?: (share: number) => void}} Options */

/** Cubby does not know this window, and never will. */
export class SignedOut extends Error {}

const given = /** @type {HTMLElement | null} */ (document.querySelector("meta[name=session]"));
let session = given && { id: given.dataset.id ?? "", key: given.dataset.key ?? "" };
given?.remove();
history.replaceState(null, "", `/window/${location.hash}`);

/** It is "" unless Cubby is known to be the listener. */
let token = "";

/** Makes sure that the listener is Cubby, and makes the token for this run of it. */
export async function signIn() {
  session ??= await sessionAfterReload();
  const { id, key } = session;
  const nonce = crypto.randomUUID();
  const response = await fetch(`/window/greet?${new URLSearchParams({ session: id, nonce })}`, {
    signal: AbortSignal.timeout(10_000),
  });
  if (response.status === 403) throw new SignedOut();
  const { run, proof } = await response.json();
  if (proof !== (await sign(key, ["cubby", location.port, run, nonce]))) throw new Error("The listener is not Cubby.");
  token = `${id}.${await sign(key, ["window", location.port, run, ""])}`;
  sessionStorage.setItem("token", token);
}

export function signOut() {
  token = "";
}

async function sessionAfterReload() {
  token = sessionStorage.getItem("token") ?? "";
  if (!token) throw new SignedOut();
  const [id] = token.split(".");
  try {
    return await ask("session").finally(signOut);
  } catch (error) {
    if (!(error instanceof SignedOut)) throw error;
    // The token is from an earlier run, and the reload has lost the key. Only a new window can get another.
    sessionStorage.removeItem("token");
    await fetch(`/window/replace?${new URLSearchParams({ session: id })}`, { method: "POST" });
    throw error;
  }
}

/**
 * @param {string} secret
 * @param {string[]} lines
 */
async function sign(secret, lines) {
  const bytes = new TextEncoder();
  const key = await crypto.subtle.importKey("raw", bytes.encode(secret), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
  ]);
  const signature = new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes.encode(lines.join("\n"))));
  return Array.from(signature, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} path
 * @param {RequestInit} [init]
 */
export async function request(path, init) {
  if (!token) throw new Error(t("Cubby is not running, so nothing was done."));
  const response = await fetch(`/window/api/${path}`, { ...init, headers: { Authorization: `Bearer ${token}` } });
  if (response.status === 403) throw new SignedOut(t("Cubby is not running, so nothing was done."));
  if (!response.ok) throw new Error(t("Cubby did not take this (HTTP {0}).", response.status));
  return response;
}

/**
 * Yields the lines of a response as they arrive.
 * @param {Response} response
 * @returns {AsyncGenerator<string>}
 */
export async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/**
 * Has Cubby carry out one of the person's operations. A failure's message is in the person's language, and its cause is the code.
 * The signal asks Cubby to stop. The result still comes, and says whether that was in time.
 * @template {string} Name
 * @param {Name} name
 * @param {object | number} [argument]
 * @param {Options} [options]
 * @returns {Promise<import("./types.js").Result<Name>>}
 */
export async function ask(name, argument = {}, { signal, onProgress } = {}) {
  let answer;
  try {
    const response = await request(signal ? `${name}?ticket` : name, {
      method: "POST",
      body: JSON.stringify(argument),
    });
    for await (const line of linesOf(response)) {
      const parsed = JSON.parse(line);
      if ("result" in parsed) answer = parsed;
      else if (parsed.ticket && signal) cancelOn(signal, parsed.ticket);
      else if (parsed.total) onProgress?.(parsed.done / parsed.total);
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error; // fetch reports a lost connection as a TypeError
  }
  if (!answer) throw new Error(t("The connection to Cubby was lost. Check whether this was done."));
  if (answer.code) throw new Error(answer.message, { cause: answer.code });
  return answer.result;
}

/**
 * @param {AbortSignal} signal
 * @param {string} ticket
 */
function cancelOn(signal, ticket) {
  const cancel = () => ask("cancel", { ticket }).catch(() => {}); // the operation's own result says how it ended
  if (signal.aborted) cancel();
  else signal.addEventListener("abort", cancel);
}
