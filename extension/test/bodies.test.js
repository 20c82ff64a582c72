import assert from "node:assert/strict";
import { test } from "node:test";
import { textOfBody } from "../src/worker/body/decode.js";
import { withoutSecrets } from "../src/worker/body/secrets.js";

/** In a sample, S3 is a secret text and 7777 a secret number. */
const SAMPLES = [
  '{"id": 202612310000123456789, "a": [{"b": {"access_token" : "S3"}}], "n": 1.10, "名": "\\u4e2d"}',
  '{"Password":"S3","passenger":"Ann","author":"Bo","hasPassword":true,"token":null,"token_type":"Bearer"}',
  '{"pin":7777,"total_tokens":12,"\\u0074oken":"S3","密码":"S3","X-Api-Key":"S3","session":{"user":"Ann"}}',
  '{"label":"Enter password:","next":"/x?token=","b":"c","url":"/x?a=1&token=S3&b=2"}',
  '[{"name":"token","value":"S3"},{"value":"S3","name":"csrf"},{"name":"size","value":"XL"}]',
  JSON.stringify({ a: JSON.stringify({ id: "中\n", b: JSON.stringify({ secret: "S3", n: 1 }) }) }),
  JSON.stringify({ html: '<p>Hi</p><input type="hidden" name="_csrf" value="S3">' }).replaceAll("<", "\\u003c"),
  '/**/ typeof cb === \'function\' && cb({"token":"S3","a":"it\'s"});',
  "cb({token: 'S3', id: 5, 'password': \"S3\"}); var apiKey = \"S3\"; a[\"token\"] = 'S3'",
  '{"a":1,"token":"S3"}\n{"a":2,"token":"S3"}\n',
  ')]}\'\n[["x",{"refreshToken":"S3"}]]',
  'data: {"token":"S3"}\n\ndata: {"a":"b"}\n\n',
  '{"a":1,"token":"S3',
  "access_token=S3&scope=a%20b&user%5Bpassword%5D=S3&user[pwd]=S3&id=00123",
  "data=%7B%22token%22%3A%22S3%22%2C%22a%22%3A1%7D&next=%2Fx%3Ftoken%3DS3&b=1",
  '<r><id>007</id><w:Password t="1">S3</w:Password><u token="S3" n="a"/><f name="secret">S3</f><token/></r>',
  "<r>&lt;token&gt;S3&lt;/token&gt;&lt;a&gt;1&lt;/a&gt;</r>",
  "<input value='S3' type=password><input name=q value=shoes><INPUT NAME=authenticity_token VALUE=S3>",
  '<meta name="csrf-token" content="S3"><textarea id="private_key">S3</textarea><label>Password:</label><p>Ann',
  '<a href="/x?token=">one</a> <a href="/y?a=1&amp;token=S3">two</a> <a href="http://ann:S3@shop.test/">',
  '<div data-page="{&quot;token&quot;:&quot;S3&quot;,&quot;a&quot;:1}">It\'s 5" long</div>',
  '<script>x = JSON.parse("{\\"token\\":\\"S3\\",\\"a\\":1}")</script>',
  "user: ann\npassword: S3\nrole: admin",
];

test("secrets are left out of each format, and all else stays exactly", () => {
  for (const sample of SAMPLES) {
    const wanted = sample.replaceAll("S3", "(withheld)").replaceAll("7777", '"(withheld)"');
    assert.equal(withoutSecrets(sample).text, wanted);
  }
});

test("a secret of any shape goes whole, and JSON stays JSON", () => {
  for (const value of ['a"b\\', 12.5, ["a", "]"], { a: { b: "}" } }]) {
    let [body, wanted] = [value, "(withheld)"].map((token) => JSON.stringify({ a: 1, token, b: 2 }));
    for (let depth = 0; depth < 4; depth++) {
      assert.equal(withoutSecrets(body).text, wanted);
      [body, wanted] = [body, wanted].map((inner) => JSON.stringify({ inner }));
    }
  }
  for (const value of ["a'b", "'a", "[a"])
    assert.equal(withoutSecrets(`pass_word=${value}&pwd=${value}&a=1`).text, "pass_word=(withheld)&pwd=(withheld)&a=1");
  assert.equal(withoutSecrets("<token><![CDATA[a<b]]></token><n>1</n>").text, "<token>(withheld)</token><n>1</n>");
});

test("bodies that are made to be slow are read to their end", { timeout: 60_000 }, () => {
  for (const piece of [
    "[",
    '{"a":',
    '{"value":',
    '<a "',
    "<token>",
    "a",
    "%25",
    "\\",
    '"',
    "token=",
    " ",
    "://a:",
    "<a b ",
  ])
    assert.ok(withoutSecrets(piece.repeat(200_000 / piece.length)).text);
});

test("a body is text in its own charset, or else binary", () => {
  const encoded = (bytes) => ({ body: Buffer.from(bytes).toString("base64"), base64Encoded: true });
  assert.equal(textOfBody(encoded("中文\r\n"), { mimeType: "application/x-ndjson" }), "中文\r\n");
  assert.equal(textOfBody(encoded([0xd6, 0xd0]), { charset: "gbk" }), "中");
  const page = [...Buffer.from("<meta charset=gbk>"), 0xd6, 0xd0];
  assert.equal(textOfBody(encoded(page), { mimeType: "text/html" }), "<meta charset=gbk>中");
  assert.equal(textOfBody(encoded([0xff, 0xfe, 0x2d, 0x4e]), { mimeType: "text/csv" }), "中");
  assert.equal(textOfBody(encoded([0x63, 0xe9]), { mimeType: "text/plain" }), "cé");
  assert.equal(textOfBody({ body: "café", base64Encoded: false }, {}), "café");
  for (const bytes of [[0x89, 0x50], [8, 1, 18], "%PDF-1.4"]) assert.equal(textOfBody(encoded(bytes), {}), undefined);
});
