import {
  ElAutocomplete,
  ElCascader,
  ElCheckbox,
  ElColorPicker,
  ElDatePicker,
  ElInput,
  ElInputNumber,
  ElInputOtp,
  ElInputTag,
  ElMention,
  ElRadio,
  ElRadioButton,
  ElRadioGroup,
  ElRate,
  ElSegmented,
  ElSelect,
  ElSelectV2,
  ElSlider,
  ElSwitch,
  ElTimePicker,
  ElTimeSelect,
  ElTreeSelect,
} from "element-plus";
import "element-plus/dist/index.css";
import { h, nextTick, ref, render, shallowRef } from "vue";
import {
  choice,
  code,
  day,
  dollars,
  fruits,
  list,
  money,
  number,
  offer,
  options,
  slider,
  text,
  tick,
  time,
  tree,
} from "./sweep.js";

const searched = { ...list, search: "option" };
const date = { ...day, start: "2026-03-01", is: ElDatePicker };
const days = { valueFormat: "YYYY-MM-DD" };
const radios = (Radio) => ({
  ...choice,
  at: "[value=Banana]",
  is: ElRadioGroup,
  slot: () => fruits.map((value) => h(Radio, { value }, () => value)),
});

const rows = [
  { name: "text", ...text, is: ElInput, props: { maxlength: 10, clearable: true } },
  { name: "password", ...text, is: ElInput, props: { maxlength: 10, type: "password", showPassword: true } },
  {
    name: "textarea",
    ...text,
    at: "textarea",
    valid: "one\ntwo",
    is: ElInput,
    props: { maxlength: 10, type: "textarea" },
  },
  {
    name: "money",
    ...money,
    is: ElInput,
    props: { formatter: dollars, parser: (all) => all.replace(/\D/g, "") },
  },
  { name: "number", ...number, is: ElInputNumber, props: { max: 100 } },
  {
    name: "stepped number",
    ...number,
    valid: "40",
    invalid: "42",
    is: ElInputNumber,
    props: { step: 5, stepStrictly: true },
  },
  { name: "code", ...code, at: "div", is: ElInputOtp, props: { validator: (character) => /\d/.test(character) } },
  { name: "mention", ...text, valid: "hi Apple", is: ElMention, props: { options, maxlength: 10 } },
  { name: "autocomplete", ...list, search: "text", is: ElAutocomplete, props: { fetchSuggestions: options } },
  { name: "select", ...list, refuses: true, is: ElSelect, props: { options } },
  { name: "searchable select", ...searched, is: ElSelect, props: { options, filterable: true } },
  { name: "multiple", ...searched, start: [], is: ElSelect, props: { options, filterable: true, multiple: true } },
  { name: "virtual select", ...searched, is: ElSelectV2, props: { options, filterable: true } },
  {
    name: "tags",
    ...list,
    start: [],
    valid: "Banana,",
    kept: "Banana",
    invalid: "",
    adds: true,
    is: ElInputTag,
    props: { delimiter: "," },
  },
  { name: "cascader", ...list, start: [], refuses: true, is: ElCascader, props: { options: tree } },
  {
    name: "searchable cascader",
    ...searched,
    start: [],
    kept: "Fruit,Banana",
    is: ElCascader,
    props: { options: tree, filterable: true },
  },
  { name: "tree select", ...searched, is: ElTreeSelect, props: { data: tree, filterable: true } },
  { name: "date", ...date, props: days },
  { name: "empty date", ...date, start: "", invalid: "tomorrow", props: days },
  {
    name: "limited date",
    ...date,
    invalid: "2031-01-05",
    props: { ...days, disabledDate: (one) => one.getFullYear() > 2030 },
  },
  {
    name: "month",
    ...date,
    start: "2026-03",
    valid: "2027-01",
    invalid: "soon",
    props: { type: "month", valueFormat: "YYYY-MM" },
  },
  {
    name: "date and time",
    ...date,
    start: "2026-03-01 09:00:00",
    valid: "2027-01-05 14:30:00",
    props: { type: "datetime", valueFormat: "YYYY-MM-DD HH:mm:ss" },
  },
  {
    name: "range",
    ...date,
    start: ["2026-03-01", "2028-01-01"],
    kept: "2027-01-05,2028-01-01",
    props: { ...days, type: "daterange" },
  },
  { name: "time", ...time, start: "09:00:00", is: ElTimePicker, props: { valueFormat: "HH:mm:ss" } },
  {
    name: "time range",
    ...time,
    start: ["09:00:00", "20:00:00"],
    kept: "14:30:00,20:00:00",
    is: ElTimePicker,
    props: { isRange: true, valueFormat: "HH:mm:ss" },
  },
  {
    name: "year",
    ...date,
    start: "2026",
    valid: "2027",
    invalid: "next",
    props: { type: "year", valueFormat: "YYYY" },
  },
  { name: "time select", start: "09:00", valid: "14:30", invalid: "soon", search: "option", is: ElTimeSelect },
  { name: "checkbox", ...tick, is: ElCheckbox, props: { label: "Agree" } },
  { name: "radio", ...radios(ElRadio) },
  { name: "radio buttons", ...radios(ElRadioButton) },
  { name: "switch", ...tick, is: ElSwitch },
  { name: "slider", ...slider, is: ElSlider },
  { name: "rate", ...slider, start: 1, valid: "4", is: ElRate },
  { name: "segmented", ...choice, at: "label:nth-of-type(2) input", is: ElSegmented, props: { options: fruits } },
  {
    name: "colour",
    start: "#000000",
    valid: "#ff8800",
    invalid: "loud",
    at: "[role=button]",
    refuses: true,
    is: ElColorPicker,
  },
];

const [shown, model] = [shallowRef(), ref()];
const update = (value) => Object.assign(model, { value });
const draw = (row) =>
  row &&
  h(
    "div",
    { key: row.name, style: "display: contents" },
    h(row.is, { modelValue: model.value, "onUpdate:modelValue": update, ...row.props }, row.slot),
  );
render(h({ render: () => draw(shown.value) }), document.getElementById("field"));
offer(
  rows,
  (row) => {
    [shown.value, model.value] = [row, row.start];
    return nextTick();
  },
  () => [model.value ?? ""].flat().join(),
);
