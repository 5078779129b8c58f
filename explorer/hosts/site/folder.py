"""Puts a site into its folder. Only what an earlier build wrote is replaced or removed."""

from contextlib import suppress
from pathlib import Path

from explorer.hosts.site.packages import Files

MANIFEST = ".ml-explorer-site"  # the paths that builds have written, one a line
UNFINISHED = ".unfinished"


def _own_files(folder: Path) -> set[str]:
    manifest = folder / MANIFEST
    names = manifest.read_text(encoding="utf-8").splitlines() if manifest.exists() else []
    return {name for name in names if folder.resolve() in (folder / name).resolve().parents}


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the site.")
    if any(folder.glob("*")) and not (folder / MANIFEST).is_file():
        raise ValueError(
            f"{folder} holds files, and is no site that this command made. "
            "Name a new or an empty folder."
        )


def _write_manifest(folder: Path, names: set[str]) -> None:
    draft = folder / (MANIFEST + UNFINISHED)
    draft.write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
    draft.replace(folder / MANIFEST)


def write_site(folder: Path, files: Files) -> None:
    """The files take their places in their order, and only once all of them are on the disk."""
    check_folder(folder)
    old = _own_files(folder)
    for name in files:
        if name not in old and (folder / name).exists():
            raise ValueError(f"{folder / name} is not from an earlier build. Move it away.")
    folder.mkdir(parents=True, exist_ok=True)
    _write_manifest(folder, old | files.keys())
    drafts = {name: folder / (name + UNFINISHED) for name in files}
    try:
        for name, draft in drafts.items():
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(files[name])
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
    for name in old - files.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # it is not empty
            (folder / name).parent.rmdir()
    _write_manifest(folder, set(files))
