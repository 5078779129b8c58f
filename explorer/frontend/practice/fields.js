// Where an answer is entered: blanks for numbers, or buttons for a choice.

import { button, html, trusted } from "../common/dom.js";
import { MAX_LENGTH } from "./numbers.js";

const SIGNS = { right: "✓", follows: "✓", wrong: "✗", unclear: "?" };
const WORDS = { right: "Right.", wrong: "Not right." };

/** Not every screen reader takes a control's name from a formula. */
const named = (label) => ({ "aria-label": trusted("span", label).textContent });

export class Blanks {
  constructor(blanks, onChange) {
    // No `inputmode`: a phone's keypad for decimals has neither a minus nor a slash.
    const attributes = {
      type: "text",
      maxlength: MAX_LENGTH,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      oninput: onChange,
    };
    this.inputs = blanks.map(({ key, label }) =>
      html("input", { ...attributes, ...named(label), name: key }),
    );
    this.signs = blanks.map(() => html("span", { class: "sign", "aria-hidden": "true" }));
    this.root = html(
      "div",
      { class: "fields" },
      blanks.map(({ label }, k) =>
        html("label", {}, trusted("span", label), this.inputs[k], this.signs[k]),
      ),
    );
  }

  get answer() {
    return this.inputs.map((input) => input.value);
  }

  set answer(texts) {
    for (const [k, input] of this.inputs.entries()) input.value = texts[k] ?? "";
  }

  showMarks(marks) {
    this.inputs.forEach((input, k) => {
      const verdict = marks?.[k]?.verdict ?? "";
      input.parentNode.dataset.verdict = verdict;
      input.ariaInvalid = String(verdict === "wrong" || verdict === "unclear");
      this.signs[k].textContent = SIGNS[verdict] ?? "";
    });
  }
}

export class Options {
  constructor({ options, several }, onChange) {
    Object.assign(this, { several, onChange });
    this.buttons = options.map(({ label }, k) =>
      button(trusted("span", label), () => this.toggle(k), {
        "aria-pressed": "false",
        ...named(label),
      }),
    );
    this.root = html("div", { class: "fields", role: "group" }, this.buttons);
  }

  get answer() {
    return this.buttons.flatMap((own, k) => (own.ariaPressed === "true" ? [k] : []));
  }

  set answer(chosen) {
    for (const [k, own] of this.buttons.entries()) own.ariaPressed = String(chosen.includes(k));
  }

  toggle(index) {
    if (this.locked) return;
    const others = this.several ? this.answer.filter((k) => k !== index) : [];
    this.answer = this.several && this.answer.includes(index) ? others : [...others, index];
    this.onChange();
  }

  showMarks() {}
}

export function fieldsFor({ blanks, choice }, onChange) {
  return choice ? new Options(choice, onChange) : new Blanks(blanks, onChange);
}

/** The worst of some marks, in words, with the advice of all. */
export function feedback(marks) {
  const verdict = ["wrong", "unclear", "follows", "right"].find((worst) =>
    marks.some((mark) => mark.verdict === worst),
  );
  const advice = new Set(marks.map((mark) => mark.advice).filter(Boolean));
  const partly = verdict === "wrong" && marks.some((mark) => mark.verdict === "right");
  const words = [partly ? "Not all right." : WORDS[verdict], ...advice].filter(Boolean);
  return trusted("span", `${SIGNS[verdict]} ${words.join(" ")}`, { "data-verdict": verdict });
}
