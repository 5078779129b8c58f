// The address bar, which the browser owns. A gesture that has ended is one entry in its history.

import { pathOf } from "../stage/share.js";

const here = () => location.pathname + location.search;

export class Address {
  /** `page` is the one that the present address shows. */
  constructor(page) {
    const own = pathOf(page);
    this.folder = location.pathname.replace(new RegExp(`/${own}/?$|/?$`), "/");
    this.seen = here();
    this.written = null; // the picture that the address stands for
  }

  get page() {
    return location.pathname.slice(this.folder.length).replace(/\/$/, "") || "home";
  }

  /** The action that opens the address as it stands. */
  open() {
    this.seen = here();
    return { kind: "open", page: this.page, link: location.search.slice(1) };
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
    return this.written !== this.urlOf(status);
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
