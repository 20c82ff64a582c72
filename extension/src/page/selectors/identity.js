// Whether an element still stands for the item that was read. Each verdict is yes only on evidence. It touches no DOM.

/**
 * The texts of a row and of the rows before and after it. A tab stands between the texts of two elements.
 * @typedef {{text: string, neighbours: string[]}} RowText
 */

/** What changes while an item stays the same: mostly numbers that measure something. */
const TRANSIENT = new RegExp(
  [
    /\d+(:\d\d)+( ?[ap]m)?/, // 12:30
    /(?<![\p{L}\d.,-])\d+(,\d{3})*[.,]\d+(?![.\d])/u, // 9.95, but not v1.2 or 10.0.0.1
    /\p{Sc} ?\d[\d,.]*|\d+ ?[%\p{Sc}]/u,
    /\(\d{1,3}\)|\d+( of | \/ )\d+/,
    /\d+ ?([smhd]|(sec|second|min|minute|hour|day)s?)\b( ago)?|just now|\d+ ?(秒|分钟|小时|天)前?|刚刚/,
    /(?<=(^|[\t·|(]) ?)\d{1,3} ?(?=\p{Ll}{2}|\p{sc=Han})/u, // 3 items
    /(?<=^|\t)(([Pp]lease )?([Ss]elect|[Cc]hoose)(\.{3}|…)?|请选择)(?=\t|$)/, // a list in which nothing is chosen yet
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
/** SO-17, the 71 of "Invoice 71", a date or a long number. A short number that stands alone may be an identifier or a count. */
const IDENTIFIER = /\p{L}[-_ #:.]*\d|#\d|\d{5}|\d[-./]\d/u;
const DATE = /\d[-./]\d+[-./]\d|\d[年月]|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*\.? \d/;
const LABELLED_STATUS = /(\b(status|state)|状态)\s*[:：\t]\s*[^\t]*/gi;
/** Most states are participles, or begin with a word for "already" or "not yet". A capital after the first word tells a name. */
const STATUS = new RegExp(
  [
    /^(?!.* \p{Lu}).*(\p{L}{3}(ed|ing)|\b(ago|now|[Tt]oday|[Yy]esterday))\b/u,
    /^(In|On|No|Not|Needs|Under) (\p{Ll}|Progress|Review|Hold|Stock)/u,
    /^([Nn]ew|[Oo]pen|[Dd]raft|[Dd]one|[Ss]ent|[Rr]eady|[Ii]dle|[Bb]usy|[Aa]way|[Ee]rror|[Ss]uccess|[Cc]omplete|[Oo]verdue|OK)\W*$/,
    /^([Oo]n|[Oo]ff)(line)?$|^([Uu]n|[Ii]n)?([Pp]aid|[Rr]ead|[Aa]ctive|[Vv]alid)$/,
    /^(已|未|待|正在)|..(中|成功|失败)[.…]*$|^(成功|失败|完成|草稿|在线|离线|正常|异常|启用|停用|刚刚)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "u",
);
const BETWEEN_PIECES = /[\t·|—–,，;]| - |(?<=\d) |:(?! ?\d)/;

/** Cuts a text into the pieces that change one by one, without what is transient. @param {string} text */
function piecesOf(text) {
  const pieces = text.replace(TRANSIENT, "\t").split(BETWEEN_PIECES);
  return pieces.map((piece) => piece.trim()).filter((piece) => /[\p{L}\d]/u.test(piece));
}

/** @param {string[]} pieces */
function identifierIn(pieces) {
  return pieces.find((piece) => IDENTIFIER.test(piece));
}

/** @param {string} piece */
function isShortNumber(piece) {
  return !/\p{L}/u.test(piece) && !IDENTIFIER.test(piece);
}

/** The pieces that can tell one row from another. @param {string} text */
function tellingPiecesOf(text) {
  return piecesOf(text).filter((piece) => !isShortNumber(piece));
}

/** The identifier with which a text begins. @param {string} text */
export function leadingIdentifier(text) {
  return identifierIn(piecesOf(joinFirstNumber(text)).slice(0, 1));
}

/** The 71 of "Invoice 71" may have an element of its own. @param {string} text */
function joinFirstNumber(text) {
  return text.replace(/\t(?=#?\d)/, " ");
}

/** @param {string[]} all @param {string[]} some */
function includesAll(all, some) {
  return some.every((piece) => all.includes(piece));
}

/** Whether a text that began with an identifier has lost it. @param {string} before @param {string} now */
export function hasOtherIdentifier(before, now) {
  const identifier = leadingIdentifier(before);
  return identifier !== undefined && !piecesOf(joinFirstNumber(now)).includes(identifier);
}

/** The phrases of a text that could be a name. Those with a number are left to the rules for identifiers. @param {string} text */
export function phrasesOf(text) {
  const tidy = text.replace(LABELLED_STATUS, "").replace(/\(\d+\)/g, "");
  const phrases = tidy.replace(/(?<=\d)\s+(?=\p{Ll}|\p{sc=Han}(\s|$))/gu, "").split(/[\t\n·|—–,，;：]| - |:(?!\d)/);
  return phrases.map((phrase) => phrase.trim()).filter((phrase) => /\p{L}/u.test(phrase) && !/\d/.test(phrase));
}

/** Whether other words have taken the place of some, and not only one status that of another. @param {string[]} before @param {string[]} now */
export function hasOtherName(before, now) {
  const lost = before.filter((phrase) => !now.includes(phrase));
  const gained = now.slice(0, before.length).filter((phrase) => !before.includes(phrase));
  const isStatus = (/** @type {string} */ phrase) => phrase.split(" ").length <= 4 && STATUS.test(phrase);
  return lost.length > 0 && gained.length > 0 && ![...lost, ...gained].every(isStatus);
}

/** A title is the same if it has kept its identifier, or else all its words. @param {string} before @param {string} now */
export function isSameTitle(before, now) {
  const [old, fresh] = [piecesOf(before), piecesOf(now)];
  const identifier = identifierIn(old);
  return identifier ? identifier === identifierIn(fresh) : includesAll(fresh, old);
}

/** @param {RowText} before @param {RowText} now */
function hasSameNeighbours(before, now) {
  return before.neighbours.every((old, at) => {
    const fresh = now.neighbours[at];
    // The pointer may have added to either text, by showing a row's actions.
    return old && fresh ? isSameTitle(old, fresh) || isSameTitle(fresh, old) : old === fresh;
  });
}

/**
 * A row whose text has changed is the same if it has its identifier, and what it has kept fits no other row.
 * If words have changed and not only numbers, one more sign is needed, since a new item may share a value with the old one.
 * @param {RowText} before @param {RowText} now
 * @param {string[]} others the list's other rows now
 * @param {{isRedrawn: boolean, isEdited: boolean}} history whether its elements are new, and whether an agent has changed one of its values
 */
export function isSameRow(before, now, others, { isRedrawn, isEdited }) {
  if (before.text === now.text) return true;
  const [old, fresh] = [tellingPiecesOf(before.text), tellingPiecesOf(now.text)];
  // A number that leads a row may identify it or only count the rows. So its change is a warning, and its stay proves nothing.
  const leadingNumber = (/** @type {RowText} */ { text }) => /^\d+\.?$/.exec(piecesOf(text)[0] ?? "")?.[0];
  if (leadingNumber(before) !== leadingNumber(now)) return false;
  if (identifierIn(old) && identifierIn(old) !== identifierIn(fresh)) return false;

  // An edit changes a row's sums and adds messages to it. It does not take its words away, or move another row into its place.
  const isOwnChange = isEdited && includesAll(fresh, old) && !before.neighbours.includes(now.text);
  if (isOwnChange && (!isRedrawn || others.length === 0)) return true;
  // A short number may be an invoice's. It is taken for a count only if something else names the item, which a date does not.
  const isNamed = old.some((piece) => IDENTIFIER.test(piece) && !DATE.test(piece));
  const hasItsNumbers = includesAll(piecesOf(now.text), piecesOf(before.text).filter(isShortNumber));
  if (old.length === 0 || !(hasItsNumbers || isNamed || isOwnChange)) return false;

  const rivals = [...before.neighbours, ...others].filter(Boolean).map(tellingPiecesOf);
  if (rivals.length === 0) return isSameTitle(before.text, now.text);
  const fitsNoRival = (/** @type {string[]} */ pieces) => !rivals.some((rival) => includesAll(rival, pieces));
  const kept = old.filter((piece) => fresh.includes(piece));
  if (!fitsNoRival(kept)) return false;
  if (kept.length === old.length && kept.length === fresh.length) return true;

  if (!isRedrawn) {
    const onlyGrewOrShrank = kept.length === Math.min(old.length, fresh.length);
    const firstChange = old.findIndex((piece, at) => piece !== fresh[at]);
    if (onlyGrewOrShrank || fitsNoRival(old.slice(0, firstChange))) return true;
  }
  return kept.length > old.length / 2 && hasSameNeighbours(before, now);
}
