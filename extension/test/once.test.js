// The real worker against a page that fails in every way that it can, at random.
import "./fake-chrome.js";
import assert from "node:assert/strict";
import test from "node:test";
import { cancelCall, handleCall } from "../src/worker/call/calls.js";
import { runToEnd, seeded, sleep } from "./clock.js";
import { request } from "./fake-chrome.js";

/** Plays the browser and the page script. `acted` has the time of each input that the page's own code got. */
function faultyPage(random) {
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const page = { acted: [], isAttached: true, watch: undefined, hearsFirst: random() < 0.8 };
  const act = () => page.acted.push(performance.now());
  const stall = () => sleep(pick(1, 1, 1, 1, 1, 1, 1, 300, 3000));

  function aim(_, lease) {
    const obstacle = pick(null, null, null, null, null, "missing", "moving", "unreachable");
    if (obstacle) return { obstacle, message: "In the way" };
    page.watch = { arrival: "unseen", deadline: performance.now() + lease.ms };
    return { value: { x: 1, y: 1 } };
  }
  function byScript() {
    if (random() < 0.2) return { obstacle: "disabled", message: "Disabled" };
    act();
    if (random() < 0.2) throw new Error("Frame with ID 0 was removed.");
    return { value: {} };
  }
  const operations = {
    aim,
    aimKey: aim,
    checkClickable: () => ({ value: {} }),
    checkKeyTarget: () => ({ value: {} }),
    clickByScript: byScript,
    pressByScript: byScript,
    endWatch() {
      if (random() < 0.1) throw new Error("Frame with ID 0 was removed.");
      const { arrival } = page.watch;
      return { value: { arrival, seen: ["pointerup", "click"], hearsFirst: page.hearsFirst } };
    },
  };
  chrome.scripting.executeScript = async ({ world, args }) => {
    if (world === "MAIN") return [];
    const { name, args: given, lease } = JSON.parse(args[1]);
    await stall();
    const answer = Date.now() > lease.from + lease.ms ? { isLate: true } : operations[name](given, lease);
    return [{ result: JSON.stringify(answer) }];
  };

  async function arrive({ watch, hearsFirst }) {
    await stall();
    const isLate = performance.now() > watch.deadline;
    const fate = pick("lands", "lands", "lands", "covered", "lost", "swallowed");
    if (isLate || fate === "covered") {
      watch.arrival = hearsFirst ? (isLate ? "late" : "offTarget") : "strayed";
    } else if (fate !== "lost") {
      act();
      if (fate === "lands" || hearsFirst) watch.arrival = "landed";
    }
  }
  chrome.debugger.sendCommand = async (_, method, params) => {
    if (method.startsWith("Input.") && params.type !== "mouseReleased" && random() < 0.03) page.isAttached = false;
    if (!page.isAttached) throw new Error("Debugger is not attached to the tab with id: 1.");
    if (params?.type !== "mousePressed" && params?.type !== "keyDown") return {};
    const arriving = arrive(page);
    if (random() > 0.1) return arriving;
    page.isAttached = false;
    throw new Error("Detached while handling command.");
  };
  return page;
}

for (const [method, params] of [
  ["click", { selector: "#pay" }],
  ["press", { key: "Enter" }],
]) {
  test(`a ${method} goes at most once, and its reply is true, under 1,000 seeds of faults`, async () => {
    const outcomes = new Set();
    for (let seed = 0; seed < 1000; seed++) {
      const random = seeded(seed);
      const page = faultyPage(random);
      const tabId = seed + (method === "click" ? 1 : 10_000);
      const call = request(method, { ...params, tabId, input: ["auto", "auto", "real", "scripted"][seed % 4] });
      if (random() < 0.3)
        setTimeout(() => cancelCall(call.id, { code: "paused", message: "Paused." }), random() * 1000);
      const replying = handleCall(call).then((outcome) => ({ ...outcome, at: performance.now() }));
      const { result, error, at } = await runToEnd(replying);
      const story = `seed ${seed}: ${JSON.stringify({ result, error, at, acted: page.acted })}`;

      assert(page.acted.length <= 1, story);
      assert(
        page.acted.every((time) => time <= at),
        story,
      );
      const mayHaveActed = result?.unconfirmed || /may have taken effect/.test(error?.message);
      if (!mayHaveActed) assert.equal(page.acted.length, error ? 0 : 1, story);
      outcomes.add(`${error?.code ?? result.input}${mayHaveActed ? "?" : ""}`);
    }
    for (const kind of ["real", "real?", "scripted", "scripted?", "paused", "paused?", "element_not_actionable"])
      assert(outcomes.has(kind), `no seed ended as ${kind}, only as ${[...outcomes]}`);
  });
}
