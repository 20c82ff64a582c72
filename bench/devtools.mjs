// A connection to one of a browser's pages or workers, past Cubby. The browser needs --remote-debugging-port=0.
import { on, once } from "node:events";
import fs from "node:fs";

export const WORKER = "/worker/main.js";

export async function attach(profileDir, urlEnd) {
  const [port] = fs.readFileSync(`${profileDir}/DevToolsActivePort`, "utf8").split("\n");
  const targets = await (await fetch(`http://127.0.0.1:${port}/json`)).json();
  const socket = new WebSocket(targets.find(({ url }) => url.endsWith(urlEnd)).webSocketDebuggerUrl);
  await once(socket, "open");
  return {
    async send(method, params) {
      socket.send(JSON.stringify({ id: 1, method, params }));
      for await (const [{ data }] of on(socket, "message")) {
        const { id, result } = JSON.parse(data);
        if (id === 1) return result;
      }
    },
    close: () => socket.close(),
  };
}
