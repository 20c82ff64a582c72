// Recognises Cubby's own address, where the person's window is served and no agent may be.

/**
 * Says whether an origin, as the browser writes it, is Cubby's listener. By default that is this document's.
 * control_exec sends this function's text to the page, so it uses nothing outside it.
 * @param {number} port @param {string} [place]
 */
export function isCubbysOrigin(port, place = location.protocol === "about:" ? origin : location.origin) {
  // Another name for this computer gets nothing, because the listener refuses it as a foreign host.
  const local =
    /^\w+:\/\/(?:(?:.+\.)?localhost\.*|127(?:\.\d+){3}|0\.0\.0\.0|\[::(?:1?|ffff:(?:7f..:\w+|0:0))\])(?::(\d+))?$/;
  const match = local.exec(place);
  return match ? +(match[1] ?? 80) === port : false;
}
