export const chooseOperations = {};
export const chooseInputs = {};
