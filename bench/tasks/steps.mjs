// The words in which a task is described once, for all products.
//
// A task has its `words`, as a user would give them, and `run(agent)`, which takes turns. A turn is a list of steps that
// an agent can plan at once, and it ends in `look`, `read` or `confirm`. A step may name a control that the task's
// words quote. Any other has to be named in a reply that the product has already given.

const target = (role, name, more) => ({ role, name, ...more });

export const open = (url) => ({ kind: "open", url });
export const press = (key) => ({ kind: "press", key });

/**
 * `more` may give the `row` that holds the control, or `last` for the last of several with that name.
 * A field that a product gives no name is found as the one `before` another control. `isOpening` says that its dialog may still be moving.
 */
export const click = (role, name, more) => ({ kind: "click", target: target(role, name, more) });
export const fill = (name, value, more) => ({ kind: "fill", target: target("textbox", name, more), value });
/** Fills a field that has no name: the one before the field with this name. */
export const fillBefore = (name, value) => fill("Text", value, { before: target("textbox", name) });
export const tick = (name) => ({ kind: "tick", target: target("checkbox", name) });

/** Picks in the browser's own select. */
export const select = (name, value) => ({ kind: "select", target: target("combobox", name), value });

/** Picks in a custom list. `more.shows` is the text on the closed field, where that takes the click and the field does not. */
export const choose = (name, options, more) => ({ kind: "choose", target: target("combobox", name, more), options });

/** Closes a list that stays open after a choice, by a click on a field. */
export const leaveList = (name) => ({ ...click("textbox", name), leavesList: true });

/** Waits for the end of a streamed answer. A product that cannot tell the end by itself is given the text that marks it. */
export const streamed = (text) => ({ kind: "streamed", text });

/** Looks at the controls. `text` shows that the page is ready. `about` are words of the task that a search can use instead. */
export const look = (text, ...about) => ({ kind: "look", text, about });

/** Like `look`, for the page's text. */
export const read = (text, ...about) => ({ kind: "read", text, about });

/** Says of a `read` that its text is in a frame. */
export const inFrame = (end) => ({ ...end, isInFrame: true });

/** Waits for a quoted text that proves the task done. */
export const confirm = (text) => ({ kind: "confirm", text });
