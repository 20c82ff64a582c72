// The options of the lists that control_choose is tried on. Each page offers them as the sweep's pages do.
const option = (label, children) => ({ value: label, label, children });

export const fruits = ["Apple", "Pineapple", "Banana", "Cherry", "Durian"].map((label) => ({
  value: label,
  label,
  disabled: label === "Durian",
}));
/** They are not sorted, so that only scrolling through them finds one. */
export const many = Array.from({ length: 1000 }, (_, index) => option(`Item ${(index * 37 + 10) % 1000}`));
export const places = [
  option("浙江", [option("杭州", [option("西湖"), option("滨江")]), option("宁波", [option("海曙")])]),
  option("吉林", [{ ...option("吉林", [option("船营"), option("丰满")]), value: "吉林市" }]),
];
