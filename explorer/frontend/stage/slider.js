// The main slider. It follows the pointer and can play, from steps held here where it has them.

import { applyDifferences } from "../common/differences.js";
import { button, html, icon, refresh } from "../common/dom.js";

const FRAME = 1000 / 60;
const KEY_DELAY = 250; // ms: a run of steps is one gesture, and one entry in the history

export class Slider {
  constructor(stage) {
    this.stage = stage;
    this.spec = null;
    this.steps = [];
    this.wanted = false; // steps are fetched once the slider is pointed at or used
    this.held = null; // the position under the pointer, until the engine has confirmed it
    this.committed = null;
    this.playing = false;

    this.input = html("input", { type: "range", min: 0, step: 1 });
    this.input.oninput = () => {
      this.playing = false;
      this.hold(this.input.valueAsNumber);
      if (!this.pressed) this.releaseSoon();
    };
    this.input.onpointerdown = () => {
      this.pressed = true;
    };
    for (const name of ["pointerup", "pointercancel"]) {
      addEventListener(
        name,
        () => {
          if (this.pressed) this.release();
          this.pressed = false;
        },
        { signal: stage.signal },
      );
    }
    this.playButton = button("", () => this.toggle(), { class: "primary" });
    this.fast = button(icon("fast"), () => this.fast.setAttribute("aria-pressed", !this.isFast), {
      "aria-label": "Play fast",
      title: "Play fast",
      "aria-pressed": "false",
    });
    const stepper = (name, label, by) =>
      button(icon(name), () => this.step(by), { "aria-label": label, title: label });
    this.readout = html("span", { class: "readout" });
    this.root = html(
      "div",
      { class: "slider", onpointerenter: () => this.want() },
      stepper("back", "Step back", -1),
      this.playButton,
      stepper("forward", "Step forward", 1),
      this.fast,
      this.input,
      this.readout,
    );
  }

  get isFast() {
    return this.fast.getAttribute("aria-pressed") === "true";
  }

  get index() {
    return Math.min(this.held ?? this.spec.index, this.last);
  }

  get last() {
    return this.spec.values.length - 1;
  }

  /** The picture for the position under the pointer, if it is here already. */
  get picture() {
    return this.held === null ? undefined : this.steps[this.held];
  }

  /** What to add to a request in order to get more steps. */
  get stepsRequest() {
    const current = this.spec?.played && this.spec.key === this.latest?.key;
    const short = current && this.wanted && this.steps.length <= this.last;
    return short ? { stepsOf: this.spec.key, stepsFrom: this.steps.length } : null;
  }

  want() {
    this.wanted = true;
    if (this.stepsRequest) this.stage.connection.pump();
  }

  receive({ slider, steps }) {
    if (slider !== undefined) this.latest = slider;
    if (this.confirmed || this.latest?.name !== this.spec?.name) this.drop();
    // While it is held the stops stay as they are, or the thumb would jump.
    if (this.held === null || String(this.latest.values) === String(this.spec.values)) {
      if (this.latest?.key !== this.spec?.key) {
        this.steps = [];
        this.wanted = this.playing || this.root.matches(":hover");
      }
      this.spec = this.latest;
    }
    if (steps?.start === this.steps.length && steps.key === this.spec.key) {
      this.steps.push(...applyDifferences(steps.differences));
    }
  }

  get confirmed() {
    return this.committed !== null && !this.stage.connection.actions.includes(this.committed);
  }

  drop() {
    cancelAnimationFrame(this.frameRequest);
    clearTimeout(this.timer);
    this.held = null;
    this.committed = null;
    this.playing = false;
  }

  get action() {
    return { kind: "set", changes: { [this.spec.name]: this.spec.values[this.index] } };
  }

  hold(index) {
    clearTimeout(this.timer);
    this.held = Math.max(0, Math.min(this.last, index));
    this.committed = null;
    if (!this.picture) this.stage.connection.preview(this.action);
    this.want();
    this.stage.paintSoon();
  }

  release() {
    clearTimeout(this.timer);
    this.playing = false;
    if (this.held !== null && !this.committed) {
      this.committed = this.action;
      this.stage.connection.act(this.committed);
    }
    this.stage.paintSoon();
  }

  releaseSoon() {
    this.timer = setTimeout(() => this.release(), KEY_DELAY);
  }

  step(by) {
    if (!this.spec) return;
    this.playing = false;
    this.hold(this.index + by);
    this.releaseSoon();
  }

  toggle() {
    if (!this.spec) return;
    if (this.playing) return this.release();
    this.playing = true;
    this.hold(this.index === this.last ? 0 : this.index);
    cancelAnimationFrame(this.frameRequest);
    let since = performance.now();
    const tick = (now) => {
      if (!this.playing) return;
      if (this.index === this.last) return this.release();
      const pace = this.isFast ? FRAME : Math.max(FRAME, Math.min(800, 10000 / this.last));
      const ready =
        this.steps[this.index + 1] || !(this.stepsRequest || this.stage.connection.inFlight);
      if (ready && now - since > pace - FRAME / 2) {
        since = now;
        this.hold(this.index + 1);
        this.stage.paint();
      }
      this.frameRequest = requestAnimationFrame(tick);
    };
    this.frameRequest = requestAnimationFrame(tick);
  }

  paint() {
    this.root.hidden = !this.spec;
    if (!this.spec) return;
    const { label, texts, help, played } = this.spec;
    refresh(this.playButton, this.playing, () => icon(this.playing ? "pause" : "play"));
    this.playButton.title = this.playButton.ariaLabel = this.playing ? "Pause" : "Play";
    this.fast.hidden = !played;
    Object.assign(this.input, {
      max: this.last,
      title: help,
      ariaLabel: label,
      ariaValueText: texts[this.index],
    });
    this.input.value = this.index;
    // As wide as its longest value, so that the track keeps its length under the pointer.
    const name = /(^| )[^ ]$|\)$/u.test(label) ? `${label} =` : label;
    const longest = texts.reduce((a, b) => (b.length > a.length ? b : a));
    this.readout.dataset.longest = `${name} ${longest}`;
    refresh(this.readout, [label, texts[this.index]], () =>
      html("span", {}, `${name} `, html("b", {}, texts[this.index])),
    );
  }
}
