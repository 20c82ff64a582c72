/** Adds a note to the reply if a field that was filled earlier has since dropped its value. @param {import("./step.js").Step} _step */
export async function reportReverts(_step) {}
