import { BUILD } from "../build.js";

/** @typedef {{instance: string, name: string, secret: string, port: number, language: string, build: string}} Config */

const HANDSHAKE_MS = 5000;

/** @param {WebSocket} socket @returns {Promise<{nonce: string, proof: string}>} */
function readChallenge(socket) {
  return new Promise((resolve, reject) => {
    socket.onmessage = (event) => resolve(event.data);
    socket.onclose = () => reject(new Error("closed"));
  }).then((data) => JSON.parse(data));
}

/**
 * Opens a socket to a listener that has proved to be this instance's Cubby, and proves the instance in turn.
 * @param {Config} config
 */
export async function openProvenSocket({ instance, secret, port }) {
  const encoder = new TextEncoder();
  const key = await crypto.subtle.importKey("raw", encoder.encode(secret), { name: "HMAC", hash: "SHA-256" }, false, [
    "sign",
    "verify",
  ]);
  const socket = new WebSocket(`ws://127.0.0.1:${port}/extension`);
  const timer = setTimeout(() => socket.close(), HANDSHAKE_MS);
  try {
    const nonce = crypto.randomUUID();
    socket.onopen = () => socket.send(JSON.stringify({ instance, nonce, build: BUILD }));
    const challenge = await readChallenge(socket);
    const claim = (/** @type {string} */ side) => encoder.encode([side, port, nonce, challenge.nonce].join("\n"));
    const theirs = Uint8Array.from(challenge.proof.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
    if (!(await crypto.subtle.verify("HMAC", key, theirs, claim("cubby"))))
      throw new Error("not this instance's Cubby");
    const ours = new Uint8Array(await crypto.subtle.sign("HMAC", key, claim("extension")));
    socket.send(JSON.stringify({ proof: [...ours].map((byte) => byte.toString(16).padStart(2, "0")).join("") }));
    return socket;
  } catch (error) {
    socket.close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
