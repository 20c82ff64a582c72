// Answers each line {sites, url} with what the extension's matcher and the URL standard make of it.
import { createInterface } from "node:readline";
import { isOnAllowedSite, setSites } from "../../../extension/src/worker/rules/sites.js";

for await (const line of createInterface({ input: process.stdin })) {
  const { sites, url } = JSON.parse(line);
  setSites(sites);
  console.log(JSON.stringify({ host: URL.parse(url)?.hostname ?? "", isAllowed: isOnAllowedSite(url) }));
}
