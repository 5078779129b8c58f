// The app's transport: a websocket, which is opened again whenever it drops.

import { newId } from "../common/browser.js";

const RETRY = 400; // ms
const TIMEOUT = 15000; // ms of silence before the connection counts as lost
const TOKEN_IN_USE = 4001;
const TOKEN = "ml-explorer.tab";
const PAGE_LOAD = "ml-explorer.load";

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY));

/** The tab's own storage, which outlasts a reload. A browser may have it switched off. */
export function tabStorage() {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
}

export class Socket {
  /** `onDrop` is called when the connection ends between two requests. */
  constructor(onDrop = () => {}) {
    this.onDrop = onDrop;
    // A reload may connect before the server has seen the old connection close. It inherits the
    // id, so that it is not taken for a copy of the tab.
    const storage = tabStorage();
    this.pageLoad = storage[PAGE_LOAD] ?? newId();
    delete storage[PAGE_LOAD];
    addEventListener("pagehide", () => (storage[PAGE_LOAD] = this.pageLoad));
    addEventListener("pageshow", () => delete storage[PAGE_LOAD]);
    this.setToken(tabStorage()[TOKEN]);
    this.opening = this.open();
  }

  /** The token names the tab's session, and so its uploads. */
  setToken(token = crypto.getRandomValues(new Uint32Array(4)).join("-")) {
    this.token = tabStorage()[TOKEN] = token;
  }

  /** Firefox waits longer after each websocket that fails, so a plain request asks first. */
  async untilServerAnswers() {
    const ask = () => fetch(import.meta.url, { method: "HEAD", cache: "no-store" });
    do await pause();
    while (!(await ask().catch(() => null))?.ok);
  }

  open() {
    const url = new URL("../../socket", import.meta.url).href.replace(/^http/, "ws");
    const socket = new WebSocket(url);
    this.socket = socket;
    socket.onmessage = ({ data }) => this.take()?.resolve(JSON.parse(data));
    return new Promise((resolve) => {
      socket.onopen = () => {
        socket.send(`${this.token} ${this.pageLoad}`);
        resolve();
      };
      socket.onclose = ({ code }) => {
        if (code === TOKEN_IN_USE) this.setToken(); // this tab is a copy of another
        this.drop();
        resolve();
      };
    });
  }

  drop() {
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.opening = this.untilServerAnswers().then(() => this.open());
    const waiting = this.take();
    if (waiting) waiting.reject(new Error("The connection was lost."));
    else this.onDrop();
  }

  take() {
    const { waiting } = this;
    clearTimeout(this.timer);
    this.waiting = null;
    return waiting;
  }

  async request(message) {
    while (this.socket.readyState !== WebSocket.OPEN) {
      // One that is closing has yet to say so.
      await (this.socket.readyState === WebSocket.CONNECTING ? this.opening : pause());
    }
    if (!message.first && this.socket !== this.used) throw new Error("The connection is new.");
    this.used = this.socket;
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      this.timer = setTimeout(() => this.drop(), TIMEOUT);
      this.socket.send(JSON.stringify(message));
    });
  }
}
