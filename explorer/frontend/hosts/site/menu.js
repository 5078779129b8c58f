// The site's menu of pages. On a narrow screen it folds into one list.

import { button, html } from "../../common/dom.js";
import { pathOf } from "../../stage/links.js";

/** A link that a plain click follows within the page, and any other as the browser does. */
export function pageLink(page, query, label, follow) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow();
  };
  const href = `${SITE.home}${pathOf(page)}${query && `?${query}`}`;
  return html("a", { href, "data-page": page, onclick }, label);
}

export class Menu {
  /** `visit(page)` goes to a page. */
  constructor(entries, visit) {
    const groups = new Map();
    for (const { page, title, menu } of entries) {
      const link = pageLink(page, "", title, () => {
        this.close();
        visit(page);
      });
      groups.set(menu || page, { menu, links: [...(groups.get(menu)?.links ?? []), link] });
    }
    const [home, ...rest] = [...groups.values()].map(({ menu, links }) =>
      menu ? html("div", { class: "group" }, this.opener(menu), html("div", {}, links)) : links[0],
    );
    this.here = html("span", { class: "here" });
    const all = html("div", { class: "all" }, this.opener("Pages"), html("div", {}, rest));
    this.root = html("nav", { "aria-label": "Pages" }, home, this.here, all);
    this.root.onkeydown = ({ key }) => key === "Escape" && this.close()?.focus();
    addEventListener("pointerdown", ({ target }) => this.root.contains(target) || this.close());
  }

  opener(label) {
    const opener = button(label, () => {
      if (this.close() !== opener) opener.setAttribute("aria-expanded", "true");
    });
    opener.setAttribute("aria-expanded", "false");
    return opener;
  }

  /** Gives the button whose list was open. */
  close() {
    const open = this.root.querySelector("[aria-expanded=true]");
    open?.setAttribute("aria-expanded", "false");
    return open;
  }

  show(page) {
    for (const link of this.root.querySelectorAll("a")) {
      const current = link.dataset.page === page;
      link.toggleAttribute("aria-current", current);
      if (!current) continue;
      link.setAttribute("aria-current", "page");
      for (const group of this.root.querySelectorAll(".group")) {
        group.classList.toggle("current", group.contains(link));
      }
      this.here.textContent = page === "home" ? "" : link.textContent;
      document.title = [this.here.textContent, "ML Explorer"].filter(Boolean).join(" · ");
    }
  }
}
