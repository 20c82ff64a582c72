// The rows of the tables in this folder. extract_test.go has the same.
export const titles = { id: "订单", mark: "标记", sum: "金额" };

export function orders(count) {
  return Array.from({ length: count }, (_, n) => ({ id: `SO-${n}`, mark: n % 2 ? "" : "加急", sum: n * 37 }));
}

/** Gives a page of ten from 35 orders, once the server has heard of it. */
export async function loadPage(page) {
  await fetch("/report", { method: "POST", body: `page ${page}` });
  await new Promise((resolve) => setTimeout(resolve, 200));
  return orders(35).slice(page * 10 - 10, page * 10);
}
