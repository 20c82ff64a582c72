import { translator } from "../shared/words.js";
import { renderAsks } from "./asks.js";

/** @type {Record<string, string>} */
const MODE_HINTS = { ask: "askHint", browse: "browseHint", "read-only": "readOnlyHint" };

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

async function render() {
  const stored = await chrome.storage.session.get("status");
  const status = /** @type {import("../worker/link/status.js").Status | undefined} */ (stored.status);
  if (!status) return;
  const say = await translator(status.language);
  const state = !status.connected ? "offline" : status.paused ? "paused" : "connected";
  document.documentElement.lang = status.language;
  part("name").textContent = status.name;
  part("state").textContent = say(state);
  part("state").className = state;
  const modeHint = state === "connected" && MODE_HINTS[status.mode ?? "full"];
  const siteHint =
    state === "connected" && status.siteModes && say("siteModesHint", Object.keys(status.siteModes).join(", "));
  part("hint").textContent = [say(modeHint || `${state}Hint`), siteHint].filter(Boolean).join(" ");
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  const agents = state === "connected" ? status.agents[tab?.id ?? -1] : undefined;
  Object.assign(part("agents"), { hidden: !agents, textContent: say("agentWorking", agents?.join(", ")) });
  renderAsks(status.connected ? (status.asks ?? []) : [], say);
  const question = status.paused ? "resume" : "pause";
  Object.assign(part("toggle"), {
    hidden: !status.connected,
    textContent: say(question),
    onclick: () => chrome.runtime.sendMessage(question),
  });
}

// The first click of a double click can bring another control under the pointer, such as the next request's Done.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
chrome.storage.session.onChanged.addListener(render);
await render();
