// What a person can see of a page.

/** @param {Element} element */
export function isVisible(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const hasArea = (/** @type {Element} */ box) => {
    const { width, height } = box.getBoundingClientRect();
    return width > 0 && height > 0;
  };
  return hasArea(element) || [...element.querySelectorAll(":scope > *")].some(hasArea);
}

/** The box that a person would click: the element, or the label that stands for a hidden one. @param {Element} element */
export function clickableBoxOf(element) {
  if (isVisible(element)) return element;
  return [...((element instanceof HTMLInputElement && element.labels) || [])].find(isVisible) ?? null;
}
