// What the visitor sees of the engine: its progress, its failure, and in an embed its Start button.

import { button, html, refresh } from "../../common/dom.js";
import { DownloadError } from "./download.js";

const NO_DOWNLOAD = "A download failed. The network may be down, or the site was updated.";
const STOPPED = "The engine stopped: this browser may be short of memory, or too old.";
const KEPT = "What you did is kept.";

export class Loading {
  /** `frame` holds the stage, whose picture is dimmed while it is out of date. */
  constructor(frame, { title, start }) {
    Object.assign(this, { frame, title, start });
    this.bar = html("progress", { "aria-label": "Loading the engine" });
    this.root = html("div", { class: "loading", role: "status", hidden: true });
  }

  contents({ engine, error }, hasPicture) {
    if (error) {
      const missing = error instanceof DownloadError;
      return [
        html("span", {}, missing ? NO_DOWNLOAD : STOPPED, hasPicture && ` ${KEPT}`),
        button("Try again", this.start),
        missing && button("Reload", () => window.retry()),
      ];
    }
    if (engine) return [html("span", {}, "Loading Python"), this.bar];
    return [
      html("b", {}, this.title),
      button("Show the picture", this.start),
      html("small", {}, "It is worked out in your browser, after a download of about 15 MB."),
    ];
  }

  paint(transport, hasPicture) {
    const { engine, error, waiting, progress, isReady } = transport;
    const changing = waiting?.preview || waiting?.actions.some(({ kind }) => kind !== "pane");
    this.frame.classList.toggle("out-of-date", Boolean(changing));
    this.root.hidden = hasPicture ? !error && (isReady || !engine) : !waiting;
    this.root.classList.toggle("alone", !hasPicture);
    this.root.classList.toggle("unasked", hasPicture && !changing && !error);
    this.root.classList.toggle("failed", Boolean(error));
    this.bar.value = progress;
    const state = [Boolean(engine), String(error), hasPicture];
    refresh(this.root, state, () => this.contents(transport, hasPicture));
  }
}
