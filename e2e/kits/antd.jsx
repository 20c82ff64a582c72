import {
  AutoComplete,
  Cascader,
  Checkbox,
  ColorPicker,
  DatePicker,
  Input,
  InputNumber,
  Mentions,
  Radio,
  Rate,
  Segmented,
  Select,
  Slider,
  Switch,
  TimePicker,
  Transfer,
  TreeSelect,
} from "antd";
import dayjs from "dayjs";
import { offerReact } from "./react.jsx";
import {
  choice,
  code,
  day,
  dollars,
  fruits,
  list,
  money,
  number,
  options,
  slider,
  text,
  tick,
  time,
  tree,
} from "./sweep.js";

const wide = { style: { width: 300 } };
const plain = (Component, props) => (value, set) => (
  <Component value={value} onChange={(next) => set(next)} {...props} />
);
const typed = (Component, props) => (value, set) => (
  <Component value={value} onChange={(event) => set(event.target.value)} {...props} />
);
const start = dayjs("2026-03-01 09:00:00");
const date = { ...day, start, format: "YYYY-MM-DD" };
const searched = { ...list, search: "option" };

offerReact([
  { name: "text", ...text, draw: typed(Input, { maxLength: 10, allowClear: true }) },
  { name: "counted", ...text, draw: typed(Input, { count: { max: 10, exceedFormatter: (all) => all.slice(0, 10) } }) },
  { name: "password", ...text, draw: typed(Input.Password, { maxLength: 10 }) },
  {
    name: "textarea",
    ...text,
    at: "textarea",
    valid: "one\ntwo",
    draw: typed(Input.TextArea, { maxLength: 10, autoSize: true }),
  },
  { name: "search", ...text, draw: typed(Input.Search, { maxLength: 10 }) },
  { name: "number", ...number, draw: plain(InputNumber, { max: 100 }) },
  { name: "whole number", ...number, invalid: "1.5", draw: plain(InputNumber, { precision: 0 }) },
  {
    name: "money",
    ...money,
    draw: plain(InputNumber, {
      formatter: dollars,
      parser: (all) => all.replace(/[$ ,]/g, ""),
    }),
  },
  { name: "code", ...code, draw: plain(Input.OTP, { formatter: (all) => all.replace(/[a-z]/g, "") }) },
  { name: "mentions", ...text, at: "textarea", valid: "hi @Apple", draw: plain(Mentions, { options, maxLength: 10 }) },
  { name: "autocomplete", ...list, search: "text", draw: plain(AutoComplete, { options, ...wide }) },
  { name: "select", ...list, refuses: true, draw: plain(Select, { options, ...wide }) },
  { name: "searchable select", ...searched, draw: plain(Select, { options, showSearch: true, ...wide }) },
  { name: "multiple", ...searched, start: [], draw: plain(Select, { options, mode: "multiple", ...wide }) },
  {
    name: "tags",
    ...list,
    start: [],
    valid: "Banana,",
    kept: "Banana",
    invalid: "",
    adds: true,
    draw: plain(Select, { mode: "tags", tokenSeparators: [","], ...wide }),
  },
  { name: "cascader", ...list, start: [], refuses: true, draw: plain(Cascader, { options: tree }) },
  {
    name: "searchable cascader",
    ...searched,
    start: [],
    kept: "Fruit,Banana",
    draw: plain(Cascader, { options: tree, showSearch: true }),
  },
  { name: "tree select", ...searched, draw: plain(TreeSelect, { treeData: tree, showSearch: true, ...wide }) },
  { name: "date", ...date, draw: plain(DatePicker) },
  { name: "empty date", ...date, start: null, invalid: "tomorrow", draw: plain(DatePicker) },
  { name: "limited date", ...date, invalid: "2031-01-05", draw: plain(DatePicker, { maxDate: dayjs("2030-01-01") }) },
  {
    name: "month",
    start,
    format: "YYYY-MM",
    valid: "2027-01",
    invalid: "2027-13",
    draw: plain(DatePicker, { picker: "month" }),
  },
  { name: "year", start, format: "YYYY", valid: "2027", invalid: "next", draw: plain(DatePicker, { picker: "year" }) },
  {
    name: "date and time",
    ...day,
    start,
    format: "YYYY-MM-DD HH:mm:ss",
    valid: "2027-01-05 14:30:00",
    draw: plain(DatePicker, { showTime: true }),
  },
  { name: "time", ...time, start, format: "HH:mm:ss", draw: plain(TimePicker) },
  {
    name: "week",
    start,
    format: "YYYY-wo",
    valid: "2027-2nd",
    invalid: "soon",
    draw: plain(DatePicker, { picker: "week" }),
  },
  {
    name: "quarter",
    start,
    format: "YYYY-[Q]Q",
    valid: "2027-Q2",
    invalid: "2027-Q7",
    draw: plain(DatePicker, { picker: "quarter" }),
  },
  {
    name: "time range",
    ...time,
    start: [start, start.hour(20)],
    format: "HH:mm:ss",
    kept: "14:30:00,20:00:00",
    draw: plain(TimePicker.RangePicker),
  },
  { name: "range slider", ...slider, start: [20, 90], kept: "70,90", draw: plain(Slider, { range: true, ...wide }) },
  {
    name: "range",
    ...date,
    start: [start, dayjs("2028-01-01")],
    kept: "2027-01-05,2028-01-01",
    draw: plain(DatePicker.RangePicker),
  },
  {
    name: "checkbox",
    ...tick,
    draw: (value, set) => (
      <Checkbox checked={value} onChange={(event) => set(event.target.checked)}>
        Agree
      </Checkbox>
    ),
  },
  { name: "radio", ...choice, at: "[value=Banana]", draw: typed(Radio.Group, { options }) },
  {
    name: "radio buttons",
    ...choice,
    at: "[value=Banana]",
    draw: typed(Radio.Group, { options, optionType: "button" }),
  },
  { name: "switch", ...tick, at: "button", draw: plain(Switch) },
  { name: "slider", ...slider, draw: plain(Slider, wide) },
  { name: "rate", ...choice, start: 5, kept: "3", at: "[aria-posinset='3']", draw: plain(Rate) },
  { name: "segmented", ...choice, at: "label:nth-of-type(2) input", draw: plain(Segmented, { options: fruits }) },
  {
    name: "colour",
    start: "#000000",
    valid: "#ff8800",
    invalid: "loud",
    at: "div",
    refuses: true,
    draw: plain(ColorPicker),
  },
  {
    name: "transfer",
    ...tick,
    start: [],
    kept: "Banana",
    at: "li:nth-child(2) input",
    draw: (value, set) => (
      <Transfer
        dataSource={fruits.map((key) => ({ key }))}
        render={(item) => item.key}
        selectedKeys={value}
        onSelectChange={(keys) => set(keys)}
      />
    ),
  },
]);
