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
