// The address bar, which the browser owns. A gesture that has ended is one entry in its history.

import { pathOf } from "../stage/links.js";

const here = () => location.pathname + location.search;

export class Address {
  /** `home` is the address of the host's first page, and ends with a slash. */
  constructor(home) {
    this.folder = new URL(home).pathname;
    // An embed's changes stay out of the address: they would fill its parent's history.
    this.embedded = /^true$/i.test(new URLSearchParams(location.search).get("embed"));
    this.seen = here();
    this.written = null; // the picture that the address stands for
  }

  get page() {
    return location.pathname.slice(this.folder.length).replace(/\/?(index\.html)?$/, "") || "home";
  }

  /** The action that opens the address as it stands. */
  open() {
    this.seen = here();
    const dropped = this.embedded ? /^(embed|present)=/ : /^embed=/;
    const parts = location.search.slice(1).split("&");
    const link = parts.filter((part) => !dropped.test(part)).join("&");
    return { kind: "open", page: this.page, link };
  }

  /** A static host adds a slash to a page's path. */
  tidy() {
    if (this.embedded) return;
    history.replaceState(null, "", this.folder + pathOf(this.page) + location.search);
  }

  /** Whether something else, such as a menu, has changed it. */
  get moved() {
    return this.seen !== here();
  }

  urlOf({ page, link, away }) {
    return this.folder + (away || pathOf(page) + (link ? `?${link}` : ""));
  }

  /** A link stays as it was typed until something changes. */
  accept(status) {
    this.written = this.urlOf(status);
  }

  isBehind(status) {
    return !this.embedded && this.written !== this.urlOf(status);
  }

  /** Gives whether the page has changed. */
  write(status, replace) {
    const before = location.pathname;
    this.accept(status);
    history[replace ? "replaceState" : "pushState"](null, "", this.written);
    this.seen = here();
    return location.pathname !== before;
  }
}
