// The stage's own line to the server. It dials again whenever it drops.

const REDIAL = 400; // ms

export class Socket {
  constructor(channel) {
    this.channel = channel;
    this.token = null;
  }

  /** The token names the visitor's session, and changes when the server has started anew. */
  open(token) {
    if (token === this.token) return;
    this.token = token;
    this.dial();
  }

  dial() {
    clearTimeout(this.timer);
    if (this.line) {
      this.line.onclose = this.line.onmessage = null;
      this.line.close();
    }
    this.channel.disconnect();
    const line = new WebSocket(new URL("../line", import.meta.url).href.replace(/^http/, "ws"));
    this.line = line;
    line.onopen = () => {
      line.send(this.token);
      this.channel.connect(
        (request) => line.send(JSON.stringify(request)),
        () => this.dial(),
      );
    };
    line.onmessage = ({ data }) => this.channel.receive(JSON.parse(data));
    line.onclose = () => {
      this.channel.disconnect();
      this.timer = setTimeout(() => this.dial(), REDIAL);
    };
  }
}
