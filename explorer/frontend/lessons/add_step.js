// The dialog that makes the present picture a step of the draft.
import { button, html, showDialog } from "../common/dom.js";
import { addStep, filesOf, LABELS, MAX_LENGTHS, tidy } from "./storage.js";

export function addToLesson(stage) {
  const { page, pictureLink: start, title, question, notices } = stage.status;
  const { caption, practice } = stage.picture;
  const suggested = practice?.problem
    ? {
        title: practice.problem.title,
        question: "Work each step on paper.",
        answer: "Here is the working.",
      }
    : { title, question, answer: caption };
  const fields = Object.keys(LABELS).map((name) => {
    const attributes = { name, required: true, maxlength: MAX_LENGTHS[name] };
    const field =
      name === "title" ? html("input", attributes) : html("textarea", { ...attributes, rows: 3 });
    return Object.assign(field, { value: suggested[name] });
  });
  const [file] = filesOf({ step: [{ start }] });
  const alert = html("p", { role: "alert" });
  const add = (event) => {
    event.preventDefault();
    const words = Object.fromEntries(fields.map((field) => [field.name, tidy(field.value)]));
    try {
      if (!Object.values(words).every(Boolean)) {
        throw new Error("A step needs a title, a question and an answer.");
      }
      const lesson = addStep({ page, start, ...words });
      dialog.close();
      stage.notify(`This is step ${lesson.step.length} of “${lesson.title}”, under More, Lessons.`);
    } catch (error) {
      alert.textContent = error.message;
    }
  };
  const form = html(
    "form",
    { onsubmit: add },
    html("b", {}, "Add this picture to your lesson"),
    fields.map((field) => html("label", {}, LABELS[field.name], field)),
    html("p", { class: "notes" }, "You can write *emphasis*, **bold** and $formulas$."),
    file && html("p", {}, `The lesson will name the file “${file}”, but not hold it.`),
    stage.settings.usesPastedText && html("p", {}, "The lesson will not hold your pasted text."),
    notices.map((notice) => html("p", {}, notice)),
    alert,
    html(
      "div",
      { class: "row" },
      html("button", { class: "primary" }, "Add"),
      button("Cancel", () => dialog.close()),
    ),
  );
  const dialog = showDialog(stage.root, { "aria-label": "Add to lesson" }, form);
  fields[0].select();
}
