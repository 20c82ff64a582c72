export const observeOperations = {};
