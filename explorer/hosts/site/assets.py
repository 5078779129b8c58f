"""A site's files, other than its pages.

Each is named by its content, so a page can only ever load those of its own build. Each is also a
classic script: a sandboxed frame can load no other kind from a host that sends no CORS headers.
"""

import base64
import gzip
import hashlib
import json
from dataclasses import dataclass, field

from explorer.hosts.site.packages import Files

CHUNK = 600_000  # bytes in one file: a step of the progress bar, and all that a retry repeats


@dataclass
class Assets:
    files: Files = field(default_factory=dict)

    def add_script(self, content: bytes) -> str:
        """Gives its path within the site."""
        path = f"assets/{hashlib.sha256(content).hexdigest()[:20]}.js"
        self.files[path] = content
        return path

    def add_bytes(self, content: bytes) -> list[str]:
        """Gives the paths of its chunks, for frontend/hosts/site/download.js."""
        packed = gzip.compress(content, compresslevel=6, mtime=0)
        return [
            self.add_script(b'document.currentScript.chunk="%s";\n' % base64.b64encode(chunk))
            for start in range(0, len(packed), CHUNK)
            for chunk in [packed[start : start + CHUNK]]
        ]

    def add_archive(self, files: Files) -> list[str]:
        """A line of JSON with each file's path and length, and then their contents."""
        index = json.dumps([[path, len(content)] for path, content in files.items()])
        return self.add_bytes(b"".join([index.encode(), b"\n", *files.values()]))

    def integrity(self, path: str) -> str:
        return f"sha256-{base64.b64encode(hashlib.sha256(self.files[path]).digest()).decode()}"
