// The panes below the stage, for a host with no tabs of its own. Only the open one is asked for.

import { button, html, refresh, trusted } from "../common/dom.js";
import { PointsTable } from "./points_table.js";

const QUIET = 150; // ms after the last picture
const NOT_READY = { kind: "prose", html: "<p>This appears once Python has loaded.</p>" };

function code({ source }) {
  const pre = html("pre", { tabindex: 0 }, source);
  const copy = button("Copy", async () => {
    getSelection().selectAllChildren(pre); // for a browser that keeps the clipboard from the page
    await navigator.clipboard?.writeText(source).then(() => (copy.textContent = "Copied"));
  });
  return html("div", { class: "code" }, copy, pre);
}

function table({ title, columns }) {
  const length = Math.max(0, ...columns.map(([, cells]) => cells.length));
  const row = (tag, cells) =>
    html(
      "tr",
      {},
      cells.map((cell) => html(tag, {}, cell)),
    );
  const names = columns.map(([name]) => name);
  const rows = Array.from({ length }, (_, index) => columns.map(([, cells]) => cells[index]));
  const body = rows.map((cells) => row("td", cells));
  return [
    html("h2", {}, title),
    html(
      "div",
      { class: "table", tabindex: 0, role: "group", "aria-label": title },
      html("table", {}, html("thead", {}, row("th", names)), html("tbody", {}, body)),
    ),
  ];
}

export class Panes {
  /** `isReady(title)` says whether a request for that pane would be answered at once. */
  constructor(stage, isReady = () => true) {
    Object.assign(this, { stage, isReady });
    this.titles = [];
    this.title = ""; // the one that the visitor chose; at first, the engine's first
    this.shown = null; // what the open pane was asked for
    this.points = new PointsTable(stage);
    this.tabs = html("div", { role: "tablist", onkeydown: (event) => this.onKey(event) });
    this.panel = html("div", { role: "tabpanel" });
    this.root = html("div", { class: "panes" }, this.tabs, this.panel);
    stage.glossary.listen(this.panel);
    stage.root.addEventListener("painted", () => this.updateSoon(QUIET));
  }

  get wanted() {
    const { page, link } = this.stage.status;
    return JSON.stringify([page, link, this.stage.key, this.stage.done === 1, this.title]);
  }

  get isBehind() {
    const { status } = this.stage;
    return this.asking || (!status.away && !status.present && this.shown !== this.wanted);
  }

  updateSoon(delay) {
    clearTimeout(this.timer);
    if (this.isBehind) this.timer = setTimeout(() => this.update(), delay);
  }

  async update() {
    const { stage } = this;
    // Any action would end the preview of a gesture.
    if (this.asking || stage.isBetweenPictures || stage.connection.gesture) {
      return this.updateSoon(QUIET);
    }
    // A request that waits would hold up every later action.
    if (!this.isReady(this.title)) {
      this.shown = null;
      this.paint({ titles: this.titles, title: this.title, blocks: [NOT_READY] });
      return this.updateSoon(QUIET);
    }
    this.asking = true;
    this.shown = this.wanted;
    const pane = await stage.connection.act({ kind: "pane", title: this.title });
    this.asking = false;
    if (pane) this.paint(pane);
    this.updateSoon(QUIET);
  }

  open(title) {
    this.title = title;
    this.updateSoon(0);
  }

  onKey({ key, target }) {
    const next = { ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling }[key];
    next?.focus();
    next?.click();
  }

  paint({ titles, title, blocks }) {
    this.titles = titles;
    refresh(this.tabs, [titles, title], () =>
      titles.map((own) =>
        button(own, () => this.open(own), { role: "tab", "aria-selected": String(own === title) }),
      ),
    );
    this.panel.setAttribute("aria-label", title);
    const draw = {
      prose: (block) => trusted("div", block.html, { class: "prose" }),
      points: () => this.points.root,
      code,
      table,
    };
    // The table of points keeps its nodes, and so the keyboard's focus.
    const points = blocks.find(({ kind }) => kind === "points");
    if (points) this.points.show(points);
    const state = blocks.map((block) => (block === points ? "points" : block));
    refresh(this.panel, state, () => blocks.flatMap((block) => draw[block.kind](block)));
  }
}
