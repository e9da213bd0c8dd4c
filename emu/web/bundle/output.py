"""Turns a bundle into a folder's worth of files, or into one HTML file."""

import html
import json
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from string import Template

from emu.errors import InputError
from emu.host.files import check_outputs, write_whole
from emu.web.bundle import PAGE, Bundle

INDEX = "index.html"
_OUR_MARK = b'<meta name="generator" content="emu.web" />'


def is_one_file(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() in (".html", ".htm")


def check_destination(path: Path, inputs: list[Path | None]) -> None:
    """Refuse, before the long work, a place that cannot be written or that holds another site."""
    if is_one_file(path):
        check_outputs([path], inputs)
    elif not path.exists():
        check_outputs([path], [])
    elif not path.is_dir():
        raise InputError(
            f"cannot write the site to {path}: it is a file; a name that ends in .html gives one file"
        )
    elif (path / INDEX).exists() and _OUR_MARK not in (path / INDEX).read_bytes():
        raise InputError(f"will not replace {path / INDEX}, which is another page; choose another folder")


def write(bundle: Bundle, path: Path) -> int:
    """Write one file or a folder, as the name asks, and return the size in bytes."""
    if is_one_file(path):
        files = {path: one_file(bundle)}
    else:
        path.mkdir(exist_ok=True)
        files = {path / name: data for name, data in site_files(bundle).items()}
    for file, data in files.items():
        write_whole(file, data)
    return sum(map(len, files.values()))


def one_file(bundle: Bundle) -> bytes:
    return _page(bundle, lambda _, part: f"data:application/gzip;base64,{b64encode(part).decode()}")


def site_files(bundle: Bundle) -> dict[str, bytes]:
    # Not named .gz, which some servers would unpack on the way. The query keeps a stale part out of use.
    files = {f"{name}.bin": part for name, part in bundle.parts.items()}
    files["offline.js"] = (PAGE / "offline.js").read_bytes()
    files[INDEX] = _page(bundle, lambda name, part: f"{name}.bin?{sha256(part).hexdigest()[:12]}")
    return files


def _page(bundle: Bundle, address: Callable[[str, bytes], str]) -> bytes:
    site = bundle.site
    settings = {
        "entry": bundle.entry,
        "app": site.module,
        "file": site.file[0] if site.file else "",
        "id": sha256(site.file[1]).hexdigest()[:12] if site.file else site.title,
        "parts": {
            name: {"url": address(name, part), "size": len(part)} for name, part in bundle.parts.items()
        },
    }
    page = Template(_text(PAGE / INDEX)).substitute(
        title=html.escape(site.title),
        style="\n".join(map(_text, [*sorted((PAGE / "styles").glob("*.css")), *site.styles])),
        panels="\n".join(map(_text, site.panels)),
        settings=json.dumps(settings).replace("<", "\\u003c"),
        loader=_text(PAGE / "loader.js"),
    )
    return page.encode(errors="replace")


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")
