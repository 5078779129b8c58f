// A choice that is made on the plot: a click takes the nearest point or line.

import { refresh, svg } from "../common/dom.js";

const REACH = 32; // pixels

function distance([x, y], [x0, y0, x1 = x0, y1 = y0]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0;
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(x0 + share * dx - x, y0 + share * dy - y);
}

export class Picking {
  constructor(plot) {
    this.plot = plot;
    this.form = null;
    this.marks = svg("g", { class: "picked" });
    plot.overlay.append(this.marks);
    plot.surface.addEventListener("click", (event) => {
      const index = event.detail < 2 ? this.optionAt(event) : -1;
      if (index >= 0) this.form.fields.toggle(index);
    });
    plot.surface.addEventListener("pointermove", (event) => {
      if (this.optionAt(event) >= 0) plot.surface.style.cursor = "pointer";
    });
  }

  /** Each option's place, in pixels. */
  get places() {
    if (!this.form || !this.plot.axes) return [];
    return this.form.step.choice.options.map(({ place }) =>
      [place.slice(0, 2), place.slice(2)].flatMap((at) => (at.length ? this.plot.toPixel(at) : [])),
    );
  }

  /** A choice that is right is changed only by its buttons, so a stray touch does not undo it. */
  optionAt(event) {
    if (!this.form || this.form.isRight) return -1;
    const distances = this.places.map((place) => distance(this.plot.pixelOf(event), place));
    const least = Math.min(...distances);
    return least <= REACH ? distances.indexOf(least) : -1;
  }

  paint(form, weight) {
    this.form = form;
    const chosen = this.places.filter((_, index) => form.fields.answer.includes(index));
    refresh(this.marks, [chosen, weight], () =>
      chosen.map(([x1, y1, x2, y2]) =>
        x2 === undefined
          ? svg("circle", { cx: x1, cy: y1, r: 13 * weight })
          : svg("line", { x1, y1, x2, y2 }),
      ),
    );
  }
}
