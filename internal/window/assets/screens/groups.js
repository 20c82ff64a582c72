// The groups of browsers: how they are set, for one browser and for several.

import { change } from "../actions.js";
import { chip, commit, draftOf, mistakeOf, row, textBox } from "../controls.js";
import { dialogField, show } from "../dialog.js";
import { h } from "../dom.js";
import { redraw } from "../store.js";
import { compareNames, t } from "../words.js";

/** @import {Browser, View} from "../types.js" */

/** Letter case does not tell two groups apart. @param {string} group */
const keyOf = (group) => group.toLowerCase();

/** @param {string[]} groups */
const distinct = (groups) => [...new Map(groups.map((group) => [keyOf(group), group])).values()].sort(compareNames);

/** @param {View} view */
export const groupsOf = (view) => distinct(view.browsers.flatMap(({ groups = [] }) => groups));

/**
 * @param {{groups?: string[]}} browser
 * @param {string} group
 */
export const isIn = ({ groups = [] }, group) => groups.some((own) => keyOf(own) === keyOf(group));

/**
 * Puts browsers in some groups and takes them out of others.
 * @param {Browser[]} browsers
 * @param {[group: string, isMember: boolean][]} changes
 */
const regroup = (browsers, changes) =>
  change("change-groups", {
    names: browsers.map(({ isolationName }) => isolationName),
    add: changes.filter(([, isMember]) => isMember).map(([group]) => group),
    remove: changes.filter(([, isMember]) => !isMember).map(([group]) => group),
  });

/** A group ends with its last browser. Its box stays until the person leaves the screen, and with it the focus. @type {string[]} */
let offered = [];
addEventListener("hashchange", () => {
  offered = [];
});

/**
 * @param {View} view
 * @param {Browser} browser
 */
export function groupsRow(view, browser) {
  const id = `groups-${browser.id}`;
  const save = (/** @type {string} */ group, /** @type {boolean} */ isMember) =>
    regroup([browser], [[group, isMember]]);
  const boxID = (/** @type {string} */ group) => `${id} ${keyOf(group)}`;
  const box = (/** @type {string} */ group) =>
    chip(group, draftOf(boxID(group), isIn(browser, group)), (on) => commit(boxID(group), on, () => save(group, on)));
  offered = distinct([...offered, ...groupsOf(view)]);
  return row(
    t("Groups"),
    t("A task can run in all browsers of a group."),
    [
      offered.length > 0 && h("div.chips", { role: "group", "aria-label": t("Groups") }, offered.map(box)),
      textBox(id, "", (group) => save(group.trim(), true), { placeholder: t("A new group"), verb: t("Add") }),
      ...offered.map((group) => mistakeOf(boxID(group))),
    ],
    id,
  );
}

/**
 * @param {View} view
 * @param {Browser[]} browsers
 */
export function setGroups(view, browsers) {
  const values = { group: "" };
  /** @type {Map<string, boolean>} */
  const changes = new Map();
  const box = (/** @type {string} */ group) => {
    const members = browsers.filter((browser) => isIn(browser, group)).length;
    const saved = members === browsers.length || (members > 0 && "mixed");
    return chip(group, changes.get(group) ?? saved, (isMember) => {
      changes.set(group, isMember);
      redraw();
    });
  };
  const groups = groupsOf(view);
  show({
    title: t("Groups of the selected browsers"),
    intro: t("Tick a group to put them all in it, or clear it to take them all out."),
    fields: () => [
      groups.length > 0 && h("div.chips", { role: "group", "aria-label": t("Groups") }, groups.map(box)),
      dialogField(values, "group", t("A new group")),
    ],
    accept: t("Save"),
    async submit() {
      const all = new Map(changes);
      if (values.group.trim()) all.set(values.group.trim(), true);
      await regroup(browsers, [...all]);
    },
  });
}
