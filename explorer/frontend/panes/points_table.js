// The training points, as a table that can be edited from the keyboard.

import { button, focusNear, html, refresh } from "../common/dom.js";

const PAGE = 25; // rows
const DIGITS = 9;

const rounded = (value) => String(Number(value.toPrecision(DIGITS)));
/** A cell that was left alone keeps the digits that it does not show. */
const entered = (field) => (field.value === field.shown ? String(field.exact) : field.value);

export class PointsTable {
  constructor(stage) {
    this.stage = stage;
    this.start = 0;
    this.head = html("thead");
    this.body = html("tbody");
    this.foot = html("tfoot");
    this.pages = html("p");
    this.error = html("p", { role: "alert" });
    this.root = html(
      "div",
      { class: "points" },
      html("p", {}, "Edit a cell, remove a row, or fill the last row to add a point."),
      html("table", { "aria-label": "The training points" }, this.head, this.body, this.foot),
      this.error,
      this.pages,
    );
  }

  /** The engine reads what was typed, and says if it is no number. */
  async send(id, fields) {
    const [x, y, label] = fields?.map(entered) ?? [];
    await this.stage.act({ kind: "row", id, cells: fields && [x, y], label: Number(label ?? 0) });
    this.error.textContent = this.stage.status.notices.join(" ");
    return !this.error.textContent;
  }

  row(name, label, onChange, onButton) {
    const { axes, target, classes } = this.block;
    const fields = axes.map((axis) => html("input", { "aria-label": `${axis} of ${name}` }));
    if (classes.length) {
      const options = classes.map(([value, text]) => html("option", { value }, text));
      fields.push(html("select", { "aria-label": `${target} of ${name}` }, options));
    }
    const cells = [...fields, button(label, () => onButton(row))];
    const row = html(
      "tr",
      { onchange: () => onChange(row) },
      cells.map((cell) => html("td", {}, cell)),
    );
    return Object.assign(row, { fields });
  }

  turn(pages) {
    this.start += pages * PAGE;
    this.show(this.block);
  }

  show(block) {
    this.block = block;
    const { axes, target, classes, points, labels, ids } = block;
    const form = [axes, target, classes];
    this.start = Math.max(0, Math.min(this.start, PAGE * Math.floor((ids.length - 1) / PAGE)));
    const { start } = this;
    const count = Math.min(PAGE, ids.length - start);
    refresh(this.head, form, () =>
      html(
        "tr",
        {},
        [...axes, ...(classes.length ? [target] : [])].map((name) => html("th", {}, name)),
      ),
    );
    refresh(this.body, [form, start, count], () =>
      Array.from({ length: count }, (_, index) =>
        this.row(
          `point ${start + index + 1}`,
          "Remove",
          ({ pointId, fields }) => this.send(pointId, fields),
          (row) => {
            // Until the table is renewed, a second click would remove the row that took its id.
            if (row.pointId !== null) this.send(row.pointId);
            row.pointId = null;
          },
        ),
      ),
    );
    [...this.body.children].forEach((row, index) => {
      row.pointId = ids[start + index];
      const values = [...points[start + index], labels[start + index]];
      row.fields.forEach((field, column) => {
        const typing = field === focusNear(field) && field.value !== field.shown;
        field.exact = values[column];
        field.shown = rounded(field.exact);
        if (!typing) field.value = field.shown;
      });
    });
    const add = async ({ fields }) => {
      const sent = this.send(null, fields);
      const typed = fields.slice(0, 2).map((field) => [field, field.value]);
      for (const [field] of typed) field.value = "";
      if (!(await sent)) for (const [field, value] of typed) field.value = value;
    };
    refresh(this.foot, form, () => this.row("a new point", "Add", () => {}, add));
    const turn = (label, by, disabled) => button(label, () => this.turn(by), { disabled });
    refresh(this.pages, [start, ids.length], () =>
      ids.length > PAGE
        ? [
            turn("Earlier", -1, start === 0),
            ` ${start + 1}–${start + count} of ${ids.length} `,
            turn("Later", 1, start + count === ids.length),
          ]
        : [],
    );
  }
}
