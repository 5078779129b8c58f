// The search: a box, and the pages, views and terms that it finds.

import { button, closeOnBackdrop, html, icon, showDialog } from "../common/dom.js";
import { entriesOf, search } from "./ranking.js";

const PURPOSE = "Find a page, a view or a term";

export class Search {
  constructor(stage) {
    this.stage = stage;
    this.pages = null;
    this.button = button([icon("search"), html("span", {}, "Search")], () => this.open(), {
      class: "search",
      "aria-label": "Search",
      title: `${PURPOSE} (/)`,
      hidden: stage.recorded,
    });
  }

  async open() {
    const { stage } = this;
    if (stage.recorded || this.dialog?.open) return;
    this.input = html("input", {
      role: "combobox",
      "aria-label": PURPOSE,
      "aria-controls": "search-results",
      "aria-expanded": "true",
      placeholder: PURPOSE,
      maxlength: 100,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      oninput: () => this.list(),
      onkeydown: (event) => this.onKey(event),
    });
    this.results = html("div", { id: "search-results", role: "listbox", "aria-label": "Results" });
    this.note = html("p", { role: "status" });
    const close = button("Close", () => this.dialog.close());
    this.dialog = showDialog(
      stage.root,
      { class: "search", "aria-label": "Search" },
      html("div", { class: "row" }, this.input, close),
      this.note,
      this.results,
    );
    closeOnBackdrop(this.dialog);
    this.entries = entriesOf(this.pages ?? [], stage.glossary.all);
    this.list();
    if (this.pages) return;
    // The terms can be searched meanwhile.
    this.loading ??= stage.act({ kind: "contents" });
    this.pages = (await this.loading)?.pages;
    this.loading = null;
    this.entries = entriesOf(this.pages ?? [], stage.glossary.all);
    this.list();
  }

  list() {
    this.found = search(this.entries, this.input.value);
    const option = (entry, index) =>
      html(
        "div",
        { role: "option", id: `search-result-${index}`, onclick: () => this.choose(entry) },
        html("b", {}, entry.title),
        html("small", {}, [entry.kind, entry.where].filter(Boolean).join(" · ")),
        html("p", {}, entry.text),
      );
    this.results.replaceChildren(...this.found.map(option));
    this.results.hidden = !this.found.length;
    const none = this.found.length ? "" : "No page, view or term has those words.";
    this.note.textContent = this.pages ? none : "The pages and views are on their way.";
    this.select(0);
  }

  select(index) {
    this.index = index;
    this.results.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    const option = this.results.children[index];
    option?.setAttribute("aria-selected", "true");
    option?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", option?.id ?? "");
  }

  async onKey(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(by || event.key === "Enter")) return;
    event.preventDefault();
    if (by) return this.select(Math.max(0, Math.min(this.found.length - 1, this.index + by)));
    if (this.loading) await this.loading; // the best match may be a page
    if (this.dialog.open && this.found[this.index]) this.choose(this.found[this.index]);
  }

  /** A page or a view is visited as by the menu, so the data comes along. */
  choose({ term, page, view }) {
    const { stage } = this;
    if (term?.link === null) return;
    this.dialog.close();
    if (term) return stage.glossary.showPicture(term);
    if (!view) return stage.goTo({ kind: "visit", page });
    if (page !== stage.status.page) stage.act({ kind: "visit", page });
    stage.goTo({ kind: "set", changes: { view } });
  }
}
