"""A slow line between Streamlit and its page."""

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
  for (const [line, answer] of [[WebSocket, "message"], [XMLHttpRequest, "loadend"]]) {
    const send = line.prototype.send;
    line.prototype.send = function (data) {
      if (line === XMLHttpRequest || this.url.includes("_stcore/stream")) {
        unanswered++;
        this.addEventListener(answer, () => unanswered--, { once: true });
      }
      send.call(this, data);
    };
  }
}"""
