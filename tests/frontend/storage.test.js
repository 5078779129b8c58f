import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import * as storage from "../../explorer/frontend/lessons/storage.js";
import { useStorage } from "./support.js";

const STEP = { page: "svm", title: "A", start: "C=1" };

beforeEach(() => useStorage());

test("the first step begins a draft, whose file has no ids", () => {
  storage.addStep(STEP);
  storage.addStep({ ...STEP, title: "B" });
  assert.deepEqual(storage.storedLesson(storage.draftName()), {
    format: 1,
    title: "My lesson",
    step: [STEP, { ...STEP, title: "B" }],
  });
});

test("a lesson that the first release stored opens whole", () => {
  const stored = { title: "Old", step: [{ ...STEP, id: "k3" }] };
  localStorage["ml-explorer.lesson.own-abc"] = JSON.stringify(stored);
  localStorage["ml-explorer.draft"] = "own-abc";
  assert.deepEqual(storage.ownLessons(), [{ ...stored, name: "own-abc" }]);
  assert.equal(storage.addStep(STEP).step.length, 2);
});

test("damaged entries and others' are passed over", () => {
  localStorage["ml-explorer.lesson.cut"] = '{"title": "';
  localStorage["ml-explorer.lesson.odd"] = '{"step": 3}';
  localStorage["another.app"] = '{"step": []}';
  localStorage["ml-explorer.draft"] = "cut";
  assert.deepEqual([storage.ownLessons(), storage.draftName()], [[], null]);
});

test("a full storage, a deleted lesson and a full lesson each say so", () => {
  const name = storage.keep({ title: "Long", step: Array(200).fill(STEP) });
  assert.throws(() => storage.addStep(STEP), /at most 200 steps/);
  storage.forget(name);
  assert.throws(() => storage.change(name, () => {}), /deleted in another tab/);
  useStorage({ full: true });
  assert.throws(() => storage.addStep(STEP), /full or switched off/);
});

test("the change between two pictures leads from one to the other", () => {
  const [start, end] = ["C=1&kernel=rbf&n=20", "C=2&n=20&seed=3"];
  const change = storage.changeBetween(start, end);
  assert.equal(change, "C=2&seed=3&-kernel");
  assert.deepEqual(storage.picturesOf({ start, change }), [start, end]);
});

test("a lesson's files are named once each, without their readings", () => {
  const step = [
    { start: "data=file:a.csv", change: "data=file:b.xlsx/sheet=2" },
    { start: "data=file:a.csv" },
    { start: "data=moons" },
  ];
  assert.deepEqual(storage.filesOf({ step }), ["a.csv", "b.xlsx"]);
});

test("text is made one paragraph", () => {
  assert.equal(storage.tidy(" a\n\tb\u0007 c "), "a b c");
});
