// The notebook's transport: the widget's own messages, which each of its views hears.

import { newId } from "../../common/browser.js";

const PATIENCE = 3000; // ms before the wait is explained

export class Transport {
  /** `onChange` is for a change that Python or another view made. `onWait` takes true or false. */
  constructor(model, { onChange, onWait }) {
    Object.assign(this, { model, onChange, onWait, view: newId() });
    this.listener = (message, buffers) => this.receive(message, buffers);
    model.on("msg:custom", this.listener);
  }

  request(request) {
    const { view, interrupted } = this;
    this.timer = setTimeout(() => this.onWait(true), PATIENCE);
    this.model.send({ kind: "request", view, request: { ...request, interrupted } });
    return new Promise((resolve) => (this.resolve = resolve));
  }

  receive({ view, changed }, buffers) {
    if (view !== this.view) return changed && this.onChange();
    const reply = JSON.parse(new TextDecoder().decode(buffers[0]));
    clearTimeout(this.timer);
    this.onWait(false);
    // A request queued behind an interrupted one is sent at once, and would hang too.
    this.interrupted = reply.interrupted;
    if (this.interrupted) setTimeout(() => (this.interrupted = false));
    this.resolve(reply);
  }

  close() {
    clearTimeout(this.timer);
    this.model.off("msg:custom", this.listener);
  }
}
