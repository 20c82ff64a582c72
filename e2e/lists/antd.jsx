import { Cascader, Dropdown, Modal, Radio, Select, TreeSelect } from "antd";
import { offerReact } from "../kits/react.jsx";
import { fruits, many, places } from "./data.js";

const plain = (Component, props) => (value, set) => (
  <Component value={value} onChange={(next) => set(next)} style={{ width: 300 }} {...props} />
);
const items = [
  { key: "Copy", label: "Copy" },
  { key: "Export", label: "Export", children: ["CSV", "PDF"].map((key) => ({ key, label: key })) },
];

offerReact([
  { name: "select", start: "Apple", draw: plain(Select, { options: fruits }) },
  { name: "searchable", start: "Apple", draw: plain(Select, { options: fruits, showSearch: true }) },
  { name: "multiple", start: ["Apple", "Cherry"], draw: plain(Select, { options: fruits, mode: "multiple" }) },
  { name: "long", draw: plain(Select, { options: many }) },
  { name: "long searchable", draw: plain(Select, { options: many, showSearch: true }) },
  { name: "cascader", start: [], draw: plain(Cascader, { options: places }) },
  { name: "tree", draw: plain(TreeSelect, { treeData: places }) },
  {
    name: "radio",
    start: "Apple",
    draw: (value, set) => <Radio.Group options={fruits} value={value} onChange={(event) => set(event.target.value)} />,
  },
  {
    name: "menu",
    draw: (_, set) => (
      <Dropdown trigger={["click"]} menu={{ items, onClick: ({ key }) => set(key) }}>
        <button type="button">Actions</button>
      </Dropdown>
    ),
  },
  {
    name: "dialog",
    start: "Apple",
    draw: (value, set) => (
      <Modal open getContainer={false} onCancel={() => set("cancelled")}>
        {plain(Select, { options: fruits })(value, set)}
      </Modal>
    ),
  },
]);
