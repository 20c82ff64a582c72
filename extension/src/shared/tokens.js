// Guesses at the o200k tokens of a text. The weights were measured on prose, on code and on random text of each kind.

/** The 3,755 Chinese characters in everyday use, which are the first level of the GB 2312 table. @type {Set<number> | undefined} */
let everydayHan;

/** @param {number} code */
function isEverydayHan(code) {
  if (!everydayHan) {
    const pairs = Array.from({ length: 3755 }, (_, at) => [0xb0 + Math.floor(at / 94), 0xa1 + (at % 94)]);
    const characters = new TextDecoder("gbk").decode(new Uint8Array(pairs.flat()));
    everydayHan = new Set([...characters].map((character) => character.charCodeAt(0)));
  }
  return everydayHan.has(code);
}

/** A rare character takes up to a token for each of its bytes. @param {number} code of one that is not ASCII */
function tokensOfWide(code) {
  if (code >= 0x4e00 && code <= 0x9fff) return isEverydayHan(code) ? 1.35 : 2.1;
  if ((code >= 0x3000 && code <= 0x30ff) || (code >= 0xff01 && code <= 0xff1f)) return 1.25;
  if ((code >= 0x390 && code <= 0x45f) || (code >= 0x5d0 && code <= 0x64a)) return 1;
  if (code >= 0x300 && code <= 0x36f) return 3;
  const isOfPair = code >= 0xd800 && code <= 0xdfff;
  return code < 0x800 || isOfPair || (code >= 0x900 && code <= 0xe7f) ? 2 : code >= 0xac00 && code <= 0xd7a3 ? 2.3 : 3;
}

/** @param {number} code */
function kindOf(code) {
  if (code >= 97 && code <= 122) return "aeiouy".includes(String.fromCharCode(code)) ? "vowel" : "consonant";
  if (code >= 48 && code <= 57) return "digit";
  return code === 32 ? "space" : code >= 65 && code <= 90 ? "capital" : "sign";
}

const ASCII_KINDS = Array.from({ length: 128 }, (_, code) => kindOf(code));

/** A cautious guess at a character's share of an o200k token. Words are cheap, and codes that mix letters and digits are not. @param {string} text @param {number} at */
export function tokensAt(text, at) {
  const code = text.charCodeAt(at);
  if (code > 127) return tokensOfWide(code);
  if (code < 32) return code === 10 || code === 9 ? 1 : 3.5;
  const [kind, before] = [ASCII_KINDS[code], ASCII_KINDS[text.charCodeAt(at - 1)]];
  if (kind === "digit") return before === "digit" ? 0.35 : before === "space" ? 1.7 : 1;
  if (kind === "space") return 0.3;
  if (before === "digit") return 1;
  if (kind === "capital" || kind === "sign") return 0.85;
  return kind === "consonant" && before !== "vowel" && before !== "space" ? 0.65 : 0.3;
}
