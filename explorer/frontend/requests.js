// The Lessons page's requests: one at a time, each repeated until it is answered.
import { newId } from "./browser.js";

const PATIENCE = 8000; // ms before a request counts as lost

export class Requests {
  queue = [];

  /** Resolves to the reply, or rejects with the server's message. */
  ask(request) {
    return new Promise((resolve, reject) => {
      this.queue.push({
        request: { ...request, id: newId() },
        resolve,
        reject,
      });
      if (this.queue.length === 1) this.sendFirst();
    });
  }

  sendFirst() {
    clearTimeout(this.lost);
    if (!this.queue.length) return;
    this.lost = setTimeout(() => this.sendFirst(), PATIENCE);
    this.send(this.queue[0].request);
  }

  receive(reply) {
    if (!reply || reply.id !== this.queue[0]?.request.id) return;
    const { resolve, reject } = this.queue.shift();
    if (reply.fault) reject(new Error(reply.fault));
    else resolve(reply);
    this.sendFirst();
  }

  /** The visitor has left the page. */
  abandon() {
    for (const { reject } of this.queue.splice(0)) reject(new Error(""));
    this.sendFirst();
  }
}
