// Stand-ins for what a browser provides.

/** An empty `localStorage`, whose items are its only enumerable properties. */
export function useStorage({ full = false } = {}) {
  globalThis.localStorage = Object.create({
    setItem(key, text) {
      if (full) throw new Error("QuotaExceededError");
      this[key] = text;
    },
    removeItem(key) {
      delete this[key];
    },
  });
}

/** A `location` and a `history`. Gives the list of the history's entries. */
export function useAddress(path) {
  const entries = [];
  const go = (url) => {
    entries.push(url);
    globalThis.location = new URL(url, "http://localhost");
  };
  globalThis.history = {
    pushState: (_state, _title, url) => go(url),
    replaceState: (_state, _title, url) => entries.pop() && go(url),
  };
  go(path);
  return entries;
}
