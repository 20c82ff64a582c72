// The guard's part that holds back a page's new tabs and windows, each of which takes the system's focus. See turn.js.
// ../person/heldwindows.js decides what becomes of them.

export function guardWindows() {
  /** @type {import("./turn.js").Kit & {hasWindows?: boolean}} */
  const kit = Reflect.get(window, Symbol.for("cubby.turn"));
  if (kit.hasWindows) return;
  kit.hasWindows = true;
  const { turn, wrap } = kit;
  const [open, submit, click] = [window.open, HTMLFormElement.prototype.submit, HTMLElement.prototype.click];

  /** @param {Window} frame @param {string} name @returns {boolean} */
  function hasFrameNamed(frame, name) {
    try {
      if (Reflect.get(frame, name)?.window || frame.name === name) return true;
    } catch {
      // A frame of another origin tells only the names of its children.
    }
    return Array.from({ length: frame.length }, (_, index) => frame[index]).some((one) => hasFrameNamed(one, name));
  }

  /** Without a gesture, the browser blocks the window itself. @param {string} target */
  function mustHold(target) {
    if (!kit.isAgents() || !turn.order.holdsWindows || !navigator.userActivation.isActive) return false;
    return !/^(|_self|_parent|_top)$/i.test(target) && !hasFrameNamed(top ?? window, target);
  }

  /** Says whether the worker has taken the window on. @param {boolean} isLink it has no opener, so its address is all it needs @param {(opens: boolean) => string} end */
  function hold(isLink, end, sendsReferrer = true) {
    if (!kit.ask({ kind: "window", isLink })) return false;
    const policy = document.querySelector("meta[name=referrer]")?.getAttribute("content");
    const referrer = sendsReferrer && policy !== "no-referrer" && policy !== "same-origin" ? location.href : "";
    turn.held.push({ end: (opens) => ({ url: end(opens), referrer }) });
    return true;
  }

  /** @param {unknown} address */
  const absolute = (address) => (address ? new URL(String(address), document.baseURI).href : "");
  const baseTarget = () => document.querySelector("base[target]")?.getAttribute("target") ?? "";

  /** Does to a window that has opened at last what the page has done to its proxy. @param {Window} real @param {Document} draft @param {((real: Window) => void)[]} queued @param {object} proxy */
  function catchUp(real, draft, queued, proxy) {
    // A sign-in checks that its answer comes from the window that it opened.
    const earlier = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "source")?.get;
    Object.defineProperty(MessageEvent.prototype, "source", {
      get() {
        const source = earlier?.call(this);
        return source === real ? proxy : source;
      },
    });
    for (const part of /** @type {const} */ (["head", "body"]))
      if (draft[part].hasChildNodes()) real.document[part].append(...draft[part].childNodes);
    for (const replay of queued) replay(real);
  }

  // A page expects its window at once. It gets a proxy, which leads to a placeholder until the real window is there.
  wrap(window, "open", (original, [address, name, features = ""]) => {
    const target = String(name ?? "") || "_blank";
    if (!mustHold(target) || !URL.canParse(String(address ?? ""), document.baseURI)) return original();
    let url = absolute(address);
    /** @type {Window | null} */
    let opened = null;
    /** What the page does with its window before that is there. @type {((real: Window) => void)[]} */
    const queued = [];
    /** @param {unknown} next */
    const go = (next) => {
      url = absolute(next);
    };
    /** @param {string} text */
    const write = (text) => queued.push((real) => real.document.write(text));
    const location = Object.defineProperty({ assign: go, replace: go }, "href", { get: () => "about:blank", set: go });
    const draft = document.implementation.createHTMLDocument();
    const close = () => queued.push((real) => real.document.close());
    const placeholder = {
      closed: false,
      document: Object.assign(draft, { open() {}, write, writeln: write, close }),
      addEventListener: (/** @type {Parameters<Window["addEventListener"]>} */ ...given) =>
        queued.push((real) => real.addEventListener(...given)),
      close: () => Object.assign(placeholder, { closed: true }),
      print: () => queued.push((real) => real.print()),
      focus() {},
      blur() {},
      postMessage() {},
    };
    Object.defineProperty(placeholder, "location", { get: () => location, set: go, configurable: true });
    const end = (/** @type {boolean} */ opens) => {
      if (placeholder.closed) return "";
      opened = opens ? open.call(window, url, target, features) : null;
      placeholder.closed = !opened;
      if (opened) catchUp(opened, draft, queued, proxy);
      return url;
    };
    const isLink = /noopener|noreferrer/i.test(features);
    const proxy = new Proxy(placeholder, {
      get(_, key) {
        const value = Reflect.get(opened ?? placeholder, key);
        return opened && typeof value === "function" ? value.bind(opened) : value;
      },
      set(_, key, value) {
        if (!opened && key !== "location") queued.push((real) => Reflect.set(real, key, value));
        return Reflect.set(opened ?? placeholder, key, value);
      },
    });
    if (!hold(isLink, end, !/noreferrer/i.test(features))) return original();
    return isLink ? null : proxy;
  });

  /** @param {Event} event @param {EventTarget[]} path */
  function holdLink(event, path) {
    const link = path.find((one) => one instanceof HTMLAnchorElement || one instanceof HTMLAreaElement);
    if (!link || !turn.order.holdsWindows || !kit.isAgents()) return;
    kit.beforeDefault(event, path, () => {
      const { href, rel, referrerPolicy } = link;
      const target = link.target || baseTarget();
      if (!/^(https?|blob):/.test(href) || link.hasAttribute("download") || !mustHold(target)) return;
      const twin = Object.assign(document.createElement("a"), { href, rel, referrerPolicy, target });
      const end = (/** @type {boolean} */ opens) => {
        if (opens) click.call(twin);
        return href;
      };
      const isLink = target.toLowerCase() === "_blank" && !link.relList.contains("opener");
      const sendsReferrer = !link.relList.contains("noreferrer") && !/^(no-referrer|same-origin)$/.test(referrerPolicy);
      if (hold(isLink, end, sendsReferrer)) event.preventDefault();
    });
  }
  addEventListener("click", (event) => holdLink(event, event.composedPath()), true);
  // The click on a link that is in no document never reaches the window.
  wrap(HTMLElement.prototype, "click", (original, _, element) => {
    const hear = (/** @type {Event} */ event) => holdLink(event, [element]);
    if (!element.isConnected) element.addEventListener("click", hear, { capture: true, once: true });
    return original();
  });

  /** Holds a copy of the form, since the page may change or remove its own. @param {HTMLFormElement} form @param {HTMLElement | null} [submitter] */
  function holdForm(form, submitter) {
    const setting = (/** @type {string} */ name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
    const target = setting("target") || baseTarget();
    if (!mustHold(target) || setting("method")?.toLowerCase() === "dialog") return false;
    const twin = document.createElement("form");
    for (const name of ["method", "enctype", "accept-charset", "rel"]) twin.setAttribute(name, setting(name) ?? "");
    Object.assign(twin, { target, action: absolute(setting("action")) || location.href, hidden: true });
    const [url, isGet] = [new URL(twin.action), twin.method === "get"];
    url.search = "";
    const fields = [...new FormData(form, submitter)].map(([name, value]) => {
      url.searchParams.append(name, typeof value === "string" ? value : value.name);
      if (typeof value === "string")
        return Object.assign(document.createElement("input"), { type: "hidden", name, value });
      const transfer = new DataTransfer();
      if (value.name) transfer.items.add(value);
      return Object.assign(document.createElement("input"), { type: "file", name, files: transfer.files });
    });
    twin.append(...fields);
    return hold(false, (opens) => {
      if (opens) {
        submit.call(document.documentElement.appendChild(twin));
        setTimeout(() => document.documentElement.removeChild(twin));
      }
      return isGet && document.characterSet === "UTF-8" ? url.href : "";
    });
  }
  wrap(HTMLFormElement.prototype, "submit", (original, _, form) => void (holdForm(form) || original()));
  /** @param {SubmitEvent} event */
  function noteSubmit(event) {
    const form = event.target;
    if (!event.isTrusted || !(form instanceof HTMLFormElement) || !turn.order.holdsWindows) return;
    kit.beforeDefault(event, event.composedPath(), () => holdForm(form, event.submitter) && event.preventDefault());
  }
  addEventListener("submit", noteSubmit, true);

  // With a gesture, a page can raise its own window.
  wrap(window, "focus", (original) => (turn.order.holdsWindows && window === top ? undefined : original()));
}
