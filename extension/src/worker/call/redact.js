// Takes out of a reply what no agent is to see: the secret in an address such as http://name:secret@host,
// which a tab passes on to its links and to the errors that quote them, and the addresses of sites that are not allowed.
import { isAllowed, WITHHELD } from "../rules/sites.js";

const ADDRESS_FIELDS = new Set(["url", "href", "title", "message", "note"]);
const ADDRESS = /\b(https?|wss?):\/\/[^\s"]*[^\s".,;)]/gi;

/** Says whether a field has Cubby's own words. A link or a dialog of an allowed page may name any site. @param {string} key @param {string} owner */
function isCubbys(key, owner) {
  return key === "note" || owner === "error" || owner === "navigationFailed";
}

/** A `value` is the page's or the script's, and stays exact. @param {unknown} reply @param {string} [owner] the key that the reply stands under */
export function redact(reply, owner = "") {
  if (typeof reply !== "object" || reply === null) return;
  for (const [key, field] of /** @type {[string, unknown][]} */ (Object.entries(reply))) {
    if (typeof field !== "string") {
      if (key !== "value") redact(field, key);
    } else if (ADDRESS_FIELDS.has(key)) {
      let text = field.includes("@") ? field.replace(/(https?:\/\/)[^/?#\s]*@/gi, "$1") : field;
      if (isCubbys(key, owner)) text = text.replace(ADDRESS, (url) => (isAllowed(url) ? url : WITHHELD));
      if (text !== field) Reflect.set(reply, key, text);
    }
  }
}
