"""A plain file server on loopback, with no special headers, that a test can make fail."""

import gzip
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

zipped = cache(gzip.compress)


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, request, address, server):
        with suppress(ConnectionError):  # the tab was closed
            super().__init__(request, address, server, directory=server.folder)

    def do_GET(self):
        server, file = self.server, Path(self.translate_path(self.path))
        server.requests.append(self.path)
        if not server.allow(self.path):
            self.close_connection = True
        elif server.compress and file.suffix == ".js" and file.is_file():
            content = zipped(file.read_bytes())
            self.send_response(200)
            self.send_header("Content-Type", "text/javascript")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Cache-Control", "max-age=600")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def serve_files(folder, compress=False):
    """Set the server's `allow(path)` to delay or drop requests. `compress` is as GitHub Pages."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.folder, server.compress, server.requests = folder, compress, []
        server.allow = lambda path: True
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
