// Finds the option that a text means: among those that are drawn, then by the list's search, then by scrolling.
import { Failure } from "../call/failure.js";
import { encloses } from "../dom/drawn.js";
import { isSliding } from "../input/pointer.js";
import { until } from "../settle/rest.js";
import { isVisible } from "../tree/visibility/visible.js";
import { hangingOn } from "./list.js";
import { bestFits, FIT, onlyOne, quoted } from "./match.js";
import { expanderOf, isBranch, optionsUnder } from "./options.js";
import { NoList, Popup } from "./popup.js";
import { scrollToOption } from "./scroll.js";

/** @typedef {import("./options.js").Option} Option */

const LOAD_MS = 6000;
const LOADING = /^(loading|searching|(正在)?(加载|搜索)中?)[\s.…]*$/i;
const SPINNER = "[aria-busy=true], [role=progressbar], [class*=loading], [class*=spinning]";

export class Finder {
  /** All options that the list has drawn, by their texts. @type {Map<string, Option>} */
  offered = new Map();
  #list;
  #inputs;

  /** @param {import("./list.js").List} list @param {import("./inputs.js").InputChannel} inputs */
  constructor(list, inputs) {
    this.#list = list;
    this.#inputs = inputs;
  }

  /** Waits until a whole match stands still, or the page is at rest without one. @param {() => Option[]} read @param {string} text @param {boolean} [isUnderBranch] */
  async #awaitMatch(read, text, isUnderBranch) {
    const list = this.#list;
    const isThere = () => {
      let options = read();
      // Reading the whole page is slow, so it is left to where a new box is expected.
      const expectsBox = isUnderBranch ? bestFits(options, text).fit !== FIT.whole : options.length === 0;
      if (expectsBox && list.adoptAppeared()) options = read();
      const { fit, best } = bestFits(options, text);
      return (fit === FIT.whole && !isSliding(best[0].element)) || this.#inputs.isLate;
    };
    const isLoading = () =>
      read().some((option) => LOADING.test(option.text)) ||
      list.roots().some((root) => [...root.querySelectorAll(SPINNER)].some(isVisible));
    if (await until(isThere, { ms: LOAD_MS })) return;
    // A list may say that it is loading while Cubby sees no request, as with a WebSocket.
    if (isLoading()) await until(() => isThere() || !isLoading(), { ms: LOAD_MS, orRest: false });
  }

  /**
   * Gives the one option that fits best, drawn and enabled, or throws why there is none.
   * @param {string} text @param {boolean} [mayLead] further texts follow @param {() => Option[]} [readLevel] gives the options under a branch
   */
  async find(text, mayLead, readLevel) {
    if (this.#inputs.isLate) throw new Failure("element_not_actionable", "The time ran out. Call again to go on.");
    const list = this.#list;
    const read = readLevel ?? (() => list.options());
    const fit = () => bestFits(read(), text).fit;
    const popup = list instanceof Popup && !readLevel ? list : undefined;
    await popup?.open();
    const searchField = popup?.searchField;
    if (!searchField || fit() === FIT.whole) await this.#awaitMatch(read, text, Boolean(readLevel));
    const unsearched = read();
    if (!readLevel) for (const option of unsearched) this.offered.set(option.text, option);
    if (searchField && fit() !== FIT.whole) {
      await popup.search(searchField, text);
      await this.#awaitMatch(read, text);
      // A search may go by something else than the options' texts, so the whole list is still gone through.
      if (fit() === FIT.none && (await popup.endSearch())) await until(() => read().length >= unsearched.length);
    } else if (popup && unsearched.length === 0) throw new NoList(list.roots());
    if (fit() !== FIT.whole) await scrollToOption(text, read, list.roots(), this.#inputs);

    const options = read();
    const { best } = bestFits(options, text);
    // A path begins at the outermost level, though a deeper one may have the same name.
    const isOutermost = (/** @type {Option} */ { textBox }) => textBox.left < best[0].textBox.left + 4;
    const fitting = mayLead && best[0] && isBranch(best[0]) ? best.filter(isOutermost) : best;
    return onlyOne(fitting, text, unsearched.length > 1 ? unsearched : options);
  }

  /** Opens a branch, and finds an option under it. @param {Option} branch @param {string} text @param {boolean} mayLead */
  async findUnder(branch, text, mayLead) {
    if (!isBranch(branch))
      throw new Failure("invalid_argument", `${quoted([branch.text])} has no options under it. End the path there.`);
    const list = this.#list;
    const known = list.roots();
    const isExpanded = (branch.element.closest("[role=treeitem]") ?? branch.element).ariaExpanded === "true";
    const submenu = isExpanded && hangingOn(branch.element);
    if (submenu) list.boxes.push(submenu);
    if (!isExpanded) {
      list.rememberPage();
      await this.#inputs.send({ kind: "click", element: expanderOf(branch) ?? branch.target });
    }
    return this.find(text, mayLead, () => {
      const options = list.options();
      const inSubmenu = options.filter(({ element }) => !known.some((root) => encloses(root, element)));
      return bestFits(inSubmenu, text).fit > FIT.none ? inSubmenu : optionsUnder(branch, options);
    });
  }
}
