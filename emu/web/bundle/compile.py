"""Runs inside Pyodide, since bytecode suits only the Python that made it.

It reads sources.zip and module.txt, and writes app.zip and library.zip.
"""

# ruff: noqa: E402
import sys

_LOADED_AT_START = list(sys.modules)

import marshal
from collections.abc import Iterator
from contextlib import suppress
from dis import opmap
from importlib.util import MAGIC_NUMBER
from modulefinder import ModuleFinder
from pathlib import Path
from types import CodeType
from typing import Any
from zipfile import ZipFile, ZipInfo

_APP, _LIBRARY = Path("/app"), Path("/library")

# Other modules name these only for self-tests, debugging, networks and processes.
_NEVER_USED = """_pydatetime _pydecimal _pyrepl asyncio.__main__ doctest email ftplib http multiprocessing pdb
pydoc ssl tarfile test unittest urllib.request xml xmlrpc numpy.f2py numpy.testing"""
# The page translates, but proves no port.
_NEVER_USED += "".join(f" emu.porting.{name}" for name in ("compare", "port", "prove", "script", "subject"))
# Codecs are imported by name. So are these others, by modules that are written in C.
_ENCODINGS = "ascii cp1252 cp437 latin_1 mac_roman unicode_escape utf_8_sig utf_16 utf_16_be utf_16_le utf_32"
_IMPORTED_FROM_C = "_strptime copyreg pickle"
_UNCHECKED_HEADER = MAGIC_NUMBER + bytes([1]) + bytes(11)  # there is no source to compare it with


class _Finder(ModuleFinder):
    def scan_opcodes(self, co: CodeType) -> Iterator[Any]:
        """Pass over the many functions that import nothing, which halves the time."""
        return super().scan_opcodes(co) if opmap["IMPORT_NAME"] in co.co_code[::2] else iter(())


def main() -> None:
    ZipFile("sources.zip").extractall(_APP)
    ZipFile(next(entry for entry in sys.path if entry.endswith(".zip"))).extractall(_LIBRARY)
    finder = _Finder([str(_APP), str(_LIBRARY)], excludes=_NEVER_USED.split())
    module = Path("module.txt").read_text(encoding="utf-8")
    codecs = [f"encodings.{name}" for name in _ENCODINGS.split()]
    for name in (module, *_LOADED_AT_START, *codecs, *_IMPORTED_FROM_C.split()):
        with suppress(ImportError):  # it is built in
            finder.import_hook(name)
    finder.import_hook("emu.interpreter.statements", None, ["*"])  # which are loaded by name
    files = sorted({Path(file) for found in finder.modules.values() if (file := vars(found)["__file__"])})
    _write("app.zip", _APP, [file for file in files if not file.is_relative_to(_APP / "numpy")])
    _write("library.zip", _LIBRARY, files)


def _write(name: str, folder: Path, files: list[Path]) -> None:
    with ZipFile(name, "w") as archive:
        for file in files:
            if file.is_relative_to(folder):
                place = str(file.relative_to(folder))
                code = compile(file.read_bytes(), place, "exec", dont_inherit=True, optimize=2)
                archive.writestr(ZipInfo(f"{place}c"), _UNCHECKED_HEADER + marshal.dumps(code))


if __name__ == "__main__":
    main()
