// What a student has entered and solved. Without the browser's storage, it lasts as long as the page.

const MAX_ATTEMPTS = 10; // of a kind, whose answers are kept

/** JSON in one of the browser's storages or, while that refuses, in memory. */
class Store {
  unsaved = new Map();

  /** `storage` is a name, since even reading the global throws where it is switched off. */
  constructor(storage, prefix) {
    Object.assign(this, { storage, prefix });
  }

  get(key) {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      return JSON.parse(globalThis[this.storage].getItem(this.prefix + key));
    } catch {
      return null; // the storage is switched off, or holds something else
    }
  }

  set(key, value) {
    try {
      globalThis[this.storage].setItem(this.prefix + key, JSON.stringify(value));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
  }

  delete(key) {
    this.unsaved.delete(key);
    try {
      globalThis[this.storage].removeItem(this.prefix + key);
    } catch {
      // Nothing was stored.
    }
  }
}

const progress = new Store("localStorage", "ml-explorer.practice.");
const asList = (value) => (Array.isArray(value) ? value : []);

/** The seeds that were `solved` without the working, and those that were finished with it. */
export function progressOf(name) {
  const record = progress.get(name);
  return {
    solved: asList(record?.solved),
    helped: asList(record?.helped),
    attempts: asList(record?.attempts).filter((attempt) => Array.isArray(attempt?.steps)),
  };
}

export function attemptInBrowser(name, seed) {
  return {
    steps: progressOf(name).attempts.find((attempt) => attempt.seed === seed)?.steps ?? [],
    keep: (steps, outcome) => keepAttempt(name, seed, steps, outcome),
  };
}

/** `outcome` is "solved", "helped" or null. A problem keeps its first outcome. */
function keepAttempt(name, seed, steps, outcome) {
  const record = progressOf(name);
  const others = record.attempts.filter((attempt) => attempt.seed !== seed);
  record.attempts = [{ seed, steps }, ...others].slice(0, MAX_ATTEMPTS);
  if (outcome && !isFinished(record, seed)) record[outcome].push(seed);
  progress.set(name, record);
}

const isFinished = ({ solved, helped }, seed) => solved.includes(seed) || helped.includes(seed);

/** The first seed from this one on whose problem is not finished. */
export function openSeed(name, from = 0) {
  const record = progressOf(name);
  let seed = from;
  while (isFinished(record, seed)) seed += 1;
  return seed;
}

export const forgetProgress = (name) => progress.delete(name);

/** What is entered in a lesson. It lasts as long as the tab, so the next class starts afresh. */
export class LessonAnswers extends Store {
  constructor() {
    super("sessionStorage", "ml-explorer.answers.");
  }

  get(key) {
    return asList(super.get(key));
  }
}
