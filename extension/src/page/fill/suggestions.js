// Finds a list of suggestions that has no ARIA markup, by what typing has changed in the page.
import { hasText } from "../../shared/strings.js";
import { areNear, floatingAround } from "../choose/list.js";
import { optionsIn } from "../choose/options.js";
import { isControl, showsHand } from "../tree/controls.js";
import { isSecret } from "../tree/secrets.js";

/** A page that redraws more than this is searched only at the end of its changes, where popups are added. */
const MAX_CHANGED = 200;

/** Whether one of the changed nodes is in a list that floats below or above the field. @param {HTMLInputElement | HTMLTextAreaElement} field @param {Node[]} changed */
export function hasOpenedList(field, changed) {
  const elements = new Set(
    changed.slice(-MAX_CHANGED).map((node) => (node instanceof Element ? node : node.parentElement)),
  );
  const boxes = new Set([...elements].flatMap((element) => floatingAround(element, field) ?? []));
  return [...boxes].some((box) => {
    const [own, typed] = [box.getBoundingClientRect(), field.getBoundingClientRect()];
    const hangs = own.top > typed.bottom - 8 || own.bottom < typed.top + 8;
    if (!hangs || !areNear(box, field) || isSecret(field) || box.matches("[role=alert], [role=status]")) return false;
    return optionsIn([box]).some(
      ({ element, text }) =>
        isControl(element) || showsHand(element) || (element.matches("li") && hasText(text, field.value)),
    );
  });
}
