// The one row of editing tools.

import { button, html, icon, menu, refresh } from "../common/dom.js";
import { swatch } from "../plot/theme.js";

const TOOLS = {
  add: ["Add", "Click the plot to add a point, or drag one that is there."],
  erase: ["Erase", "Click a point, or sweep over several."],
  ask: ["Ask", "Point at the plot to see that place's prediction worked out. Click to keep it."],
  relabel: ["Change class", "Click a point to change its class. So does Shift-click with Add."],
};

export class Tools {
  constructor(stage) {
    this.stage = stage;
    // Where a finger is the pointer, or an audience is watching, editing is off until chosen.
    this.chosen = {
      alone: matchMedia("(pointer: coarse)").matches ? null : "add",
      presenting: null,
    };
    this.chosenLabel = 0;
    this.row = html("div", { class: "row" });
    const named = { "aria-label": "More tools", title: "More tools" };
    const more = menu(icon("more"), named, () => this.more(), stage.signal);
    this.root = html(
      "div",
      { class: "tools row", role: "group", "aria-label": "Editing tools" },
      this.row,
      more,
    );
  }

  get mode() {
    return this.stage.status.present ? "presenting" : "alone";
  }

  get tool() {
    return this.stage.status.editing ? this.chosen[this.mode] : null;
  }

  get label() {
    const labels = this.stage.status.editing.classes.map((entry) => entry.label);
    return labels.includes(this.chosenLabel) ? this.chosenLabel : (labels[0] ?? 0);
  }

  choose(tool) {
    if (this.tool === "ask" && tool !== "ask")
      this.stage.act({ kind: "set", changes: { ask: "" } });
    this.chosen[this.mode] = tool;
    this.stage.paint();
  }

  toggle(tool) {
    this.choose(this.tool === tool ? null : tool);
  }

  toolButton(tool) {
    const [label, title] = TOOLS[tool];
    return button(label, () => this.toggle(tool), {
      title,
      "aria-pressed": String(this.tool === tool),
    });
  }

  actionButton(label, kind, attributes) {
    return button(label, () => this.stage.act({ kind }), attributes);
  }

  classButton({ label, name, color, symbol }) {
    const pick = () => {
      this.chosenLabel = label;
      this.choose(this.tool === "relabel" ? "relabel" : "add");
    };
    const pressed = String(label === this.label && ["add", "relabel"].includes(this.tool));
    const mark = swatch({ marker: { color: this.stage.theme.color(color), symbol } });
    return button(mark, pick, {
      class: "class",
      title: name,
      "aria-label": `Class ${name}`,
      "aria-pressed": pressed,
    });
  }

  more() {
    const { editing } = this.stage.status;
    const clear = () => {
      this.stage.act({ kind: "clear" });
      this.choose("add");
    };
    return [
      this.actionButton("Redo", "redo", { disabled: !editing.redo, title: "Ctrl+Shift+Z" }),
      editing.classes.length > 0 && this.toolButton("relabel"),
      button("Clear all points", clear),
      this.actionButton("Restore the set's own points", "restore", { disabled: !editing.edited }),
    ];
  }

  paint(editable) {
    const { editing, pinned } = this.stage.status;
    this.root.hidden = !(editing && editable);
    if (this.root.hidden) return;
    this.root.classList.toggle("in-use", Boolean(this.tool));
    refresh(this.row, [editing, pinned, this.tool, this.label, this.stage.theme.key], () => [
      this.toolButton(this.tool === "relabel" ? "relabel" : "add"),
      ...editing.classes.map((entry) => this.classButton(entry)),
      this.toolButton("erase"),
      this.toolButton("ask"),
      this.actionButton("Pin", "pin", {
        "aria-pressed": String(pinned),
        title: "Keep this fit as a ghost, to compare.",
      }),
      this.actionButton("Undo", "undo", { disabled: !editing.undo, title: "Ctrl+Z" }),
    ]);
  }
}
