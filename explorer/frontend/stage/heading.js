// Above the plots: the question, the views, the experiments and what the lecturer says.

import { button, html, refresh, trusted } from "../common/dom.js";

export class Heading {
  constructor(stage, ...extras) {
    this.stage = stage;
    this.question = html("h1");
    this.views = html("div", { class: "views row", role: "group", "aria-label": "Views" });
    this.tries = html("div", { class: "tries row", role: "group", "aria-label": "Experiments" });
    this.words = html("p", { "aria-live": "polite" });
    this.count = html("span", { class: "count" });
    this.back = this.action("Back", { kind: "previous" }, { title: "PageUp" });
    // One button throughout, so that it keeps the focus whatever it comes to say.
    this.onward = button("", (event) => this.goOn(event));
    this.resume = this.action("", { kind: "return" }, { class: "return", title: "B" });
    const leave = "Leave the experiment";
    const close = this.action(
      "×",
      { kind: "leave" },
      { "aria-label": leave, title: leave, class: "leave" },
    );
    this.cues = html(
      "div",
      { class: "row" },
      this.count,
      this.resume,
      this.back,
      this.onward,
      close,
    );
    this.roots = [
      html("div", { class: "top" }, this.question, this.views),
      html("div", { class: "second" }, this.tries, html("div", { class: "row" }, extras)),
      html("div", { class: "caption" }, this.words, this.cues),
    ];
  }

  action(label, action, attributes) {
    return button(label, () => this.stage.act({ ...action }), attributes);
  }

  paint(status, caption, onPath) {
    const { position } = status;
    const speaking = position && onPath;
    const leads = speaking && status.present;
    refresh(this.question, [status.question, leads && position.question], () =>
      leads ? trusted("span", position.question) : status.question,
    );
    refresh(this.views, [status.views, status.view], () =>
      status.views.map(
        ({ name, label }) =>
          status.views.length > 1 &&
          this.action(
            label,
            { kind: "set", changes: { view: name } },
            { "aria-pressed": String(name === status.view) },
          ),
      ),
    );
    refresh(this.tries, [status.tries, speaking && position.name], () => [
      status.tries.length > 0 && html("span", {}, "Try"),
      ...status.tries.map(({ name, title }) =>
        this.action(
          title,
          { kind: "try", name },
          { "aria-pressed": String(Boolean(speaking) && position.name === name) },
        ),
      ),
    ]);

    // An experiment's words are claims about its own picture, so they go when that changes.
    refresh(this.words, speaking ? [position.question, position.answer, leads] : caption, () => {
      if (!speaking) return caption;
      if (position.answer) return trusted("span", position.answer, { class: "said" });
      return !leads && trusted("span", position.question, { class: "asked" });
    });
    this.cues.hidden = !position;
    if (position) this.paintCues(position, onPath);
  }

  /** The second click of a double click on Reveal would skip the answer. */
  goOn(event) {
    if (event.detail > 1 && this.revealing) return;
    this.revealing = this.onward.textContent !== "Next";
    this.stage.act({ kind: this.onward.classList.contains("return") ? "return" : "next" });
  }

  paintCues(position, onPath) {
    const { lesson, step, steps, slide, slides, answer, interrupts, returnTo } = position;
    const returning = `Back to “${returnTo}”`;
    const next = slide === slides - 2 ? "Reveal" : "Next";
    const over = onPath && Boolean(answer) && step === steps && !interrupts;
    refresh(this.count, [lesson, step, steps], () => lesson && `${step} / ${steps}`);
    refresh(this.resume, returning, () => returning);
    refresh(this.onward, onPath ? next : returning, () => (onPath ? next : returning));
    this.count.title = lesson;
    this.resume.hidden = !(onPath && interrupts);
    this.back.hidden = !onPath;
    this.back.disabled = step === 1 && slide === 0 && !interrupts;
    this.onward.className = onPath ? "primary" : "return";
    this.onward.title = onPath ? "PageDown" : "B";
    this.onward.ariaDisabled = String(over);
  }
}
