import { Checkbox, Collapse, Dialog, Drawer, Fade, Menu, MenuItem, Radio, Select, Slider, Switch } from "@mui/material";
import { inside, mount } from "./mount.jsx";

mount((open) => (
  <>
    <Checkbox id="check" />
    <Radio id="radio" />
    <Switch id="switch" />
    <Slider />
    <Select id="select" value="" />
    <Dialog keepMounted open={open === "modal"}>
      {inside("modal")}
    </Dialog>
    <Drawer variant="persistent" anchor="right" open={open === "drawer"}>
      {inside("drawer")}
    </Drawer>
    <Collapse in={open === "collapse"}>{inside("collapse")}</Collapse>
    <Fade in={open === "tab"}>
      <div role="tabpanel">{inside("tab")}</div>
    </Fade>
    <Menu keepMounted anchorEl={document.body} open={open === "menu"}>
      <MenuItem>{inside("menu")}</MenuItem>
    </Menu>
  </>
));
