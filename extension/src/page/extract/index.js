export { extractOperations } from "./sweep.js";
