// The stage's end of the conversation: one request in flight, repeated if the line drops.
import { newId } from "./browser.js";

const PATIENCE = 15000; // ms of silence before the line counts as dead
const REST = 20; // ms after a change, before slow work is asked for

export class Channel {
  /** `onReply` gets each reply in order. `wishes` gives the slow work that the stage still wants. */
  constructor(onReply, wishes) {
    this.onReply = onReply;
    this.wishes = wishes;
    this.client = newId();
    this.actions = []; // sent or waiting, and not yet applied
    this.gesture = null; // the state of a gesture that has not ended
    this.numbered = 0;
    this.requests = 0;
    this.replies = 0;
    this.inFlight = null;
    this.news = false; // something has changed since the last request
  }

  /** Something that counts: it changes the link, and can be undone. */
  act(action) {
    this.numbered += 1;
    this.actions.push({ ...action, number: this.numbered });
    this.gesture = null;
    this.news = true;
    this.pump();
    return this.numbered;
  }

  /** Asks for the picture that an action would give. Only the latest is ever sent. */
  preview(action) {
    this.gesture = action;
    this.news = true;
    this.pump();
  }

  get busy() {
    return Boolean(this.inFlight || this.news || this.timer);
  }

  connect(send, onSilence = () => {}) {
    Object.assign(this, { send, onSilence });
    this.request({ first: true });
  }

  disconnect() {
    clearTimeout(this.silence);
    this.send = this.inFlight = null;
  }

  receive(reply) {
    this.replies += 1;
    const ours = reply.client === this.client;
    if (ours) this.actions = this.actions.filter((action) => action.number > reply.applied);
    const answered = ours && reply.acknowledged === this.inFlight?.number ? this.inFlight : null;
    if (answered) {
      this.inFlight = null;
      clearTimeout(this.silence);
    }
    // The next request leaves before this picture is drawn, so the server works meanwhile.
    if (this.news) this.pump();
    this.onReply(reply, answered);
    this.pump(answered?.idle ? 0 : REST);
  }

  pump(rest = REST) {
    clearTimeout(this.timer);
    this.timer = null;
    if (this.inFlight || !this.send) return;
    if (this.news) this.request();
    else if (this.wishes()) {
      this.timer = setTimeout(() => this.request({ idle: true, ...this.wishes() }), rest);
    }
  }

  request(extra) {
    clearTimeout(this.timer);
    this.timer = null;
    if (!this.send) return;
    this.news = false;
    this.requests += 1;
    const { client, requests: number, gesture: preview } = this;
    this.inFlight = { client, number, actions: [...this.actions], preview, ...extra };
    this.silence = setTimeout(this.onSilence, PATIENCE);
    this.send(this.inFlight);
  }
}
