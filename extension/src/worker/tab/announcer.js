// No browser API tells an extension that a page has asked for a permission or for one of the browser's boxes, or, without the debugger, opened a dialog.
// So in tabs that an agent works in, the functions that ask are wrapped. They behave as before, and announce each call.

/** Runs in the page's own world. content/prompts.js hears its events. @param {"permission" | "dialog"} kind */
function announceCalls(kind) {
  const event = `cubby-${kind}`;
  if (!dispatchEvent(new Event(`${event}-wrapped`, { cancelable: true }))) return;
  addEventListener(`${event}-wrapped`, (probe) => probe.preventDefault());
  const announce = (/** @type {object} */ detail) => dispatchEvent(new CustomEvent(event, { detail }));

  /** @param {object | undefined} owner @param {string} method @param {(call: (args: unknown[]) => unknown, args: unknown[]) => unknown} around */
  function wrap(owner, method, around) {
    /** @type {unknown} */
    const original = owner && Reflect.get(owner, method);
    if (!owner || typeof original !== "function") return;
    /** @type {ProxyHandler<Function>} */
    const handler = { apply: (_, self, args) => around((given) => Reflect.apply(original, self, given), args) };
    Reflect.set(owner, method, new Proxy(original, handler));
  }

  if (kind === "dialog") {
    for (const dialog of ["alert", "confirm", "prompt"]) {
      wrap(window, dialog, (call, args) => {
        announce({ dialog, message: String(args[0] ?? "") });
        const answer = call(args);
        announce({});
        return answer;
      });
    }
    return;
  }

  /** @param {object | undefined} owner @param {string} method @param {(request: MediaStreamConstraints | undefined) => string} nameOf */
  function wrapPromising(owner, method, nameOf) {
    wrap(owner, method, (call, args) => {
      const name = nameOf(/** @type {MediaStreamConstraints | undefined} */ (args[0]));
      const answer = Promise.resolve(call(args));
      announce({ name, isOpen: true });
      return answer.finally(() => announce({ name, isOpen: false }));
    });
  }
  wrapPromising(globalThis.Notification, "requestPermission", () => "notifications");
  wrapPromising(globalThis.PushManager?.prototype, "subscribe", () => "notifications");
  wrapPromising(globalThis.MediaDevices?.prototype, "getUserMedia", (wanted) =>
    wanted?.video ? "camera" : "microphone",
  );
  wrapPromising(Navigator.prototype, "requestMIDIAccess", () => "midi");
  for (const method of ["read", "readText"])
    wrapPromising(globalThis.Clipboard?.prototype, method, () => "clipboard-read");
  /** Not every browser has these interfaces. @param {string} name */
  const prototypeOf = (name) => Reflect.get(globalThis, name)?.prototype;
  wrapPromising(Reflect.get(globalThis, "IdleDetector"), "requestPermission", () => "idle-detection");
  wrapPromising(window, "queryLocalFonts", () => "local-fonts");
  wrapPromising(window, "getScreenDetails", () => "window-management");
  wrapPromising(Document.prototype, "requestStorageAccess", () => "storage-access");

  /** @param {object | undefined} owner @param {string} methods @param {string | ((options?: CredentialRequestOptions) => string | undefined)} box */
  function wrapBox(owner, methods, box) {
    for (const method of methods.split(" ")) {
      wrap(owner, method, (call, args) => {
        const name = typeof box === "string" ? box : box(/** @type {CredentialRequestOptions | undefined} */ (args[0]));
        if (!name) return call(args);
        const answer = Promise.resolve(call(args));
        announce({ name, isOpen: true, isBox: true });
        return answer.finally(() => announce({ name, isOpen: false, isBox: true }));
      });
    }
  }
  wrapBox(prototypeOf("CredentialsContainer"), "get create", (options) => {
    // A conditional request waits behind a field's suggestions, and shows no box.
    if (!options || options.mediation === "conditional" || options.mediation === "silent") return undefined;
    if (options.publicKey) return "passkey";
    return "identity" in options || "digital" in options ? "account" : undefined;
  });
  wrapBox(prototypeOf("PaymentRequest"), "show", "payment");
  wrapBox(prototypeOf("MediaDevices"), "getDisplayMedia", "screen");
  for (const owner of ["USB", "HID", "Bluetooth"]) wrapBox(prototypeOf(owner), "requestDevice", "device");
  wrapBox(prototypeOf("Serial"), "requestPort", "device");
  wrapBox(prototypeOf("PresentationRequest"), "start", "device");
  wrapBox(window, "showOpenFilePicker showSaveFilePicker showDirectoryPicker", "file");
  wrapBox(prototypeOf("FileSystemHandle"), "requestPermission", "file");
  wrapBox(Navigator.prototype, "share", "share");
  wrapBox(prototypeOf("BeforeInstallPromptEvent"), "prompt", "install");

  for (const method of ["getCurrentPosition", "watchPosition"]) {
    wrap(globalThis.Geolocation?.prototype, method, (call, [found, failed, options]) => {
      if (typeof found !== "function") return call([found]);
      const ending = (/** @type {unknown} */ callback) => (/** @type {unknown} */ outcome) => {
        announce({ name: "geolocation", isOpen: false });
        if (typeof callback === "function") callback(outcome);
      };
      announce({ name: "geolocation", isOpen: true });
      return call([ending(found), ending(failed), options]);
    });
  }
}

/** The script that the debugger runs in each document of a tab. */
export const PERMISSION_ANNOUNCER = `(${announceCalls})("permission")`;

/** Wraps the functions of a page that refuses the debugger. @param {number} tabId */
export function announceWithoutDebugger(tabId) {
  const inject = (/** @type {"permission" | "dialog"} */ kind) =>
    chrome.scripting.executeScript({
      target: { tabId, allFrames: true },
      world: "MAIN",
      injectImmediately: true,
      func: announceCalls,
      args: [kind],
    });
  return Promise.allSettled([inject("permission"), inject("dialog")]);
}
