// No browser API tells an extension that a page has asked for a permission or for one of the browser's boxes, or, without the debugger, opened a dialog.
// So in tabs that an agent works in, the functions that ask are wrapped. They behave as before, and announce each call.
import { runInMainWorld } from "./inject.js";

/** Runs in the page's own world. content/prompts.js hears its events. @param {"permission" | "dialog"} kind */
function announceCalls(kind) {
  const event = `cubby-${kind}`;
  if (!dispatchEvent(new Event(`${event}-wrapped`, { cancelable: true }))) return;
  addEventListener(`${event}-wrapped`, (probe) => probe.preventDefault());
  const announce = (/** @type {object} */ detail) => dispatchEvent(new CustomEvent(event, { detail }));

  /** Skips a function that this browser lacks. @param {string} path from the window @param {(call: (args: unknown[]) => unknown, args: unknown[]) => unknown} around */
  function wrap(path, around) {
    const names = path.split(".");
    const method = names.pop() ?? "";
    const owner = names.reduce((object, name) => object && Reflect.get(object, name), /** @type {object} */ (window));
    /** @type {unknown} */
    const original = owner && Reflect.get(owner, method);
    if (typeof original !== "function") return;
    /** @type {ProxyHandler<Function>} */
    const handler = { apply: (_, self, args) => around((given) => Reflect.apply(original, self, given), args) };
    Reflect.set(owner, method, new Proxy(original, handler));
  }

  if (kind === "dialog") {
    for (const dialog of ["alert", "confirm", "prompt"]) {
      wrap(dialog, (call, args) => {
        announce({ dialog, message: String(args[0] ?? "") });
        const answer = call(args);
        announce({});
        return answer;
      });
    }
    return;
  }

  /** What each function asks for, which may depend on its first argument. @typedef {Record<string, string | ((options: any) => string | undefined)>} Askers */
  /** @type {Askers} */
  const permissions = {
    "Notification.requestPermission": "notifications",
    "PushManager.prototype.subscribe": "notifications",
    "MediaDevices.prototype.getUserMedia": (wanted) => (wanted?.video ? "camera" : "microphone"),
    "Navigator.prototype.requestMIDIAccess": "midi",
    "Clipboard.prototype.read": "clipboard-read",
    "Clipboard.prototype.readText": "clipboard-read",
    "IdleDetector.requestPermission": "idle-detection",
    "Document.prototype.requestStorageAccess": "storage-access",
    queryLocalFonts: "local-fonts",
    getScreenDetails: "window-management",
  };
  /** @param {CredentialRequestOptions} [options] */
  function credentialBox(options) {
    // A conditional request waits behind a field's suggestions, and shows no box.
    if (!options || options.mediation === "conditional" || options.mediation === "silent") return undefined;
    if (options.publicKey) return "passkey";
    return "identity" in options || "digital" in options ? "account" : undefined;
  }
  /** @type {Askers} */
  const boxes = {
    "CredentialsContainer.prototype.get": credentialBox,
    "CredentialsContainer.prototype.create": credentialBox,
    "PaymentRequest.prototype.show": "payment",
    "MediaDevices.prototype.getDisplayMedia": "screen",
    "USB.prototype.requestDevice": "device",
    "HID.prototype.requestDevice": "device",
    "Bluetooth.prototype.requestDevice": "device",
    "Serial.prototype.requestPort": "device",
    "PresentationRequest.prototype.start": "device",
    "FileSystemHandle.prototype.requestPermission": "file",
    "Navigator.prototype.share": "share",
    "BeforeInstallPromptEvent.prototype.prompt": "install",
    showOpenFilePicker: "file",
    showSaveFilePicker: "file",
    showDirectoryPicker: "file",
  };
  for (const [path, asked] of Object.entries({ ...permissions, ...boxes })) {
    const isBox = path in boxes;
    wrap(path, (call, args) => {
      const name = typeof asked === "string" ? asked : asked(args[0]);
      if (!name) return call(args);
      const answer = Promise.resolve(call(args));
      announce({ name, isBox, isOpen: true });
      return answer.finally(() => announce({ name, isBox, isOpen: false }));
    });
  }

  for (const method of ["getCurrentPosition", "watchPosition"]) {
    wrap(`Geolocation.prototype.${method}`, (call, [found, failed, options]) => {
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
  const target = { tabId, allFrames: true };
  return Promise.allSettled([
    runInMainWorld(target, announceCalls, "permission"),
    runInMainWorld(target, announceCalls, "dialog"),
  ]);
}
