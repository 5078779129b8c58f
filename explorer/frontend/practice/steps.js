// A problem's steps, which open one after another, and a student's attempt at them.

import { button, focusNear, html, refresh, trusted } from "../common/dom.js";
import { feedback, fieldsFor } from "./fields.js";
import { isAccepted, markStep } from "./marking.js";

class StepForm {
  constructor(step, owner) {
    this.step = step;
    this.marks = null; // of the answer as it stands
    this.against = null; // all the answers, when this one was checked
    this.passed = false; // the next step is open
    this.helped = false; // the working was seen before the answer was right
    const changed = () => {
      this.marks = this.against = null;
      owner.changed();
    };
    this.fields = fieldsFor(step, changed);
    this.hint = trusted("p", step.hint, { class: "hint", hidden: true });
    const lines = step.working.map((line) => trusted("p", line));
    this.working = html("div", { class: "worked" }, lines);
    this.hintButton = button("Hint", () => {
      this.hint.hidden = !this.hint.hidden;
      owner.changed(this.hint);
    });
    this.workingButton = button("Working", () => {
      this.helped ||= !this.isRight;
      this.showsWorking = !this.showsWorking;
      this.passed = true;
      owner.changed(this.working);
    });
    this.check = html("button", { class: "primary" }, "Check");
    this.feedback = html("p", { class: "feedback", role: "status" });
    const onsubmit = (event) => {
      event.preventDefault();
      owner.check(this);
    };
    const { several, options } = step.choice ?? {};
    const how = [
      several && "Choose all that apply.",
      options?.[0].place.length && "Use the plot or the buttons.",
    ].filter(Boolean);
    this.buttons = html(
      "div",
      { class: "buttons" },
      this.check,
      this.hintButton,
      this.workingButton,
    );
    this.entry = html(
      "form",
      { onsubmit },
      how.length > 0 && html("p", { class: "notes" }, how.join(" ")),
      html("div", { class: "entry" }, this.fields.root, this.buttons),
      this.feedback,
      this.hint,
    );
    this.root = html(
      "li",
      {},
      trusted("p", step.question, { class: "asked" }),
      this.entry,
      this.working,
    );
  }

  get isRight() {
    return Boolean(this.marks?.every(isAccepted));
  }

  paint(revealed) {
    this.fields.showMarks(this.marks);
    refresh(this.feedback, this.marks, () => this.marks && feedback(this.marks));
    this.check.classList.toggle("primary", !this.isRight && !this.helped);
    this.entry.hidden = revealed && !this.marks;
    this.working.hidden = !(revealed || this.showsWorking);
    this.hintButton.ariaExpanded = String(!this.hint.hidden);
    this.workingButton.ariaExpanded = String(!this.working.hidden);
  }
}

export class Steps {
  /**
   * `attempt` has the `steps` as they were left, and `keep(steps, outcome)`. `onChange` is called
   * when the plot may have to show something else.
   */
  constructor(problem, attempt, onChange) {
    Object.assign(this, { problem, attempt, onChange });
    this.forms = problem.steps.map((step) => new StepForm(step, this));
    this.root = html(
      "ol",
      { class: "steps" },
      this.forms.map((form) => form.root),
    );
    try {
      this.restore(attempt.steps);
    } catch {
      this.restore(this.forms.map(() => ({ answer: [] }))); // the storage held something else
    }
  }

  /** Marks are worked out again, so that nothing from the storage is shown as markup. */
  restore(kept) {
    kept.forEach(({ answer, against, passed, helped }, index) => {
      const form = Object.assign(this.forms[index], { against, passed, helped });
      form.fields.answer = answer;
      form.showsWorking = helped;
      form.marks = against ? markStep(this.problem.steps, against, index) : null;
    });
  }

  get open() {
    const last = this.forms.findIndex((form) => !form.passed);
    return last < 0 ? this.forms : this.forms.slice(0, last + 1);
  }

  /** "solved", "helped", or null while a step is neither right nor worked. */
  get outcome() {
    if (!this.forms.every((form) => form.isRight || form.helped)) return null;
    return this.forms.some((form) => form.helped) ? "helped" : "solved";
  }

  /** The latest open step that is answered on the plot. */
  get onPlot() {
    return this.open.findLast(({ step }) => step.choice?.options[0].place.length);
  }

  check(form) {
    const index = this.forms.indexOf(form);
    const blank = form.fields.inputs?.find((input) => !input.value.trim());
    // Enter goes on to a step's next blank before it checks them.
    if (blank && blank !== focusNear(blank) && form.fields.root.contains(focusNear(blank)))
      return blank.focus();
    form.against = this.forms.slice(0, index + 1).map(({ fields }) => fields.answer);
    form.marks = markStep(this.problem.steps, form.against, index);
    const attempted = form.marks.every(({ verdict }) => verdict !== "unclear");
    // Later steps can follow a wrong number, but not a wrong choice.
    form.passed ||= form.isRight || (attempted && !form.step.choice);
    const next = form.isRight && this.forms[index + 1];
    this.changed(next ? next.root : form.feedback);
    if (next && !next.marks) next.fields.inputs?.[0].focus({ preventScroll: true });
  }

  changed(toShow) {
    const kept = this.forms.map(({ fields, against, passed, helped }) => ({
      answer: fields.answer,
      against,
      passed,
      helped,
    }));
    this.attempt.keep(kept, this.outcome);
    this.onChange();
    toShow?.scrollIntoView({ block: "nearest" });
  }

  /** A lesson's reveal shows every step with its working. */
  paint(revealed) {
    const { open } = this;
    for (const form of this.forms) {
      form.root.hidden = !(revealed || open.includes(form));
      form.paint(revealed);
    }
  }
}
