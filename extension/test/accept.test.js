import assert from "node:assert/strict";
import test from "node:test";
import { acceptedTypes, isAccepted } from "../src/worker/input/accept.js";

test("an attribute that restricts nothing gives no types", () => {
  for (const accept of ["", "*", "*/*", "png, jpg", ".pdf,*/*"]) assert.deepEqual(acceptedTypes(accept), [], accept);
});

test("a file fits by its extension or its type", () => {
  for (const [accept, name, type, fits] of [
    [" .PDF ,image/*", "A.pdf", "application/pdf", true],
    [".tar.gz", "a.tar.gz", "", true],
    ["image/*", "a.heic", "", true],
    ["image/jpg", "a.jpg", "image/jpeg", true],
    ["image/jpeg", "a.jpg", "image/jpeg", true],
    ["application/zip", "a.zip", "application/x-zip-compressed", true],
    ["text/csv", "a.csv", "application/vnd.ms-excel", true],
    ["image/*", "a.png.csv", "text/csv", false],
    ["image/*", "png", "", false],
    [".xls", "a.xlsx", "", false],
    ["image/png", "a.jpg", "image/jpeg", false],
  ])
    assert.equal(isAccepted(acceptedTypes(accept), { name, type }), fits, `${name} for ${accept}`);
});
