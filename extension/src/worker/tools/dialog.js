import { Absent, Failure } from "../call/failure.js";
import { foreignDialog } from "../call/step.js";
import { Sender } from "../input/sender.js";
import { isFromAllowedSites } from "../rules/sites.js";

/** @type {import("./tool.js").TabTool<"dialog">} */
export const dialog = {
  needs: "tab",
  acts: true,
  intent: () => "answers",
  /** @returns {Promise<import("./tool.js").Result<"dialog">>} */
  async run(step, { accept, text }) {
    const { session } = step;
    const answered = session.dialog;
    if (answered && !isFromAllowedSites(answered)) throw foreignDialog();
    if (!answered && session.prompts.current)
      throw new Failure(
        "invalid_argument",
        "The page has no dialog, and Cubby answers none of the browser's own prompts.",
      );
    if (answered && !session.debugger.attached) {
      throw new Failure(
        "page_not_accessible",
        `The browser refuses its debugger on this page (${session.debugger.refusal}), so Cubby cannot answer its ${answered.type}. Ask the user to answer it. Navigating or reloading declines it.`,
      );
    }
    if (!answered) {
      throw new Absent(
        "invalid_argument",
        "Cubby sees no dialog in this tab. Check tabId. One that opened before Cubby first touched the tab has to be answered by the user, or cleared by navigating.",
      );
    }
    await new Sender(step).direct(() => {
      if (answered.type === "beforeunload" && accept) step.effects?.navigation.expect();
      return session.debugger.send("Page.handleJavaScriptDialog", {
        accept,
        promptText: text ?? answered.defaultPrompt,
      });
    });
    return { answered: { ...answered, accept } };
  },
};
