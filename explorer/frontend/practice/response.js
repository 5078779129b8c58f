// The choice or the number that a lesson's step asks for. It is marked when the answer is revealed.

import { html, refresh } from "../common/dom.js";
import { Blanks, Options } from "./fields.js";
import { isCloseTo } from "./marking.js";
import { readNumber } from "./numbers.js";
import { LessonAnswers } from "./progress.js";

function verdict(isRight, ...words) {
  const attributes = { "data-verdict": isRight ? "right" : "wrong" };
  return html("span", attributes, [isRight ? "✓ Right." : "✗ Not right.", ...words].join(" "));
}

export class ResponseForm {
  constructor(stage) {
    this.stage = stage;
    this.answers = new LessonAnswers(); // by step
    this.feedback = html("span", { class: "feedback", role: "status" });
    // Enter in the box goes on towards the answer.
    const onsubmit = (event) => {
      event.preventDefault();
      if (!this.revealed && this.fields.answer[0].trim()) stage.act({ kind: "next" });
    };
    this.root = html("form", { class: "response entry", hidden: true, onsubmit });
  }

  begin(key, { choices }) {
    const changed = () => {
      this.answers.set(key, this.fields.answer);
      this.stage.paint();
    };
    this.key = key;
    this.fields = choices.length
      ? new Options({ options: choices.map((label) => ({ label })) }, changed)
      : new Blanks([{ key: "response", label: "Your answer" }], changed);
    this.fields.answer = this.answers.get(key);
    this.root.replaceChildren(this.fields.root, this.feedback);
  }

  /** `number` is the one that was asked for, as the answer's picture has it. */
  words({ choices, correct, within }, number) {
    const [given] = this.fields.answer;
    if (choices.length) return given !== undefined && verdict(given === correct);
    if (!number) return null;
    const truth = `${number.label}: ${number.text}.`;
    if (isCloseTo(number, given, within)) return verdict(true, truth);
    return readNumber(given) === null ? truth : verdict(false, truth);
  }

  paint(position, { onSlide, asked }) {
    const asks = onSlide && position?.asks;
    this.root.hidden = !asks;
    if (!asks) return;
    const key = JSON.stringify([position.lesson, position.step, position.question, asks]);
    if (key !== this.key) this.begin(key, asks);
    const revealed = Boolean(position.answer);
    this.revealed = revealed;
    // Not `disabled`, which would drop the focus and with it the stage's keys.
    for (const input of this.fields.inputs ?? []) input.readOnly = revealed;
    this.fields.locked = revealed;
    this.fields.buttons?.forEach((button, k) => {
      button.classList.toggle("correct", revealed && k === asks.correct);
      button.ariaDescription = revealed && k === asks.correct ? "The correct choice" : null;
    });
    const typed = this.fields.inputs?.[0].value.trim();
    refresh(this.feedback, [key, revealed, asked, this.fields.answer], () => {
      if (revealed) return this.words(asks, asked);
      return typed && readNumber(typed) === null && "Type one number, such as 0.25, 1/4 or 25%.";
    });
  }
}
