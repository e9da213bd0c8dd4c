"""Packs a page, our Python and the Pyodide runtime into a few compressed parts."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from emu import shipped
from emu.web.bundle import bytecode, downloads, javascript, python
from emu.web.bundle.packs import pack

PAGE = Path(__file__).parent.parent / "page"

_READ_AS_TEXT = "emu/porting/translate/helpers/"  # which a translation quotes


class Site(NamedTuple):
    """A site says what a page is made of. The defaults give the Apple and its editor alone."""

    title: str = "Applesoft"
    script: Path = PAGE / "main.js"
    styles: Sequence[Path] = ()  # after the page's own
    panels: Sequence[Path] = (PAGE / "program.html",)  # the HTML beside the machine
    module: str = "emu.web.live.app"  # which has the class App
    data: Mapping[str, Path] = {}  # files that the modules read, by their places in an installed wheel
    file: tuple[str, bytes] | None = None  # the name and bytes of a listing or disk to open on
    numpy: bool = False  # as a part that the page loads only if it comes to need it
    lacking_numpy: str = ""  # what to tell the user if the bundle has none


class Bundle(NamedTuple):
    site: Site
    entry: str  # the name of the first script
    parts: dict[str, bytes]  # each is a pack


def build(site: Site, runtime: Path | None, tell: Callable[[str], None]) -> Bundle:
    """Gather all that a site needs. `runtime` is a copy of the npm package pyodide, if the user has one.

    `tell` is given a sentence about each slow step, and about anything that had to be left out.
    """
    runtime, libraries = downloads.npm_packages(runtime, tell)
    scripts = javascript.modules(site.script, libraries)
    sources = python.sources(site.module)
    numpy = downloads.numpy_files(tell) if site.numpy else {}
    if site.lacking_numpy and not numpy:
        tell(site.lacking_numpy)
    code = bytecode.compiled(runtime, sources, site.module, numpy, tell)
    data = {f"emu/basic/{path.name}": path for path in shipped.listings().values()} | dict(site.data)
    texts = {place: source for place, source in sources.items() if place.startswith(_READ_AS_TEXT)}
    notices = [(PAGE / "notices.txt").read_text(encoding="utf-8"), *javascript.licences(scripts, libraries)]
    page = {name: text.encode() for name, text in scripts.items()}
    page["worker"] = (PAGE / "worker.js").read_bytes()
    page["notices"] = "\n\n".join([*notices, *python.licences(sources)]).encode()
    if site.file:
        page["file"] = site.file[1]
    parts = {
        "page": pack(page),
        "runtime": downloads.packed_runtime(runtime),
        "python": code,
        "data": pack(python.installed(texts | {place: path.read_bytes() for place, path in data.items()})),
    }
    if numpy:
        parts["numpy"] = pack(python.installed(numpy))
    return Bundle(site, javascript.name_of(site.script), parts)
