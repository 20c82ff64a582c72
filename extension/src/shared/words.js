/** Gives a message's text, with `subject` in the place of {subject}. @typedef {(name: string, subject?: string) => string} Translator */

/**
 * chrome.i18n would follow the browser's language, not Cubby's.
 * @param {string} language @returns {Promise<Translator>}
 */
export async function translator(language) {
  const messages = await (await fetch(`/_locales/${language === "zh-CN" ? "zh_CN" : "en"}/messages.json`)).json();
  return (name, subject = "") => messages[name].message.replace("{subject}", () => subject);
}
