import { ElCascader, ElRadioGroup, ElSelect, ElSelectV2, ElTreeSelect } from "element-plus";
import "element-plus/dist/index.css";
import { h, nextTick, ref, render } from "vue";
import { offer } from "../kits/sweep.js";
import { fruits, many, places } from "./data.js";

const rows = [
  { name: "select", start: "Apple", is: ElSelect, options: fruits },
  { name: "searchable", start: "Apple", is: ElSelect, options: fruits, filterable: true },
  { name: "multiple", start: ["Apple", "Cherry"], is: ElSelect, options: fruits, multiple: true },
  { name: "long", is: ElSelectV2, options: many },
  { name: "long searchable", is: ElSelectV2, options: many, filterable: true },
  { name: "cascader", start: [], is: ElCascader, options: places },
  { name: "tree", is: ElTreeSelect, data: places },
  { name: "radio", start: "Apple", is: ElRadioGroup, options: fruits },
];
const model = ref();
const update = (value) => Object.assign(model, { value });

function show({ name, start, is, ...props }) {
  model.value = start;
  const list = { render: () => h(is, { modelValue: model.value, "onUpdate:modelValue": update, ...props }) };
  render(h(list), document.getElementById("field"));
  return nextTick();
}

offer(rows, show, () => [model.value ?? ""].flat().join());
