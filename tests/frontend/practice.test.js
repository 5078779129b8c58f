import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { setChoices } from "../../explorer/frontend/lessons/asks.js";
import { isCloseTo, markNumber, markStep } from "../../explorer/frontend/practice/marking.js";
import { readNumber, written } from "../../explorer/frontend/practice/numbers.js";

const blank = (key, value, more) => ({ key, value, tolerance: 0.001, mistakes: [], ...more });
const verdicts = (marks) => marks.map(({ verdict }) => verdict);

test("a quarter can be typed in every usual way", () => {
  const forms = ["0.25", "0,25", ".25", "1/4", " 1 / 4 ", "25%", "25 %", "2.5e-1", "2,5×10^-1"];
  for (const typed of [...forms, "+0.25", "¼", "０．２５", "-1/-4", "0.5/2"]) {
    assert.equal(readNumber(typed), 0.25, typed);
  }
  for (const typed of ["-0.25", "−1/4", "– 25%", "-¼"])
    assert.equal(readNumber(typed), -0.25, typed);
});

test("typed text is never evaluated, and never comes back as advice", () => {
  const programs = [
    "globalThis.ran=4",
    "(globalThis.ran=4)",
    "2+2",
    "2*2",
    "2**2",
    "Math.sqrt(16)",
  ];
  const literals = [
    "0x4",
    "0b100",
    "4n",
    "4;",
    "[4]",
    "'4'",
    "4//",
    "Infinity",
    "NaN",
    "__proto__",
  ];
  const others = ["<img src=x onerror=ran=4>", "4<b>", "4/0", "0/0", "8/2/1", "4 4", "1e999"];
  const usual = markNumber(blank("a", 4), "four");
  assert.equal(usual.verdict, "unclear");
  assert.equal(readNumber(""), null);
  assert.equal(isCloseTo({ value: 4, text: "4" }, ""), false);
  assert.deepEqual(markNumber(blank("a", 4), " "), { ...usual, advice: "Fill in every box." });
  for (const typed of [...programs, ...literals, ...others, `4.${"0".repeat(1e5)}`]) {
    assert.equal(readNumber(typed), null, typed);
    assert.deepEqual(markNumber(blank("a", 4), typed), usual, typed);
    assert.equal(isCloseTo({ value: 4, text: "4" }, typed), false, typed);
  }
  assert.equal(globalThis.ran, undefined);
});

test("the modules that see typed text have no way to run it", () => {
  const folder = new URL("../../explorer/frontend/practice/", import.meta.url);
  for (const name of readdirSync(folder)) {
    const source = readFileSync(new URL(name, folder), "utf8");
    assert.doesNotMatch(source, /\beval\(|\bFunction\(|\bimport\(|innerHTML|AdjacentHTML/, name);
  }
});

test("an early slip is not punished twice, and excuses nothing else", () => {
  const steps = [
    { blanks: [blank("a", 2)] },
    { blanks: [blank("b", 6, { follows: ["Mult", 3, "a"] })] },
  ];
  const second = (a, b) => verdicts(markStep(steps, [[a], [b]], 1));
  assert.deepEqual(verdicts(markStep(steps, [["5"]], 0)), ["wrong"]);
  assert.deepEqual(second("5", "15"), ["follows"]);
  assert.deepEqual(second("5", "6"), ["right"]);
  assert.deepEqual(second("5", "14"), ["wrong"]);
  assert.deepEqual(second("2", "15"), ["wrong"]);
});

test("a picture's number is right as it is shown, to three digits, or within the step's distance", () => {
  const cases = [
    [{ value: 0.0904, text: "9.0%" }, 0, ["9.0%", "9", "0,0904", "0.09"], ["9.2%", "0.9", "0.09%"]],
    [{ value: 0.0904, text: "9.0%" }, 0.02, ["11%", "7.1", "0.1"], ["11.1%", "7"]],
    [{ value: 1.2345, text: "1.23" }, 0, ["1.23", "1.2345", "1.24"], ["1.2", "123", "-1.23"]],
    [{ value: 1200, text: "1,200" }, 0, ["1200", "1,200"], ["1201", "1.2"]],
    [{ value: 0, text: "0" }, 0, ["0", "0.0"], ["0.001", ""]],
    [{ value: null, text: "∞" }, 1, ["∞"], ["0"]],
  ];
  for (const [number, within, right, wrong] of cases) {
    assert.deepEqual(
      [...right, ...wrong].filter((typed) => isCloseTo(number, typed, within)),
      right,
    );
  }
});

test("a key writes a short value in full, and any other to three digits", () => {
  assert.deepEqual([0, -0.0625, 2 / 3, 0.19999, 0.199999].map(written), [
    "0",
    "−0.0625",
    "0.667",
    "0.19999",
    "0.200",
  ]);
});

test("the correct choice follows a rewording or a move, and not a removal", () => {
  const after = (choices) => {
    const step = { choices: ["Up", "Down", "Level"], correct: "Down" };
    setChoices(step, choices);
    return step.correct;
  };
  assert.equal(after(["Up", "Downwards", "Level"]), "Downwards");
  assert.equal(after(["Down", "Up", "Level"]), "Down");
  assert.equal(after(["Up", "Level"]), "");
});
