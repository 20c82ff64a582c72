import { createRoot } from "react-dom/client";

export const inside = (name) => (
  <div>
    Inside {name}{" "}
    <button type="button" data-layer={name} onClick={() => report(name)}>
      Use {name}
    </button>
  </div>
);

/** Gives the page show(name), which opens that layer and closes the others. */
export function mount(draw) {
  const root = createRoot(document.getElementById("app"));
  window.show = (name) => root.render(draw(name));
  window.show("");
}
