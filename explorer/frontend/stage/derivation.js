// A derivation, one step at a time beside the main plot, and the buttons that open one.

import { button, html, refresh, trusted } from "../common/dom.js";

export class Derivation {
  constructor(stage) {
    this.stage = stage;
    this.shown = null;
    this.offered = [];
    this.offers = html("div", { class: "derive row", role: "group", "aria-label": "Derivations" });
    this.steps = html("select", {
      "aria-label": "Step of the derivation",
      onchange: () => this.change(this.stepTo(this.steps.selectedIndex + 1)),
    });
    this.back = button("Back", () => this.move(-1), { "aria-label": "Back a step" });
    this.next = button("Next", () => this.move(1), { "aria-label": "Next step", class: "primary" });
    const close = "Close the derivation";
    this.close = button("×", () => this.toggle(), { "aria-label": close, title: close });
    this.name = html("b");
    this.body = html("div", { class: "working-out" });
    this.root = html(
      "section",
      { class: "derivation", "aria-label": "Derivation", tabindex: -1, hidden: true },
      html("div", { class: "row" }, this.name, this.steps, this.back, this.next, this.close),
      this.body,
    );
  }

  /** PageDown and PageUp go through the steps, unless a lesson's slide has opened this one. */
  get takesPageKeys() {
    return Boolean(this.shown) && !this.onSlide && !this.stage.recorded;
  }

  change(changes) {
    return this.stage.act({ kind: "set", changes });
  }

  stepTo(step) {
    return { derive: `${this.shown.name}.${step}` };
  }

  /** The settings one step on or back, or null at an end. */
  changesBy(by) {
    if (!this.shown || this.stage.recorded) return null;
    const { step, titles, then } = this.shown;
    if (titles[step + by - 1]) return this.stepTo(step + by);
    return (by > 0 && then?.changes) || null;
  }

  /** Steps that are asked for before the last has come are taken in turn. */
  move(by) {
    this.moving = Promise.resolve(this.moving).then(() => {
      const changes = this.changesBy(by);
      return changes && this.change(changes);
    });
  }

  async open(changes) {
    await this.change(changes);
    this.root.focus({ preventScroll: true });
    // On a phone the step follows the plot, and needs all the room below it.
    const { root, main } = this.stage;
    if (root.dataset.layout === "narrow") main.root.scrollIntoView({ block: "start" });
    else this.root.scrollIntoView({ block: "nearest" });
  }

  toggle() {
    if (this.stage.recorded) return;
    if (this.shown) this.change({ derive: "" }).then(() => this.stage.focus());
    else if (this.offered.length) this.open(this.offered[0].changes);
  }

  /** Where no single change would do, the view's own settings do. */
  remedyButton({ remedy, name, step }) {
    if (remedy) return button(remedy.label, () => this.change(remedy.changes));
    return button("Use this view's own example", () => {
      const { page, view, present } = this.stage.status;
      const link = `view=${view}&derive=${name}.${step}${present ? "&present=true" : ""}`;
      this.stage.act({ kind: "open", page, link });
    });
  }

  paint({ derivation: shown = null, derivations: offered = [], onSlide }) {
    const { recorded, status, root, theme } = this.stage;
    Object.assign(this, { shown, offered, onSlide });
    this.offers.hidden = recorded || Boolean(status.position) || !offered.length;
    refresh(this.offers, [offered, shown?.title], () =>
      offered.map(({ title, changes }) =>
        button(
          `Derive ${title}`,
          () => (title === shown?.title ? this.toggle() : this.open(changes)),
          {
            title: "Step by step, with the present numbers (D)",
            "aria-pressed": String(title === shown?.title),
          },
        ),
      ),
    );
    this.root.hidden = !shown;
    root.classList.toggle("deriving", Boolean(shown));
    if (!shown) return;

    const { step, titles, title, then } = shown;
    const named = (own, index) => `${index + 1}/${titles.length} ${own}`;
    refresh(this.steps, titles, () => titles.map((own, k) => html("option", {}, named(own, k))));
    this.steps.selectedIndex = step - 1;
    const plain = recorded || !titles.length;
    const heading = titles.length ? named(titles[step - 1], step - 1) : `Derive ${title}`;
    refresh(this.name, heading, () => heading);
    this.name.hidden = !plain;
    for (const control of [this.steps, this.back, this.next]) control.hidden = plain;
    this.close.hidden = Boolean(recorded);
    this.back.ariaDisabled = String(!this.changesBy(-1));
    this.next.ariaDisabled = String(!this.changesBy(1));

    const onward = !plain && step === titles.length && then;
    const changed = refresh(this.body, [shown, theme.key, this.root.offsetWidth], () =>
      shown.refusal
        ? [html("p", {}, shown.refusal), !recorded && this.remedyButton(shown)]
        : [
            trusted("p", shown.text),
            ...shown.lines.map((pieces) =>
              html(
                "div",
                { class: "line" },
                pieces.map((piece) => trusted("span", piece)),
              ),
            ),
            onward && html("p", { class: "onward" }, `Next: derive ${then.title}.`),
          ],
    );
    if (changed) this.fit();
  }

  /** A step is as large as there is room for, up to a limit. */
  fit() {
    const { body } = this;
    const overflows = () =>
      body.scrollWidth > body.clientWidth || body.scrollHeight > body.clientHeight + 1;
    const largest = this.stage.root.dataset.layout === "wide" ? 1.18 : 1;
    for (let size = largest; size > 0.75; size -= 0.06) {
      body.style.fontSize = `${size}em`;
      if (!overflows()) break;
    }
  }
}
