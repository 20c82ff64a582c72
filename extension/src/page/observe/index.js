export { changeOperations as observeOperations } from "../changes/index.js";
