import { HeadingNode, QuoteNode, registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor, TextNode } from "lexical";

const root = document.getElementById("app");
root.contentEditable = "true";
const editor = createEditor({ nodes: [HeadingNode, QuoteNode] });
editor.setRootElement(root);
registerRichText(editor);
editor.update(() => $getRoot().append($createParagraphNode()));
const blocks = () => $getRoot().getChildren();
window.model = () => editor.read(() => blocks().map((block) => block.getTextContent())).join("\n");
const describe = ({ type, text, format, children }) =>
  children ? `${type}(${children.map(describe).join(", ")})` : `${format || ""}${JSON.stringify(text)}`;
window.tree = () => describe(editor.getEditorState().toJSON().root);
const paragraphOf = (line) => $createParagraphNode().append($createTextNode(line));
window.load = (text) =>
  editor.update(
    () =>
      $getRoot()
        .clear()
        .append(...text.split("\n").map(paragraphOf)),
    { discrete: true },
  );
// The app masks a forbidden word.
editor.registerNodeTransform(TextNode, (node) => {
  if (node.getTextContent().includes("FORBIDDEN"))
    node.setTextContent(node.getTextContent().replace("FORBIDDEN", "***"));
});
