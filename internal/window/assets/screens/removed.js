// The removed browsers, each with its way back.

import { change, tell } from "../actions.js";
import { button, row } from "../controls.js";
import { t, when } from "../words.js";

/** @import {View} from "../types.js" */

/** @param {View} view */
export const removedRows = ({ removed }) =>
  removed.map(({ name, at, key, note, groups = [] }) => {
    const restore = () => change("restore", { name, key }).then(() => tell(t("“{0}” is among your browsers.", name)));
    const hint = [t("Removed: {0}", when(at)), note, ...groups].filter(Boolean).join(" · ");
    const hasNamesake = removed.some((other) => other.name === name && other.key !== key);
    const about = hasNamesake ? `${name}, ${hint}` : name;
    const shape = row(name, hint, button(`restore ${key}`, t("Restore"), restore, { about }));
    return { ...shape, props: { ...shape.props, key } };
  });
