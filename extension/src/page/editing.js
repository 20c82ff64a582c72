// Selects, copies and replaces the text of an editor.

/** These give an editor input by script. */
export const editorInputs = {};
