import { baseKeymap } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState, Plugin } from "prosemirror-state";
import { EditorView } from "prosemirror-view";

// The app refuses any text with a forbidden word.
const refusal = new Plugin({ filterTransaction: (change) => !change.doc.textContent.includes("FORBIDDEN") });
const state = EditorState.create({ schema, plugins: [keymap(baseKeymap), refusal] });
const view = new EditorView(document.getElementById("app"), { state, attributes: { style: "white-space: pre-wrap" } });
window.tree = () => view.state.doc.toString();
window.model = () => view.state.doc.textBetween(0, view.state.doc.content.size, "\n", "\n");
const paragraphOf = (line) => schema.node("paragraph", null, line ? schema.text(line) : null);
window.load = (text) =>
  view.dispatch(view.state.tr.replaceWith(0, view.state.doc.content.size, text.split("\n").map(paragraphOf)));
