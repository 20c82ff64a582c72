import { pagerOperations } from "./pager.js";
import { sweepOperations } from "./sweep.js";

export const extractOperations = { ...sweepOperations, ...pagerOperations };
