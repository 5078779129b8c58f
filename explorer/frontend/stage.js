// The stage draws a scene and reports gestures. It fits nothing, and knows nothing of Streamlit.

import { paintCards } from "./cards.js";
import { Channel } from "./channel.js";
import { button, html, refresh } from "./dom.js";
import { Gestures } from "./gestures.js";
import { Heading } from "./heading.js";
import { listenForKeys } from "./keys.js";
import { Look } from "./look.js";
import { Plot } from "./plot.js";
import { paintAnswer, paintFormula, paintNumbers } from "./readings.js";
import { Slider } from "./slider.js";
import { Tools } from "./tools.js";

const BLANK = { numbers: [], cards: [], descriptions: [], formula: "" };

/** Without the numbers and lines that tell where an experiment's slider will end up. */
function unspoiled({ numbers, main, ...rest }) {
  return {
    ...rest,
    numbers: numbers.map((stat) => (stat.spoiler ? { ...stat, text: "?", pinned: null } : stat)),
    main: main && { ...main, data: main.data.filter(({ meta }) => meta?.role !== "spoiler") },
  };
}

export class Stage {
  /** `extras(stage)` gives further buttons for the heading; `onReply` sees each reply first. */
  constructor({ extras = () => [], onReply = () => {}, offline = false } = {}) {
    this.offline = offline;
    this.frame = null;
    this.channel = new Channel(
      (reply, request) => {
        onReply(reply);
        this.receive(reply, request);
      },
      () => this.wishes(),
    );
    this.heldElsewhere = false; // a hand is on a control outside the stage
    this.main = new Plot("main", () => this.isHeld);
    this.side = new Plot("side", () => this.isHeld);
    this.slider = new Slider(this);
    this.tools = new Tools(this);
    this.gestures = new Gestures(this);
    this.presentButton = button("Present", () => this.present(!this.frame.present), { title: "P" });
    const keysButton = button("?", () => this.showKeys(), {
      "aria-label": "List the keys",
      title: "List the keys",
    });
    this.heading = new Heading(this, this.presentButton, ...extras(this), keysButton);

    this.numbers = html("dl", { class: "numbers" });
    this.notes = html("p", { class: "notes" });
    this.answer = html("div", { class: "answer" });
    this.formula = html("div", { class: "formula" });
    this.notices = html("div", { class: "notices", role: "status" });
    this.progress = html("progress", { "aria-label": "Work in progress", hidden: true });
    this.cards = html("div", { class: "cards" });
    this.beside = html(
      "div",
      { class: "beside" },
      this.numbers,
      this.notes,
      this.notices,
      this.answer,
      this.side.root,
    );
    this.root = html(
      "section",
      { class: "stage", "aria-label": "Stage" },
      this.heading.roots,
      html("div", { class: "plots" }, this.main.root, this.beside, this.cards, this.progress),
      this.formula,
      html("div", { class: "bottom" }, this.slider.root, this.tools.root),
    );
    this.showKeys = listenForKeys(this);

    const resized = new ResizeObserver(() => this.paintSoon());
    for (const plot of [this.main, this.side]) {
      resized.observe(plot.surface);
      plot.surface.addEventListener("pointermove", (event) => this.light({ plot, event }));
      plot.surface.addEventListener("click", (event) => {
        const changes = event.detail < 2 && plot.spotAt(event)?.changes;
        if (changes) this.act({ kind: "set", changes });
      });
      plot.surface.addEventListener("pointerleave", () => this.light(null));
    }
    addEventListener("resize", () => this.restyle());
    document.fonts.addEventListener("loadingdone", () => {
      refresh(this.formula, null, () => []);
      this.paintSoon();
    });
  }

  get isHeld() {
    return Boolean(this.gestures.press || this.slider.pressed || this.heldElsewhere);
  }

  act(action) {
    this.slider.release();
    this.said = null;
    return this.channel.act(action);
  }

  /** A notice of the stage's own, which stays until the next action. */
  say(text) {
    this.said = text;
    this.paint();
  }

  present(on) {
    this.act({ kind: "present", on });
    // A browser may refuse, and the stage then fills the window alone.
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  toggleControls() {
    if (this.frame.present) document.body.classList.toggle("with-controls");
  }

  setTheme(theme) {
    if (this.root.dataset.theme === theme) return;
    this.root.dataset.theme = theme;
    this.restyle();
  }

  restyle() {
    this.look = null;
    this.paintSoon();
  }

  /** Slow work waits for the hand, but for the steps that the hand itself needs. */
  wishes() {
    if (this.done === 1) return this.slider.wish;
    const moving = this.gestures.press || (this.slider.playing && !this.slider.spec.played);
    return this.done < 1 && !moving ? {} : null;
  }

  receive(reply, request) {
    const sameView = this.frame?.page === reply.frame.page && this.frame.view === reply.frame.view;
    if (this.frame?.present !== reply.frame.present) this.look = null;
    this.frame = reply.frame;
    if (reply.picture) {
      // A slow side plot is not drawn half done over a whole one: that would flicker.
      this.sideIsOld = reply.sideWaits && sameView && (this.done === 1 || this.sideIsOld);
      this.picture = this.sideIsOld ? { ...reply.picture, side: this.picture.side } : reply.picture;
      this.key = reply.key;
      this.exports = reply.exports;
      this.done = reply.progress;
      this.previewed = request?.preview;
    } else if (!request?.preview) this.previewed = null;
    this.slider.receive(reply);
    if (reply.failed) {
      this.picture ??= BLANK;
      this.done = 1;
      this.slider.drop();
      this.slider.wanted = false;
    }
    this.paint();
  }

  /** Each new picture lights what now lies under the pointer, which may have stood still. */
  light(pointer) {
    this.pointer = pointer;
    const key = pointer?.plot.spotAt(pointer.event)?.key ?? null;
    for (const plot of [this.main, this.side]) plot.light(key);
  }

  paintSoon() {
    this.frameRequest ??= requestAnimationFrame(() => this.paint());
  }

  paint() {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = null;
    const { frame, gestures } = this;
    const whole = this.slider.picture ?? this.picture;
    if (!whole || !this.root.isConnected) return;
    this.root.classList.toggle("presenting", frame.present);
    this.look ??= new Look(this.root, frame.present);
    const { look } = this;

    const detour = this.slider.held !== null || (this.previewed && !this.previewed.changes?.ask);
    const onPath = Boolean(frame.place?.onPath && !detour);
    const ahead = onPath ? frame.place.ahead : 0;
    const picture = ahead ? unspoiled(whole) : whole;

    this.heading.paint(frame, picture.caption, onPath);
    refresh(this.presentButton, frame.present, () =>
      frame.present ? "Stop presenting" : "Present",
    );
    this.slider.paint();
    this.tools.paint(picture.main?.editable);
    paintNumbers(this.numbers, picture.numbers, look);
    paintAnswer(this.answer, picture.answer, look);
    refresh(this.notes, picture.notes, () => picture.notes);
    this.paintNotices([picture.warning, ...frame.notices, this.said].filter(Boolean));
    this.beside.classList.toggle("afloat", !picture.main);
    this.cards.hidden = Boolean(picture.main);
    paintCards(this.cards, picture.cards, this);
    this.progress.hidden = this.done === 1;
    this.progress.value = this.done;
    this.side.root.classList.toggle("old", Boolean(this.sideIsOld));
    this.formula.hidden = !picture.main;
    paintFormula(this.formula, picture.formula, look);

    const [mainText, sideText] = picture.descriptions;
    this.main.draw(
      picture.main,
      look,
      mainText,
      (trace) => gestures.amend(trace),
      gestures.amendKey,
    );
    this.side.draw(
      picture.answer && !picture.answer.keepsSide ? null : picture.side,
      look,
      sideText,
    );
    for (const plot of [this.main, this.side]) plot.cover(ahead, this.slider.spec);
    this.light(this.pointer);
    gestures.paint();
    this.root.dispatchEvent(new CustomEvent("painted", { bubbles: true, detail: picture }));
  }

  paintNotices(notices) {
    refresh(this.notices, notices, () => notices.map((notice) => html("p", {}, notice)));
  }

  /** Whether the picture on the screen is final: nothing is on its way, in either direction. */
  get settled() {
    const moving =
      this.frameRequest || this.main.moving || this.side.moving || this.slider.held !== null;
    return Boolean(this.picture) && !this.channel.busy && !moving;
  }
}
