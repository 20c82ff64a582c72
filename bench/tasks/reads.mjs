// Measures single reads: the tokens of a page, the time of an outline, and the size of the largest replies.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { quantile, timed } from "../harness.mjs";
import { article, servePages, table } from "../pages.mjs";
import { tokens } from "./agent.mjs";
import { printTable, ratio } from "./report.mjs";

const MOST_TOKENS = 20_000;
const MOST_CHARACTERS = 40_000;
const SAMPLES = 9;

const call = (product, tool, args) =>
  product.call(`browserIsolation_control_${tool}`, { isolationName: "Bench", ...args });

async function show(product, url) {
  await product.navigate(url);
  await product.settle?.();
}

/** Reads until two reads agree, so that both products are measured on the finished page. */
export async function pageTokens(product, driver, url) {
  await show(product, url);
  for (let before; ; await sleep(400)) {
    const count = tokens((await driver.wholePage(product)).join("\n"));
    if (count === before) return count;
    before = count;
  }
}

export async function outlineTimes(product) {
  const pages = {
    "An article of 40 sections": article(40),
    "An article of 400 sections": article(400),
    "A table of 500 rows": table(500),
    "A table of 5,000 rows": table(5000),
    "A table of 50,000 rows": table(50_000),
  };
  const { server, url } = await servePages({ ...Object.values(pages) });
  const rows = [];
  let smaller;
  try {
    for (const [index, name] of Object.keys(pages).entries()) {
      await show(product, url(index));
      const ms = { json: [], outline: [] };
      for (let round = 0; round <= SAMPLES; round++)
        for (const format in ms) ms[format].push((await timed(() => call(product, "page", { format }))).ms);
      const [json, outline] = Object.values(ms).map((samples) => quantile(samples.slice(1), 0.5));
      const kind = name.split(" of ")[0];
      rows.push([
        name,
        json.toFixed(0),
        outline.toFixed(0),
        ratio(outline, json),
        smaller?.kind === kind ? ratio(outline, smaller.outline) : "",
      ]);
      smaller = { kind, outline };
    }
  } finally {
    server.close();
  }
  printTable(["Median, ms", "json", "Outline", "Outline / json", "Outline / that of a tenth of the page"], rows);
}

/** Each kind of text is drawn at random from these ranges of code points. */
const ALPHABETS = {
  "Chinese, all of its main block": [[0x4e00, 0x9fa5]],
  "Rare Chinese": [
    [0x3400, 0x4db5],
    [0x20000, 0x2a6d6],
  ],
  Emoji: [[0x1f300, 0x1f5ff]],
  "Random ASCII": [[0x21, 0x7e]],
  "Letters and digits in turn": [
    [0x61, 0x7a],
    [0x30, 0x39],
  ],
  "Marks that JSON escapes": [
    [0x22, 0x22],
    [0x5c, 0x5c],
    [0x3c, 0x3c],
    [0x26, 0x26],
  ],
  "Rare scripts": [
    [0x1401, 0x166c],
    [0xa000, 0xa48c],
    [0x1200, 0x1248],
  ],
  "Combining marks": [
    [0x61, 0x7a],
    [0x300, 0x36f],
  ],
};
const PROSE =
  "本季度华东区域订单履约率较上季度提升，仓储周转天数缩短，但跨境物流赔付金额仍偏高；财务部建议复核供应商账期，并于月底前提交整改方案。";

function randomText(ranges) {
  let seed = 1;
  const character = (_, index) => {
    const [first, last] = ranges[index % ranges.length];
    seed = (seed * 48_271) % 2_147_483_647;
    return `&#${first + (seed % (last - first + 1))};`;
  };
  return () => Array.from({ length: 60 }, character).join("");
}

/** Gives false if a reply is over the budget. */
export async function budgets(product) {
  const texts = { "Chinese prose": () => PROSE };
  for (const [name, ranges] of Object.entries(ALPHABETS)) texts[name] = randomText(ranges);
  const page = (text) =>
    `<button onclick="rows.hidden = false">Show</button><table id=rows hidden>${Array.from({ length: 600 }, (_, n) => `<tr><td>${n}<td>${text()}<td>${text()}`).join("")}</table>`;
  const reads = {
    changes: ["click", { selector: "text=Show", observe: true }],
    Outline: ["page", { format: "outline" }],
    Markdown: ["page", { format: "markdown" }],
    "Extracted rows": ["extract", {}],
  };
  const { server, url } = await servePages({ ...Object.values(texts).map(page) });
  const rows = [];
  try {
    for (const [index, name] of Object.keys(texts).entries()) {
      await show(product, url(index));
      const replies = [];
      for (const [tool, args] of Object.values(reads)) replies.push((await call(product, tool, args)).text);
      for (const reply of replies) assert(reply.length > 2000, `a read of ${name} has almost nothing: ${reply}`);
      const [counts, longest] = [replies.map(tokens), Math.max(...replies.map((reply) => reply.length))];
      const fits = Math.max(...counts) <= MOST_TOKENS && longest <= MOST_CHARACTERS;
      rows.push([name, ...[...counts, longest].map((count) => count.toLocaleString("en")), fits ? "yes" : "no"]);
    }
  } finally {
    server.close();
  }
  printTable(["Tokens of a whole reply", ...Object.keys(reads), "Most characters", "Within the budget"], rows);
  return rows.every((row) => row.at(-1) === "yes");
}
