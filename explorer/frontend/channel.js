// The stage's end of the conversation: one request in flight, repeated until it is acknowledged.

const PATIENCE = 2500; // ms before a request counts as lost
const REST = 30; // ms after a picture is painted, before slow work is asked for

export class Channel {
  /** `onReply` gets each reply in order. `wishes` gives what the stage has and still wants. */
  constructor(onReply, wishes) {
    this.onReply = onReply;
    this.wishes = wishes;
    this.client = Math.random().toString(36).slice(2);
    this.actions = []; // sent or waiting, and not yet applied
    this.gesture = null; // the state of a gesture that has not ended
    this.numbered = 0;
    this.requests = 0;
    this.turn = 0;
    this.inFlight = null;
    this.news = false; // something has changed since the last request
    this.unsettled = false; // the sidebar and the tabs may be behind the picture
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

  connect(send) {
    const reconnected = this.send && this.detached;
    this.send = send;
    this.detached = false;
    if (reconnected && this.inFlight) this.retry();
  }

  receive(reply) {
    if (reply.turn === this.turn) return;
    this.turn = reply.turn;
    const ours = reply.client === this.client;
    if (ours) this.actions = this.actions.filter((action) => action.number > reply.applied);
    const answered = ours && reply.acknowledged === this.inFlight?.number && this.inFlight;
    if (answered) {
      this.inFlight = null;
      clearTimeout(this.lost);
    }
    this.unsettled = !answered?.idle;
    // The next request leaves before this picture is drawn, so the server works meanwhile.
    if (this.news) this.pump(true);
    this.onReply(reply, answered);
    this.pump();
  }

  pump(early = false) {
    clearTimeout(this.timer);
    this.timer = null;
    if (this.inFlight || !this.send) return;
    if (this.news) this.request(early ? { has: null } : {});
    else if (this.wishes().more || (this.unsettled && !this.gesture)) {
      this.timer = setTimeout(() => this.request({ idle: true }), this.unsettled ? REST : 0);
    }
  }

  request(extra) {
    this.timer = null;
    this.news = false;
    this.requests += 1;
    const { has, steps } = this.wishes();
    this.inFlight = {
      client: this.client,
      number: this.requests,
      actions: [...this.actions],
      preview: this.gesture,
      has,
      ...(extra.idle && steps),
      ...extra,
    };
    this.lost = setTimeout(() => this.retry(), PATIENCE);
    this.send(this.inFlight);
  }

  retry() {
    clearTimeout(this.lost);
    if (!this.detached) this.request({});
  }
}
