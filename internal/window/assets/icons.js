import { h } from "./dom.js";

/** Each icon is a stroke on a grid of 24 by 24. */
const paths = {
  browsers: "M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z",
  agents: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 13v2M15 13v2",
  tasks: "M4 6.5l1.8 1.8L9 5M4 16.5l1.8 1.8L9 15M13 7h7M13 17h7",
  clock: "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0M12 8v4l3 2",
  save: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  activity: "M3 12h4l3-7 4 14 3-7h4",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M5 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  plus: "M12 5v14M5 12h14",
  search: "M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l4 4",
  pause: "M9 6v12M15 6v12",
  play: "M8 5.5v13l10-6.5z",
  open: "M14 5h5v5M19 5l-8 8M18 14v4a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1V7a1 1 0 0 1 1-1h4",
  power: "M12 4v8M7.5 7a7 7 0 1 0 9 0",
  close: "M6 6l12 12M18 6 6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  back: "M14 6l-6 6 6 6",
  next: "M10 6l6 6-6 6",
  alert: "M12 4l9 16H3zM12 10v4M12 17v.1",
  bell: "M6 17v-6a6 6 0 0 1 12 0v6M4 17h16M10 20.5h4",
  folder: "M3 7a1 1 0 0 1 1-1h5l2 2h9a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1z",
  book: "M12 6.5C10 5 7 4.5 4 5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V5c-3-.5-6 0-8 1.5v13",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
};

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: paths[name] }));
