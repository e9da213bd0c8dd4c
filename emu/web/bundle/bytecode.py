"""Has the runtime itself, under Node, pick out the modules that are needed and compile them.

That makes the page smaller, and it starts in a third of the time.
"""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from emu.web.bundle.cache import cached
from emu.web.bundle.downloads import STANDARD_LIBRARY
from emu.web.bundle.packs import pack
from emu.web.bundle.programs import run
from emu.web.bundle.python import installed

_LAUNCHER = Path(__file__).with_name("compile.mjs")
_COMPILER = Path(__file__).with_name("compile.py")


def compiled(
    runtime: Path,
    sources: Mapping[str, bytes],
    module: str,
    numpy: Mapping[str, bytes],
    tell: Callable[[str], None],
) -> bytes:
    """Pack the standard library and the sources, as far as `module` and numpy can come to import them."""
    node = shutil.which("node")
    if node is None:
        tell("the page will be larger and slower to start, since Node.js is not here to compile its Python")
        return pack({STANDARD_LIBRARY: (runtime / STANDARD_LIBRARY).read_bytes(), **installed(sources)})
    inputs = {**sources, **{place: data for place, data in numpy.items() if place.endswith(".py")}}

    def compile_into(folder: Path) -> None:
        tell("compiling the page's Python")
        with TemporaryDirectory() as name:
            scratch = Path(name)
            with ZipFile(scratch / "sources.zip", "w") as archive:
                for place, source in inputs.items():
                    archive.writestr(place, source)
            (scratch / "module.txt").write_text(module, encoding="utf-8")
            run("compile the page's Python", [node, str(_LAUNCHER), str(runtime), str(_COMPILER)], scratch)
            with ZipFile(scratch / "app.zip") as archive:
                app = installed({place: archive.read(place) for place in archive.namelist()})
            library = (scratch / "library.zip").read_bytes()
        (folder / "pack").write_bytes(pack({STANDARD_LIBRARY: library, **app}))

    tools = map(Path.read_bytes, (_LAUNCHER, _COMPILER, runtime / "package.json"))
    recipe = [*tools, repr([module, *inputs]).encode(), *inputs.values()]
    return (cached("bytecode", recipe, compile_into) / "pack").read_bytes()
