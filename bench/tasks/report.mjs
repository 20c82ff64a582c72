// Prints the task benchmark's tables as Markdown.
const sum = (list, read) => list.reduce((total, item) => total + read(item), 0);
const whole = (number) => Math.round(number).toLocaleString("en");
export const ratio = (own, other) => (own / other).toFixed(2);

export function printTable(head, rows) {
  if (rows.length)
    console.log(`${[head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

const isDone = (cost) => cost && !cost.error;
const MEASURES = {
  Calls: (cost) => cost.calls,
  Tokens: (cost) => cost.sent + cost.received,
  "Tokens sent": (cost) => cost.sent,
  "Tokens received": (cost) => cost.received,
  "All input that the model reads over a task: the tool list with instructions and the conversation so far, on each turn":
    (cost) => cost.input,
  "Of that, the conversation": (cost) => cost.conversation,
  Seconds: (cost) => cost.ms / 1000,
};

export function printTasks(costs) {
  const tasks = Object.values(costs);
  if (tasks.length === 0) return;
  const names = Object.keys(tasks[0]);
  const show = (cost) =>
    isDone(cost) ? `${cost.calls} / ${whole(MEASURES.Tokens(cost))} / ${MEASURES.Seconds(cost).toFixed(1)}` : "failed";
  printTable(
    ["Calls / tokens / seconds", ...names],
    Object.entries(costs).map(([task, cells]) => [task, ...names.map((name) => show(cells[name]))]),
  );

  const peers = names.filter((name) => name !== "Cubby");
  if (!names.includes("Cubby") || peers.length === 0) return;
  const finished = (name) => `${tasks.filter((task) => isDone(task[name])).length} of ${tasks.length}`;
  const rows = Object.entries(MEASURES).map(([measure, read]) => {
    const totals = peers.map((peer) => {
      const both = tasks.filter((task) => isDone(task.Cubby) && isDone(task[peer]));
      return ["Cubby", peer].map((name) => sum(both, (task) => read(task[name])));
    });
    const againstBest = Math.max(...totals.map(([own, other]) => own / other)).toFixed(2);
    return [
      measure,
      againstBest,
      ...totals.map(([own, other]) => `${whole(own)} / ${whole(other)} = ${ratio(own, other)}`),
    ];
  });
  printTable(
    ["Cubby / peer, over the tasks that both finish", "Against the best", ...peers],
    [["Tasks finished", `Cubby: ${finished("Cubby")}`, ...peers.map(finished)], ...rows],
  );
}

export function printToolLists(lists) {
  printTable(
    ["Tokens on every turn", "Tools", "The tool list", "The instructions", "Both"],
    Object.entries(lists).map(([name, { tools, list, instructions }]) => [
      name,
      ...[tools, list, instructions, list + instructions].map(whole),
    ]),
  );
}

export function printOutlines(pages) {
  const compared = Object.entries(pages).filter(([, cells]) => Object.keys(cells).length === 2);
  if (compared.length === 0) return;
  const rows = compared.map(([page, cells]) => [page, ...Object.values(cells)]);
  rows.push(["All", sum(rows, (row) => row[1]), sum(rows, (row) => row[2])]);
  printTable(
    ["Tokens of a whole page", "Cubby's outline", "Playwright MCP's snapshot", "Ratio"],
    rows.map(([page, own, other]) => [page, whole(own), whole(other), ratio(own, other)]),
  );
}
