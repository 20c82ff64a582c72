// Stands in until its last user reads the tree.
export { isListed } from "../tree/controls.js";
export { shownValue } from "../tree/describe.js";
export { openModal } from "../tree/modal.js";
