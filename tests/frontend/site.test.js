import assert from "node:assert/strict";
import { test } from "node:test";
import { Recordings } from "../../explorer/frontend/hosts/site/recordings.js";
import { Transport } from "../../explorer/frontend/hosts/site/transport.js";

const open = (page, link) => ({ kind: "open", page, link });
const turn = () => new Promise(setImmediate);

function recordings() {
  const recording = (name, isDefault, moves = {}) => ({
    reply: { name, status: { link: "" } },
    isDefault,
    moves,
  });
  const index = {
    "svm?": recording("svm", true, { "view=dual": "svm?view=dual" }),
    "svm?view=dual": recording("dual", true),
    "trees?": recording("trees", true),
    "svm?lesson=svm&step=1": recording("first", false, { next: "svm?lesson=svm&step=2" }),
    "svm?lesson=svm&step=2": recording("second", false),
  };
  return new Recordings(index, async (entry) => entry);
}

const after = async (...actions) => (await recordings().answer({ actions }))?.name;

test("a recorded link is found in any order, and no other link gets a picture", async () => {
  assert.equal(await after(open("svm", "step=2&present=true&lesson=svm")), "second");
  assert.equal(await after(open("svm", "C=10")), undefined);
  assert.equal(await after({ ...open("svm", ""), unlinked: { points: "…" } }), undefined);
});

test("views and steps follow, and any other change takes the engine", async () => {
  const set = (changes) => ({ kind: "set", changes });
  assert.equal(await after(open("svm", ""), set({ view: "dual" })), "dual");
  assert.equal(await after(open("svm", ""), set({ view: "dual", C: 1 })), undefined);
  assert.equal(await after(open("svm", "lesson=svm&step=1"), { kind: "next" }), "second");
});

test("a lesson's data may come along to another page, so that takes the engine", async () => {
  const visit = { kind: "visit", page: "trees" };
  assert.equal(await after(open("svm", ""), visit), "trees");
  assert.equal(await after(open("svm", "lesson=svm&step=1"), visit), undefined);
});

test("a request waits through a failed start and a dead engine, and is applied once", async () => {
  const resumed = open("svm", "");
  const asked = [];
  const engine = (answer) => ({ ready: Promise.resolve(), stop() {}, answer });
  const engines = [
    () => ({ ready: Promise.reject(new Error("download")) }),
    () => engine(() => Promise.reject(new Error("memory"))),
    () => engine(async ({ actions }) => asked.push(actions) && { results: ["opened", "added"] }),
  ];
  const transport = new Transport({
    recordings: recordings(),
    startEngine: () => engines.shift()(),
    resume: () => [resumed],
    onChange() {},
  });
  await transport.request({ first: true, actions: [resumed] });
  const add = { kind: "add", at: [0, 1] };
  const reply = transport.request({ actions: [add] });
  for (const failure of ["download", "memory", undefined]) {
    await turn();
    transport.start();
    await turn();
    assert.equal(transport.error?.message, failure);
  }
  assert.deepEqual((await reply).results, ["added"]);
  assert.deepEqual(asked, [[resumed, add]]);
});
