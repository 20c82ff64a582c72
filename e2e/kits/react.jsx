import { useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { offer } from "./sweep.js";

/** Offers rows whose `draw` takes the value and its setter. A row's `format` spells its dates. */
export function offerReact(rows) {
  const root = createRoot(document.getElementById("field"));
  let model;
  function Field({ row }) {
    const [value, set] = useState(row.start);
    model = [value].flat().map((part) => part?.format?.(row.format) ?? part ?? "");
    return row.draw(value, set);
  }
  offer(
    rows,
    (row) => flushSync(() => root.render(<Field key={row.name} row={row} />)),
    () => model.join(),
  );
}
