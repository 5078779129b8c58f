// Marks many problems with the stage's own code, and prints what went amiss.
// Each line of the input has a problem's seed, its scheme, and the answers worked by hand.

import { readFileSync } from "node:fs";
import { evaluate, markStep } from "../../explorer/frontend/practice/marking.js";

const rounded = (value) => value.toPrecision(3);

function* faults({ steps, byHand }) {
  const blanks = steps.flatMap((step) => step.blanks ?? []);
  const values = Object.fromEntries(blanks.map(({ key, value }) => [key, value]));
  const right = steps.map((step, n) => (step.choice ? byHand[n] : byHand[n].map(rounded)));
  const withAnswer = (n, answer) => markStep(steps, right.with(n, answer), n);

  // A student who carries each rounded answer into the next step.
  const carried = {};
  const carrying = steps.map((step, n) =>
    step.choice
      ? right[n]
      : step.blanks.map(({ key, value, follows }) => {
          carried[key] = Number(rounded(follows ? evaluate(follows, carried) : value));
          return String(carried[key]);
        }),
  );

  for (const [n, { blanks = [], choice }] of steps.entries()) {
    for (const answers of [right, carrying]) {
      const marks = markStep(steps, answers, n);
      if (marks.some(({ verdict }) => verdict !== "right")) yield `${answers[n]} was refused`;
    }
    for (const [wrong, advice] of choice?.mistakes ?? []) {
      const [mark] = withAnswer(n, wrong);
      if (mark.verdict !== "wrong" || !mark.advice) yield `not caught: ${advice}`;
    }
    for (const [k, { key, value, mistakes }] of blanks.entries()) {
      const markOf = (number) => withAnswer(n, right[n].with(k, rounded(number)))[k];
      for (const [wrong, advice] of mistakes) {
        const mark = markOf(evaluate(wrong, values));
        if (mark.verdict !== "wrong" || !mark.advice) yield `not caught: ${advice}`;
      }
      if (markOf(1.07 * value || 0.02).verdict === "right") yield `${key} passed when 7% off`;
    }
  }
}

for (const line of readFileSync(0, "utf8").split("\n")) {
  const problem = JSON.parse(line);
  for (const fault of faults(problem)) console.log(`seed ${problem.seed}: ${fault}`);
}
