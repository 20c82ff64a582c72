// Starts a product behind a real MCP client, and reads its processes.
import fs from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

export async function start(adapter, dir, port) {
  fs.mkdirSync(dir, { recursive: true });
  const spec = await adapter.launch(dir, port);
  const env = { ...spec.env, HOME: dir, TMPDIR: dir };
  const transport = spec.sse
    ? new SSEClientTransport(spec.sse)
    : spec.http
      ? new StreamableHTTPClientTransport(spec.http)
      : new StdioClientTransport({ ...spec, env, cwd: dir, stderr: "ignore", maxBufferSize: 2 ** 28 });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  const { tools } = await client.listTools();

  async function call(name, args = {}) {
    const reply = await client.callTool({ name, arguments: args }, undefined, { timeout: 180_000 });
    const text = reply.content.map((block) => block.text ?? "").join("\n");
    if (reply.isError) throw new Error(`${name}: ${text.slice(0, 600)}`, { cause: text });
    return { text, reply };
  }
  const ops = adapter.ops(call, dir);
  return {
    ...ops,
    call,
    client,
    tools,
    adapter,
    pids: () => [transport.pid, ...(adapter.daemons?.(dir) ?? [])].filter(Boolean),
    async stop() {
      await ops.close?.().catch(() => {});
      await client.close();
    },
  };
}

const sum = (pids, read) => pids.reduce((total, pid) => total + read(pid), 0);

export const residentMB = (pids) =>
  sum(pids, (pid) => fs.readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1] / 1024);

/** A page that several processes share, as they do those of their program, counts once in all. */
export const proportionalMB = (pids) =>
  sum(pids, (pid) => fs.readFileSync(`/proc/${pid}/smaps_rollup`, "utf8").match(/^Pss:\s+(\d+)/m)[1] / 1024);

/** From the scheduler's count in nanoseconds; /proc/PID/stat has only hundredths of a second. */
export const cpuMs = (pids) =>
  sum(pids, (pid) =>
    sum(
      fs.readdirSync(`/proc/${pid}/task`),
      (task) => fs.readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8").split(" ")[0] / 1e6,
    ),
  );

export const quantile = (samples, q) => samples.toSorted((a, b) => a - b)[Math.ceil(q * samples.length) - 1];

export async function timed(action) {
  const begin = performance.now();
  const result = await action();
  return { ms: performance.now() - begin, result };
}
