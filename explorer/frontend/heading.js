// Above the plots: the question, the views, the experiments and what the lecturer says.

import { button, html, refresh, trusted } from "./dom.js";

export class Heading {
  constructor(stage, ...extras) {
    this.stage = stage;
    this.question = html("h1");
    this.views = html("div", { class: "views row", role: "group", "aria-label": "Views" });
    this.tries = html("div", { class: "tries row", role: "group", "aria-label": "Experiments" });
    this.words = html("p", { "aria-live": "polite" });
    this.cues = html("div", { class: "row" });
    this.roots = [
      html("div", { class: "top" }, this.question, this.views),
      html("div", { class: "second" }, this.tries, html("div", { class: "row" }, extras)),
      html("div", { class: "caption" }, this.words, this.cues),
    ];
  }

  action(label, action, attributes) {
    return button(label, () => this.stage.act(action), attributes);
  }

  paint(frame, caption, onPath) {
    const { place } = frame;
    const speaking = place && onPath;
    const leads = speaking && frame.present;
    refresh(this.question, [frame.question, leads && place.question], () =>
      leads ? trusted("span", place.question) : frame.question,
    );
    refresh(this.views, [frame.views, frame.view], () =>
      frame.views.map(
        ({ name, label }) =>
          frame.views.length > 1 &&
          this.action(
            label,
            { kind: "set", changes: { view: name } },
            { "aria-pressed": String(name === frame.view) },
          ),
      ),
    );
    refresh(this.tries, [frame.tries, speaking && place.name], () => [
      frame.tries.length > 0 && html("span", {}, "Try"),
      ...frame.tries.map(({ name, title }) =>
        this.action(
          title,
          { kind: "try", name },
          { "aria-pressed": String(Boolean(speaking) && place.name === name) },
        ),
      ),
    ]);

    // An experiment's words are claims about its own picture, so they go when that changes.
    refresh(this.words, speaking ? [place.question, place.answer, leads] : caption, () => {
      if (!speaking) return caption;
      if (place.answer) return trusted("span", place.answer, { class: "said" });
      return !leads && trusted("span", place.question, { class: "asked" });
    });
    refresh(this.cues, [place, onPath], () => (place ? this.cueButtons(place, onPath) : []));
  }

  cueButtons(place, onPath) {
    const first = place.step === 1 && place.beat === 0;
    const over = place.answer && place.step === place.steps;
    const label = place.beat === place.beats - 2 ? "Reveal" : "Next";
    const onward = onPath
      ? this.action(
          label,
          { kind: "next" },
          { class: "primary", title: "PageDown", disabled: Boolean(over) },
        )
      : this.action(`Back to “${place.title}”`, { kind: "return" }, { class: "return" });
    return [
      place.lesson &&
        html("span", { class: "count", title: place.lesson }, `${place.step} / ${place.steps}`),
      onPath && this.action("Back", { kind: "previous" }, { title: "PageUp", disabled: first }),
      onward,
      this.action(
        "×",
        { kind: "leave" },
        { "aria-label": "Leave the experiment", title: "Leave the experiment", class: "leave" },
      ),
    ];
  }
}
