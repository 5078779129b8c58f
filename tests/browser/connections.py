"""The page's websockets: watched, delayed or dropped."""

from contextlib import contextmanager

HOLDS_STREAMLITS_MESSAGES = """{
  const listen = WebSocket.prototype.addEventListener;
  WebSocket.prototype.addEventListener = function (kind, hear) {
    const isStreamlits = kind === "message" && this.url.includes("_stcore");
    const hold = (event) => (window.held ? held.push(() => hear(event)) : hear(event));
    listen.call(this, kind, isStreamlits ? hold : hear);
  };
}"""


@contextmanager
def streamlit_lagging(visitor):
    """Streamlit's page hears nothing, and asks for its runs with the controls that it has."""
    visitor.page.evaluate("window.held = []")
    yield
    visitor.page.evaluate("held.forEach((hear) => hear()); held = null")


# Streamlit's page calls itself idle from a control's change until the server starts the run.
COUNTS_STREAMLITS_REQUESTS = """{
  window.unanswered = 0;
  for (const [kind, answer] of [[WebSocket, "message"], [XMLHttpRequest, "loadend"]]) {
    const send = kind.prototype.send;
    kind.prototype.send = function (data) {
      if (kind === XMLHttpRequest || this.url.includes("_stcore/stream")) {
        unanswered++;
        this.addEventListener(answer, () => unanswered--, { once: true });
      }
      send.call(this, data);
    };
  }
}"""


# `request` is the stage's unanswered one, if any.
WATCHES_SOCKETS = """{
  window.sockets = [];
  window.request = null;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (!sockets.includes(this)) sockets.push(this);
    if (data[0] === "{") {
      const sent = { idle: data.includes('"idle":true'), time: performance.now() };
      request = sent;
      this.addEventListener("message", () => request === sent && (request = null), { once: true });
    }
    send.call(this, data);
  };
}"""
BOTH_ARE_OPEN = """new Set(sockets.filter(({ readyState }) => readyState === WebSocket.OPEN)
  .map(({ url }) => url)).size === 2"""


def watched(visitor):
    visitor.context.add_init_script(WATCHES_SOCKETS)
    return visitor


def drop_connections(visitor):
    visitor.page.evaluate("sockets.splice(0).forEach((socket) => socket.close())")


def wait_until_reconnected(visitor):
    """Both the stage's websocket and Streamlit's."""
    visitor.wait_for(BOTH_ARE_OPEN)
    return visitor.settle()
