// In the editor: whether a step asks for a choice or for one of its picture's numbers.

import { html, refresh } from "../common/dom.js";
import { readNumber } from "../practice/numbers.js";
import { picturesOf, tidy } from "./storage.js";

const KINDS = {
  nothing: "Nothing to enter",
  choices: "A choice",
  number: "A number of the picture",
};
const KEYS = ["choices", "correct", "number", "within"];

const kindOf = (step) => ["choices", "number"].find((key) => key in step) ?? "nothing";
const linesOf = (text) => text.split("\n").map(tidy).filter(Boolean);
const labelled = (label, field) => html("label", {}, html("span", {}, label), field);
const option = ([value, label]) => html("option", { value }, label);

/** The correct choice stays correct when it is reworded, or when others move. */
export function setChoices(step, choices) {
  if (!choices.includes(step.correct)) {
    const reworded = choices.length === step.choices.length;
    step.correct = (reworded && choices[step.choices.indexOf(step.correct)]) || "";
  }
  step.choices = choices;
}

export class AskFields {
  /** `edit` takes a function that alters the stored step. `numbersOf(page, query)` asks the engine. */
  constructor(edit, numbersOf) {
    this.numbersOf = numbersOf;
    const field = (tag, name, keep, attributes) => {
      const oninput = () => edit((step) => keep(step, node.value));
      const node = html(tag, { name, oninput, ...attributes });
      return node;
    };
    const setKind = (step, kind) => {
      for (const key of KEYS) delete step[key];
      if (kind !== "nothing") step[kind] = kind === "choices" ? [] : "";
    };
    const setWithin = (step, text) => {
      // Text that is no number is kept, for the lesson's reader to refuse by name.
      step.within = text.trim() ? (readNumber(text) ?? text) : undefined;
    };
    this.kind = field("select", "asks", setKind);
    this.kind.append(...Object.entries(KINDS).map(option));
    this.choices = field("textarea", "choices", (step, text) => setChoices(step, linesOf(text)), {
      rows: 3,
      placeholder: "Two to six, one on each line",
    });
    this.correct = field("select", "correct", (step, text) => (step.correct = text));
    this.number = field("select", "number", (step, key) => (step.number = key));
    this.within = field("input", "within", setWithin, {
      placeholder: "Such as 0.1 or 5%. If empty, three digits must agree",
    });
    this.parts = {
      choices: [labelled("Choices", this.choices), labelled("Correct", this.correct)],
      number: [labelled("Number", this.number), labelled("Within", this.within)],
    };
    this.roots = [labelled("Asks for", this.kind), ...Object.values(this.parts).flat()];
  }

  offer(select, entries, chosen = "") {
    const known = entries.some(([value]) => value === chosen);
    const all = known ? entries : [[chosen, chosen || "Choose one"], ...entries];
    refresh(select, all, () => all.map(option));
    select.value = chosen;
  }

  async fetchNumbers({ page, ...step }) {
    this.numbers = [];
    this.numbers = (await this.numbersOf(page, picturesOf(step).at(-1))) ?? [];
    this.paint(this.step);
  }

  paint(step) {
    this.step = step;
    const { choices = [], correct, number, within = "" } = step;
    this.kind.value = kindOf(step);
    for (const [kind, labels] of Object.entries(this.parts)) {
      for (const label of labels) label.hidden = kind !== this.kind.value;
    }
    const lines = choices.join("\n");
    if (linesOf(this.choices.value).join("\n") !== lines) this.choices.value = lines;
    if (document.activeElement !== this.within) this.within.value = within;
    this.offer(
      this.correct,
      choices.map((choice) => [choice, choice]),
      correct,
    );
    if (this.kind.value === "number" && !this.numbers) this.fetchNumbers(step);
    this.offer(this.number, this.numbers ?? [], number);
  }
}
