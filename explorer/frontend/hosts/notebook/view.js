// Joins the stage to a notebook's cell. A shadow tree keeps their styles apart.

import { themeOf } from "../../common/browser.js";
import { html } from "../../common/dom.js";
import { Panes } from "../../panes/panes.js";
import { shareMenu } from "../../stage/share.js";
import { Stage } from "../../stage/stage.js";
import { Transport } from "./transport.js";

const QUIET = 300; // ms after the last picture, before the snapshot is brought up to date
const WAITING = "Waiting for the kernel. If a model is stuck, interrupt the kernel.";
const CONTROL_KEYS = /^(Enter| |Arrow.*|Home|End)$/;

export class View {
  constructor(model, element, sheet) {
    this.model = model;
    this.host = html("div", { class: "ml-explorer" });
    this.frame = html("div", { class: "frame" });
    this.waiting = html("p", { class: "waiting", role: "status", hidden: true }, WAITING);
    this.transport = new Transport(model, {
      onChange: () => this.refresh(),
      onWait: (waits) => (this.waiting.hidden = !waits),
    });
    this.stage = new Stage(this.frame, (request) => this.transport.request(request), {
      extras: (stage) => [shareMenu(stage, null)],
      onReply: () => this.arrange(),
    });
    this.more = html(
      "details",
      { hidden: true, ontoggle: () => this.showPanes() },
      html("summary", {}, "The idea, the details and the code"),
    );
    this.root = html("div", { class: "notebook" }, this.frame, this.waiting, this.more);
    const shadow = this.host.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.root);
    element.append(this.host);
    this.host.stage = this.stage; // for the browser's console, the tests and the benchmarks

    this.root.addEventListener("keydown", (event) => this.onKey(event));
    this.root.addEventListener("transitionend", () => this.followTheme());
    this.frame.addEventListener("painted", () => this.restSoon());
    this.frame.addEventListener("painted", () => this.replaceSnapshot(), { once: true });
    this.resized = new ResizeObserver(() => {
      this.followTheme();
      this.arrange();
    });
    this.resized.observe(this.host);
    // A cell that is out of view runs no transition.
    this.seen = new IntersectionObserver(() => this.followTheme());
    this.seen.observe(this.host);
    this.refresh();
  }

  dispose() {
    clearTimeout(this.timer);
    this.resized.disconnect();
    this.seen.disconnect();
    this.transport.close();
    this.stage.dispose();
    this.host.remove();
    this.hideSnapshot?.remove();
  }

  refresh() {
    this.stage.slider.release();
    this.stage.connection.preview(null);
  }

  followTheme() {
    if (!this.host.isConnected) return;
    this.root.dataset.theme = themeOf(this.host);
    this.stage.setTheme(this.root.dataset.theme);
  }

  /** A cell has no height of its own. Presenting needs the top layer, since a cell clips. */
  arrange() {
    const { stage, frame, host } = this;
    const width = host.clientWidth;
    const height = Math.round(Math.max(500, Math.min(0.58 * width, innerHeight - 190)));
    const presents = Boolean(stage.status?.present) && host.isConnected;
    stage.size = presents ? null : [width, height];
    if (presents === Boolean(frame.popover)) return;
    frame.popover = presents ? "manual" : null;
    if (presents) frame.showPopover();
    stage.focus();
  }

  replaceSnapshot() {
    this.hideSnapshot = html(
      "style",
      {},
      `.${this.model.get("snapshot_id")} { display: none !important; }`,
    );
    this.host.before(this.hideSnapshot);
    this.more.hidden = false;
  }

  restSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const { stage } = this;
      if (stage.isBetweenPictures || stage.connection.busy) this.restSoon();
      else if (stage.picture !== this.snapshotOf) {
        this.snapshotOf = stage.picture;
        this.model.send({ kind: "rest" });
      }
    }, QUIET);
  }

  showPanes() {
    if (this.panes) return;
    this.panes = new Panes(this.stage);
    this.more.append(this.panes.root);
    this.panes.updateSoon(0);
  }

  /** What is typed into a control is not a shortcut. Escape gives the keys back to the notebook. */
  onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter" && event.shiftKey) return;
    if (key === "Escape") {
      if (!target.closest("dialog")) this.host.parentElement.closest("[tabindex]")?.focus();
      return;
    }
    const types = target.matches("select, textarea, input:not([type=range], [type=checkbox])");
    const operates = target.matches("button, input, summary") && CONTROL_KEYS.test(key);
    if (types || operates || this.stage.status?.present) event.stopPropagation();
  }
}
