"""Finds the Python packages that the page imports, by reading our code."""

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path

FOLDER = "/app"  # of the browser's file system, which page/worker.js puts on Python's path

# These need a desktop, a terminal or a compiler. Our code imports each only when it is about to be used.
_DESKTOP_ONLY = "PIL blessed filelock llvmlite numba numpy platformdirs pygame pytest tomlkit tqdm"


def sources(module: str) -> dict[str, bytes]:
    """Return every source file of the package that holds a module, and of the packages that it imports."""
    files: dict[str, bytes] = {}
    waiting = {module.partition(".")[0]}
    seen = set(sys.stdlib_module_names) | set(_DESKTOP_ONLY.split())
    while waiting:
        seen.add(package := waiting.pop())
        for place, source in _files_of(package):
            files[place] = source
            waiting |= _packages_imported_by(source) - seen
    return dict(sorted(files.items()))


def installed(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Name files by where the worker is to write them."""
    return {f"{FOLDER}/{place}": data for place, data in files.items()}


def licences(files: Iterable[str]) -> Iterator[str]:
    owners = packages_distributions()
    packages = {place.partition("/")[0] for place in files}
    for name in sorted({name for package in packages for name in owners.get(package, ())}):
        for file in distribution(name).files or ():
            if file.name.upper().startswith("LICENSE"):
                yield f"== {name} ==\n\n{file.read_text(encoding='utf-8')}"


def _files_of(package: str) -> Iterator[tuple[str, bytes]]:
    """Yield a package's sources. Those that a compiled module would hide here are what the browser runs."""
    spec = find_spec(package)
    for folder in map(Path, (spec and spec.submodule_search_locations) or ()):
        for path in folder.rglob("*.py"):
            if not {"tests", "node_modules"} & set(path.relative_to(folder).parts):
                yield path.relative_to(folder.parent).as_posix(), path.read_bytes()


def _packages_imported_by(source: bytes) -> set[str]:
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return {name.partition(".")[0] for name in names}
