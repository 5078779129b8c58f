import assert from "node:assert/strict";
import { test } from "node:test";
import { layoutFor } from "../../explorer/frontend/stage/size.js";

for (const [width, height, layout] of [
  [360, 740, "narrow"],
  [660, 500, "narrow"],
  [814, 340, "short"],
  [1400, 400, "short"],
  [1024, 768, "wide"],
]) {
  test(`${width}×${height} has the ${layout} layout, presenting or not`, () => {
    for (const presenting of [false, true]) {
      assert.equal(layoutFor(width, height, presenting).layout, layout);
    }
  });
}

test("text grows with the room, between 14 and 30 px", () => {
  const sizes = [900, 1280, 1920, 3840].map((width) => layoutFor(width, width * 0.55, false).size);
  assert.deepEqual(sizes, [14, 16, 24, 30]);
});

test("presented text keeps its share of the screen at any resolution", () => {
  const { size } = layoutFor(1920, 1080, true);
  assert.ok(size > 25);
  assert.equal(layoutFor(3840, 2160, true).size, 2 * size);
});
