// Reads [argument, value, filled] triples, fails unless each filled argument gives its value back, and prints their number.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { parseSelector } from "../../../extension/src/page/selectors/parse.js";

const cases = JSON.parse(readFileSync(0, "utf8"));
for (const [argument, value, filled] of cases) {
  if (argument === "expression") {
    assert.equal(runInThisContext(filled), value, filled);
  } else if (argument === "selector") {
    const steps = parseSelector(filled).map((step) => `${step.kind}=${step.value}`);
    assert.deepEqual(steps, [`row=${value.trim()}`, "text=Edit"], filled);
  } else {
    const { host, pathname, searchParams, hash } = new URL(filled);
    const path = pathname.split("/").map(decodeURIComponent);
    assert.deepEqual([host, ...path, decodeURIComponent(hash)], ["a.example", "", "o", value, "edit", `#${value}`]);
    assert.deepEqual([...searchParams].flat(), ["q", value, "z", "1"]);
  }
}
process.stdout.write(String(cases.length));
