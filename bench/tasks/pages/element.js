// A small back office on Element Plus: a form, and a table whose rows can be deleted.
import {
  ElAside,
  ElButton,
  ElCascader,
  ElConfigProvider,
  ElContainer,
  ElForm,
  ElFormItem,
  ElInput,
  ElMain,
  ElMenu,
  ElMenuItem,
  ElMessage,
  ElMessageBox,
  ElRadioGroup,
  ElSelect,
  ElTable,
  ElTableColumn,
} from "element-plus";
import "element-plus/dist/index.css";
import zhCn from "element-plus/es/locale/lang/zh-cn";
import { createApp, h, reactive, ref } from "vue";
import { ask, columns, departments, isForm, loadOrders, menu, places } from "./shared.js";

const announce = (message) => ElMessage.success({ message, duration: 10_000 });
const form = reactive({});
const fields = [
  ["name", "姓名", ElInput],
  ["mail", "邮箱", ElInput],
  ["department", "部门", ElSelect, { options: departments, placeholder: "请选择部门" }],
  ["place", "办公地点", ElCascader, { options: places }],
  ["kind", "用工类型", ElRadioGroup, { options: ["全职", "兼职", "实习"].map((label) => ({ label, value: label })) }],
];
const field = ([name, label, Field, props]) =>
  h(ElFormItem, { label }, () =>
    h(Field, {
      ...props,
      modelValue: form[name],
      "onUpdate:modelValue": (value) => Object.assign(form, { [name]: value }),
    }),
  );
const employee = () =>
  h(ElForm, { labelWidth: 120 }, () => [
    ...fields.map(field),
    h(
      ElButton,
      { type: "primary", onClick: () => ask("submit", form).then(() => announce("提交成功")) },
      () => "提交申请",
    ),
  ]);

const rows = ref([]);
async function load() {
  rows.value = (await loadOrders()).slice(0, 20);
}
async function remove({ id }) {
  await ElMessageBox.confirm(`要删除订单 ${id} 吗？`, "提示", { confirmButtonText: "确定", cancelButtonText: "取消" });
  await ask("remove", { id });
  await load();
  announce("删除成功");
}
const orders = () =>
  h(ElTable, { data: rows.value }, () => [
    ...Object.entries(columns).map(([prop, label]) => h(ElTableColumn, { prop, label })),
    h(ElTableColumn, { label: "操作" }, ({ row }) =>
      h(ElButton, { link: true, onClick: () => remove(row) }, () => "删除"),
    ),
  ]);

load();
createApp(() =>
  h(ElConfigProvider, { locale: zhCn }, () =>
    h(ElContainer, () => [
      h(ElAside, { width: "200px" }, () => h(ElMenu, () => menu.map((index) => h(ElMenuItem, { index }, () => index)))),
      h(ElMain, () => [h("h1", isForm ? "新员工登记" : "订单列表"), isForm ? employee() : orders()]),
    ]),
  ),
).mount("#app");
