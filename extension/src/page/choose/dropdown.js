// Chooses in a list that has to be opened, and reads the choice back from its field.

import { searchable } from "../../shared/strings.js";
import { Failure } from "../call/failure.js";
import { awaitPaints } from "../dom/timing.js";
import { mention } from "../tree/names.js";
import { until } from "./errands.js";
import { Finder, followPath } from "./find.js";
import { hasPiece, quoted } from "./match.js";
import { expanderOf, isBranch, isExpanded, isMarked, isTicked, optionsUnder, showsTick } from "./options.js";
import { Popup } from "./popup.js";
import { NoList, withOutcome } from "./refusals.js";

/** @typedef {import("./options.js").Option} Option */

const SHOW_MS = 1500;
/** A list that takes one option has begun to close by then. */
const CLOSING_MS = 150;

export class Dropdown {
  /** The options that were asked for. @type {Option[]} */
  #wanted = [];
  /** The texts of all options that the list has drawn. @type {Set<string>} */
  #offered = new Set();
  /** The wanted options that the list has ticked or marked, for a field that does not name them. @type {Set<string>} */
  #marked = new Set();
  #field;
  #errands;
  #popup;
  #finder;
  #before;

  /** @param {import("./field.js").Field} field @param {import("./errands.js").Errands} errands */
  constructor(field, errands) {
    this.#field = field;
    this.#errands = errands;
    const popup = new Popup(field, errands);
    this.#popup = popup;
    this.#finder = new Finder({ roots: () => popup.roots(), options: () => popup.options(), popup }, errands);
    this.#before = field.texts();
  }

  /** What the field shows as chosen. Text in an input that takes keys may be only a search. */
  #held() {
    const field = this.#field;
    return field.input?.readOnly ? field.texts() : field.tags().map(({ text }) => text);
  }

  /** A button's label may be that of a command in its menu, so only a field's text counts. @param {string[]} texts */
  #showsAlready(texts) {
    if (!this.#field.opener.matches("input, [role=combobox], [aria-haspopup=listbox]")) return false;
    const held = this.#held().map(searchable);
    const wanted = texts.map(searchable);
    return held.toSorted().join("\n") === wanted.toSorted().join("\n") || held.join("\n") === wanted.join("/");
  }

  /** Whether one of a field's texts names the option. A field may leave out a description, or add a path. @param {string[]} texts @param {Option} option */
  #names(texts, option) {
    const { text, parts } = option;
    return texts.some((shown) => {
      if (searchable(shown) === searchable(text)) return true;
      if (this.#offered.has(shown) || (isBranch(option) && !shown.endsWith(text))) return false;
      return hasPiece(shown, text) || searchable(shown) === searchable(parts[0]);
    });
  }

  #takesSeveral() {
    const declares = (/** @type {Element} */ root) =>
      root.matches("[aria-multiselectable=true]") || root.querySelector("[aria-multiselectable=true]");
    const marked = this.#popup.options().filter((option) => isMarked(option) && !isBranch(option));
    return this.#popup.roots().some(declares) || marked.length > 1;
  }

  /** @param {Option} option @param {boolean} isPath */
  #isChosen(option, isPath) {
    if (isTicked(option)) return true;
    if (
      !showsTick(option) &&
      this.#popup.options().some((other) => other.element.parentNode === option.element.parentNode && showsTick(other))
    )
      return false;
    const isNamed = this.#names(this.#held(), option) && !option.element.matches("[role=menuitem]");
    // Another branch may hold an option of the same name.
    if (isPath) return isNamed && isMarked(option);
    const isDenied = option.element.matches("[aria-selected=false]") && !this.#held().includes(option.text);
    return (isNamed && !isDenied) || (isMarked(option) && (this.#takesSeveral() || this.#names(this.#before, option)));
  }

  /** The option as the list draws it now. @param {Option} option */
  #redrawn({ text }) {
    return this.#popup.options().find((one) => one.text === text);
  }

  /** Clicks an option, and waits for the field or the list to show it. @param {Option} option */
  async #toggle(option) {
    const state = () =>
      `${this.#field.texts()} ${option.element.isConnected && isMarked(option)} ${this.#popup.isOpen}`;
    this.#popup.expectNoMore();
    const [before, wasOpen] = [state(), this.#popup.isOpen];
    await this.#errands.ask({ kind: "click", element: option.face, isChoice: true });
    const hasReacted = await until(SHOW_MS, () => state() !== before);
    if (wasOpen) await until(CLOSING_MS, () => !this.#popup.isOpen);
    // A search that is left in the input would read like the choice.
    if (!hasReacted || (this.#popup.isOpen && this.#field.tags().length > 0)) await this.#popup.endSearch();
    this.#popup.forgetSearch();
  }

  /** @param {Option} option @param {boolean} isPath */
  async #take(option, isPath) {
    this.#wanted.push(option);
    const wasChosen = this.#isChosen(option, isPath);
    if (wasChosen) await this.#popup.endSearch();
    else await this.#toggle(option);
    const now = this.#popup.isOpen ? this.#redrawn(option) : option;
    if (now?.element.isConnected && (isTicked(now) ?? (isMarked(now) && (wasChosen || this.#takesSeveral()))))
      this.#marked.add(option.text);
    if (!isBranch(option) || !this.#popup.isOpen || this.#names(this.#field.texts(), option) || isTicked(option))
      return;
    const under = optionsUnder(option, this.#popup.options()).map(({ text }) => text);
    if (under.length === 0) return;
    throw new Failure(
      "invalid_argument",
      `${quoted([option.text])} leads to further options: ${quoted(under.slice(0, 10))}. Give the whole path.`,
    );
  }

  /** @param {string} text @param {import("./find.js").Place} [place] */
  async #find(text, place) {
    await this.#popup.open(text);
    for (const option of this.#popup.options()) this.#offered.add(option.text);
    return this.#finder.find(text, place);
  }

  /** @param {Option} branch */
  async #expand(branch) {
    if (isExpanded(branch)) return;
    this.#popup.expectMore();
    await this.#errands.ask({ kind: "click", element: expanderOf(branch) ?? branch.face });
    await this.#popup.settle();
  }

  /** The tags that the field had before, and that were not asked for. */
  #extraTags() {
    const isExtra = (/** @type {string} */ text) =>
      this.#before.includes(text) && !this.#wanted.some((option) => this.#names([text], option));
    const isChoice = (/** @type {{holder: Element, text: string}} */ { holder, text }) =>
      this.#offered.has(text) || this.#field.removerOf(holder);
    return this.#field.tags().filter((tag) => isExtra(tag.text) && isChoice(tag));
  }

  #extraOptions() {
    if (!this.#popup.isOpen) return [];
    const isExtra = (/** @type {Option} */ option) =>
      isMarked(option) && !isBranch(option) && !this.#wanted.some(({ text }) => text === option.text);
    const all = this.#popup.options();
    // Beside ticks, any other mark is the keyboard's place, which may be on a command such as "Clear all".
    const options = (all.some(showsTick) ? all.filter(showsTick) : all).filter(isExtra);
    const isRadio = (/** @type {Option} */ { element }) => element.matches("[role$=radio], :has([type=radio])");
    return options.filter((one) => !isRadio(one) && (isTicked(one) || this.#takesSeveral()));
  }

  /** Takes away what a multi-select holds beside the wanted options, each with one click at most. */
  async #removeOthers() {
    const namesAll = () => this.#wanted.every((option) => this.#names(this.#field.texts(), option));
    // A list that takes one option may still show the old one, and a click on that would choose it again.
    if (!this.#takesSeveral() && this.#extraTags().length > 0 && !(await until(SHOW_MS, namesAll))) return;
    const tried = new Set();
    const isNew = (/** @type {{text: string}} */ { text }) => !tried.has(text);
    while (!this.#errands.isLate) {
      const option = this.#extraOptions().find((one) => isNew(one) && !one.isDisabled);
      const tag = this.#extraTags().find(isNew);
      tried.add((option ?? tag)?.text);
      if (option) await this.#toggle(option);
      else if (tag) await this.#removeTag(tag);
      else return;
    }
  }

  /** @param {{holder: Element, text: string}} tag */
  async #removeTag({ holder, text }) {
    const remover = this.#field.removerOf(holder);
    if (!remover) return this.#toggle(await this.#find(text));
    await this.#errands.ask({ kind: "click", element: remover, isChoice: true });
    await until(SHOW_MS, () => !this.#held().includes(text));
    await awaitPaints(2);
  }

  /** @param {string[]} texts */
  async #pick(texts) {
    const [text, ...rest] = texts;
    const first = await this.#find(text, { mayLead: rest.length > 0 });
    if (rest.length > 0 && isBranch(first))
      return this.#take(await followPath(this.#finder, first, rest, (branch) => this.#expand(branch)), true);
    // Every option is found before any is clicked, so that a missing one changes nothing.
    for (const other of rest) await this.#find(other);
    for (const one of texts) await this.#take(rest.length ? await this.#find(one) : first, false);
    await this.#removeOthers();
  }

  /** @param {string} target @returns {Promise<import("./errands.js").Outcome>} */
  async #readBack(target) {
    const field = this.#field;
    const isHeld = (/** @type {Option} */ option) =>
      this.#names(field.texts(), option) || this.#marked.has(option.text);
    const isCommand = this.#wanted.some(({ element }) => element.matches("[role=menuitem], a[href]")) && !field.input;
    const stillMarked = this.#extraOptions();
    // A later click may have undone an earlier one.
    for (const option of this.#popup.isOpen ? this.#wanted : []) {
      const now = this.#redrawn(option);
      if (now && !isMarked(now)) this.#marked.delete(option.text);
    }
    await this.#popup.close();
    const isRight = () => this.#wanted.every(isHeld) && this.#extraTags().length === 0 && stillMarked.length === 0;
    if (!isCommand) await until(SHOW_MS, () => isRight() || !field.box.isConnected);
    if (!field.box.checkVisibility())
      return { target, doubt: "The option was clicked, and the field went away before it could be read back." };
    const shown = field.texts();
    const isUnchanged = shown.join() === this.#before.join();
    const isNamed = this.#wanted.every((option) => this.#names(shown, option));
    const value = (isNamed ? shown : this.#wanted.map(({ text }) => text)).join(", ");
    if (isRight() && !(isCommand && isUnchanged && this.#marked.size === 0)) return { target, value };
    const showsOther = shown.some((text) => this.#offered.has(text)) || stillMarked.length > 0;
    if (!isCommand && (showsOther || this.#extraTags().length > 0)) {
      const hint = this.#wanted.length > 1 ? "The list may take fewer options." : "Read it to see why.";
      throw new Failure("element_not_actionable", `The page did not keep the choice. ${hint}`);
    }
    const clicked = quoted(this.#wanted.map(({ text }) => text));
    if (isCommand) return { target, doubt: `${clicked} was clicked. A menu shows no choice to read back.` };
    return {
      target,
      value: shown.join(", "),
      doubt: `${clicked} was clicked, and ${target} does not show it as chosen.`,
    };
  }

  /** @param {string[]} texts @returns {Promise<import("./errands.js").Outcome>} */
  async choose(texts) {
    const target = mention(this.#field.opener);
    const before = this.#before.join(", ");
    if (this.#showsAlready(texts)) return { target, value: before };
    try {
      await this.#pick(texts);
      return await this.#readBack(target);
    } catch (error) {
      if (!(error instanceof Failure) || error instanceof NoList) throw error;
      await this.#popup.endSearch();
      await this.#popup.close();
      await until(CLOSING_MS, () => this.#field.texts().join(", ") === before);
      if (this.#popup.isOpen) error.message += " The list is still open.";
      throw withOutcome(error, target, before, this.#field.texts().join(", "));
    }
  }
}
