"""The stage's files, plotly.js and the formula font, served from the installed packages."""

import gzip
import zlib
from functools import cache

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from explorer.frontend import asset_bytes, asset_files


@cache
def _version() -> str:
    stamps = [(name, file.stat().st_size) for name, file in asset_files().items()]
    ours = b"".join(f.read_bytes() for f in asset_files().values() if f.stat().st_size < 100_000)
    return f"{zlib.crc32(repr(stamps).encode() + ours):08x}"


def stage_root() -> str:
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    return f"/{base}/_stage" if base else "/_stage"


def asset_path(name: str) -> str:
    """The path changes with the files, so browsers may keep them for good."""
    return f"{stage_root()}/{_version()}/{name}"


@cache
def _compressed(name: str) -> bytes:
    """Once: left to the server, plotly.js would be compressed anew for each of a class."""
    return gzip.compress(asset_bytes(name), compresslevel=2)


def _serve(request: Request) -> Response:
    if not (file := asset_files().get(name := request.path_params["name"])):
        return Response(status_code=404)
    # Windows' registry can give scripts a type that browsers refuse to run as modules.
    kind = {".js": "text/javascript", ".css": "text/css", ".ttf": "font/ttf"}[file.suffix]
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Content-Encoding": "gzip"}
    return Response(_compressed(name), media_type=kind, headers=headers)


def asset_route() -> Route:
    return Route(stage_root() + "/{version}/{name:path}", _serve)
