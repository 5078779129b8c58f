// Above the plots: the question, the views, the experiments and the caption.

import { button, html, refresh, trusted } from "../common/dom.js";
import { ResponseForm } from "../practice/response.js";

export class Heading {
  constructor(stage, ...extras) {
    this.stage = stage;
    this.question = html("h1");
    this.views = html("div", { class: "views row", role: "group", "aria-label": "Views" });
    this.tries = html("div", { class: "tries row", role: "group", "aria-label": "Experiments" });
    this.words = html("p", { "aria-live": "polite" });
    this.response = new ResponseForm(stage);
    this.count = html("span", { class: "count" });
    this.back = this.action("Back", { kind: "previous" }, { title: "PageUp" });
    // One button throughout, so that it keeps the focus whatever it comes to say.
    this.next = button("", (event) => this.onNext(event));
    this.resume = this.action("", { kind: "return" }, { class: "return", title: "B" });
    const leave = "Leave the experiment";
    const close = this.action(
      "×",
      { kind: "leave" },
      { "aria-label": leave, title: leave, class: "leave" },
    );
    this.navigation = html(
      "div",
      { class: "navigation row" },
      this.count,
      this.resume,
      this.back,
      this.next,
      close,
    );
    this.roots = [
      html("div", { class: "top" }, this.question, this.views),
      html("div", { class: "second" }, this.tries, html("div", { class: "row" }, extras)),
      html("div", { class: "caption" }, this.words, this.response.root, this.navigation),
    ];
  }

  action(label, action, attributes) {
    return button(label, () => this.stage.act({ ...action }), attributes);
  }

  paint(status, { caption, ...picture }) {
    const { position } = status;
    const onSlide = position && picture.onSlide;
    const asTitle = onSlide && status.present;
    refresh(this.question, [status.question, asTitle && position.question], () =>
      asTitle ? trusted("span", position.question) : status.question,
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
    refresh(this.tries, [status.tries, onSlide && position.name], () => [
      status.tries.length > 0 && html("span", {}, "Try"),
      ...status.tries.map(({ name, title }) =>
        this.action(
          title,
          { kind: "try", name },
          { "aria-pressed": String(Boolean(onSlide) && position.name === name) },
        ),
      ),
    ]);

    // An experiment's words are claims about its own picture, so they go when that changes.
    const words = onSlide && (position.answer || (!asTitle && position.question));
    refresh(this.words, [words, caption], () => [
      words && trusted("span", words, { class: position.answer ? "revealed" : "question" }),
      words && caption ? ` ${caption}` : caption,
    ]);
    this.response.paint(position, picture);
    this.navigation.hidden = !position;
    if (position) this.paintNavigation(position, onSlide);
  }

  /** The second click of a double click on Reveal would skip the answer. */
  onNext(event) {
    if (event.detail > 1 && this.revealing) return;
    this.revealing = this.next.textContent !== "Next";
    this.stage.act({ kind: this.next.classList.contains("return") ? "return" : "next" });
  }

  paintNavigation(position, onSlide) {
    const { lesson, step, steps, slide, slides, answer, interrupts, returnTo } = position;
    const returning = `Back to “${returnTo}”`;
    const label = slide === slides - 2 ? "Reveal" : "Next";
    const over = onSlide && Boolean(answer) && step === steps && !interrupts;
    refresh(this.count, [lesson, step, steps], () => lesson && `${step} / ${steps}`);
    refresh(this.resume, returning, () => returning);
    refresh(this.next, onSlide ? label : returning, () => (onSlide ? label : returning));
    this.count.title = lesson;
    this.resume.hidden = !(onSlide && interrupts);
    this.back.hidden = !onSlide;
    this.back.disabled = step === 1 && slide === 0 && !interrupts;
    this.next.className = onSlide ? "primary" : "return";
    this.next.title = onSlide ? "PageDown" : "B";
    this.next.ariaDisabled = String(over);
  }
}
