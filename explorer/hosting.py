"""What the command line sets for every visitor of this server."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.data.files import TableFile


@dataclass
class Hosting:
    files: dict[str, TableFile] = field(default_factory=dict)  # by their plain keys
    address: str = ""  # where others on the network reach this server, if it is shared
    site: str = ""  # the static site that Share's links lead to instead; it ends with a slash


HOSTING = Hosting()
