// Builds the trees of src/page/tree/node.js without a browser:
//   tree(el("table", row("Kettle", [struck("80"), "65"], button("Buy"))))
import { cleanUp } from "../src/page/tree/passes.js";

// Chrome has this, and Node only since version 21.
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  for (const [at, item] of [...items].entries()) {
    const key = keyOf(item, at);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return groups;
};

const INLINE = /^(a|b|br|code|em|i|label|s|span|strong|sub|sup)$/;
const BOXES = /^(button|img|input|select|textarea)$/;
const ROLES = { table: "table", tr: "row", td: "cell", th: "columnheader", ul: "list", li: "listitem", img: "img" };

const isChild = (value) => typeof value === "string" || Array.isArray(value) || "text" in value || "tag" in value;

export const box = (left, top, width, height) => ({
  left,
  top,
  width,
  height,
  right: left + width,
  bottom: top + height,
});

/** A node. An object before its children gives any of its fields. A string is a run. */
export function el(tag, ...rest) {
  const fields = rest.length && !isChild(rest[0]) ? rest.shift() : {};
  const layout = INLINE.test(tag) ? "inline" : BOXES.test(tag) ? "inline-box" : /^t[dh]$/.test(tag) ? "cell" : "block";
  const level = Number(/^h(\d)$/.exec(tag)?.[1]) || undefined;
  const role = level ? "heading" : (ROLES[tag] ?? "");
  const node = { element: { tag }, tag, className: "", role, level, name: "", layout, visibility: "seen" };
  node.box = box(0, 0, 100, 20);
  node.children = rest.flat().map((child) => (typeof child === "string" ? run(child) : child));
  for (const child of node.children) if ("tag" in child) child.parent = node;
  return Object.assign(node, fields);
}

export const run = (text, marks = {}) => ({ text, marks });
export const struck = (text) => run(text, { struck: true });
export const raised = (text) => run(text, { raised: true });
export const bold = (text) => run(text, { bold: true });

/** A control. `fields` are those of its `control`. */
export const control = (tag, role, name, fields, ...children) =>
  el(tag, { name, control: { role, states: [], shown: "", ...fields } }, ...children);
export const button = (name, fields) => control("button", "button", name, fields, name);
export const link = (name, fields) => control("a", "link", name, fields, name);
export const textbox = (name, value = "", fields = {}) =>
  control("input", "textbox", name, { isField: true, value, shown: value, ...fields });
export const picture = (name) => el("img", { name });

/** A table's row. What is not a cell is put into one. */
export const row = (...cells) => el("tr", ...cells.map((cell) => (cell.layout === "cell" ? cell : el("td", cell))));
export const headerRow = (...names) => row(...names.map((name) => el("th", name)));

/** A body with these children, after the passes that every tree goes through. */
export const tree = (...children) => cleanUp(el("body", ...children));
