"""The `ml-explorer` command.

Tables and lessons are imported only where a flag needs them, so that the server listens sooner.
"""

import argparse
import io
import os
import re
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from streamlit.web import cli as streamlit_cli

from explorer.hosting import HOSTING
from explorer.hosts.streamlit.sharing import LOOPBACK, share_on

HERE = Path(__file__).resolve().parent
EVERY_INTERFACE = "0.0.0.0"


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 1 to 65535")
    return int(text)


def _site(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or set(text) & set("?# "):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a site's address: give its first page, as https://example.org/ml/"
        )
    return text.removesuffix("index.html").rstrip("/") + "/"


def _add_files(command: argparse.ArgumentParser, flag: str, name: str, purpose: str) -> None:
    help = f"{purpose}; may be repeated"
    command.add_argument(
        flag, dest=name, type=Path, action="append", default=[], metavar="FILE", help=help
    )


def _add_output(command: argparse.ArgumentParser, help: str) -> None:
    command.add_argument(
        "-o", dest="output", type=Path, required=True, metavar="FILE.html", help=help
    )


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(
        "ml-explorer", description="Start ML Explorer.", allow_abbrev=False
    )
    main.add_argument("--port", type=_port, default=8501, metavar="N", help="default: 8501")
    main.add_argument("--no-browser", action="store_true", help="do not open a browser")
    _add_files(main, "--data", "data", "offer a table to every visitor")
    _add_files(main, "--lesson", "lesson", "offer a lesson to every visitor")
    main.add_argument(
        "--model", metavar="FILE.py:NAME", help="run this file, and show its model on /model"
    )
    main.add_argument("--share", action="store_true", help="let others on the local network in")
    main.add_argument(
        "--site", type=_site, metavar="URL", help="let Share's links lead to this static site"
    )
    main.set_defaults(tables=[], lessons=[])  # the files that are named after a command
    commands = main.add_subparsers(dest="command")

    handout = commands.add_parser("handout", help="save a lesson as one page that needs no server")
    handout.add_argument("name", metavar="LESSON", help="a file, or a built-in lesson's name")
    _add_files(handout, "--data", "tables", "a table that the lesson needs")
    _add_output(handout, "the handout")

    practice = commands.add_parser("practice", help="save a sheet of problems, and its key")
    practice.add_argument("page", metavar="PAGE", help="a page's path, such as svm")
    practice.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    _add_output(practice, "the sheet; the key is saved as FILE-key.html")

    site = commands.add_parser("site", help="write the whole explorer as a static web site")
    site.add_argument("folder", type=Path, metavar="FOLDER", help="a new one, or an earlier site")
    _add_files(site, "--data", "tables", "publish a table with the site")
    _add_files(site, "--lesson", "lessons", "publish a lesson with the site")
    return main


def _offer_table(path: Path) -> None:
    from explorer.data import TableError
    from explorer.data.files import TableFile
    from explorer.data.reader.limits import MAX_BYTES

    with path.open("rb") as stream:
        file = TableFile(path.name, stream.read(MAX_BYTES + 1))  # enough to be refused
    if file.plain_key in HOSTING.files:
        raise ValueError(f"Two files are named {path.name}, and a link could not tell them apart.")
    try:
        rows, columns = file.reading.frame.shape
    except TableError as error:
        hint = " You can do so by uploading it on the Your data page." if error.question else ""
        raise ValueError(f"{path}: {error}{hint}") from None
    print(f"{path.name}: {rows:,} rows, {columns:,} columns.")
    for note in file.reading.notes:
        print(f"  {note.message}")
    HOSTING.files[file.plain_key] = file


def _offer(tables: list[Path], lessons: list[Path]) -> None:
    for path in tables:
        _offer_table(path)
    for path in lessons:
        from explorer.lessons.library import offer_lesson

        offer_lesson(path)


def _require_free(address: str, port: int) -> None:
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        reason = "is not open to you" if isinstance(error, PermissionError) else "is already in use"
        raise ValueError(f"Port {port} {reason}. Choose another with --port.") from None


def _announce(port: int, open_browser: bool) -> None:
    while True:
        with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=1):
            break
        time.sleep(0.05)
    base = os.environ.get("STREAMLIT_SERVER_BASE_URL_PATH", "").strip("/")
    url = f"http://{LOOPBACK}:{port}/{base}"
    print(f"ML Explorer is at {url}\nPress Ctrl+C to stop it.", flush=True)
    if open_browser:
        webbrowser.open(url)


def _serve(arguments: argparse.Namespace) -> None:
    address = EVERY_INTERFACE if arguments.share else LOOPBACK
    _require_free(address, arguments.port)
    HOSTING.site = arguments.site or ""
    _offer(arguments.data, arguments.lesson)
    if arguments.model:
        from explorer.topics.model.from_file import offer_model

        pages = " and ".join(f"/{page}" for page in offer_model(arguments.model))
        print(f"{arguments.model} is on {pages}.")
    flags = [
        f"--server.address={address}",
        f"--server.port={arguments.port}",
        "--server.headless=true",
        "--logger.hideWelcomeMessage=true",  # for that message, Streamlit looks its address up
        "--logger.level=warning",
        *(share_on(arguments.port) if arguments.share else ()),
    ]
    if not (HERE / ".streamlit").is_dir():
        os.chdir(HERE.parent)  # a checkout keeps Streamlit's settings at its root
    threading.Thread(
        target=_announce, args=(arguments.port, not arguments.no_browser), daemon=True
    ).start()
    streamlit_cli.main(["run", str(HERE / "app.py"), *flags], prog_name="streamlit")


def _show_progress(done: int, total: int) -> None:
    print(f"\rDrawing the handout: {done} of {total}", end="", file=sys.stderr, flush=True)


def _report(step: str) -> None:
    """A terminal shows a count in one line, and a log gets only its ends."""
    count = re.search(r"(\d+) of (\d+)$", step)
    if not count or count[1] == count[2]:
        print(step, flush=True)
    elif sys.stdout.isatty() or count[1] == "1":
        print(step, end="\r" if sys.stdout.isatty() else "\n", flush=True)


def _build_site(folder: Path, tables: list[Path], lessons: list[Path]) -> None:
    from explorer.hosts.site.build import build_site

    _offer(tables, lessons)
    if tables:
        names = ", ".join(path.name for path in tables)
        print(f"Published with the site, for anyone who can open it to read: {names}.")
    build_site(folder, _report)
    print(f"The site is in {folder}. Copy that folder to any static host.")


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # on Windows, a pipe is not UTF-8
    arguments = parser().parse_args(argv)
    tables, lessons = arguments.data + arguments.tables, arguments.lesson + arguments.lessons
    try:
        if arguments.command and arguments.model:
            raise ValueError(
                f"--model needs the running app, and cannot go with {arguments.command}."
            )
        if arguments.command == "handout":
            from explorer.hosts.handout.page import write_handout

            _offer(tables, lessons)
            write_handout(arguments.name, arguments.output, _show_progress, tables + lessons)
            print(f"\nSaved {arguments.output}", file=sys.stderr)
        elif arguments.command == "practice":
            from explorer.hosts.handout.sheet import write_sheet

            key = write_sheet(arguments.page, arguments.seed, arguments.output, tables + lessons)
            print(f"Saved the sheet as {arguments.output}, and its key as {key}", file=sys.stderr)
        elif arguments.command == "site":
            _build_site(arguments.folder, tables, lessons)
        else:
            _serve(arguments)
    except OSError as error:
        sys.exit(f"ml-explorer: {error.filename}: {error.strerror}.")
    except ValueError as error:
        sys.exit(f"ml-explorer: {error}")
