// Tells by its name whether a key holds a secret.

const SECRET =
  /token(?!i[sz])|pass ?w(or)?d|pass ?(phrase|code)|secret(?!ar)|credential|csrf|xsrf|(api|access|private|signing|encryption|auth|app|session|license) ?key|sess(ion)? ?id|\b(pwd|jwt|t?otp|cv[vc]2?|bearer|(wp)?nonce)\b|\b(authorization|cookies?)$|\b(card|cc) ?(number|num|no)\b|\b(auth|authorization|security|verification|recovery|backup) codes?\b|^(pass|pw|pin|sid)$|密[码碼钥鑰]|口令|令牌|[验驗][证證][码碼]/;
/** These say something about a secret, and are none. */
const ABOUT = / (type|count|at|in|expires|expiry|expiration|length|policy|enabled|required)$/;

/** "text" is for a key whose text is a secret, but whose number or object is data. @param {string} key @returns {"any" | "text" | undefined} */
export function secrecyOf(key) {
  const parted = key.slice(-200).replace(/([a-z\d])([A-Z])/g, "$1 $2");
  const words = parted
    .toLowerCase()
    .replace(/%5[bd]|[^\p{L}\p{N}]/gu, " ")
    .replace(/ +/g, " ")
    .trim();
  if (ABOUT.test(words)) return undefined;
  if (/(^| )(session|auth)$|(total|prompt|completion|input|output|max) tokens$/.test(words)) return "text";
  return SECRET.test(words) ? "any" : undefined;
}
