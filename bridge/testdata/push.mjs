// Connects the worker's own socket code to the hub on a port, and pushes an event whenever a message comes.
import { BUILD } from "../../extension/src/worker/build.js";
import { pushEvent, stayConnected } from "../../extension/src/worker/connection.js";

const config = { instance: "a", secret: "secret of a", port: Number(process.argv[2]), build: BUILD };
globalThis.fetch = async () => Response.json(config);
await stayConnected({
  configured() {},
  received: () => pushEvent("prompt", { tabId: 7, kind: "print" }),
  lost: () => process.exit(),
});
