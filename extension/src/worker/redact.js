// A tab at http://name:secret@host passes that secret on to its address, its links and the errors that quote them.

const ADDRESS_FIELDS = new Set(["url", "href", "title", "message", "note"]);

/** Removes the name and password from the addresses in a reply. A `value` is the page's or the script's, and stays exact. @param {unknown} reply */
export function redactCredentials(reply) {
  if (typeof reply !== "object" || reply === null) return;
  for (const [key, field] of /** @type {[string, unknown][]} */ (Object.entries(reply))) {
    if (typeof field !== "string") {
      if (key !== "value") redactCredentials(field);
    } else if (ADDRESS_FIELDS.has(key) && field.includes("@")) {
      Reflect.set(reply, key, field.replace(/(https?:\/\/)[^/?#\s]*@/gi, "$1"));
    }
  }
}
