import { checkFocusPath, onTarget } from "../frames/target.js";
import { act, awaitEdit } from "../input/deliver.js";
import { parseStroke, strokeEvents, strokeInit } from "../input/keyboard.js";
import { CONFIRMED } from "../input/sender.js";
import { clipboardKeyOf } from "../person/turns.js";

/** @type {import("./tool.js").TabTool<"press">} */
export const press = {
  needs: "page",
  acts: true,
  mayAskForFiles: true,
  check: ({ key }) => void parseStroke(key),
  async run(step, { key, selector, input }) {
    const stroke = parseStroke(key);
    const edits = /^(Backspace|Delete)$/.test(stroke.key) || stroke.text.trim() !== "";
    const clipboard = clipboardKeyOf(step, stroke);
    if (stroke.key === "Enter") await awaitEdit(step);
    return act(step, input, {
      real: {
        async aim() {
          const { frameId, path } = await onTarget(step, "aimKey", { selector, key: stroke.key, edits, clipboard });
          await checkFocusPath(step, path);
          return frameId;
        },
        async send(frameId, sender) {
          await sender.real(strokeEvents(stroke));
          return (await sender.confirm(frameId, "key")).delivery;
        },
      },
      scripted: {
        aim: () => onTarget(step, "checkKeyTarget", { selector, key: stroke.key, edits }),
        async send({ frameId, rest }, sender) {
          const args = {
            selector: rest,
            key: stroke.key,
            edits,
            clipboard,
            init: strokeInit(stroke),
            text: stroke.text,
          };
          return (await sender.scripted(frameId, "pressByScript", args)) ? CONFIRMED : sender.judge(undefined, "key");
        },
      },
    });
  },
};
