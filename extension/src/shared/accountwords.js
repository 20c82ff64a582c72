// Tells the name of an account from what pages show in its place.

const SIGN_IN = "(sign|log)[ -]?(in|on|up)|register|create (an )?account|anmelden|se connecter|iniciar sesión";
const NOBODY = new RegExp(
  [
    String.raw`(^|\P{L})(${SIGN_IN}|not (signed|logged) in|(signed|logged) out)[\s.!>›»]*$`,
    String.raw`^(please )?(sign|log) in (to|with|here|now)\b`,
    "^((hi|hello|welcome),? )?(guest|anonymous|visitor)[.!]?$",
    "[请請未]登[录錄入陆]|((?<!退出|已)登[录錄入陆]|注册|註冊|ログイン)$|^(游客|遊客|访客|訪客)$",
  ].join("|"),
  "iu",
);
const WAIT =
  /^[\s.…·•_–—-]+$|^(loading|please wait|signing in|logging in|checking)([\s.…]|$)|加载|載入|登录中|请稍|\{\{.*\}\}|^(undefined|null)$/i;

/** Gives "nobody" for words such as "Sign in", "wait" for a placeholder, and "" for what may be a name. @param {string} text */
export function meaningOf(text) {
  if (WAIT.test(text)) return "wait";
  return NOBODY.test(text) ? "nobody" : "";
}
