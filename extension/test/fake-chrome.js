// A stand-in for the `chrome` global. Import it before any module of the worker.
import "./clock.js";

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

globalThis.chrome = {
  debugger: api({ attach: async () => {}, detach: async () => {}, sendCommand: async () => ({}) }),
  downloads: api(),
  scripting: api(),
  tabs: api({ get: async (id) => tab(id) }),
  webNavigation: api(),
  webRequest: api(),
  windows: api({ WINDOW_ID_NONE: -1 }),
};

let lastCall = 0;

/** A call as Cubby sends it. */
export function request(method, params) {
  return { id: ++lastCall, method, params, caller: { id: "a", name: "test" }, timeoutMs: 30_000, sentAt: Date.now() };
}
