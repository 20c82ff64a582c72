// The window's frame: the way between its screens, and what stands over them.

import { change, dismiss, toasts } from "./actions.js";
import { button, mistakeOf, toggle } from "./controls.js";
import { dialogShape, raiseDialog } from "./dialog.js";
import { h, patch } from "./dom.js";
import { holdFocus } from "./focus.js";
import { icon } from "./icons.js";
import { activityScreen } from "./screens/activity.js";
import { agentsScreen } from "./screens/agents.js";
import { browserScreen } from "./screens/browser.js";
import { browsersScreen } from "./screens/browsers.js";
import { runScreen } from "./screens/run.js";
import { makeRoomForBar } from "./screens/selection.js";
import { settingsScreen } from "./screens/settings.js";
import { tasksScreen } from "./screens/tasks.js";
import { follow, redraw, store } from "./store.js";
import { paintThumbnails } from "./thumbnails.js";
import { t, useLanguage } from "./words.js";

/** @import {View} from "./types.js" */

const screens = {
  browsers: browsersScreen,
  tasks: tasksScreen,
  agents: agentsScreen,
  activity: activityScreen,
  settings: settingsScreen,
};
const places = /** @type {(keyof typeof screens)[]} */ (Object.keys(screens));
const titles = () => ({
  browsers: t("Browsers"),
  tasks: t("Tasks"),
  agents: t("Agents"),
  activity: t("Activity"),
  settings: t("Settings"),
});

function route() {
  const [, name, id] = location.hash.split("/");
  return { place: places.find((place) => place === name) ?? "browsers", id };
}

/** @param {View} view */
function sidebar(view) {
  const link = (/** @type {keyof typeof screens} */ place) =>
    h(
      "a",
      { href: `#/${place}`, "aria-current": place === route().place && "page" },
      icon(place),
      h("span", {}, titles()[place]),
      place === "browsers" && view.asks.length > 0 && h("span.count", { title: t("Needs you") }, `${view.asks.length}`),
    );
  const pauseAll = toggle("pause-all", view.pausedAll, (on) => change("pause-all", { on }));
  return h(
    "nav.sidebar",
    { inert: store.link !== "live" },
    h("div.brand", {}, h("img", { src: "/window/icon.png", alt: "" }), "Cubby"),
    places.map(link),
    button("manual", t("Manual"), () => change("manual"), { icon: "book", kind: "quiet manual" }),
    h("label.pause-all", { class: view.pausedAll && "is-on" }, h("span", {}, t("Pause all agents")), pauseAll),
    mistakeOf("pause-all"),
  );
}

/** @param {View} view */
function screen(view) {
  const { place, id } = route();
  const browser = view.browsers.find((one) => one.id === id);
  const run = place === "tasks" && id;
  const content = run
    ? runScreen(view, run)
    : place === "browsers" && browser
      ? browserScreen(view, browser)
      : screens[place](view, id);
  return h(
    "main",
    { key: `${place} ${run || (place === "browsers" && browser?.id)}`, inert: store.link !== "live" },
    content,
  );
}

function absence() {
  const [title, remedy] =
    store.link === "gone"
      ? [
          t("Cubby is not running"),
          t("Your browsers stay open. Start Cubby again, and this window carries on by itself."),
        ]
      : [t("This window is signed out"), t("Close it, and choose Open Cubby in Cubby's menu.")];
  const words = h("div", { role: "alert" }, icon("power"), h("h1", {}, title), h("p.muted", {}, remedy));
  return h("main.absence", { key: "absence" }, words);
}

/** @param {import("./actions.js").Toast} toast */
const toastShape = (toast) =>
  h(
    "div.toast",
    { key: toast.id, class: `is-${toast.kind}` },
    icon(toast.kind === "failure" ? "alert" : "check"),
    h("p", {}, toast.text),
    h("button.button.quiet.bare", { "aria-label": t("Dismiss"), onclick: () => dismiss(toast) }, icon("close")),
  );

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let hasMoved = true;
/** How far the cards were scrolled, for the way back from one browser's screen. */
let cardsTop = 0;

/** The keyboard goes on from the new screen's heading. */
function arrive() {
  hasMoved = false;
  document.querySelector("h1")?.focus({ preventScroll: true });
  document.querySelector("main:has(.all-browsers)")?.scrollTo(0, cardsTop);
}

function draw() {
  const { view, link } = store;
  const frame = h(
    "div",
    {},
    view && sidebar(view),
    view && screen(view),
    (link === "gone" || link === "signedOut") && absence(),
    h("div.toasts", { key: "toasts", role: "status" }, [...toasts].map(toastShape)),
    dialogShape(),
  );
  const restoreFocus = holdFocus();
  patch(app, frame.children);
  raiseDialog();
  restoreFocus();
  makeRoomForBar();
  if (hasMoved && view) arrive();
  const title = view?.asks.length ? `${t("Needs you")} (${view.asks.length}) – Cubby` : "Cubby";
  if (document.title !== title) document.title = title;
}

addEventListener("hashchange", () => {
  hasMoved = true;
  for (const toast of toasts) if (toast.kind !== "brief") dismiss(toast);
  cardsTop = document.querySelector("main:has(.all-browsers)")?.scrollTop ?? cardsTop;
  redraw();
});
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
setInterval(() => document.hidden || redraw(), 1000); // the ages move
await useLanguage(document.documentElement.lang);
follow(draw);
paintThumbnails();
