// A stand-in for the `chrome` global. Import it before any module of the worker.
import "./clock.js";
import { readFileSync } from "node:fs";

// Node 20 lacks this.
Promise.withResolvers ??= () => {
  const deferred = {};
  deferred.promise = new Promise((resolve, reject) => Object.assign(deferred, { resolve, reject }));
  return deferred;
};

function event() {
  const listeners = [];
  const emit = (...args) => {
    for (const listener of listeners) listener(...args);
  };
  return { addListener: (listener) => listeners.push(listener), emit };
}

/** Any `onSomething` of an API is an event. A test sets the methods that it needs. */
function api(methods = {}) {
  return new Proxy(methods, {
    get(target, name) {
      if (/^on[A-Z]/.test(name)) target[name] ??= event();
      return target[name];
    },
  });
}

export const tab = (id) => ({ id, url: "https://example.test/", title: "", active: true, windowId: 1 });

export const storage = {};

globalThis.chrome = {
  debugger: api({ attach: async () => {}, detach: async () => {}, sendCommand: async () => ({}) }),
  downloads: api(),
  runtime: api(),
  scripting: api({ executeScript: async () => [] }),
  storage: {
    session: { get: async () => ({}), set: async () => {}, remove: async () => {} },
    local: {
      get: async () => structuredClone(storage),
      set: async (items) => void Object.assign(storage, structuredClone(items)),
      remove: async (key) => void delete storage[key],
    },
  },
  tabs: api({ get: async (id) => tab(id), query: async () => [tab(1)] }),
  webNavigation: api(),
  webRequest: api(),
  windows: api({ WINDOW_ID_NONE: -1 }),
};

// The worker fetches only its own files.
globalThis.fetch = async (path) => ({
  json: () => JSON.parse(readFileSync(new URL(`../src${path}`, import.meta.url))),
});

let lastCall = 0;

/** A call as Cubby sends it. */
export function request(method, params) {
  return { id: ++lastCall, method, params, caller: { id: "a", name: "test" }, timeoutMs: 30_000, sentAt: Date.now() };
}
