import { Checkbox, Collapse, Drawer, Dropdown, Modal, Radio, Select, Slider, Switch, Tabs } from "antd";
import { inside, mount } from "./mount.jsx";

mount((open) => (
  <>
    <Checkbox id="check">Check</Checkbox>
    <Radio id="radio">Radio</Radio>
    <Switch id="switch" />
    <Slider />
    <Select id="select" options={[{ value: "One" }]} style={{ width: 99 }} />
    <Modal open={open === "modal"}>{inside("modal")}</Modal>
    <Drawer open={open === "drawer"}>{inside("drawer")}</Drawer>
    <Collapse activeKey={open} items={[{ key: "collapse", label: "More", children: inside("collapse") }]} />
    <Tabs
      animated
      activeKey={open === "tab" ? "b" : "a"}
      items={[
        { key: "a", label: "A" },
        { key: "b", label: "B", children: inside("tab") },
      ]}
    />
    <Dropdown open={open === "menu"} menu={{ items: [{ key: 1, label: inside("menu") }] }}>
      <span>Menu</span>
    </Dropdown>
  </>
));
