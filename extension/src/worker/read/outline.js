// Stands in until its last user reads the tree.
export { readPage as readOutline } from "./read.js";
