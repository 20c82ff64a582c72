export const extractOperations = {};
