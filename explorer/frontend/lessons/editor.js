// The draft's steps, to be reordered, reworded, merged and removed. Each keystroke is kept.

import { button, html, refresh } from "../common/dom.js";
import { AskFields } from "./asks.js";
import { change, changeBetween, LABELS, MAX_LENGTHS, picturesOf, tidy } from "./storage.js";

const MAX_CHANGES = 30;

/** `step`'s pictures follow `before`'s, and its answer comes with the last of them. */
function merged(before, step) {
  const pictures = [...picturesOf(before), ...picturesOf(step)];
  const changes = pictures
    .slice(1)
    .map((query, index) => changeBetween(pictures[index], query))
    .filter(Boolean);
  if (changes.length > MAX_CHANGES + 1)
    throw new Error(`A step has at most ${MAX_CHANGES} changes before its reveal.`);
  return {
    ...before,
    steps: changes.slice(0, -1),
    change: changes.at(-1) ?? "",
    answer: step.answer,
  };
}

export class Editor {
  /**
   * `attempt` runs a task and reports its error. `show(page, query)` goes to a picture, and
   * `numbersOf(page, query)` gives the key and label of each of its numbers.
   */
  constructor(attempt, show, numbersOf) {
    Object.assign(this, { attempt, show, numbersOf });
    this.asks = new Map(); // by step
    this.root = html("div", { class: "editor" });
    this.undos = []; // each puts back the steps of one removal or merge, and keeps other edits
  }

  /** `edit(steps, index)` is given the step as it is stored now, which another tab may have moved. */
  edit(id, edit) {
    return this.attempt(() =>
      change(this.name, ({ step: steps }) => {
        const index = steps.findIndex((step) => step.id === id);
        if (index < 0) throw new Error("That step has been removed in another tab.");
        edit(steps, index);
      }),
    );
  }

  field(id, key, label, keep) {
    const attributes = {
      "data-id": id,
      "data-key": key,
      maxlength: MAX_LENGTHS[key],
      oninput: () => keep(tidy(field.value)),
    };
    const field =
      key === "title" ? html("input", attributes) : html("textarea", { ...attributes, rows: 2 });
    return html("label", {}, html("span", {}, label), field);
  }

  row(step, index, steps, pages) {
    const { id, page } = step;
    const move = async (by, label) => {
      await this.edit(id, (all, at) => all.splice(Math.max(0, at + by), 0, ...all.splice(at, 1)));
      this.root.querySelector(`[data-step="${id}"] [aria-label="${label}"]`)?.focus();
    };
    const mover = (sign, by, label) =>
      button(sign, () => move(by, label), {
        "aria-label": label,
        title: label,
        disabled: !steps[index + by],
      });
    const merge = (all, at) => {
      if (all[at - 1]?.page !== page) throw new Error("Only pictures of one page can be one step.");
      const [first, second] = all.splice(at - 1, 2, merged(all[at - 1], all[at]));
      this.undos.push((now) => {
        const joined = now.findIndex((one) => one.id === first.id);
        const { title, question, answer } = now[joined] ?? { ...first, answer: second.answer };
        const both = [
          { ...first, title, question },
          { ...second, answer },
        ];
        now.splice(joined < 0 ? at - 1 : joined, Number(joined >= 0), ...both);
      });
    };
    const remove = (all, at) => {
      const [removed] = all.splice(at, 1);
      this.undos.push((now) => now.splice(at, 0, removed));
    };
    // After the first click of a double click, the next step's button is under the pointer.
    const once = (edit) => (event) => event.detail < 2 && this.edit(id, edit);
    const pictures = picturesOf(step);
    const viewer = (label, query) =>
      button(label, () => this.attempt(() => this.show(page, query)));
    const alter = (edit) => this.edit(id, (all, at) => edit(all[at]));
    this.asks.set(id, new AskFields(alter, this.numbersOf));
    return html(
      "li",
      { "data-step": id, "aria-label": `Step ${index + 1}` },
      html("b", {}, `${index + 1}. ${pages[page]}`),
      Object.entries(LABELS).map(([key, label]) =>
        this.field(id, key, label, (text) => this.edit(id, (all, at) => (all[at][key] = text))),
      ),
      page !== "practice" && this.asks.get(id).roots, // a problem asks for itself
      html(
        "div",
        { class: "row" },
        mover("↑", -1, "Move up"),
        mover("↓", 1, "Move down"),
        viewer("See the picture", pictures[0]),
        pictures.at(-1) !== pictures[0] && viewer("See the reveal", pictures.at(-1)),
        steps[index - 1]?.page === page &&
          button(`Make it the reveal of step ${index}`, once(merge), {
            title: `Step ${index} keeps its title and question, and takes this picture and this answer.`,
          }),
        button("Remove", once(remove)),
      ),
    );
  }

  paint(lesson, pages) {
    if (this.name !== lesson?.name) this.undos = [];
    this.name = lesson?.name;
    const steps = lesson?.step ?? [];
    const undoable = this.undos.length > 0;
    const alter = (edit) => this.attempt(() => change(this.name, edit));
    // Words are filled in below, so that typing never rebuilds the field under the cursor.
    refresh(
      this.root,
      [this.name, undoable, steps.map((step) => [step.id, picturesOf(step)])],
      () =>
        lesson && [
          html("h2", {}, "The draft"),
          this.field("", "title", "Lesson title", (title) =>
            alter((stored) => (stored.title = title)),
          ),
          html(
            "ol",
            {},
            steps.map((step, index) => this.row(step, index, steps, pages)),
          ),
          undoable &&
            button("Undo", () => alter(({ step }) => this.undos.pop()(step)), {
              class: "undo",
            }),
        ],
    );
    for (const step of steps) this.asks.get(step.id).paint(step);
    for (const field of this.root.querySelectorAll("[data-key]")) {
      const text = (steps.find(({ id }) => id === field.dataset.id) ?? lesson)[field.dataset.key];
      if (tidy(field.value) !== tidy(text)) field.value = text;
    }
  }
}
