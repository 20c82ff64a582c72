// The pages that every product is measured on. Each ends in a marker, so that a read that was cut is noticed.
import { once } from "node:events";
import http from "node:http";

const times = (n, f) => Array.from({ length: n }, (_, i) => f(i + 1)).join("");
export const table = (rows) =>
  '<table onclick="window.edited=event.target.textContent">' +
  times(
    rows,
    (i) => `<tr><td>${i}<td><a href="#o${i}">Order ${i}</a><td>${(i * 7) % 1000}.00<td><button>Edit ${i}</button>`,
  ) +
  "</table>";
export const article = (sections) =>
  times(
    sections,
    (i) =>
      `<h2>Section ${i}</h2>` +
      times(
        5,
        (j) =>
          `<p>${"The quick brown fox jumps over the lazy dog. ".repeat(9)}<a href="#n${i}-${j}">Note ${i}.${j}</a></p>`,
      ),
  );
// The article fits into one of Cubby's replies, so that each product returns all of it.
const usual = {
  form:
    times(8, (i) => `<p><label>Field ${i} <input id=f${i} oninput="window.typed=this.value"></label></p>`) +
    '<button id=save onclick="window.clicks=(window.clicks||0)+1">Save</button>',
  article: article(12),
  table: table(5000),
  hugeTable: table(50_000),
};

export async function servePages(pages = usual) {
  const server = http.createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(1);
    if (!pages[name]) return response.writeHead(204).end();
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
    response.end(
      `<!doctype html><title>${name}</title><h1>${name} v${+searchParams.get("v")}.</h1>${pages[name]}<h2>END-OF-PAGE</h2>`,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, url: (page, version = 0) => `http://127.0.0.1:${server.address().port}/${page}?v=${version}` };
}
