// Stands in until its last user reads the tree.
import { textOfScope as textOf } from "./scope.js";

export { scopeOf } from "./scope.js";

/** @param {Element} scope @param {unknown} _reader */
export const textOfScope = (scope, _reader) => textOf(scope);
