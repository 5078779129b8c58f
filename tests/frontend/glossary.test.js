import assert from "node:assert/strict";
import { test } from "node:test";
import { entriesOf, search } from "../../explorer/frontend/glossary/ranking.js";
import { Terms } from "../../explorer/frontend/glossary/terms.js";

const term = (name, page, means, more = {}) => {
  const spelling = name.toLowerCase().replace("-", " ");
  return {
    name,
    page,
    title: page,
    means,
    spellings: [spelling, `${spelling}s`],
    only: [],
    ...more,
  };
};
const GLOSSARY = [
  term("Margin", "adaboost", "A lead in the vote.", { only: ["adaboost"] }),
  term("Margin", "svm", "A distance."),
  term("Margin boundary", "svm", "A line beside the decision boundary."),
  term("Cross-validation", "regularization", "Scoring on held-out folds."),
  term("C4.5", "trees", "A method for trees."),
];
const view = (name, label, question) => ({ name, label, question });
const PAGES = [
  { page: "regularization", title: "Regularization", menu: "Regression", question: "", views: [] },
  { page: "knn", title: "Nearest neighbours", menu: "Classifiers", question: "", views: [] },
  {
    page: "svm",
    title: "SVM",
    menu: "Classifiers",
    question: "Which line?",
    views: [view("margin", "Margin", "Which line?"), view("dual", "Dual", "Which points count?")],
  },
];

const marked = (text, page = "svm") =>
  new Terms(GLOSSARY, page).split(text).filter((piece) => piece.term);
const found = (text) =>
  search(entriesOf(PAGES, GLOSSARY), text).map(({ kind, title }) => `${kind} ${title}`);

test("the longest term is marked, once, in any case and with a hyphen or a space", () => {
  const text = "The Margin boundary, margins, a margin, cross validation and C4.5.";
  const words = marked(text).map((piece) => piece.text);
  assert.deepEqual(words, ["Margin boundary", "margins", "cross validation", "C4.5"]);
  const pieces = new Terms(GLOSSARY, "svm").split(text);
  assert.equal(pieces.map((piece) => piece.text).join(""), text);
});

test("a part of a word is no term", () => {
  assert.deepEqual(marked("marginal, profit_margin, soft-margin, C405"), []);
});

test("a page's own meaning holds on that page alone", () => {
  const pages = ["adaboost", "trees"].map((page) => marked("margin", page)[0].term.page);
  assert.deepEqual(pages, ["adaboost", "svm"]);
});

test("a whole name comes before the start of one", () => {
  assert.deepEqual(found("margins"), [
    "Term Margin",
    "Term Margin",
    "View Margin",
    "Term Margin boundary",
  ]);
});

for (const [typed, first] of [
  ["k-NN", "Page Nearest neighbours"],
  ["neighbors", "Page Nearest neighbours"],
  ["regularisation", "Page Regularization"],
  ["svm dual", "View Dual"],
  ["What is crossvalidation?", "Term Cross-validation"],
  ["folds", "Term Cross-validation"],
  ["c4.5", "Term C4.5"],
  ["(*[", undefined],
  ["banana", undefined],
]) {
  test(`“${typed}” finds ${first ?? "nothing"}`, () => assert.equal(found(typed)[0], first));
}

test("with nothing typed, the pages are followed by the glossary in alphabetical order", () => {
  assert.deepEqual(found(" ").slice(2, 5), ["Page SVM", "Term C4.5", "Term Cross-validation"]);
});
