// Tasks on antd, on Element Plus and in the chat. Each is checked in the data of the pages' server.
import assert from "node:assert/strict";
import { choose, click, confirm, fill, look, open, press, read, select, streamed } from "./steps.mjs";

const employee = {
  name: "王小明",
  mail: "ming@example.test",
  department: "研发部",
  place: ["浙江", "杭州", "西湖"],
  kind: "兼职",
};

const antd = ({ home, data, reset }) => ({
  name: "antd",
  reset,
  pages: [`${home}/antd/form`, `${home}/antd/orders`],
  tasks: [
    {
      name: "fill in a form",
      words: `打开 ${home}/antd/form，“姓名”填王小明，“邮箱”填 ming@example.test，“入职日期”填 2027-01-05，“部门”选“研发部”，“办公地点”选“浙江”“杭州”“西湖”，选“兼职”，点“提交申请”，看到“提交成功”即可。`,
      run: (agent) =>
        agent.turn(
          open(`${home}/antd/form`),
          fill("入职日期", "2027-01-05"),
          fill("姓名", employee.name),
          fill("邮箱", employee.mail),
          choose("部门", [employee.department]),
          choose("办公地点", employee.place),
          click("radio", employee.kind),
          click("button", "提交申请"),
          confirm("提交成功"),
        ),
      check: () => assert.deepEqual(data.forms, [{ ...employee, day: "2027-01-05" }]),
    },
    {
      name: "search for a row and edit it",
      words: `在 ${home}/antd/orders 把订单“SO-1033”的备注改成“周五前送达”。`,
      async run(agent) {
        await agent.turn(open(`${home}/antd/orders`), look("SO-1001"));
        await agent.turn(
          fill("搜索订单号", "SO-1033", { role: "searchbox" }),
          press("Enter"),
          click("button", "编辑", { row: "SO-1033" }),
          look("订单备注"),
        );
        await agent.turn(
          fill("订单备注", "周五前送达", { isOpening: true }),
          click("button", "确定"),
          confirm("周五前送达"),
        );
      },
      check: () =>
        assert.deepEqual(
          data.orders.filter(({ note }) => note).map(({ id, note }) => [id, note]),
          [["SO-1033", "周五前送达"]],
        ),
    },
    {
      name: "read a table of five pages",
      words: `列出 ${home}/antd/orders 表格里每个订单的金额。`,
      async run(agent) {
        const first = await agent.turn(open(`${home}/antd/orders`), look("SO-1001"));
        return [
          first,
          ...(await agent.table(
            { role: "button", name: "right" },
            ["SO-1011", "SO-1021", "SO-1031", "SO-1041"],
            ["订单号", "金额"],
          )),
        ];
      },
      check(replies) {
        const found = [...replies.join().matchAll(/(SO-\d+)(?:(?!SO-)[^¥])*¥(\d+)/g)].map(([, id, amount]) => [
          id,
          +amount,
        ]);
        assert.deepEqual(new Map(found), new Map(data.orders.map(({ id, amount }) => [id, amount])));
      },
    },
  ],
});

const element = ({ home, data, reset }) => ({
  name: "Element Plus",
  reset,
  pages: [`${home}/element/form`, `${home}/element/orders`],
  tasks: [
    {
      name: "fill in a form",
      words: `在 ${home}/element/form 登记王小明，ming@example.test，“研发部”，在“浙江”“杭州”“西湖”上班，“兼职”。`,
      async run(agent) {
        await agent.turn(open(`${home}/element/form`), look("提交申请"));
        await agent.turn(
          fill("姓名", employee.name),
          fill("邮箱", employee.mail),
          choose("部门", [employee.department], { shows: "请选择部门" }),
          choose("办公地点", employee.place),
          click("radio", employee.kind),
          click("button", "提交申请"),
          read("提交成功"),
        );
      },
      check: () => assert.deepEqual(data.forms, [employee]),
    },
    {
      name: "delete a row",
      words: `在 ${home}/element/orders 点“SO-1017”那一行的“删除”，再点“确定”，看到“删除成功”即可。`,
      run: (agent) =>
        agent.turn(
          open(`${home}/element/orders`),
          click("button", "删除", { row: "SO-1017" }),
          click("button", "确定"),
          confirm("删除成功"),
        ),
      check: () => assert.deepEqual([data.orders.length, data.orders.some(({ id }) => id === "SO-1017")], [46, false]),
    },
  ],
});

/** Requires every word and number of the latest answer in the reply, in their order. Layout is not compared. */
function checkAnswer(data, reply, asked) {
  const { answer, ...latest } = data.chats.at(-1);
  assert.deepEqual(latest, asked);
  const words = answer.replace(/```python|^\d\. /gm, "").match(/[\p{L}\d]+/gu);
  assert.match(reply, new RegExp(words.join(".*?"), "s"));
}

const chat = ({ home, data, reset }) => ({
  name: "Chat",
  reset,
  pages: [`${home}/chat`],
  tasks: [
    {
      name: "ask, and bring the answer",
      words: `Ask ${home}/chat “How should I retry?” and bring me its whole answer.`,
      async run(agent) {
        await agent.turn(open(`${home}/chat`), look("Send"));
        return agent.turn(
          fill("Message", "How should I retry?"),
          click("button", "Send"),
          streamed("Regenerate"),
          read("Regenerate"),
        );
      },
      check: (reply) => checkAnswer(data, reply, { question: "How should I retry?", model: "Quick" }),
    },
    {
      name: "pick a model and ask",
      words: `At ${home}/chat, set “Model” to Thorough, enter 怎样重试？ as “Message”, press “Send”, and bring me the whole answer.`,
      run: (agent) =>
        agent.turn(
          open(`${home}/chat`),
          select("Model", "Thorough"),
          fill("Message", "怎样重试？"),
          click("button", "Send"),
          streamed("Regenerate"),
          read("Regenerate"),
        ),
      check: (reply) => checkAnswer(data, reply, { question: "怎样重试？", model: "Thorough" }),
    },
  ],
});

export const kits = (site) => [antd(site), element(site), chat(site)];
