// A stage in another page's frame: the plot, its numbers, its slider, and a way to the whole page.

import { button, html } from "../common/dom.js";
import { pathOf } from "./links.js";

export class Embed {
  /** `home` is the address of the host's first page. */
  constructor(stage, home) {
    Object.assign(this, { stage, home });
    this.whole = html("a", { target: "_blank", rel: "noopener" }, "Whole page ↗");
    this.reset = button("Reset", () => stage.act({ kind: "open", ...this.first }));
    this.root = html("div", { class: "row embed" }, this.reset, this.whole);
    stage.heading.question.after(this.root);
    stage.root.classList.add("embedded");
    // A finger that scrolls past must not drag a point, so dragging waits for a first tap.
    const allowDragging = () => (stage.tools.chosen.alone = "move");
    if (stage.tools.chosen.alone) allowDragging();
    else stage.main.surface.addEventListener("click", allowDragging);
  }

  paint({ page, link, position }) {
    this.stage.heading.words.parentElement.classList.toggle("asking", Boolean(position));
    this.first ??= { page, link };
    this.reset.disabled = page === this.first.page && link === this.first.link;
    this.whole.href = `${this.home}${pathOf(page)}${link && `?${link}`}`;
  }
}
