// Turns the terms on the stage into links, and opens a term's definition beside it.

import { button, closeOnBackdrop, html, showDialog } from "../common/dom.js";
import { Terms } from "./terms.js";

const HREF = "#glossary"; // the engine gives the explanation's terms the same
const LINK = `a[href="${HREF}"]`;
// Where a click already does something else, or a link cannot stand.
const UNMARKED = `a, button, summary, select, textarea, label:has([type=checkbox], [type=radio]),
  h2, code, math, svg, dialog, .surface, [role=img], with-terms`;
const MARGIN = 8; // px

/** Below the term if there is room, and within the window. */
function placeBeside(dialog, { left, top, bottom }) {
  const { offsetWidth: width, offsetHeight: height } = dialog;
  const below = bottom + height + 2 * MARGIN < innerHeight;
  const x = Math.min(left, document.documentElement.clientWidth - width - MARGIN);
  const y = below ? bottom + MARGIN / 2 : top - height - MARGIN / 2;
  dialog.style.inset = `${Math.max(MARGIN, y)}px auto auto ${Math.max(MARGIN, x)}px`;
}

export class Glossary {
  constructor(stage) {
    this.stage = stage;
    this.all = [];
    // Whatever part of the stage writes a text, its terms are marked before it is shown.
    const observer = new MutationObserver((records) => {
      for (const { addedNodes } of records) {
        for (const node of addedNodes) if (this.canMark(node)) this.mark(node);
      }
      observer.takeRecords();
    });
    observer.observe(stage.root, { childList: true, subtree: true });
    stage.signal.addEventListener("abort", () => observer.disconnect());
    this.listen(stage.root);
  }

  /** Opens the terms within `node`, which may lie outside the stage, as the explanation does. */
  listen(node) {
    const onClick = (event) => {
      const link = event.target.closest?.(LINK);
      if (!link || event.defaultPrevented) return; // an inner listener has opened it
      event.preventDefault();
      this.open(link);
    };
    node.addEventListener("click", onClick, { signal: this.stage.signal });
  }

  receive({ glossary, status }) {
    if (glossary && !this.all.length) this.all = glossary;
    if (this.all.length && this.terms?.page !== status.page) {
      const isFirst = !this.terms;
      this.terms = new Terms(this.all, status.page);
      if (isFirst) this.mark(this.stage.root);
    }
  }

  linked(text, seen) {
    return this.terms
      .split(text, seen)
      .map(({ text, term }) =>
        term ? html("a", { href: HREF, "aria-haspopup": "dialog" }, text) : text,
      );
  }

  canMark(node) {
    const { root } = this.stage;
    return this.terms && root.contains(node) && !root.contains(node.parentNode.closest(UNMARKED));
  }

  mark(node) {
    if (node.nodeType === Node.ELEMENT_NODE && !node.matches(UNMARKED)) {
      for (const child of node.childNodes) this.mark(child);
    } else if (node.nodeType === Node.TEXT_NODE) {
      const pieces = this.linked(node.data);
      // One element that no style names stands for the text, so a flex row keeps its items.
      if (pieces.some((piece) => piece instanceof Node)) {
        node.replaceWith(html("with-terms", {}, pieces));
      }
    }
  }

  /** A term within a definition opens in its place. */
  open(link) {
    const term = this.terms?.meaning(link.textContent);
    if (!term) return;
    if (!this.dialog?.open) {
      this.anchor = link.getBoundingClientRect();
      this.dialog = showDialog(this.stage.root, { class: "definition" });
      closeOnBackdrop(this.dialog);
    }
    const { dialog } = this;
    const show = () => {
      dialog.close();
      this.showPicture(term);
    };
    dialog.ariaLabel = term.name;
    dialog.ariaDescription = term.means;
    dialog.replaceChildren(
      html("b", {}, term.name),
      html("p", {}, this.linked(term.means, new Set([term]))),
      html(
        "div",
        { class: "row" },
        term.link !== null && button("Show the picture", show, { class: "primary" }),
        button("Close", () => dialog.close()),
      ),
    );
    placeBeside(dialog, this.anchor);
    dialog.querySelector("button").focus({ preventScroll: true });
  }

  showPicture({ page, link }) {
    const query = [link, this.stage.status.present && "present=true"].filter(Boolean).join("&");
    return this.stage.goTo({ kind: "open", page, link: query, keepsLesson: true });
  }
}
