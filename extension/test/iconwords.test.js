import assert from "node:assert/strict";
import { test } from "node:test";
import { actionsIn, meaningOfClasses, meaningOfName } from "../src/page/tree/iconwords.js";

test("an icon's classes give its meaning, and not its style", () => {
  const meanings = {
    "el-icon-edit": "edit",
    "fa fa-lg fa-trash": "trash",
    "fa-solid fa-pen-to-square": "pen to square",
    "fas fa-fw fa-user": "user",
    "bi bi-x": "x",
    "anticon anticon-arrow-left": "arrow left",
    "svg octicon-kebab-horizontal": "kebab horizontal",
    "iconfont icon-shanchu": "shanchu",
    "w-4 h-4 text-gray-500": "",
    "SvgIcon-fontSizeMedium SvgIcon-colorPrimary": "",
    "icon icon-sm icon--left": "",
  };
  for (const [classes, meaning] of Object.entries(meanings))
    assert.equal(meaningOfClasses(classes.split(" ")), meaning, classes);
});

test("so do the names of symbols and files, and a usual action in any class", () => {
  assert.deepEqual(["icon-share", "DeleteOutlinedIcon", "star_24px", "a81f3c9e"].map(meaningOfName), [
    "share",
    "delete",
    "star",
    "",
  ]);
  assert.equal(actionsIn("dialog__close-btn is-round"), "close");
});
