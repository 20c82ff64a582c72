// Connects the worker's own socket code to the hub on a port, and opens two prompts when a message comes.
import { BUILD } from "../../extension/src/worker/build.js";
import { stayConnected } from "../../extension/src/worker/link/connection.js";

const event = { addListener() {} };
globalThis.chrome = { downloads: { onCreated: event }, webNavigation: { onBeforeNavigate: event } };
const { Prompts } = await import("../../extension/src/worker/tab/prompts.js");

const config = { instance: "a", secret: "secret of a", port: Number(process.argv[2]), build: BUILD };
globalThis.fetch = async () => Response.json(config);
await stayConnected({
  configured() {},
  connected() {},
  received() {
    const prompts = new Prompts({ tabId: 7 });
    for (const isOpen of [true, true, false]) prompts.note({ name: "print", detail: { isOpen } });
    prompts.note({ name: "permission", detail: { name: "camera", isOpen: true, frameId: 0 } });
  },
  lost: () => process.exit(),
});
