import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import { createApp, ref } from "vue/dist/vue.esm-bundler.js";

const open = ref("");
const inside = (name) =>
  `<div>Inside ${name} <button data-layer="${name}" onclick="report('${name}')">Use ${name}</button></div>`;
window.show = (name) => {
  open.value = name;
};

createApp({
  setup: () => ({ open, check: ref(false), radio: ref(""), on: ref(false) }),
  watch: {
    open(name) {
      this.$refs.menu[name === "menu" ? "handleOpen" : "handleClose"]();
    },
  },
  template: `
    <el-checkbox id="check" v-model="check">Check</el-checkbox>
    <el-radio v-model="radio" value="a">Radio</el-radio>
    <el-switch id="switch" v-model="on" /><el-slider /><el-select id="select" />
    <el-dialog :model-value="open === 'modal'">${inside("modal")}</el-dialog>
    <el-drawer :model-value="open === 'drawer'">${inside("drawer")}</el-drawer>
    <el-collapse :model-value="[open]"><el-collapse-item name="collapse" title="More">${inside("collapse")}</el-collapse-item></el-collapse>
    <el-tabs :model-value="open === 'tab' ? 'b' : 'a'"><el-tab-pane name="a" label="A" /><el-tab-pane name="b" label="B">${inside("tab")}</el-tab-pane></el-tabs>
    <el-dropdown ref="menu" trigger="click"><span>Menu</span><template #dropdown>${inside("menu")}</template></el-dropdown>`,
})
  .use(ElementPlus)
  .mount("#app");
