// The stage's end of the protocol: one request at a time, and what to do when one is lost.

import { storedLesson } from "../lessons/storage.js";

const IDLE_DELAY = 20; // ms after a change, before slow work is asked for
const STEPS = ["next", "previous"];

/** The lesson that a link is in, or that its experiment interrupted. */
function lessonIn(link) {
  const query = new URLSearchParams(link);
  return query.get("lesson") ?? query.get("return")?.split(".").slice(2).join(".");
}

export class Connection {
  /**
   * `transport(request)` resolves to the reply, or rejects if the request was lost. It is called
   * again at once, so it should wait until it can send. `client` has `onReply(reply, request)`,
   * `onLost()`, `idleRequest()` for slow work that is still wanted, `isHeld()` while the pointer is
   * down, and `resume()` for the actions that bring a new session to the present picture.
   */
  constructor(transport, client) {
    this.transport = transport;
    this.client = client;
    this.actions = []; // not yet answered, in order
    this.resolvers = new Map();
    this.gesture = null; // the state of a gesture that has not ended
    this.inFlight = null;
    this.changed = false; // since the last request
    this.first = true; // the session may know nothing
    this.lost = false;
    this.link = "";
  }

  /** An action changes the link, or has a result. Resolves to that result. */
  act(action) {
    // Presses of a clicker that seems dead must not all fire later.
    const repeated = STEPS.includes(action.kind) && this.actions.some(isStep);
    if (this.lost && repeated) return Promise.resolve(null);
    this.actions.push(action);
    const result = new Promise((resolve) => this.resolvers.set(action, resolve));
    this.preview(null);
    return result;
  }

  /** Asks for the picture that an action would give. Only the latest is ever sent. */
  preview(action) {
    this.gesture = action;
    this.changed = true;
    this.pump();
  }

  get busy() {
    return Boolean(this.inFlight || this.changed || this.timer);
  }

  /** For a transport that learns between requests that its session may be gone. */
  reconnect() {
    this.first = true;
    this.preview(this.gesture);
  }

  close() {
    clearTimeout(this.timer);
    this.transport = null;
    for (const action of this.actions) this.resolve(action);
  }

  pump(delay = IDLE_DELAY) {
    clearTimeout(this.timer);
    this.timer = null;
    if (this.inFlight || !this.transport) return;
    if (this.changed) this.request();
    else if (this.client.idleRequest()) {
      const ask = () => this.request({ idle: true, ...this.client.idleRequest() });
      this.timer = setTimeout(ask, delay);
    }
  }

  /** One of the visitor's own lessons goes along whenever the session lacks its latest words. */
  ownLesson(actions) {
    const name = lessonIn(actions.findLast(({ kind }) => kind === "open")?.link ?? this.link);
    const content = name && actions.length > 0 && storedLesson(name);
    const text = JSON.stringify([name, content]);
    if (!content || (text === this.sentLesson && !this.first)) return undefined;
    this.sentLesson = text;
    return { name, content };
  }

  async request(extra) {
    this.timer = null;
    this.changed = false;
    const { first, gesture: preview } = this;
    const actions = [...(first ? this.client.resume() : []), ...this.actions];
    const request = { first, actions, lesson: this.ownLesson(actions), preview, ...extra };
    if (preview && this.client.isHeld?.()) request.held = true;
    this.inFlight = request;
    this.first = false;
    const reply = await this.transport(request).catch(() => null);
    this.inFlight = null;
    if (!this.transport) return;
    if (!reply) return this.retry();
    this.lost = false;
    this.link = reply.status.link;
    actions.forEach((action, index) => {
      this.resolve(action, reply.results[index]);
    });
    // The next request leaves before this picture is drawn, so the engine works meanwhile.
    if (this.changed) this.pump();
    this.client.onReply(reply, request);
    this.pump(request.idle ? 0 : IDLE_DELAY);
  }

  resolve(action, result = null) {
    this.actions = this.actions.filter((waiting) => waiting !== action);
    this.resolvers.get(action)?.(result);
    this.resolvers.delete(action);
  }

  /** The session is put back to the last picture, so no action is applied twice. */
  retry() {
    this.lost = true;
    for (const action of this.actions.filter(isStep).slice(1)) this.resolve(action);
    this.client.onLost();
    this.reconnect();
  }
}

function isStep({ kind }) {
  return STEPS.includes(kind);
}
