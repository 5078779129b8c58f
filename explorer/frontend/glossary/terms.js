// Finds the glossary's terms in a text, as they are meant on one page.

const GAP = "[-–\\s]+";

const spellingOf = (text) => text.toLowerCase().replace(new RegExp(GAP, "g"), " ");
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

export class Terms {
  constructor(glossary, page) {
    this.page = page;
    const general = glossary.filter((term) => !term.only.length);
    const own = glossary.filter((term) => term.only.includes(page));
    this.meanings = new Map(
      [...general, ...own].flatMap((term) => term.spellings.map((spelling) => [spelling, term])),
    );
    const words = [...this.meanings.keys()]
      .sort((a, b) => b.length - a.length)
      .map((spelling) => escaped(spelling).replaceAll(" ", GAP));
    this.pattern = new RegExp(`\\b(?:${words.join("|")})(?![\\w-])`, "gi");
  }

  meaning(text) {
    return this.meanings.get(spellingOf(text));
  }

  /** The text in pieces, as { text, term }. A term is given once, and those in `seen` never. */
  split(text, seen = new Set()) {
    const pieces = [];
    let from = 0;
    for (const { 0: found, index } of text.matchAll(this.pattern)) {
      const term = this.meaning(found);
      if (!term || seen.has(term) || text[index - 1] === "-") continue;
      seen.add(term);
      pieces.push({ text: text.slice(from, index) }, { text: found, term });
      from = index + found.length;
    }
    return [...pieces, { text: text.slice(from) }].filter((piece) => piece.text);
  }
}
