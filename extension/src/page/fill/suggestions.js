// Finds a list of suggestions that has no ARIA markup, by what typing has changed in the page.
import { hasText } from "../../shared/strings.js";
import { areNear, floatingAround } from "../choose/list.js";
import { optionsIn } from "../choose/options.js";
import { isControl, isField, showsHand } from "../tree/controls.js";
import { isSecret } from "../tree/secrets.js";
import { commitsOnBlur } from "./commit.js";
import { contentOf, isSearchableList } from "./widgets.js";

/** @typedef {import("./widgets.js").Widget} Widget */

/** A page that redraws more than this is searched only at the end of its changes, where pop-ups are added. */
const MAX_CHANGED = 200;

/** Whether only what opens beside a field can tell that it has a list. A picker's calendar opens too, but the typed text is its value. @param {Widget} widget */
export function mayHaveUndeclaredList({ field, kind }) {
  if (kind !== "text" || !isField(field) || field.value === "" || isSecret(field)) return false;
  return !isSearchableList(field) && !commitsOnBlur(field, [field.value]);
}

/** Whether one of the changed nodes is in a list that floats below or above the field. @param {Widget} widget @param {Node[]} changed */
export function hasOpenedList(widget, changed) {
  const { field } = widget;
  const elements = new Set(
    changed.slice(-MAX_CHANGED).map((node) => (node instanceof Element ? node : node.parentElement)),
  );
  const boxes = new Set([...elements].flatMap((element) => floatingAround(element, field) ?? []));
  return [...boxes].some((box) => {
    const [own, typed] = [box.getBoundingClientRect(), field.getBoundingClientRect()];
    const hangs = own.top > typed.bottom - 8 || own.bottom < typed.top + 8;
    if (!hangs || !areNear(box, field) || box.matches("[role=alert], [role=status]")) return false;
    return optionsIn([box]).some(
      ({ element, text }) =>
        isControl(element) || showsHand(element) || (element.matches("li") && hasText(text, contentOf(widget))),
    );
  });
}
