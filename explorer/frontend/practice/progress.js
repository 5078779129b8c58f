// What a student has entered and solved. Without the browser's storage, it lasts as long as the page.

const PREFIX = "ml-explorer.practice.";
const LESSON_PREFIX = "ml-explorer.answers.";
const MAX_ATTEMPTS = 10; // of a kind, whose answers are kept

const unsaved = new Map(); // by kind, while the storage refuses

function read(name) {
  let record = unsaved.get(name);
  try {
    record ??= JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    // The storage is switched off, or holds something else.
  }
  const list = (value) => (Array.isArray(value) ? value : []);
  return {
    solved: list(record?.solved),
    helped: list(record?.helped),
    attempts: list(record?.attempts).filter((attempt) => Array.isArray(attempt?.steps)),
  };
}

function write(name, record) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(record));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, record);
  }
}

/** The seeds that were `solved` without the working, and those that were finished with it. */
export const progressOf = read;

export function attemptInBrowser(name, seed) {
  return {
    steps: read(name).attempts.find((attempt) => attempt.seed === seed)?.steps ?? [],
    keep: (steps, outcome) => keepAttempt(name, seed, steps, outcome),
  };
}

/** `outcome` is "solved", "helped" or null. A problem keeps its first outcome. */
function keepAttempt(name, seed, steps, outcome) {
  const record = read(name);
  const others = record.attempts.filter((attempt) => attempt.seed !== seed);
  record.attempts = [{ seed, steps }, ...others].slice(0, MAX_ATTEMPTS);
  if (outcome && !isFinished(record, seed)) record[outcome].push(seed);
  write(name, record);
}

const isFinished = ({ solved, helped }, seed) => solved.includes(seed) || helped.includes(seed);

/** The first seed from this one on whose problem is not finished. */
export function openSeed(name, from = 0) {
  const record = read(name);
  let seed = from;
  while (isFinished(record, seed)) seed += 1;
  return seed;
}

export function forgetProgress(name) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {
    // Nothing was stored.
  }
}

/** What is entered in a lesson. It lasts as long as the tab, so the next class starts afresh. */
export class LessonAnswers {
  unsaved = new Map();

  get(key) {
    let kept = this.unsaved.get(key);
    try {
      kept ??= JSON.parse(sessionStorage.getItem(LESSON_PREFIX + key));
    } catch {
      // The storage is switched off, or holds something else.
    }
    return Array.isArray(kept) ? kept : [];
  }

  set(key, answers) {
    try {
      sessionStorage.setItem(LESSON_PREFIX + key, JSON.stringify(answers));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, answers);
    }
  }
}
