// The stage draws a scene and reports gestures. It fits nothing, and knows nothing of its host.

import { button, html, refresh } from "../common/dom.js";
import { Glossary } from "../glossary/glossary.js";
import { Search } from "../glossary/search.js";
import { Gestures } from "../plot/gestures.js";
import { Plot } from "../plot/plot.js";
import { Practice } from "../practice/practice.js";
import { paintCards } from "./cards.js";
import { Connection } from "./connection.js";
import { Derivation } from "./derivation.js";
import { Embed } from "./embed.js";
import { paintFormula } from "./formula.js";
import { Heading } from "./heading.js";
import { listenForKeys } from "./keys.js";
import { Layout } from "./layout.js";
import { paintAnswer, paintNumbers } from "./readings.js";
import { SettingsPanel } from "./settings.js";
import { Slider } from "./slider.js";
import { ignoreStrayClicks } from "./stray_clicks.js";
import { Tools } from "./tools.js";

const OFFLINE = "The server cannot be reached. The picture will follow as soon as it is back.";
const BLANK = { numbers: [], cards: [], descriptions: [], formula: "" };

export class Stage {
  /**
   * `extras(stage)` gives further buttons for the heading, and `onReply` sees each reply first.
   * A `recorded` stage has no engine behind it. `size` fixes [width, height], as for print.
   * With `embeddedFrom`, the address of the host's first page, it is the small form for a frame.
   */
  constructor(element, transport, options = {}) {
    const { extras = () => [], onReply = () => {}, recorded, ownsPage, size } = options;
    Object.assign(this, { element, recorded, ownsPage, size, status: null });
    this.aborter = new AbortController();
    this.signal = this.aborter.signal;
    this.connection = new Connection(transport, {
      onReply: (reply, request) => {
        this.receive(reply, request);
        onReply(reply, request);
        this.paint();
      },
      onLost: () => this.paintSoon(),
      idleRequest: () => this.idleRequest(),
      isHeld: () => this.isHeld,
      resume: () => this.resume(),
    });
    this.main = new Plot("main", () => this.isHeld);
    this.side = new Plot("side", () => this.isHeld);
    this.slider = new Slider(this);
    this.tools = new Tools(this);
    this.gestures = new Gestures(this);
    this.settings = new SettingsPanel(this);
    this.layout = new Layout(this);
    this.presentButton = button("Present", () => this.present(!this.status.present), {
      title: "P",
    });
    const keysButton = button("?", () => this.showKeys(), {
      "aria-label": "List the keys",
      title: "List the keys",
    });
    const buttons = [this.layout.settingsButton, this.presentButton, ...extras(this), keysButton];
    this.search = new Search(this);
    this.heading = new Heading(this, this.search.button, ...buttons);

    this.practice = new Practice(this);
    this.derivation = new Derivation(this);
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
      this.derivation.root,
      this.answer,
      this.side.root,
      this.derivation.offers,
    );
    this.root = html(
      "section",
      { class: "stage", "aria-label": "Stage", tabindex: -1, hidden: true },
      this.heading.roots,
      html(
        "div",
        { class: "plots" },
        this.practice.before,
        this.main.root,
        this.practice.after,
        this.beside,
        this.cards,
        this.progress,
      ),
      this.formula,
      html("div", { class: "bottom" }, this.slider.root, this.tools.root),
      this.settings.root,
    );
    this.glossary = new Glossary(this);
    this.embed = options.embeddedFrom && new Embed(this, options.embeddedFrom);
    // An embed leaves the keys to the page around it.
    if (!this.embed) this.showKeys = listenForKeys(this);
    ignoreStrayClicks(this);
    element.append(this.root);

    const { signal } = this;
    const resized = new ResizeObserver(() => this.paintSoon());
    signal.onabort = () => resized.disconnect();
    resized.observe(element);
    for (const plot of [this.main, this.side]) {
      resized.observe(plot.surface);
      plot.surface.addEventListener("pointermove", (event) => this.highlight({ plot, event }));
      plot.surface.addEventListener("click", (event) => {
        const changes = event.detail < 2 && plot.spotAt(event)?.changes;
        if (changes) this.act({ kind: "set", changes });
      });
      plot.surface.addEventListener("pointerleave", () => this.highlight(null));
    }
    addEventListener("resize", () => this.paintSoon(), { signal });
    this.layout.followSystemTheme();
    // A formula is measured in its own font. Safari never fires `loadingdone`.
    document.fonts.load('1em "STIX Two Math"').finally(() => this.fontsChanged());
  }

  fontsChanged() {
    for (const part of [this.formula, this.derivation.body]) refresh(part, null, () => []);
    this.paintSoon();
  }

  dispose() {
    this.aborter.abort();
    this.connection.close();
    this.slider.drop();
    this.settings.dispose();
    cancelAnimationFrame(this.frameRequest);
    for (const plot of [this.main, this.side]) plot.dispose();
    this.root.remove();
  }

  get isHeld() {
    const { gestures, slider, settings } = this;
    return Boolean(gestures.press || slider.pressed || settings.pressed || settings.held);
  }

  /** Whether a gesture, or its reply, is still under way. */
  get isBetweenPictures() {
    return this.connection.actions.length > 0 || this.isHeld || this.slider.held !== null;
  }

  /** Resolves to the action's result, if it has one, once the stage shows what came of it. */
  act(action) {
    this.slider.release();
    this.settings.release();
    this.ownNotice = null;
    return this.connection.act(action);
  }

  /** An action that leads elsewhere, from wherever the page is scrolled to. */
  async goTo(action) {
    await this.act(action);
    this.heading.question.scrollIntoView({ block: "center" });
    this.focus();
  }

  /** The actions that bring a session which knows nothing to the present picture. */
  resume() {
    if (!this.status) return [];
    const { page, link, unlinked, away } = this.status;
    const open = {
      kind: "open",
      page,
      link,
      unlinked: { ...unlinked, ...this.settings.pastedInUse },
    };
    return away ? [open, { kind: "visit", page: away }] : [open];
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  /** A notice of the stage's own, which stays until the next action. */
  notify(text) {
    this.ownNotice = text;
    this.paint();
  }

  present(on) {
    this.act({ kind: "present", on });
    // A browser may refuse, and the stage then fills the window alone.
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  /** "light" or "dark". Until this is called, the theme is the system's. */
  setTheme(name) {
    this.layout.setTheme(name);
  }

  get theme() {
    return this.layout.theme;
  }

  /** During a drag, request only the playback steps; defer other slow work. */
  idleRequest() {
    if (!this.status || this.status.away) return null;
    if (this.done === 1) return this.slider.stepsRequest;
    const moving = this.gestures.press || (this.slider.playing && !this.slider.spec.played);
    return this.done < 1 && !moving ? {} : null;
  }

  receive(reply, request) {
    const { status } = reply;
    const sameView = this.status?.page === status.page && this.status.view === status.view;
    if (!status.present) delete this.layout.settingsOpen.presenting;
    this.status = status;
    this.glossary.receive(reply);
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
    this.settings.receive(reply.controls);
    if (reply.failed) {
      this.picture = { ...(this.picture ?? BLANK), onSlide: false };
      this.done = 1;
      this.slider.drop();
      this.slider.wanted = false;
    }
  }

  /** Each new picture highlights what now lies under the pointer, which may have stood still. */
  highlight(pointer) {
    this.pointer = pointer;
    const key = pointer?.plot.spotAt(pointer.event)?.key ?? null;
    for (const plot of [this.main, this.side]) plot.highlight(key);
  }

  paintSoon() {
    if (this.signal.aborted) return;
    this.frameRequest ??= requestAnimationFrame(() => this.paint());
  }

  paint() {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = null;
    const { status, gestures } = this;
    const picture = this.slider.picture ?? this.picture;
    if (!picture || !this.root.isConnected || status.away) return;
    this.root.hidden = false;
    this.layout.fit();
    const { theme } = this;

    this.heading.paint(status, picture);
    refresh(this.presentButton, status.present, () =>
      status.present ? "Stop presenting" : "Present",
    );
    this.embed?.paint(status);
    this.slider.paint();
    this.tools.paint(picture.main?.editable);
    paintNumbers(this.numbers, picture, theme);
    paintAnswer(this.answer, picture.answer, theme);
    // A recorded stage has no panel of settings, where the credit otherwise stands.
    const notes = [picture.notes, this.recorded && picture.credit].filter(Boolean).join(" ");
    refresh(this.notes, notes, () => notes);
    const offline = this.connection.lost && OFFLINE;
    this.paintNotices(
      [offline, picture.warning, ...status.notices, this.ownNotice].filter(Boolean),
    );
    this.beside.classList.toggle("floating", !picture.main);
    this.root.classList.toggle("with-cards", picture.cards.length > 0);
    this.cards.hidden = Boolean(picture.main);
    paintCards(this.cards, picture.cards, this);
    this.progress.hidden = this.done === 1;
    this.progress.value = this.done;
    this.side.root.classList.toggle("labelled", Boolean(picture.side?.spots.length));
    this.side.root.classList.toggle("old", Boolean(this.sideIsOld));
    this.formula.hidden = !picture.main;
    paintFormula(this.formula, picture.formula, theme, this.root.dataset.layout === "narrow");
    this.derivation.paint(picture);

    const [mainText, sideText] = picture.descriptions;
    this.main.draw(
      this.practice.paint(picture),
      theme,
      mainText,
      (trace) => gestures.amend(trace),
      gestures.amendKey,
    );
    this.side.draw(
      picture.answer && !picture.answer.keepsSide ? null : picture.side,
      theme,
      sideText,
    );
    this.highlight(this.pointer);
    gestures.paint();
    this.practice.paintPicks();
    this.root.dispatchEvent(new CustomEvent("painted", { bubbles: true, detail: picture }));
  }

  paintNotices(notices) {
    refresh(this.notices, notices, () => notices.map((notice) => html("p", {}, notice)));
  }

  /** Whether the picture on the screen is final: nothing is on its way, in either direction. */
  get settled() {
    const moving =
      this.frameRequest || this.main.moving || this.side.moving || this.slider.held !== null;
    const shown = this.status?.away || (this.picture && !moving);
    return Boolean(shown) && !this.connection.busy && !this.settings.held;
  }
}
