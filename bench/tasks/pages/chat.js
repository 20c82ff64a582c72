// A chat that draws its answer as Markdown while it streams in.
import { marked } from "marked";
import { post } from "./shared.js";

const earlier = [
  "Trip to Hangzhou",
  "季度总结提纲",
  "Regex for order numbers",
  "Postgres index advice",
  "合同条款翻译",
];
document.querySelector("#app").innerHTML = `
  <nav><button>New chat</button><ul>${earlier.map((title, n) => `<li><a href="#${n}">${title}</a>`).join("")}</ul></nav>
  <main>
    <label for=model>Model</label> <select id=model><option>Quick<option>Thorough</select>
    <div role=log></div>
    <form><textarea aria-label=Message></textarea><button>Send</button></form>
  </main>`;

const [form, log] = [document.forms[0], document.querySelector("[role=log]")];
const [box, send] = form.elements;
const add = (tag, textContent) => log.appendChild(Object.assign(document.createElement(tag), { textContent }));

form.onsubmit = async (event) => {
  event.preventDefault();
  const question = box.value;
  form.reset();
  send.textContent = "Stop";
  add("p", question);
  const shown = add("article");
  const response = await post("chat", { question, model: document.querySelector("#model").value });
  let answer = "";
  for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
    answer += piece;
    shown.innerHTML = marked.parse(answer);
  }
  add("button", "Regenerate");
  send.textContent = "Send";
};
