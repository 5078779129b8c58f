import assert from "node:assert/strict";
import { test } from "node:test";
import { applyDifferences } from "../../explorer/frontend/common/differences.js";

const first = { caption: "a", main: { data: [{ x: [1] }, { x: [2] }] }, side: { data: [] } };

test("a difference changes the parts that it names, and no earlier picture", () => {
  const whole = structuredClone(first);
  const pictures = applyDifferences([
    [whole],
    { main: { data: { 1: { x: [[3, 4]] } } } },
    { caption: ["b"], side: [null] },
  ]);
  const main = { data: [{ x: [1] }, { x: [3, 4] }] };
  assert.deepEqual(pictures, [first, { ...first, main }, { caption: "b", main, side: null }]);
});

test("a part that did not change is the same object, so it is not redrawn", () => {
  const [before, after] = applyDifferences([[first], { caption: ["b"] }]);
  assert.equal(after.main.data, before.main.data);
});
