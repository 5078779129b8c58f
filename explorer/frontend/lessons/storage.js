// A visitor's own lessons, kept in the browser. The draft is the one that "Add to lesson" adds to.
// Every change reads the storage afresh and finds its step by id, so two tabs lose nothing.

import { newId } from "../common/browser.js";

const PREFIX = "ml-explorer.lesson.";
const DRAFT = "ml-explorer.draft";
export const MAX_LENGTHS = { title: 100, question: 600, answer: 600 };
export const LABELS = { title: "Title", question: "Question", answer: "Answer" };
const MAX_STEPS = 200;

/** Where the browser's storage is switched off, nothing is stored. */
function stored() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

function read(name) {
  try {
    const lesson = JSON.parse(stored()[PREFIX + name]);
    return Array.isArray(lesson?.step) ? lesson : null;
  } catch {
    return null; // nothing is there, or something else
  }
}

function write(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    throw new Error("This was not kept: the browser's storage is full or switched off.");
  }
}

/** Oldest first. */
export function ownLessons() {
  return Object.keys(stored())
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .sort()
    .map((name) => ({ ...read(name), name }))
    .filter((lesson) => lesson.step);
}

export function draftName() {
  const name = stored()[DRAFT];
  return read(name) ? name : null;
}

export function chooseDraft(name) {
  write(DRAFT, name);
}

/** Keeps a lesson beside the others, and makes it the draft. */
export function keep({ title, step } = { title: "My lesson", step: [] }) {
  const name = `own-${Date.now().toString(36)}${newId().slice(0, 3)}`;
  write(
    PREFIX + name,
    JSON.stringify({ title, step: step.map((one) => ({ ...one, id: newId() })) }),
  );
  chooseDraft(name);
  return name;
}

export function forget(name) {
  localStorage.removeItem(PREFIX + name);
}

/** `edit` alters the lesson in place. */
export function change(name, edit) {
  const lesson = read(name);
  if (!lesson) throw new Error("This lesson has been deleted in another tab.");
  edit(lesson);
  write(PREFIX + name, JSON.stringify(lesson));
}

/** The lesson as its file has it, or null. */
export function storedLesson(name) {
  const lesson = read(name);
  return (
    lesson && { format: 1, title: lesson.title, step: lesson.step.map(({ id, ...step }) => step) }
  );
}

/** The query of each of a step's pictures. In a change, "-name" puts a setting back to its default. */
export function picturesOf({ start = "", steps = [], change = "" }) {
  const now = new URLSearchParams();
  return [start, ...steps, change].map((query) => {
    for (const [name, value] of new URLSearchParams(query)) {
      if (name.startsWith("-")) now.delete(name.slice(1));
      else now.set(name, value);
    }
    return String(now);
  });
}

export function changeBetween(before, after) {
  const [old, next] = [before, after].map((query) => new URLSearchParams(query));
  const set = [...next].filter(([name, value]) => old.get(name) !== value);
  const reset = [...old.keys()].filter((name) => !next.has(name)).map((name) => `-${name}`);
  return [String(new URLSearchParams(set)), ...reset].filter(Boolean).join("&");
}

/** Lesson text is one paragraph, without tabs or other control characters. */
export const tidy = (text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** The names of the uploaded tables that some steps need. */
export function filesOf({ step }) {
  const sets = step.flatMap(picturesOf).map((query) => new URLSearchParams(query).get("data"));
  const files = sets.filter((set) => set?.startsWith("file:"));
  return [...new Set(files.map((set) => set.slice("file:".length).split("/")[0]))];
}

/** Adds a step to the draft, which is begun if there is none. Gives the lesson. */
export function addStep(added) {
  const name = draftName() ?? keep();
  change(name, ({ step }) => {
    if (step.length >= MAX_STEPS) {
      throw new Error(
        `A lesson has at most ${MAX_STEPS} steps. Begin another under More, Lessons.`,
      );
    }
    step.push({ id: newId(), ...added });
  });
  return read(name);
}
