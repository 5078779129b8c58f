// The Lessons page: the list of lessons, and what can be done with each.

import { saveText } from "../common/browser.js";
import { button, html, refresh } from "../common/dom.js";
import { Editor } from "./editor.js";
import {
  chooseDraft,
  draftName,
  filesOf,
  forget,
  keep,
  ownLessons,
  storedLesson,
} from "./storage.js";

let stage = null;
let served = null;
let making = null; // the handout under way

const status = html("p", { role: "status" });
const alert = html("p", { role: "alert" });
const progress = html("progress", { "aria-label": "The handout's progress" });
const work = html(
  "p",
  { class: "row", hidden: true },
  "Drawing the handout",
  progress,
  button("Stop", () => (making = null)),
);

/** Runs what a control asks for, and shows what came of it. */
async function attempt(task) {
  status.textContent = alert.textContent = "";
  try {
    const said = await task();
    if (typeof said === "string") status.textContent = said;
  } catch (error) {
    alert.textContent = error.message;
    if (document.fullscreenElement && root.isConnected) document.exitFullscreen();
  }
  paint();
}

async function ask(task, more = {}) {
  const result = await stage.act({ kind: "lesson", task, ...more });
  if (!result || result.error)
    throw new Error(result?.error ?? "That failed, through a fault of ours.");
  return result;
}

function askAbout(name, task) {
  const lesson = storedLesson(name);
  if (lesson?.step.length === 0)
    throw new Error("This lesson has no steps yet. On any page, choose Share, Add to lesson.");
  return ask(task, { name, lesson });
}

function download(text, title, ending) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["lesson"];
  const name = `${words.join("-")}.${ending}`;
  saveText(name, text);
  return `Saved ${name}.`;
}

async function open({ name, step }, index = 0, more = {}) {
  await askAbout(name, "check");
  const link = String(new URLSearchParams({ lesson: name, step: index + 1, ...more }));
  await stage.act({ kind: "open", page: step[index].page, link });
}

function present(lesson) {
  document.documentElement.requestFullscreen?.().catch(() => {}); // allowed only during the click
  return open(lesson, 0, { present: true });
}

async function handout({ name, title }) {
  if (making) throw new Error("Another handout is being drawn. Wait for it, or stop it.");
  const mine = Symbol();
  making = mine;
  progress.value = 0;
  work.hidden = false;
  try {
    let reply = await askAbout(name, "handout");
    while (making === mine && !reply.text) {
      progress.value = reply.progress;
      reply = await ask("more");
    }
    return making === mine ? download(reply.text, title, "html") : "The handout was stopped.";
  } finally {
    if (making === mine) making = null;
    work.hidden = !making;
  }
}

async function numbersOf(page, link) {
  try {
    let reply = {};
    while (!reply.numbers) reply = await ask("numbers", { page, link });
    return reply.numbers;
  } catch (error) {
    alert.textContent = error.message;
  }
}

async function save({ name, title }) {
  return download((await askAbout(name, "save")).text, title, "toml");
}

async function copy({ name }) {
  keep((await askAbout(name, "copy")).lesson);
}

function remove({ name, title, step }) {
  if (
    !step.length ||
    confirm(`Delete “${title}” from this browser? A file that you saved is not touched.`)
  )
    forget(name);
}

async function openFile(file) {
  const bytes = new Uint8Array(await file.slice(0, served.maxBytes + 1).arrayBuffer()); // enough to be refused
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const { lesson } = await ask("read", { content }).catch(({ message }) => {
    throw new Error(message && `${file.name}: ${message}`);
  });
  const had = draftName();
  keep(lesson);
  return `Opened “${lesson.title}”.${had ? " Your earlier draft is still among your lessons." : ""}`;
}

function entry(lesson, isDraft, more) {
  const { title, step, files = filesOf(lesson) } = lesson;
  const action = (label, task, attributes) =>
    button(label, () => attempt(() => task(lesson)), attributes);
  const pages = [...new Set(step.map(({ page }) => served.pages[page]))];
  const steps = step.map((one, index) =>
    html(
      "li",
      {},
      action(one.title, () => open(lesson, index), { class: "plain" }),
    ),
  );
  const summary = `${step.length} ${step.length === 1 ? "step" : "steps"}${pages.length ? ": " : ""}${pages.join(", ")}`;
  return html(
    "div",
    { class: isDraft ? "entry draft" : "entry", role: "group", "aria-label": title },
    html("h3", {}, title, isDraft && html("small", {}, "the draft")),
    html("details", {}, html("summary", {}, summary), html("ol", {}, steps)),
    files.length > 0 &&
      html(
        "p",
        {},
        `Needs ${files.map((file) => `“${file}”`).join(", ")}, loaded under More, Your data.`,
      ),
    html(
      "div",
      { class: "row" },
      action("Present", present, { class: "primary" }),
      action("Open", () => open(lesson)),
      action("Handout", handout),
      action("Save as TOML", save),
      more(action),
    ),
  );
}

const chooser = html("input", { type: "file", accept: ".toml,.txt", hidden: true });
chooser.onchange = async () => {
  const [file] = chooser.files;
  if (file) await attempt(() => openFile(file));
  chooser.value = "";
};
const offered = html("div", { class: "entries" });
const own = html("div", { class: "entries" });
const editor = new Editor(
  attempt,
  (page, query) => stage.act({ kind: "open", page, link: query }),
  numbersOf,
);
const starters = [
  button("Open a lesson file", () => chooser.click()),
  button("New lesson", () => attempt(() => void keep())),
];
const root = html(
  "div",
  { class: "lessons" },
  html("h1", {}, "What will you teach today?"),
  html("div", {}, html("h2", {}, "Ready to teach"), offered),
  html(
    "div",
    {},
    html("div", { class: "row" }, html("h2", {}, "Your lessons"), starters, chooser),
    html(
      "p",
      { class: "hint" },
      "On any page, Share, Add to lesson puts the picture into your draft. This browser keeps your lessons; save a file to take one elsewhere. Safari clears them after a week without a visit, so save those that matter.",
    ),
    own,
    editor.root,
  ),
  html("div", { class: "messages" }, work, status, alert),
);

function paint() {
  if (!served) return;
  refresh(offered, served.lessons, () =>
    served.lessons.map((lesson) => entry(lesson, false, (action) => action("Edit a copy", copy))),
  );
  const [lessons, draft] = [ownLessons(), draftName()];
  const outline = lessons.map((lesson) => [
    lesson.name,
    lesson.title,
    filesOf(lesson),
    lesson.step.map(({ title, page }) => [title, page]),
  ]);
  refresh(own, [outline, draft], () =>
    lessons.map((lesson) =>
      entry(lesson, lesson.name === draft, (action) =>
        html(
          "span",
          { class: "row" },
          lesson.name !== draft && action("Edit", ({ name }) => chooseDraft(name)),
          action("Delete", remove),
        ),
      ),
    ),
  );
  editor.paint(
    lessons.find(({ name }) => name === draft),
    served.pages,
  );
}

addEventListener("storage", paint);

export async function showLessons(element, itsStage) {
  stage = itsStage;
  element.replaceChildren(root);
  paint();
  await attempt(async () => {
    served = await ask("list");
  });
}
