// What the back offices on antd and on Element Plus have in common.
export const post = (route, body) => fetch(`/api/${route}`, { method: "POST", body: JSON.stringify(body) });
export const ask = async (route, body = {}) => (await post(route, body)).json();

const option = (label, children) => ({ value: label, label, children });
export const menu = ["工作台", "订单管理", "客户管理", "商品管理", "员工管理", "财务报表", "系统设置"];
export const departments = ["市场部", "销售部", "研发部", "财务部", "人事部"].map((label) => option(label));
export const places = [
  option("江苏", [option("南京", [option("玄武"), option("鼓楼")])]),
  option("浙江", [option("宁波", [option("海曙")]), option("杭州", [option("西湖"), option("滨江")])]),
];
export const columns = { id: "订单号", customer: "客户", day: "日期", price: "金额", status: "状态", note: "备注" };
export const loadOrders = async (search) =>
  (await ask("orders", { search })).map((order) => ({ ...order, price: `¥${order.amount}` }));
export const isForm = location.pathname.endsWith("/form");
