"""`ml-explorer site`: the whole explorer as plain files."""

import html
import re
from collections.abc import Callable
from pathlib import Path
from string import Template

from explorer.data.file_keys import name_in
from explorer.data.files import FileTables
from explorer.figures.figure import Json
from explorer.frontend import MATH_FONT, PLOTLY, asset_files, asset_text, compact_json
from explorer.frontend.bundle import module_sources, style_sheet, text_font
from explorer.hosting import HOSTING
from explorer.hosts.site.assets import Assets
from explorer.hosts.site.folder import check_folder, write_site
from explorer.hosts.site.listings import menu_json, table_listings
from explorer.hosts.site.packages import PACKAGES, Files, package_files, program
from explorer.hosts.site.recordings import pictures, record
from explorer.hosts.site.runtime import our_files, runtime
from explorer.hosts.site.tables import tables_json
from explorer.lessons.library import is_offered, lessons
from explorer.lessons.writer import lesson_toml
from explorer.session.contents import contents_json
from explorer.session.glossary import glossary_json
from explorer.topics import HOME, PAGES

Report = Callable[[str], None]

STYLES = ("lessons/lessons.css", "panes/panes.css", "hosts/site/site.css")
NOTICES = """\
This site holds Pyodide (MPL 2.0) with CPython (PSF licence), the fonts STIX Two Math and
Source Sans (SIL Open Font License 1.1), and the packages whose licences follow.
"""


def _published() -> Files:
    """The site's own tables and lessons, as hosts/site/engine.py reads them."""
    tables, wanted = FileTables(HOSTING.files.values()), []
    for name, lesson in lessons().items():
        wanted += lesson.file_keys
        if missing := [file for file in lesson.files if file not in map(name_in, tables)]:
            raise ValueError(f"The lesson {name} needs “{missing[0]}”. Name that with --data.")
    return {
        "published/tables.json": tables_json(tables, wanted).encode(),
        **{
            f"published/lessons/{name}.toml": lesson_toml(lesson).encode()
            for name, lesson in lessons().items()
            if is_offered(name)
        },
    }


def _recordings(assets: Assets, report: Report) -> dict[str, list[str]]:
    """The chunks of each picture, under every link that opens it."""
    index, wanted = {}, pictures()
    for done, picture in enumerate(wanted):
        report(f"Drawing the first pictures: {done + 1} of {len(wanted)}")
        recording = record(picture)
        chunks = assets.add_bytes(compact_json(recording).encode())
        for query in (picture.query, *picture.aliases, recording["reply"]["status"]["link"]):
            index[f"{picture.page}?{query}"] = chunks
    return index


def _script(site: Json, name: str) -> bytes:
    return f"self.SITE={compact_json(site)};\n{asset_text(name)}".encode()


def _stage_script(site: Json) -> bytes:
    # Fonts come as chunks too, since a sandboxed frame is refused them as files.
    site = site | {
        "styles": style_sheet(*STYLES),
        "modules": module_sources("hosts/site/index.js"),
        "worker": asset_text("hosts/site/worker.js"),
    }
    return _script(site, "hosts/site/start.js")


def _licences(packages: dict[str, Files]) -> bytes:
    texts = [
        f"{name}: {path}\n\n".encode() + content
        for name, files in packages.items()
        for path, content in files.items()
        if re.search(r"^LICENSE|\.dist-info/.*(LICEN[CS]E|COPYING)", path)
    ]
    return f"\n\n{'=' * 80}\n".encode().join([NOTICES.encode(), *texts])


def _pages(plotly: str, stage: str) -> Callable[[str, str], str]:
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return lambda root, title: template.substitute(
        root=root, title=html.escape(title), plotly=plotly, stage=stage
    )


def site_files(report: Report) -> Files:
    """Each file comes after those that it names."""
    published = _published()
    program("node")  # if it is missing, fail before the downloads
    packages = {package.name: package_files(package, report) for package in PACKAGES}
    at_start = [p.name for p in PACKAGES if p.tool == "pip" and p.name != "chardet"]
    wheels = {path: content for name in at_start for path, content in packages[name].items()}

    report("Compiling the engine")
    assets = Assets()
    archives = runtime(packages["pyodide"], wheels, our_files()) | {"published": published}
    plotly = packages["plotly.js-basic-dist-min"]["plotly-basic.min.js"]
    math_font = assets.add_bytes(asset_files()["math.ttf"].read_bytes())
    # The worker's tasks that come before a task of the Lessons page. Paths are as in packages.
    for_handouts = [("file", math_font, MATH_FONT), ("file", assets.add_bytes(plotly), PLOTLY)]
    for_lesson_files = [("archive", assets.add_archive(packages["chardet"]))]
    site: Json = {
        "archives": {name: assets.add_archive(files) for name, files in archives.items()},
        "fonts": {"STIX Two Math": math_font},
        "onDemand": {"handout": for_handouts, "read": for_lesson_files},
        "menu": menu_json(),
        "glossary": glossary_json(PAGES),
        "contents": contents_json(PAGES),
        "tables": table_listings(),
    }
    if font := text_font():
        chunks = assets.add_bytes(font.read_bytes())
        site["fonts"]["Source Sans"] = chunks
        for_handouts.append(("file", chunks, f"streamlit/{font.name}"))
    plotly_path = assets.add_script(plotly)
    needed = list(assets.files)
    stage_path = assets.add_script(_stage_script(site | {"pictures": _recordings(assets, report)}))

    page = _pages(plotly_path, stage_path)
    paths = {entry["page"]: entry["title"] for entry in site["menu"] if entry["page"] != HOME}
    offline = {
        "needed": {path: assets.integrity(path) for path in (*needed, stage_path)},
        "assets": list(assets.files),
        "paths": list(paths),
        "pages": {root: page(root, "ML Explorer") for root in ("", "../")},
    }
    return assets.files | {
        "licences.txt": _licences(packages),
        ".nojekyll": b"",
        **{
            f"{path}/index.html": page("../", f"{title} · ML Explorer").encode()
            for path, title in paths.items()
        },
        "index.html": page("", "ML Explorer").encode(),
        "offline.js": _script(offline, "hosts/site/offline.js"),
    }


def build_site(folder: Path, report: Report) -> None:
    """With the tables and the lessons that are offered to every visitor."""
    check_folder(folder)
    write_site(folder, site_files(report))
