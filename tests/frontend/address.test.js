import assert from "node:assert/strict";
import { test } from "node:test";
import { Address } from "../../explorer/frontend/hosts/address.js";
import { useAddress } from "./support.js";

for (const [path, page, trees] of [
  ["/", "home", "/trees"],
  ["/svm", "svm", "/trees"],
  ["/svm/", "svm", "/trees"],
  ["/svm/index.html", "svm", "/trees"],
  ["/ml", "home", "/ml/trees"],
  ["/ml/", "home", "/ml/trees"],
  ["/ml/svm", "svm", "/ml/trees"],
  ["/svm/svm", "svm", "/svm/trees"],
]) {
  test(`${path} opens ${page}, and has Trees at ${trees}`, () => {
    useAddress(`${path}?C=1`);
    const address = new Address(`http://host${trees.replace("trees", "")}`);
    assert.deepEqual(address.open(), { kind: "open", page, link: "C=1" });
    assert.equal(address.urlOf({ page: "trees", link: "" }), trees);
  });
}

test("a link stays as it was typed until the picture changes", () => {
  const entries = useAddress("/svm?C=1.0&bad=1");
  const address = new Address("http://host/");
  address.accept({ page: "svm", link: "" });
  assert.equal(address.isBehind({ page: "svm", link: "" }), false);
  assert.equal(address.isBehind({ page: "svm", link: "C=2" }), true);
  assert.deepEqual(entries, ["/svm?C=1.0&bad=1"]);
});

test("writing adds or replaces an entry, and tells whether the page has changed", () => {
  const entries = useAddress("/svm");
  const address = new Address("http://host/");
  assert.equal(address.write({ page: "svm", link: "C=2" }), false);
  assert.equal(address.write({ page: "home", link: "" }), true);
  address.write({ page: "svm", link: "C=2", away: "data" }, true);
  assert.deepEqual(entries, ["/svm", "/svm?C=2", "/data"]);
});

test("only a change by something else counts as a move", () => {
  useAddress("/svm");
  const address = new Address("http://host/");
  address.write({ page: "svm", link: "C=2" });
  assert.equal(address.moved, false);
  history.pushState(null, "", "/trees");
  assert.equal(address.moved, true);
  assert.deepEqual([address.open().page, address.moved], ["trees", false]);
});

test("an embed opens its picture alone, and writes nothing into the history", () => {
  useAddress("/svm?C=1&embed=true&present=true");
  const address = new Address("http://host/");
  assert.deepEqual([address.embedded, address.open().link], [true, "C=1"]);
  assert.equal(address.isBehind({ page: "svm", link: "C=2" }), false);
});
