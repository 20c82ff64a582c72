// The judges' own observer. It runs in a world of its own in each frame, and shares no code with Cubby.
// Through the binding `tellJudge` it reports input, each sign of change, and the new texts that a person could have read.
const SAMPLE_MS = 60;
const SAMPLES = 20;

function tell(kind, text = "") {
  tellJudge(`${kind} ${text}`);
}

function notePointer(event) {
  globalThis.pointed = event.composedPath()[0];
  tell("pointer");
}

addEventListener("pointermove", notePointer, true);
for (const type of ["focusin", "keydown", "beforeinput", "input"]) addEventListener(type, () => tell("input"), true);
for (const type of ["transitionrun", "transitionend", "animationend"])
  addEventListener(type, () => tell("change"), true);

/** The elements whose own text may have appeared, with how often each was sampled and seen. */
const watched = new Map();
// Unlike a bounding box, an intersection leaves out what the ancestors cut off.
const intersections = new IntersectionObserver(
  (entries) => {
    for (const { target, intersectionRect } of entries) {
      const watch = watched.get(target);
      if (watch) watch.hasRoom = intersectionRect.width > 4 && intersectionRect.height > 4;
    }
  },
  { threshold: [0, 0.5, 1] },
);
let timer;
/** A script may keep a menu open for a moment after the pointer has left it. */
let pressed = null;
addEventListener("pointerdown", ({ target }) => (pressed = target), true);

function describe(element, { isNew }) {
  const name = [element.localName, ...element.classList].join(".");
  if (isNew) return name;
  const row = element.closest("tr, li, [role=row]");
  if (row?.matches(":hover")) return `${name}[old-text-in-hovered-row]`;
  if (row?.matches(":focus-within") && element.closest("a[href], button")) return `${name}[old-control-in-focused-row]`;
  const menu = element.closest("li li a[href]")?.closest("li").parentElement.closest("li");
  return element.closest("li:hover li a[href]") || menu?.contains(pressed) ? `${name}[old-link-in-hovered-menu]` : name;
}

function sample() {
  for (const [element, watch] of watched) {
    const isSeen = watch.hasRoom && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    // A shadow root draws its host's text only through a slot, and a text area draws its first text only until it is edited.
    const isEdited = element instanceof HTMLTextAreaElement && element.value !== element.defaultValue;
    const isDrawn = (node) => node instanceof Text && !isEdited && (!element.shadowRoot || node.assignedSlot);
    const texts = [...element.childNodes].filter(isDrawn).map((node) => node.data);
    const text = isSeen ? texts.join(" ").trim() : "";
    // Nobody reads a text that is gone by the next sample.
    const hasStayed = text !== "" && text === watch.text;
    if (hasStayed) tell("text", `${describe(element, watch)}\t${text}`);
    watch.text = text;
    if (hasStayed || ++watch.samples > SAMPLES) {
      watched.delete(element);
      intersections.unobserve(element);
    }
  }
  timer = watched.size > 0 ? setTimeout(sample, SAMPLE_MS) : undefined;
}

function watchTextsIn(root, isNew) {
  // A change to something this large is a new page or a theme, and no message.
  if (!(root instanceof Element) || root.getElementsByTagName("*").length > 100) return;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || watched.has(element)) continue;
    watched.set(element, { samples: 0, isNew });
    intersections.observe(element);
  }
  if (timer === undefined) timer = setTimeout(sample, SAMPLE_MS);
}

function observe() {
  new MutationObserver((records) => {
    tell("change");
    const added = records.flatMap(({ type, target, addedNodes }) =>
      type === "characterData" ? target : [...addedNodes],
    );
    for (const node of new Set(added)) watchTextsIn(node instanceof Text ? node.parentElement : node, true);
    const restyled = records.filter(({ type }) => type === "attributes").map(({ target }) => target);
    for (const element of new Set(restyled)) watchTextsIn(element, false);
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "style", "hidden", "open"],
  });
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", observe);
else observe();
