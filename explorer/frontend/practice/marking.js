// Marks an answer by the scheme that came with its problem.
//
// A mark has a `verdict`: "right"; "follows", from the student's own earlier slip; "wrong"; or
// "unclear", which is no attempt. Its `advice` is the engine's markup or ours, never typed text.

import { readNumber } from "./numbers.js";

// The same as in practice/formulas.py.
const FUNCTIONS = {
  Add: (a, b) => a + b,
  Sub: (a, b) => a - b,
  Mult: (a, b) => a * b,
  Div: (a, b) => a / b,
  Pow: Math.pow,
  USub: (a) => -a,
  ln: Math.log,
  log2: Math.log2,
  exp: Math.exp,
  sqrt: Math.sqrt,
  abs: Math.abs,
  max: Math.max,
  min: Math.min,
};
const RIGHT = { verdict: "right" };
const FOLLOWS = { verdict: "follows", advice: "This follows from your earlier answer." };

export function evaluate(tree, values) {
  if (!Array.isArray(tree)) return typeof tree === "string" ? values[tree] : tree;
  return FUNCTIONS[tree[0]](...tree.slice(1).map((part) => evaluate(part, values)));
}

const unclear = (advice) => ({ verdict: "unclear", advice });
const toDigits = (value, digits) => Number(value.toPrecision(digits));

/** Whether a number is within rounding of one that is not the right answer. */
function isNear(number, target, { exact }) {
  const allowed = exact ? 1e-9 : 0.01 * Math.abs(target) + 1e-9;
  return Number.isFinite(target) && Math.abs(number - target) <= allowed;
}

/** `earlier` has the values that the blanks have: the `right` ones, and the student's `own`. */
export function markNumber(blank, typed, earlier = { right: {}, own: {} }) {
  const { value, tolerance, follows, mistakes, exact } = blank;
  const number = readNumber(typed);
  if (!typed.trim()) return unclear("Fill in every box.");
  if (number === null) return unclear("Type one number, such as 0.25, 0,25, 1/4 or 25%.");
  if (Math.abs(number - value) <= tolerance) return RIGHT;
  const followed = follows ? evaluate(follows, earlier.own) : value;
  if (earlier.slipped && followed !== value && Math.abs(followed - value) > tolerance) {
    if (isNear(number, followed, blank)) return FOLLOWS;
  } else if (follows && toDigits(followed, 3) === toDigits(number, 3)) return RIGHT;
  for (const [wrong, advice] of mistakes) {
    const made = (values) => isNear(number, evaluate(wrong, values), blank);
    if (made(earlier.right) || made(earlier.own)) return { verdict: "wrong", advice };
  }
  if (!exact && value && Math.abs(number - toDigits(value, 2)) < 1e-12) {
    return unclear("Close. Give three significant digits.");
  }
  if (!exact && value && Math.abs(value) <= 1 && Math.abs(number / 100 - value) <= tolerance) {
    return unclear("If that is a percentage, add the % sign.");
  }
  return { verdict: "wrong" };
}

function followedChoice({ follows, several }, values) {
  const scores = follows.map((tree) => evaluate(tree, values));
  const least = several ? 0 : Math.max(...scores);
  return scores.flatMap((score, index) => (score >= least - 1e-9 ? [index] : []));
}

/** `chosen` holds the indices of options. */
function markChoice(choice, chosen, earlier = { own: {} }) {
  if (!chosen.length) return unclear("Choose first, then check.");
  const is = (wanted) => wanted.length === chosen.length && wanted.every((k) => chosen.includes(k));
  if (is(choice.right)) return RIGHT;
  if (earlier.slipped && is(followedChoice(choice, earlier.own))) return FOLLOWS;
  return { verdict: "wrong", advice: choice.mistakes.find(([wrong]) => is(wrong))?.[1] };
}

/**
 * The marks of one step: one for each blank, or one for its choice. `answers` has, for each step
 * so far, the texts of its blanks or the indices of its chosen options.
 */
export function markStep(steps, answers, index) {
  const earlier = { right: {}, own: {}, slipped: false };
  const take = (blank, typed = "") => {
    const mark = markNumber(blank, typed, earlier);
    earlier.right[blank.key] = blank.value;
    earlier.own[blank.key] = readNumber(typed) ?? blank.value;
    earlier.slipped ||= mark !== RIGHT && readNumber(typed) !== null;
    return mark;
  };
  return steps
    .slice(0, index + 1)
    .map(({ blanks, choice }, n) =>
      choice
        ? [markChoice(choice, answers[n] ?? [], earlier)]
        : blanks.map((blank, k) => take(blank, answers[n]?.[k])),
    )
    .at(-1);
}

export const isAccepted = ({ verdict }) => verdict === "right" || verdict === "follows";

/**
 * Whether typed text is a picture's number: as it is shown, to three digits, or `within` that
 * distance. A count must be exact, and a percentage may be typed without its sign.
 */
export function isCloseTo({ value, text }, typed, within = 0) {
  if (typed.trim() === text) return true;
  const number = readNumber(typed);
  if (number === null || value === null) return false;
  const bare = text.endsWith("%") && !typed.includes("%");
  const rounding = Number.isInteger(value) ? 0 : 0.005 * Math.abs(value);
  const shown = text.includes(",") ? null : readNumber(text);
  const near = (target, allowed) => (one) =>
    Math.abs(one - target) <= allowed + 1e-9 * Math.abs(target);
  const meanings = bare ? [number, number / 100] : [number];
  return (
    meanings.some(near(value, Math.max(within, rounding))) ||
    (shown !== null && meanings.some(near(shown, 0)))
  );
}
