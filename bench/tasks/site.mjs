// Serves the pages that are built on antd and Element Plus, and the chat. Their data lives here, where tasks are checked.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const CUSTOMERS = ["华东贸易", "Northwind", "晨光文具", "Globex", "远航物流", "Initech", "青禾食品"];
const order = (n) => ({
  id: `SO-${1001 + n}`,
  customer: CUSTOMERS[n % CUSTOMERS.length],
  day: `2025-03-${10 + (n % 19)}`,
  amount: 100 + ((n * 7919) % 9000),
  status: ["待发货", "已发货", "已签收"][n % 3],
  note: "",
});

const answer = (base) => `## Retrying with backoff

Wait longer after each failure, so that a busy server gets room to recover. Add **jitter**, or all clients return at once.

\`\`\`python
def delay(attempt):
    ceiling = min(60, ${base} * 2 ** attempt)
    return random.uniform(0, ceiling)
\`\`\`

| Attempt | Longest wait |
|---|---|
${[0, 1, 2].map((n) => `| ${n + 1} | ${base * 2 ** n} s |`).join("\n")}

1. Retry only what is safe to repeat.
2. 超过五次就放弃，并把原因告诉用户。
`;

async function stream(response, text) {
  for (const piece of text.match(/.{1,12}/gs)) {
    response.write(piece);
    await sleep(40);
  }
  response.end();
}

export async function serveSite(dir) {
  const sources = ["antd.jsx", "element.js", "chat.js"].map((name) => path.join(import.meta.dirname, "pages", name));
  const esbuild = path.join(import.meta.dirname, "../../node_modules/.bin/esbuild");
  execFileSync(esbuild, [
    ...sources,
    "--bundle",
    "--minify",
    "--jsx=automatic",
    "--log-level=error",
    `--outdir=${dir}`,
  ]);

  const data = {};
  const reset = () =>
    Object.assign(data, { orders: Array.from({ length: 47 }, (_, n) => order(n)), forms: [], chats: [] });
  const routes = {
    orders: ({ search = "" }) => data.orders.filter(({ id }) => id.includes(search)),
    save: ({ id, note }) =>
      Object.assign(
        data.orders.find((one) => one.id === id),
        { note },
      ),
    remove: ({ id }) =>
      data.orders.splice(
        data.orders.findIndex((one) => one.id === id),
        1,
      ),
    submit: (form) => data.forms.push(form),
  };
  const server = http.createServer(async (request, response) => {
    const [, name, route] = request.url.split("/");
    if (name === "api" && route === "chat") {
      data.chats.push({ ...(await json(request)), answer: answer(3 + data.chats.length) });
      return stream(response, data.chats.at(-1).answer);
    }
    if (name === "api") return response.end(JSON.stringify(routes[route](await json(request))));
    if (fs.readdirSync(dir).includes(name)) return fs.createReadStream(path.join(dir, name)).pipe(response);
    if (!fs.existsSync(path.join(dir, `${name}.js`))) return response.writeHead(204).end();
    const style = name === "element" ? "<link rel=stylesheet href=/element.css>" : "";
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(`<!doctype html><title>${name}</title>${style}<div id=app></div><script src=/${name}.js></script>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, data, reset, home: `http://127.0.0.1:${server.address().port}` };
}
