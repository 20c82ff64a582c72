import { EditorState } from "@codemirror/state";
import { basicSetup, EditorView } from "codemirror";

// The app refuses any text with a forbidden word.
const refusal = EditorState.changeFilter.of((change) => !change.newDoc.toString().includes("FORBIDDEN"));
const pane = EditorView.theme({ "&": { height: "300px" } });
const view = new EditorView({ parent: document.getElementById("app"), extensions: [basicSetup, refusal, pane] });
window.model = () => view.state.doc.toString();
window.load = (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
window.select = (anchor, head) => view.dispatch({ selection: { anchor, head } });
window.scrollPane = (top) => view.scrollDOM.scrollTo({ top });
window.place = () => [view.state.selection.main.anchor, view.state.selection.main.head, view.scrollDOM.scrollTop];
