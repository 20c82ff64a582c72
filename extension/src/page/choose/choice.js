// Chooses in a custom list: it clicks the wanted options, takes others away, and gathers the evidence for the verdict.
import { searchable } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { letPageReact } from "../fill/reaction.js";
import { until } from "../settle/rest.js";
import { mention } from "../tree/names.js";
import { isLaidOut } from "../tree/visibility/visible.js";
import { Finder } from "./find.js";
import { quoted, textsOf } from "./match.js";
import { isBranch, isMarked, isTicked, optionsUnder, showsTick } from "./options.js";
import { NoList, Popup } from "./popup.js";
import { holdsAll, judgeChoice, namesOption, notKept, takesOnlyOne, withState } from "./verdict.js";

/** @typedef {import("./options.js").Option} Option */

/** The longest wait for the field to show a choice, or to show its old one again. */
const SHOW_MS = 1000;
const ONE_OF_MANY = "[type=radio], [role$=radio], [role=tab], :has([type=radio])";
const SEVERAL = "[aria-multiselectable=true], :has([aria-multiselectable=true])";

export class Choice {
  /** @type {(Option & import("./verdict.js").Wanted)[]} */
  #wanted = [];
  #list;
  #popup;
  #inputs;
  #finder;
  #before;

  /** @param {import("./list.js").List} list @param {import("./inputs.js").InputChannel} inputs */
  constructor(list, inputs) {
    this.#list = list;
    this.#popup = list instanceof Popup ? list : undefined;
    this.#inputs = inputs;
    this.#finder = new Finder(list, inputs);
    this.#before = list.shown();
  }

  /** @param {string[]} shown @param {Option} option */
  #names(shown, option) {
    return namesOption(shown, { ...option, isBranch: isBranch(option) }, [...this.#finder.offered.keys()]);
  }

  /** Whether a mark means that an option is chosen. In a popup that takes one, it may be only the keyboard's place. */
  #trustsMarks() {
    if (!this.#popup || this.#popup.roots().some((root) => root.matches(SEVERAL))) return true;
    return this.#popup.marked().filter((option) => !isBranch(option)).length > 1;
  }

  /** @param {Option} option @param {boolean} isPath */
  #isChosen(option, isPath) {
    const { element, text } = option;
    const marked = this.#list.marked();
    if (!this.#popup) return marked.some((one) => one.element === element);
    if (showsTick(option)) return true;
    if (marked.some((other) => other.element.parentNode === element.parentNode && showsTick(other))) return false;
    const committed = this.#popup.committed();
    const isNamed = this.#names(committed, option) && !element.matches("[role=menuitem]");
    // Another branch may hold an option of the same name.
    if (isPath) return isNamed && isMarked(option);
    if (isNamed && (element.ariaSelected !== "false" || committed.includes(text))) return true;
    return isMarked(option) && (this.#trustsMarks() || this.#names(this.#before, option));
  }

  /** Notes what the list says of each wanted option. A later click may have undone an earlier one. */
  #noteMarks() {
    const [popup, options, marked] = [this.#popup, this.#list.options(), this.#list.marked()];
    for (const wanted of this.#wanted) {
      const alike = popup?.isOpen === false ? [] : options.filter(({ text }) => text === wanted.text);
      const now = alike.find(({ element }) => element === wanted.element) ?? alike[0];
      if (!now) {
        if (wanted.element.isConnected && isTicked(wanted) !== undefined)
          wanted.isMarked = isTicked(wanted) || undefined;
        continue;
      }
      const hasMark = marked.some(({ element }) => element === now.element);
      const hasState = isTicked(now) !== undefined || (!popup && now.element.ariaSelected !== null);
      if (!hasMark) wanted.isMarked = hasState ? false : undefined;
      else if (showsTick(now) || this.#trustsMarks()) wanted.isMarked = true;
    }
  }

  /** Clicks an option, and waits for the field or the list to show it. @param {Option} option */
  async #toggle({ target, element, text }) {
    const [list, popup] = [this.#list, this.#popup];
    const state = () => `${list.shown()} ${textsOf(list.marked())} ${popup?.isOpen}`;
    const before = state();
    const link = element.matches("a[href], :has(a[href])") ? text : undefined;
    await this.#inputs.send({ kind: "click", element: target, isChoice: true, link });
    const hasReacted = await until(() => state() !== before);
    await letPageReact();
    if (!popup) return;
    // A search that is left in the input would read like the choice. Otherwise the input is now the page's to fill.
    if (!hasReacted || (!(await popup.awaitClosing()) && popup.tags().length > 0)) await popup.endSearch();
    popup.searched = undefined;
  }

  /** @param {Option} option @param {boolean} isPath */
  async #take(option, isPath) {
    const wasChosen = this.#isChosen(option, isPath);
    const wanted = { ...option, isBranch: isBranch(option), isMarked: wasChosen || undefined };
    this.#wanted.push(wanted);
    await (wasChosen ? this.#popup?.endSearch() : this.#toggle(option));
    this.#noteMarks();
    if (!wanted.isBranch || !this.#popup?.isOpen || holdsAll(this.#evidence())) return;
    const under = textsOf(optionsUnder(option, this.#list.options())).slice(0, 10);
    if (under.length === 0) return;
    throw new Failure(
      "invalid_argument",
      `${quoted([option.text])} leads to further options: ${quoted(under)}. Give the whole path.`,
    );
  }

  /** The tags that the field had before, and that were not asked for. */
  #extraTags() {
    return (this.#popup?.tags() ?? []).filter(({ holder, text }) => {
      if (!this.#before.includes(text) || this.#wanted.some((option) => this.#names([text], option))) return false;
      return this.#finder.offered.has(text) || this.#popup?.field.removerOf(holder);
    });
  }

  /** The options that are chosen, and were not asked for. A radio button that is still ticked belongs to another group. */
  #extraOptions() {
    if (this.#wanted.some(({ element }) => element.matches(ONE_OF_MANY))) return [];
    const marked = this.#list.marked();
    // Beside ticks, any other mark is the keyboard's place, which may be on a command such as "Clear all".
    const chosen = marked.some(showsTick) || !this.#trustsMarks() ? marked.filter(showsTick) : marked;
    const wanted = textsOf(this.#wanted);
    return chosen.filter((one) => !wanted.includes(one.text) && !isBranch(one) && !one.element.matches(ONE_OF_MANY));
  }

  /** @param {Option[]} [extraOptions] @returns {import("./verdict.js").Evidence} */
  #evidence(extraOptions = []) {
    const isLink = this.#wanted.some(({ element }) => element.matches("[role=menuitem], a[href]"));
    return {
      wanted: this.#wanted,
      before: this.#before,
      shown: this.#list.shown(),
      offered: [...this.#finder.offered.keys()],
      extras: textsOf([...extraOptions, ...this.#extraTags()]),
      isCommand: isLink && !this.#popup?.field.input,
    };
  }

  /** Takes away what a multi-select holds beside the wanted options, each with one click at most. */
  async #removeOthers() {
    const tried = new Set();
    const isNew = (/** @type {{text: string}} */ { text }) => !tried.has(text);
    const nextOption = () => this.#extraOptions().find((one) => isNew(one) && !one.isDisabled);
    const nextTag = () => this.#extraTags().find(isNew);
    // A list that takes one option may still show the old one, and a click on that would choose it again.
    if (!(nextOption() ?? nextTag()) || !(await until(() => holdsAll(this.#evidence())))) return;
    while (!this.#inputs.isLate) {
      const extra = nextOption() ?? nextTag();
      if (!extra) return;
      tried.add(extra.text);
      const remover = "holder" in extra && this.#popup?.field.removerOf(extra.holder);
      if (!remover) await this.#toggle("holder" in extra ? await this.#finder.find(extra.text) : extra);
      else {
        await this.#inputs.send({ kind: "click", element: remover, isChoice: true });
        await until(() => !this.#list.shown().includes(extra.text));
        await letPageReact();
      }
    }
  }

  /** Clicks what the texts name, and gives the options that stay chosen beside it. @param {string[]} texts */
  async #pick(texts) {
    const [finder, rest] = [this.#finder, texts.slice(1)];
    let option = await finder.find(texts[0], rest.length > 0);
    if (rest.length > 0 && isBranch(option)) {
      for (const [at, text] of rest.entries()) option = await finder.findUnder(option, text, at < rest.length - 1);
      await this.#take(option, true);
      return [];
    }
    if (rest.length > 0 && option.element.matches(ONE_OF_MANY)) throw takesOnlyOne();
    // Every option is found before any is clicked, so that a missing one changes nothing.
    for (const text of rest) await finder.find(text);
    for (const text of texts) await this.#take(rest.length ? await finder.find(text) : option, false);
    await this.#removeOthers();
    return this.#extraOptions();
  }

  /** @param {string} target @param {Option[]} extraOptions @returns {Promise<import("./inputs.js").Outcome>} */
  async #readBack(target, extraOptions) {
    const box = this.#popup?.field.box ?? this.#list.anchor;
    const judge = () => {
      this.#noteMarks();
      return judgeChoice(this.#evidence(extraOptions));
    };
    const isOver = () => judge().chosen === "yes" || !box.isConnected;
    this.#noteMarks();
    await this.#popup?.close();
    if (!(await until(isOver, { ms: SHOW_MS })) && judge().chosen === "no") await this.#inputs.expect(isOver, SHOW_MS);
    const clicked = `${quoted(textsOf(this.#wanted))} was clicked`;
    if (!box.isConnected || (this.#popup && !isLaidOut(box)))
      return { target, doubt: `${clicked}, and the field went away before it could be read back.` };
    const { chosen, value } = judge();
    if (chosen === "yes") return { target, value };
    if (chosen === "no") throw notKept(this.#wanted.length);
    if (this.#evidence().isCommand) return { target, doubt: `${clicked}. A menu shows no choice to read back.` };
    return { target, value, doubt: `${clicked}, and ${target} does not show it as chosen.` };
  }

  /** A button's label may be that of a command in its menu, so only a field's text counts. @param {string[]} texts */
  #showsAlready(texts) {
    if (!this.#popup?.field.opener.matches("input, [role=combobox], [aria-haspopup=listbox]")) return false;
    const [held, wanted] = [this.#popup.committed().map(searchable), texts.map(searchable)];
    return held.toSorted().join("\n") === wanted.toSorted().join("\n") || held.join("\n") === wanted.join("/");
  }

  /** @param {string[]} texts @returns {Promise<import("./inputs.js").Outcome>} */
  async choose(texts) {
    const [list, popup] = [this.#list, this.#popup];
    const [target, before] = [mention(popup?.field.opener ?? list.anchor), this.#before.join(", ")];
    if (this.#showsAlready(texts)) return { target, value: before };
    try {
      return await this.#readBack(target, await this.#pick(texts));
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof NoList) throw error;
      await popup?.endSearch();
      await popup?.close();
      await until(() => list.shown().join(", ") === before, { ms: SHOW_MS });
      if (popup?.isOpen) error.message += " The list is still open.";
      throw withState(error, target, before, list.shown().join(", "));
    }
  }
}
