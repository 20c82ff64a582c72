export const outlineOperations = {};
