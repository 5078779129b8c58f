// What a search finds among the pages, their views and the glossary, best first.

const FILLERS = new Set(wordsOf("a an the of is are what how why do does in and to"));
const WITH_ITS_PAGE = 3; // the rank of a match such as "svm dual"

/** The order of equally good matches. */
const kindsAt = (rank) => [
  "Page",
  ...(rank === WITH_ITS_PAGE ? ["View", "Term"] : ["Term", "View"]),
];

/** Without case, accents, punctuation, a plural's s, or British and American differences. */
function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain
    .replaceAll("z", "s")
    .replaceAll("our", "or")
    .match(/[\p{L}\p{N}]+/gu);
  return (words ?? []).map((word) => word.replace(/(?<=..[^s])s$/, ""));
}

/** `names` are what it is called, and `text` what is said of it. */
export function entriesOf(pages, glossary) {
  const ofPage = ({ page, title, menu, question, views }) => [
    { kind: "Page", page, title, where: menu, text: question, names: [title, page] },
    ...views.map(({ name, label, question: text }) => {
      return { kind: "View", page, view: name, title: label, where: title, text, names: [label] };
    }),
  ];
  const ofTerm = (term) => {
    const { name: title, title: where, means: text, spellings: names } = term;
    return { kind: "Term", term, title, where, text, names };
  };
  const alphabetical = [...glossary].sort((a, b) => a.name.localeCompare(b.name, "en"));
  return [...pages.flatMap(ofPage), ...alphabetical.map(ofTerm)].map((entry) => ({
    ...entry,
    names: entry.names.map(wordsOf),
    context: wordsOf(entry.where),
    words: wordsOf(entry.text),
  }));
}

/** From 0, for the very name, to 4; or -1 for no match. */
function rank({ names, context, words }, typed) {
  const begins = (own) => (word) => own.some((each) => each.startsWith(word));
  const telling = typed.filter((word) => !FILLERS.has(word));
  const wanted = telling.length ? telling : typed;
  const joined = [typed.join(""), wanted.join("")];
  const named = names.flat();
  return [
    names.some((name) => joined.includes(name.join(""))),
    names.some((name) => name.join("").startsWith(joined[0])),
    names.some((name) => wanted.every(begins(name))),
    wanted.every(begins([...named, ...context])),
    wanted.every(begins([...named, ...context, ...words])),
  ].indexOf(true);
}

/** With nothing typed: every page, and then the whole glossary. */
export function search(entries, text) {
  if (!text.trim()) return entries.filter(({ kind }) => kind !== "View");
  const typed = wordsOf(text);
  if (!typed.length) return [];
  const place = ({ entry, rank }) => kindsAt(rank).indexOf(entry.kind);
  return entries
    .map((entry) => ({ entry, rank: rank(entry, typed) }))
    .filter((found) => found.rank >= 0)
    .sort((a, b) => a.rank - b.rank || place(a) - place(b))
    .map(({ entry }) => entry);
}
