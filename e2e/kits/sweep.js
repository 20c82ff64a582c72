// What the three forms of the sweep share. Each shows one component at a time, in #field, and submits its model.
//
// A row has a name, the model's start, a valid and an invalid value, what its kit needs to draw it, and perhaps:
//   at      the selector within #field, by default "input"
//   kept    what the model holds after the valid value, if that is not the value itself
//   search  "option" for a list in which typing only searches, and "text" for one that also takes free text
//   refuses true for a component that no fill can set
//   adds    true for a field that turns its text into an item, so that a second fill is a second item

/** Offers the rows to the test. `draw` shows one, and `read` gives its model as text. */
export function offer(rows, draw, read) {
  window.rows = JSON.stringify(
    rows.map(({ name, valid, invalid, at = "input", kept = valid, search, refuses, adds }) => ({
      name,
      valid,
      invalid,
      at,
      kept,
      search,
      refuses,
      adds,
    })),
  );
  window.show = (name, start) => {
    const row = rows.find((one) => one.name === name);
    return draw(start === undefined ? row : { ...row, start });
  };
  const submit = Object.assign(document.createElement("button"), { id: "submit", textContent: "Submit" });
  submit.style.cssText = "position: fixed; top: 0; right: 0; z-index: 9999";
  submit.onclick = () => report(read());
  window.model = read;
  document.body.append(submit);
}

export const fruits = ["Apple", "Banana", "Cherry"];
export const options = fruits.map((value) => ({ value, label: value }));
export const tree = [
  { value: "Fruit", label: "Fruit", title: "Fruit", children: options.map((one) => ({ ...one, title: one.label })) },
];

export const text = { start: "old", valid: "新 text", invalid: "far too long for this field" };
export const number = { start: 5, valid: "42", invalid: "500" };
export const money = { start: "5", valid: "1234", invalid: "much" };
export const dollars = (amount) => `$ ${amount}`.replace(/\B(?=(\d{3})+$)/g, ",");
export const code = { start: "", valid: "123456", invalid: "abcdef" };
export const list = { start: "Apple", valid: "Banana", invalid: "Durian" };
export const day = { valid: "2027-01-05", invalid: "2027-13-45" };
export const time = { valid: "14:30:00", invalid: "soon" };
export const tick = { start: false, valid: "true", invalid: "yes" };
export const choice = { start: "Apple", valid: "true", invalid: "false", kept: "Banana" };
export const slider = { start: 20, valid: "70", invalid: "700", at: "[role=slider]" };
