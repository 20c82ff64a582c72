// Takes what was typed out of a control's name, for the activity record.

import { cutBefore, searchable } from "./strings.js";

/** A word, or one character of a script that has no spaces. */
const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}])[\p{L}\p{N}\p{M}])+/gu;
const SPACELESS = /^[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u;
/** At the start of a longer name, these say what the control does, and quote nobody. */
const COMMAND =
  /^(?:(?:add|approve|archive|buy|cancel|close|confirm|create|delete|edit|pay|publish|remove|save|search|send|submit|transfer)(?= )|添加|批准|购买|取消|关闭|确认|创建|删除|编辑|支付|发布|移除|保存|搜索|发送|提交|转账)(?=.)/iu;

/** Puts "…" for the words that the values have too. A name with nothing else in it becomes "". @param {string} name @param {string[]} values */
export function withoutTyped(name, values) {
  const [command = ""] = name.match(COMMAND) ?? [];
  const rest = name.slice(command.length, 300);
  const kept = cutBefore(rest, values);
  const typed = values.map(searchable).join("\n");
  const typedWords = new Set(values.flatMap((value) => value.toLowerCase().match(WORD) ?? []));
  const isTyped = (/** @type {string} */ word, /** @type {number} */ at) => {
    const plain = searchable(word);
    // One character would be found in any text, so it counts together with a neighbour.
    if (SPACELESS.test(word))
      return [at - 1, at]
        .map((from) => searchable(kept.slice(Math.max(from, 0), from + word.length + 1)))
        .some((pair) => pair.length > word.length && typed.includes(pair));
    // Pages shorten a long word, and show the last digits of a number.
    if (plain.length >= 4) return typed.includes(plain);
    return typedWords.has(plain) && plain.length >= (/\d/.test(plain) ? 2 : 3);
  };
  const hidden = kept.replace(WORD, (word, at) => (isTyped(word, at) ? "…" : word));
  if (hidden === rest) return name.slice(0, 300);
  const safe = command + (hidden || "…").replace(/…(?:[^\p{L}\p{N}]*…)+/gu, "…");
  return /[\p{L}\p{N}]/u.test(safe) ? safe : "";
}
