// Tells by its words and its value whether a field holds a card number, a card's code or a one-time code.
// Many pages do not declare these in `autocomplete`.

const CARD_WORDS =
  /\b(card|cc) ?(number|num|no|nr)\b|kartennummer|num[eé]ro de (la )?(carte|tarjeta)|卡号|卡號|カード番号/;
const CODE_WORDS =
  /\b(cv[vcn]|csc|t?otp|[2m]fa)\b|\b(card|security|verif(y|ication)|auth(enticat(ion|or))?|sms|one ?time|two ?factor|digit) ?(pass)?code\b|[验驗][证證][码碼]|校验码|安全[码碼]|动态(码|口令|密码)|セキュリティコード|認証コード/;
const CARD_NUMBER = /^[\d\s*•-]{4,30}$/;
/** A code has a digit, or else is in capitals. */
const CODE = /^(?=.*\d)[a-zA-Z\d -]{3,12}$|^[A-Z-]{4,12}$/;

/** The check digit of a payment card. @param {string} digits */
function passesLuhn(digits) {
  const worth = (/** @type {string} */ digit, /** @type {number} */ at) =>
    at % 2 ? Number("0246813579"[Number(digit)]) : Number(digit);
  return [...digits].reverse().reduce((sum, digit, at) => sum + worth(digit, at), 0) % 10 === 0;
}

/** @param {string} value @param {() => string} wordsOf the field's name, ID and labels, which cost more to find */
export function looksSecret(value, wordsOf) {
  const [mayBeCard, mayBeCode] = [CARD_NUMBER.test(value), CODE.test(value)];
  if (!mayBeCard && !mayBeCode) return false;
  const given = wordsOf();
  const split = given.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/([a-zA-Z])(\d)/g, "$1 $2");
  const words = split.toLowerCase().replace(/[\s_.[\]-]+/g, " ");
  if ((mayBeCode && CODE_WORDS.test(words)) || (mayBeCard && CARD_WORDS.test(words))) return true;
  // One order number in ten has a right check digit too, so that alone is not enough.
  const digits = value.replace(/[\s-]/g, "");
  return /card\b|\b(cc|pan)\b|卡/.test(words) && /^\d{13,19}$/.test(digits) && passesLuhn(digits);
}
