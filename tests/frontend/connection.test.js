import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { change, keep } from "../../explorer/frontend/lessons/storage.js";
import { Connection } from "../../explorer/frontend/stage/connection.js";
import { useStorage } from "./support.js";

const RESUME = { kind: "open", page: "svm", link: "C=1" };
const set = (C) => ({ kind: "set", changes: { C } });
const turn = () => new Promise(setImmediate);

/** A connection whose requests wait until the test answers or loses them. */
function connect(client = {}) {
  const sent = [];
  let last = null;
  let link = null;
  const transport = (request) =>
    new Promise((resolve, reject) => {
      sent.push(request);
      last = { resolve, reject };
    });
  const connection = new Connection(transport, {
    onReply: ({ status }) => (link = status.link),
    onLost: () => {},
    idleRequest: () => null,
    resume: () => (link === null ? [] : [{ ...RESUME, link }]),
    ...client,
  });
  const answer = (link = RESUME.link, results = []) => {
    last.resolve({ status: { link }, results });
    return turn();
  };
  const lose = () => {
    last.reject(new Error("lost"));
    return turn();
  };
  return { connection, sent, answer, lose };
}

async function opened(link = RESUME.link) {
  const parts = connect();
  parts.connection.act({ ...RESUME, link });
  await parts.answer(link);
  return parts;
}

beforeEach(() => useStorage());

test("actions made during a request go together, in order, once it is answered", async () => {
  const { connection, sent, answer } = await opened();
  for (const C of "123") connection.act(set(C));
  assert.equal(sent.length, 2);
  await answer();
  assert.deepEqual(sent[2].actions, [set("2"), set("3")]);
  await answer();
  assert.equal(connection.busy, false);
});

test("only the latest preview is sent, and an action ends it", async () => {
  const { connection, sent, answer } = await opened();
  for (const C of "123") connection.preview(set(C));
  await answer();
  connection.act(set("4"));
  await answer();
  assert.deepEqual(
    sent.slice(1).map(({ preview }) => preview),
    [set("1"), set("3"), null],
  );
});

test("a lost action is sent again after the picture is put back, and gets its own result", async () => {
  const { connection, sent, answer, lose } = await opened();
  const result = connection.act({ kind: "export" });
  await lose();
  assert.equal(connection.lost, true);
  assert.equal(sent.at(-1).first, true);
  assert.deepEqual(sent.at(-1).actions, [RESUME, { kind: "export" }]);
  await answer(RESUME.link, [null, "the text"]);
  assert.equal(await result, "the text");
  assert.equal(connection.lost, false);
});

test("a connection that drops between requests resumes with the gesture under way", async () => {
  const { connection, sent, answer } = await opened();
  connection.preview(set("2"));
  await answer();
  connection.retry();
  const { first, actions, preview } = sent.at(-1);
  assert.deepEqual([first, actions, preview], [true, [RESUME], set("2")]);
});

test("clicker presses count as one while the server is away, and other actions all count", async () => {
  const { connection, sent, lose } = await opened();
  const presses = ["next", "next"].map((kind) => connection.act({ kind }));
  await lose();
  presses.push(connection.act({ kind: "next" }), connection.act({ kind: "previous" }));
  connection.act(set("2"));
  await lose();
  assert.deepEqual(sent.at(-1).actions, [RESUME, { kind: "next" }, set("2")]);
  assert.deepEqual(await Promise.all(presses.slice(1)), [null, null, null]);
});

test("every clicker press counts while the server is merely slow", async () => {
  const { connection, sent, answer } = await opened();
  for (let press = 0; press < 4; press++) connection.act({ kind: "next" });
  await answer();
  assert.equal(sent.slice(1).flatMap(({ actions }) => actions).length, 4);
});

test("one's own lesson is sent when opened, reworded or resumed, and not otherwise", async () => {
  const name = keep({ title: "Old", step: [] });
  const link = `lesson=${name}&step=1`;
  const { connection, sent, answer, lose } = await opened(link);
  connection.act({ kind: "next" });
  await answer(link);
  change(name, (lesson) => (lesson.title = "New"));
  connection.act({ kind: "next" });
  await lose();
  assert.deepEqual(
    sent.map(({ lesson }) => lesson?.content.title),
    ["Old", undefined, "New", "New"],
  );
});

test("the lesson that an experiment interrupted is sent too", async () => {
  const name = keep({ title: "Mine", step: [] });
  const { sent } = await opened(`try=islands&return=2.0.${name}`);
  assert.equal(sent[0].lesson.name, name);
});

test("slow work is asked for until it is done", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  let wanted = { stepsFrom: 5 };
  const { connection, sent, answer } = connect({ idleRequest: () => wanted });
  connection.act(RESUME);
  await answer();
  context.mock.timers.runAll();
  assert.deepEqual([sent[1].idle, sent[1].stepsFrom], [true, 5]);
  wanted = null;
  await answer();
  context.mock.timers.runAll();
  assert.deepEqual([sent.length, connection.busy], [2, false]);
});

test("a closed connection sends nothing more, and leaves no caller waiting", async () => {
  const { connection, sent, lose } = await opened();
  const result = connection.act(set("2"));
  connection.close();
  await lose();
  assert.deepEqual([sent.length, await result], [2, null]);
});
