import assert from "node:assert/strict";
import { test } from "node:test";
import { Replay } from "../../explorer/frontend/hosts/replay.js";

const ON_SLIDE = { onSlide: [true] };
const TRACKS = [
  {
    differences: [[{ caption: "C=1" }], { caption: ["C=2"] }, { caption: ["C=3"] }],
    slides: [0, 2],
    changes: [{ 0: ON_SLIDE }, { 2: ON_SLIDE }],
    slider: { name: "C", values: ["1", "2", "3"], played: true },
  },
  { differences: [[{ caption: "still" }]], slides: [0], changes: [{ 0: ON_SLIDE }], slider: null },
].map((track) => JSON.stringify(track));
const step = (title, track, slides) => ({
  title,
  answer: `${title}'s answer`,
  slides: slides.map((slide) => ({ track, slide })),
});
const LESSON = { title: "Lesson", steps: [step("One", 0, [0, 1]), step("Two", 1, [0, 0])] };
const set = (C) => ({ kind: "set", changes: { C } });

/** Gives a function from actions to [caption, step, slide, onSlide]. */
function reader() {
  const replay = new Replay(LESSON, TRACKS);
  return (actions, preview) => {
    const { picture, status } = replay.reply({ actions, preview });
    const { step, slide } = status.position;
    return [picture.caption, step, slide, Boolean(picture.onSlide)];
  };
}

test("next and previous go through every slide, and stop at the ends", () => {
  const after = reader();
  const kinds = ["previous", "next", "next", "next", "next", "previous", "previous"];
  assert.deepEqual(
    kinds.map((kind) => after([{ kind }]).slice(0, 3).join()),
    ["C=1,1,0", "C=3,1,1", "still,2,0", "still,2,1", "still,2,1", "still,2,0", "C=3,1,1"],
  );
});

test("the answer comes only with a step's last slide", () => {
  const replay = new Replay(LESSON, TRACKS);
  assert.equal(replay.reply().status.position.answer, "");
  assert.equal(
    replay.reply({ actions: [{ kind: "next" }] }).status.position.answer,
    "One's answer",
  );
});

test("moving the slider is a detour, which return or moving it back ends", () => {
  const after = reader();
  for (const back of [{ kind: "return" }, set("1")]) {
    assert.deepEqual(after([set("2")]), ["C=2", 1, 0, false]);
    assert.deepEqual(after([back]), ["C=1", 1, 0, true]);
  }
});

test("an attempt on a free slider keeps the words, and lasts through its step", () => {
  const anywhere = { 0: ON_SLIDE, 1: ON_SLIDE, 2: ON_SLIDE };
  const track = { ...JSON.parse(TRACKS[0]), slides: [0], changes: [anywhere] };
  const steps = [step("One", 0, [0, 0]), step("Two", 0, [0])];
  const replay = new Replay({ steps }, [JSON.stringify(track)]);
  const after = (action) => replay.reply({ actions: [action] }).picture;
  assert.deepEqual(after(set("2")), { caption: "C=2", onSlide: true });
  assert.equal(after({ kind: "next" }).caption, "C=2");
  assert.equal(after({ kind: "next" }).caption, "C=1");
});

test("a preview is shown and not kept", () => {
  const after = reader();
  assert.equal(after([], set("3"))[0], "C=3");
  assert.equal(after([])[0], "C=1");
});

test("a position or a value that was not recorded changes nothing", () => {
  const after = reader();
  const actions = [{ kind: "go", step: 7, slide: 0 }, set("9"), { kind: "pin" }];
  assert.deepEqual(after(actions), ["C=1", 1, 0, true]);
  assert.deepEqual(after([{ kind: "go", step: 1, slide: 1 }]), ["still", 2, 1, true]);
});
