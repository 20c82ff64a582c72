import { ElPagination, ElTable, ElTableColumn, ElTableV2 } from "element-plus";
import "element-plus/dist/index.css";
import { createApp, h, ref } from "vue";
import { loadPage, orders, titles } from "./orders.js";

const columns = Object.entries(titles).map(([key, title]) => ({ key, dataKey: key, title, width: 150 }));
columns[0].fixed = true;
const data = orders(300);
createApp(() => h(ElTableV2, { columns, data, width: 500, height: 300 })).mount("#virtual");

const [page, rows] = [ref(1), ref(orders(10))];
async function turn(to) {
  page.value = to;
  rows.value = await loadPage(to);
}
createApp(() => [
  h(ElTable, { data: rows.value, height: 200 }, () =>
    columns.map(({ key, title }) => h(ElTableColumn, { prop: key, label: title })),
  ),
  h(ElPagination, { total: 35, layout: "prev, pager, next", currentPage: page.value, "onUpdate:currentPage": turn }),
]).mount("#paged");
