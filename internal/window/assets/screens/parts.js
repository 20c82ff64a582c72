// How a browser shows, on its card and on its own screen.

import { busy, change, inTurn } from "../actions.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { ago, t } from "../words.js";
import { modeTag } from "./modes.js";
import { markOf } from "./tiles.js";

/** @import {Browser, View} from "../types.js" */

/** @param {Browser} browser */
export const thumbnail = ({ isolationName, status }) =>
  h(
    "div.thumbnail",
    { "aria-hidden": "true", class: status === "closed" && "is-closed" },
    h("span.initial", { "data-letter": markOf(isolationName) }),
    status === "connected" && h("canvas", { "data-name": isolationName }),
  );

/** @param {Browser} browser */
export function stateOf({ id, status, lastHeartbeatAt, paused, mode, siteModes, sites }) {
  const shown = busy.has(`launch ${id}`) || busy.has(`close ${id}`) ? "working" : status;
  const words = {
    closed: t("Closed"),
    working: t("One moment…"),
    running: t("Open, without its extension"),
    connected: t("Connected"),
  };
  return [
    h("span.state", { class: `is-${shown}` }, words[shown]),
    shown === "connected" && lastHeartbeatAt && h("span.muted", {}, t("heartbeat {0}", ago(lastHeartbeatAt))),
    paused && h("span.tag.is-warning", {}, t("Paused")),
    ...modeTag({ mode, siteModes }),
    sites && h("span.tag", { title: sites.join(", ") }, t("Limited sites")),
  ];
}

/**
 * @param {Browser} browser
 * @param {boolean} [isBare] Shows only the icons.
 */
export function openAndClose({ id, isolationName: about, status }, isBare) {
  const isClosed = status === "closed";
  return [
    button(`launch ${id}`, isClosed ? t("Open") : t("Show"), () => inTurn("launch", about), {
      icon: "open",
      about,
      isBare,
    }),
    !isClosed && button(`close ${id}`, t("Close"), () => inTurn("close", about), { icon: "power", about, isBare }),
  ];
}

/**
 * @param {Browser} browser
 * @param {boolean} isPaused
 */
export const setPaused = (browser, isPaused) => change(isPaused ? "pause" : "resume", { name: browser.isolationName });

/**
 * @param {View} view
 * @param {(browser: Browser) => boolean} fits
 */
export const colorOf = (view, fits) => view.browsers.find(fits)?.color;

/** A long list of tick boxes scrolls, and would hide which are ticked. @param {string[]} names */
export function tickedLine(names) {
  const shown = names.slice(0, 4).join(" · ") + (names.length > 4 ? " …" : "");
  return h("p.hint", {}, names.length > 0 ? t("Ticked ({0}): {1}", names.length, shown) : t("None is ticked."));
}
